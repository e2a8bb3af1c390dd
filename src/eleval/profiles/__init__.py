"""A benchmark on its own: its labels, their profile, and sub-benchmarks."""
