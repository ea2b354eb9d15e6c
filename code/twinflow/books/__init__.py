"""The steps of the books pipeline. Each takes file names and writes files."""
