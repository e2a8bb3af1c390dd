"""Readers: from a file in any format to a corpus."""
