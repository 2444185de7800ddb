"""A project to explore. Its pairs are model-written, and all its answers are simulated."""
