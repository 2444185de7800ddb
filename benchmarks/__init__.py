"""Each module is one benchmark: `python -m benchmarks.NAME`. docs/benchmarks.md has the method."""
