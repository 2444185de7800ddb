"""Measures of agreement. Each is 1 - observed / expected disagreement, linearised over items."""
