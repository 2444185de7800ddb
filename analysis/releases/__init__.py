"""A study as one archive that others can load."""
