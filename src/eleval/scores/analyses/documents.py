"""A run's documents in an order that no file has a part in, with what tests resample."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eleval.align.cases import Cases
from eleval.align.columns import Ints, ints, pick
from eleval.align.verdicts import N, P, T
from eleval.measures.arrays import places_in_runs, stacked, taken
from eleval.scores.signature import Hashes


class Documents(NamedTuple):
    position: Ints  # In the gold.
    key: Hashes  # Of the text and the labels; so it is the same in each run on this gold.
    id: NDArray[Any]  # NumPy strings, at a quarter of the size of Python's.
    linking: Ints  # ptp, fp, rtp and fn.
    accuracy: Ints  # The same, such that each of their ratios is the accuracy on given spans.

    @property
    def rank(self) -> Ints:
        """Each document's row, by its position."""
        rank = np.zeros(self.position.max() + 1, np.int64)
        rank[self.position] = np.arange(len(self.position))
        return rank


def read_documents(cases: Cases, keys: Hashes) -> Documents:
    pairs = cases.batch.pairs

    def count(link: Ints, *verdicts: int) -> Ints:
        documents = (cases.document[(link & verdict) != 0] for verdict in verdicts)
        return np.column_stack([np.bincount(rows, minlength=len(pairs)) for rows in documents])

    return Documents(
        position=ints(pair.position for pair in pairs),
        key=keys,
        id=np.array([p.gold.id or f"line {p.gold.line}" for p in pairs], np.dtypes.StringDType()),
        linking=count(cases.link, T, P, T, N),
        accuracy=count(headline_verdicts(cases), T, N, T, N),
    )


def headline_verdicts(cases: Cases) -> Ints:
    """The link verdicts behind the headline score. On given spans, NIL is an answer too."""
    if cases.settings.task == "linking":
        return cases.link
    return pick(cases.alignment.label_verdicts("require")[0], cases.label, 0)


def in_order(parts: Sequence[Documents]) -> Documents:
    """Sorted by key. Documents with the same text and labels go by their ids."""
    documents = stacked(parts)
    by_id = np.argsort(documents.id, kind="stable")
    documents = taken(documents, by_id[np.argsort(documents.key[by_id], kind="stable")])
    return documents._replace(key=documents.key + places_in_runs(documents.key).astype(np.uint64))
