"""A benchmark as its distinct pairs of mention and gold entity."""

from typing import NamedTuple

import polars as pl

from eleval.dictionaries.sieve import fold
from eleval.problems import InputError
from eleval.profiles.counted import Counted, total
from eleval.profiles.reading import Gold, Labelled


class Pairs(NamedTuple):
    table: pl.DataFrame  # `pair` numbers the rows, and `labels` says how often each occurs.
    textless: int  # Labels that are left out, since nothing gives their mention text.


def read_pairs(gold: Gold) -> Pairs:
    known = gold.read(_count_pairs).table
    if known.is_empty():
        cause = f"no label of {gold.name} has a known entity, so there is nothing to look up"
        raise InputError(cause, gold.corpus.source)
    spelt = known.drop_nulls().rename({"mention": "surface"})
    pairs = spelt.group_by("surface", "entity").agg(pl.min("written"), pl.sum("labels"))
    if pairs.is_empty():
        cause = "the labels have no mention text; add a column `mention`, or the documents' text"
        raise InputError(cause, gold.corpus.source)
    pairs = pairs.sort("surface", "entity").with_row_index("pair")
    return Pairs(pairs.with_columns(folded=fold(pairs["surface"])), total(known) - total(pairs))


def _count_pairs(shard: Labelled) -> Counted:
    return Counted(shard.pairs().filter(shard.kept).drop_nulls("entity"))
