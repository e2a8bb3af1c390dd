"""Counts and probabilities from the text of cells. What is neither becomes null."""

import polars as pl

from eleval.dictionaries.blocks import patch

NO_COUNT = "has no count in plain digits; correct it"
NO_PROBABILITY = "has no probability such as 0.75; correct it"


def counts(cells: pl.Series) -> pl.Series:
    """Data frames write 3 as 3.0. But 1.000 and 1,000 could be one or a thousand."""
    return _numbers(cells, pl.UInt64, r"[.,]00?$", "").cast(pl.Float64)


def probabilities(cells: pl.Series) -> pl.Series:
    """Only their order matters, so one above 1 is let through."""
    numbers = _numbers(cells, pl.Float64, ",", ".")
    return pl.select(pl.when(numbers.is_finite() & (numbers >= 0)).then(numbers)).to_series()


def _numbers(cells: pl.Series, kind: type[pl.DataType], odd: str, plain: str) -> pl.Series:
    numbers = cells.cast(kind, strict=False)
    unread = numbers.is_null()
    mended = cells.filter(unread).str.strip_chars().str.replace(odd, plain)
    return patch(numbers, unread, lambda _: mended.cast(kind, strict=False))
