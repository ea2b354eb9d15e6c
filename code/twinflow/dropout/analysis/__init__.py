"""What the records say, once they stand side by side. Nothing here opens a data file."""
