"""Intervals and tests, from counts for each document."""
