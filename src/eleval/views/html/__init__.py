"""The report as one HTML file: Python words every figure, and `assets` lays them out."""
