"""Which documents a report has room for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from eleval.align.columns import Bools, Ints, first_of_each
from eleval.comparison.documents import JointDocuments
from eleval.reports.survey import Survey

# About what each takes in the page's data, before compression.
CASE_BYTES = 40
DOCUMENT_BYTES = 30


class Gap(NamedTuple):
    """Consecutive documents that are left out. Numbers count from 1 in the gold's order."""

    first: int
    last: int
    first_id: str
    last_id: str


def gold_order(documents: JointDocuments) -> Ints:
    """The rows of `documents`. Those that the first run's gold lacks come last."""
    return np.lexsort((documents.position, documents.position < 0))


def document_bytes(documents: JointDocuments, surveys: Sequence[Survey], text: bool) -> Ints:
    """In the gold's order."""
    cases, characters = np.zeros((2, len(documents)), np.int64)
    for rows, survey in zip(documents.rows, surveys, strict=True):
        cases[rows] += survey.sizes[:, 0]
        characters[rows] = survey.sizes[:, 1]
    sizes: Ints = DOCUMENT_BYTES + CASE_BYTES * cases + characters * text
    return sizes[gold_order(documents)]


def fitting(benchmarks: Sequence[Ints], room: float) -> list[Bools]:
    """The first documents of each benchmark. Room that a small one does not need goes to the rest.

    A document too large for all of its benchmark's room does not keep out those after it.
    """
    kept = {}
    smallest_first = sorted(range(len(benchmarks)), key=lambda at: int(benchmarks[at].sum()))
    for done, at in enumerate(smallest_first):
        sizes, share = benchmarks[at], room / (len(benchmarks) - done)
        possible = sizes <= share
        kept[at] = possible & (np.cumsum(sizes * possible) <= share)
        room -= int(sizes[kept[at]].sum())
    return [kept[at] for at in range(len(benchmarks))]


def gaps(kept: Bools, ids: Sequence[str]) -> list[Gap]:
    starts = np.flatnonzero(first_of_each(kept.astype(np.int64))).tolist()
    stretches = zip(starts, [*starts[1:], len(kept)], strict=True)
    return [Gap(at + 1, end, ids[at], ids[end - 1]) for at, end in stretches if not kept[at]]
