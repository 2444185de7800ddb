"""Reads, and the snapshots that turn rows into analysis types."""
