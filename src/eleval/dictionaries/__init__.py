"""Dictionaries from surface forms to entities: reading them, and measuring them on benchmarks."""
