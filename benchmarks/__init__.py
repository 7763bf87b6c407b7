"""The library's speed beside its peers, and its growth. Run `python -m benchmarks`."""
