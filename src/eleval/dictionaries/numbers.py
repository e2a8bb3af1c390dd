"""Counts and probabilities from the text of cells. What is neither becomes null."""

import polars as pl

from eleval.dictionaries.blocks import patch

NO_COUNT = "has no count in plain digits; correct it"
NO_PROBABILITY = "has no probability such as 0.75; correct it"


def counts(cells: pl.Series) -> pl.Series:
    """Data frames write 3 as 3.0. But 1.000 and 1,000 could be one or a thousand."""
    numbers = cells.cast(pl.UInt64, strict=False)
    odd = numbers.is_null()
    mended = cells.filter(odd).str.strip_chars().str.replace(r"[.,]00?$", "")
    return patch(numbers, odd, mended.cast(pl.UInt64, strict=False)).cast(pl.Float64)


def probabilities(cells: pl.Series) -> pl.Series:
    """Only their order matters, so one above 1 is let through."""
    numbers = cells.cast(pl.Float64, strict=False)
    odd = numbers.is_null()
    mended = cells.filter(odd).str.strip_chars().str.replace(",", ".")
    numbers = patch(numbers, odd, mended.cast(pl.Float64, strict=False))
    return pl.select(pl.when(numbers.is_finite() & (numbers >= 0)).then(numbers)).to_series()
