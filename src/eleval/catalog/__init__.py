"""Standard benchmarks and published runs: what there is, and fetching it."""
