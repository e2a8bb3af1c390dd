"""Every fault of a benchmark or a run, in one go."""
