"""Several runs on one gold: whether they differ, and where."""
