"""Two analyses in two workflow engines, and the tools to track and compare them."""

__version__ = "0.1.0"
