"""From paired documents to cases, a batch of documents at a time.

The texts of a batch lie end to end on one axis, so spans of different documents never meet, and
each rule is one array expression over the whole batch.
"""
