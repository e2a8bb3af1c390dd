"""Running linkers: questions without the gold go in, and checked answers come out."""
