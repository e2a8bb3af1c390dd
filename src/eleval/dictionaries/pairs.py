"""A benchmark as its distinct pairs of mention and gold entity."""

from typing import NamedTuple

import polars as pl

from eleval.dictionaries.scan import fold
from eleval.problems import InputError
from eleval.profiles.reading import Gold


class Pairs(NamedTuple):
    table: pl.DataFrame  # `pair` numbers the rows, and `labels` says how often each occurs.
    textless: int  # Labels that are left out, since nothing gives their mention text.


def read_pairs(gold: Gold) -> Pairs:
    labels = pl.concat(batch.pairs().filter(batch.kept) for batch in gold.read())
    known = labels.drop_nulls("entity")
    if known.is_empty():
        cause = f"no label of {gold.name} has a known entity, so there is nothing to look up"
        raise InputError(cause, gold.corpus.source)
    textless = known["mention"].null_count()
    if textless == len(known):
        cause = "the labels have no mention text; add a column `mention`, or the documents' text"
        raise InputError(cause, gold.corpus.source)
    pairs = known.drop_nulls().group_by(surface="mention", entity="entity").len("labels")
    pairs = pairs.sort("surface", "entity").with_row_index("pair")
    return Pairs(pairs.with_columns(folded=fold(pairs["surface"])), textless)
