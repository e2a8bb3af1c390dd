"""The documents that every reader gives, and the checks and repairs behind all readers."""
