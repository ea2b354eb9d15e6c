"""What people read: the terminal text, the page and the messages."""
