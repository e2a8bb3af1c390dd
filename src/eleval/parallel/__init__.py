"""Cutting work into shards, and running them on all cores or on a cluster."""
