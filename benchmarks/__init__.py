"""Speed, as ratios within one run. `python -m benchmarks [GROUP…]`; see docs/speed.md."""
