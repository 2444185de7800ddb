"""The HTTP API. Its areas share plumbing but never serializers."""
