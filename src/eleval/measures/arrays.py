"""Numbering, joining and pairing the rows of columns."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from eleval.align.assignment import best_pairing
from eleval.align.columns import Bools, Ints, Numbered, first_of_each

Floats = NDArray[np.float64]
Table = TypeVar("Table", bound=tuple[Any, ...])

# `best_pairing` takes whole numbers; this keeps every bit of a weight near 1.
_WEIGHT_UNIT = 2**53


def ranks(*columns: NDArray[Any]) -> Ints:
    """Numbers from 0 that sort like the rows, and are equal for equal rows of whole numbers."""
    code, size = np.zeros(len(columns[0]), np.int64), 1
    for column in columns:
        low, high = int(column.min(initial=0)), int(column.max(initial=0))
        if size * (high - low + 1) >= 2**63:
            code, size = ranks(code), len(code)
        code, size = code * (high - low + 1) + (column - np.int64(low)), size * (high - low + 1)
    order = np.argsort(code, kind="stable")  # Quick on rows that are nearly in order.
    code[order] = np.cumsum(first_of_each(code[order])) - 1
    return code


def value_ranks(values: Floats) -> Ints:
    return np.unique(values, return_inverse=True)[1]


def one_of_each(numbers: Ints) -> Ints:
    """A row for each of these ranks, in their order."""
    rows = np.zeros(numbers.max(initial=-1) + 1, np.int64)
    rows[numbers] = np.arange(len(numbers))
    return rows


def best_of_each(numbers: Ints, score: Floats) -> Ints:
    """For each number, in their order, the first row with the highest score."""
    highest = np.full(numbers.max(initial=-1) + 1, -np.inf)
    np.maximum.at(highest, numbers, score)
    rows = np.flatnonzero(score == highest[numbers])
    rows = rows[np.argsort(numbers[rows], kind="stable")]
    return rows[first_of_each(numbers[rows])]


def places_in_runs(ordered: NDArray[Any]) -> Ints:
    """How many equal values come before each one."""
    return np.arange(len(ordered)) - np.searchsorted(ordered, ordered)


def equal_pairs(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """The rows of all pairs of equal numbers."""
    order = np.argsort(right, kind="stable")
    first, last = (np.searchsorted(right[order], left, side) for side in ("left", "right"))
    lefts = np.repeat(np.arange(len(left)), last - first)
    return lefts, order[first[lefts] + places_in_runs(lefts)]


def uncontested(left: Ints, right: Ints) -> Bools:
    """The pairs that share neither member with another pair."""
    alone: Bools = (np.bincount(left)[left] == 1) & (np.bincount(right)[right] == 1)
    return alone


def heaviest(left: Ints, right: Ints, weight: NDArray[Any]) -> Bools:
    """The pairs of the one-to-one pairing with the largest weight."""
    chosen = uncontested(left, right)
    rest = np.flatnonzero(~chosen)
    pairs = list(zip(left[rest].tolist(), right[rest].tolist(), strict=True))
    weights: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (row, column), value in zip(pairs, weight[rest].tolist(), strict=True):
        weights[row][column] = round(value * _WEIGHT_UNIT)
    best = best_pairing(weights)
    chosen[rest] = [best.get(row) == column for row, column in pairs]
    return chosen


def stacked(parts: Sequence[Table]) -> Table:
    """Named tuples of columns, end to end. Strings are numbered anew, in sorted order."""
    columns = zip(*parts, strict=True)
    return type(parts[0])(
        *(_merged(c) if isinstance(c[0], Numbered) else np.concatenate(c) for c in columns)
    )


def narrowed(table: Table) -> Table:
    """With 32 bits for each whole number, which hold any offset or row."""

    def narrow(column: NDArray[Any]) -> NDArray[Any]:
        return column.astype(np.int32) if column.dtype == np.int64 else column

    return type(table)(
        *(
            c._replace(places=narrow(c.places)) if isinstance(c, Numbered) else narrow(c)
            for c in table
        )
    )


def taken(table: Table, rows: Ints) -> Table:
    return type(table)(
        *(Numbered(c.values, c.places[rows]) if isinstance(c, Numbered) else c[rows] for c in table)
    )


def _merged(parts: Sequence[Numbered]) -> Numbered:
    place = dict.fromkeys(chain.from_iterable(part.values for part in parts), 0)
    values = sorted(place)
    place.update(zip(values, count()))
    places = [
        np.fromiter(map(place.__getitem__, part.values), part.places.dtype)[part.places]
        for part in parts
    ]
    return Numbered(values, np.concatenate(places))
