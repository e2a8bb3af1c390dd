"""Counts and probabilities from the text of cells. What is neither becomes null."""

from collections.abc import Callable

import polars as pl

from eleval.dictionaries.blocks import patch

NO_COUNT = "has no count such as 1200; correct it"
NO_PROBABILITY = "has no probability such as 0.75; correct it"


def counts(cells: pl.Series) -> pl.Series:
    """Programs write 3.0 and 1e+05. But 1.000 and 1,000 could be one or a thousand."""
    return _numbers(cells, pl.UInt64, _whole).cast(pl.Float64)


def probabilities(cells: pl.Series) -> pl.Series:
    """Only their order matters, so one above 1 is let through."""
    numbers = _numbers(cells, pl.Float64, _decimal)
    return pl.select(pl.when(numbers.is_finite() & (numbers >= 0)).then(numbers)).to_series()


def _numbers(
    cells: pl.Series, kind: type[pl.DataType], lenient: Callable[[pl.Series], pl.Series]
) -> pl.Series:
    numbers = cells.cast(kind, strict=False)
    unread = numbers.is_null()
    return patch(numbers, unread, lambda _: lenient(cells.filter(unread)).cast(kind, strict=False))


def _decimal(cells: pl.Series) -> pl.Series:
    return cells.str.strip_chars().str.replace(",", ".").cast(pl.Float64, strict=False)


def _whole(cells: pl.Series) -> pl.Series:
    numbers = _decimal(cells)
    clear = (numbers == numbers.floor()) & ~cells.str.contains(r"[.,]000\s*$")
    return pl.select(pl.when(clear).then(numbers)).to_series()
