"""Facts about the catalog's benchmarks, recovered from the files that ELEVANT publishes."""
