"""Bytes in and out: sources, JSON records, tables and whole-or-nothing output."""
