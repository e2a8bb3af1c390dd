"""The public functions: from what users name or hand over, to results."""
