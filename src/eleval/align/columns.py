"""Columns are NumPy arrays. A row number of NONE means that there is no such row."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Objects = NDArray[np.object_]
Column = TypeVar("Column", bound=NDArray[Any])

NONE = -1


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def bools(values: Iterable[object]) -> Bools:
    return np.fromiter(values, np.bool_)


def objects(values: Iterable[object]) -> Objects:
    return np.fromiter(values, np.object_)


def each(function: Callable[..., Any], *columns: Objects) -> Iterable[Any]:
    """`function` of each row. Lists are quicker to walk than arrays."""
    return map(function, *(column.tolist() for column in columns))


def ask(question: Callable[..., Iterable[object]], *columns: Objects) -> Objects:
    """The answers to a question about all rows at once."""
    return objects(question(*(column.tolist() for column in columns)))


def pick(column: Column, rows: Ints, missing: object) -> Column:
    """`column[rows]`, with `missing` where a row is NONE."""
    return np.append(column, np.array([missing], column.dtype))[rows]  # type: ignore[return-value]


def marked(rows: Ints, size: int) -> Bools:
    mask = np.zeros(size, np.bool_)
    mask[rows] = True
    return mask


def first_of_each(*sorted_columns: Ints) -> Bools:
    """The rows at which a run of equal rows starts."""
    first = np.zeros(len(sorted_columns[0]), np.bool_)
    first[:1] = True
    for column in sorted_columns:
        first[1:] |= column[1:] != column[:-1]
    return first


class Numbered(NamedTuple):
    """A column with few distinct values: those, and each row's place among them."""

    values: list[Any]
    places: Ints

    def column(self) -> Objects:
        return objects(self.values)[self.places]


def numbered(values: list[Any]) -> Numbered:
    places: defaultdict[Any, int] = defaultdict(count().__next__)
    rows = ints(map(places.__getitem__, values))
    return Numbered(list(places), rows)
