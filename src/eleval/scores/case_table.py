"""Cases as a Polars frame, for users."""

import numpy as np
import polars as pl

from eleval.align.cases import Cases
from eleval.align.columns import Objects, objects
from eleval.align.mention_types import MentionType
from eleval.align.verdicts import spell
from eleval.categories.category import Categories
from eleval.scores.counts import NO_TYPE, Counts

_VERDICTS = objects(map(spell, range(8)))
_MENTION_TYPES = objects(kind.name for kind in MentionType)


def case_table(cases: Cases, categories: Categories, counts: Counts) -> pl.DataFrame:
    categories = {name: c for name, c in categories.items() if counts.reports(name.split(".")[1])}
    batch, nothing = cases.batch, np.full(len(cases), None)
    origin = batch.origin[cases.document]
    names = objects(pair.gold.id or f"line {pair.gold.line}" for pair in batch.pairs)
    predictions = cases.mention.tolist()
    known_gold = ~cases.spurious & ~cases.gold_unknown
    predicted_names = cases.predicted_names(np.arange(len(cases)))
    return pl.DataFrame(
        {
            "document": _strings(names[cases.document]),
            "start": cases.span.start - origin,
            "end": cases.span.end - origin,
            "mention": _strings(cases.texts(np.arange(len(cases)))),
            "role": _strings(
                np.select([cases.spurious, cases.root], ["spurious", "root"], "alternative")
            ),
            "gold": _strings(cases.written_gold),
            "gold_name": _strings(cases.gold_name).replace("", None),
            "gold_types": _strings(
                np.where(known_gold, cases.gold_types.column(), nothing)
            ).replace("", NO_TYPE),
            "prediction": _strings(cases.written_predicted),
            "prediction_name": _strings(predicted_names).replace("", None),
            "prediction_start": pl.Series([p and p.span[0] for p in predictions], dtype=pl.Int64),
            "prediction_end": pl.Series([p and p.span[1] for p in predictions], dtype=pl.Int64),
            "score": pl.Series([p and p.score for p in predictions], dtype=pl.Float64),
            "link": _strings(_VERDICTS[cases.link]),
            "recognition": _strings(_VERDICTS[cases.recognition * ~cases.coref]),
            "tp": cases.tp,
            "fp": cases.fp,
            "fn": cases.fn,
            "mention_type": _strings(_MENTION_TYPES[cases.mention_type] if batch.text else nothing),
            "errors": _error_lists(cases, categories),
        }
    )


def _strings(column: Objects) -> pl.Series:
    return pl.Series(column.tolist(), dtype=pl.String)


def _error_lists(cases: Cases, categories: Categories) -> pl.Series:
    """The names of each case's categories. Few combinations occur, so each is spelt once."""
    bits = np.zeros(len(cases), np.int64)
    for place, category in enumerate(categories.values()):
        bits |= category.errors.astype(np.int64) << place
    combinations, which = np.unique(bits, return_inverse=True)
    lists = [[n for at, n in enumerate(categories) if c >> at & 1] for c in combinations.tolist()]
    return pl.Series(lists, dtype=pl.List(pl.String)).gather(which)
