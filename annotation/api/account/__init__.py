"""Signing in, joining by link, passwords and API tokens."""
