"""Speed measurements. Run `python -m benchmarks`."""
