"""One answer for each item from several annotators'."""
