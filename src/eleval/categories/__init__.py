"""The error categories of Bast et al. 2023: why each case went wrong."""
