"""Columns of spans, and the one join that finds which of them overlap."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from eleval.align.columns import Bools, Ints, ints
from eleval.corpus.document import Span

MAX_OVERLAPS = 10_000_000


class TooManyOverlapsError(Exception):
    def __init__(self, position: int) -> None:
        self.position = position


@dataclass(frozen=True)
class Spans:
    start: Ints
    end: Ints

    @classmethod
    def of(cls, spans: Iterable[Span], origin: Ints) -> "Spans":
        flat = ints(chain.from_iterable(spans))
        return cls(flat[0::2] + origin, flat[1::2] + origin)

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, rows: Ints | Bools) -> "Spans":
        return Spans(self.start[rows], self.end[rows])

    def __add__(self, other: "Spans") -> "Spans":
        return Spans(np.append(self.start, other.start), np.append(self.end, other.end))

    @property
    def length(self) -> Ints:
        return self.end - self.start

    @property
    def key(self) -> Ints:
        """One number for each span, which sorts by start and then by end."""
        # Starts are shifted to stay in range: a batch's axis is shorter than 2**32.
        return (self.start - 2**31) * 2**32 + self.end

    def equal(self, other: "Spans") -> Bools:
        same: Bools = (self.start == other.start) & (self.end == other.end)
        return same

    def inside(self, other: "Spans") -> Bools:
        return (other.start <= self.start) & (self.end <= other.end)

    def shared(self, other: "Spans") -> Ints:
        """How many characters each pair has in common."""
        return np.minimum(self.end, other.end) - np.maximum(self.start, other.start)


def overlapping(left: Spans, right: Spans) -> tuple[Ints, Ints]:
    """The rows of all pairs that share a character. One of the two starts inside the other."""
    outer_left, inner_right = _starting_inside(left, right, at_start_too=True)
    outer_right, inner_left = _starting_inside(right, left, at_start_too=False)
    lefts, rights = np.append(outer_left, inner_left), np.append(inner_right, outer_right)
    filled = (left.length[lefts] > 0) & (right.length[rights] > 0)
    return lefts[filled], rights[filled]


def _starting_inside(outer: Spans, inner: Spans, at_start_too: bool) -> tuple[Ints, Ints]:
    order = np.argsort(inner.start, kind="stable")
    starts = inner.start[order]
    first = np.searchsorted(starts, outer.start, "left" if at_start_too else "right")
    counts = np.maximum(np.searchsorted(starts, outer.end) - first, 0)
    if counts.sum() > MAX_OVERLAPS:
        raise TooManyOverlapsError(int(outer.start[counts.argmax()]))
    outers = np.repeat(np.arange(len(outer)), counts)
    steps = np.arange(len(outers)) + np.repeat(first - (counts.cumsum() - counts), counts)
    return outers, order[steps]
