"""Two analyses in two workflow engines, and the tools to track and compare them."""
