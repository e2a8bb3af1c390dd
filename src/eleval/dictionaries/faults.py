"""Parting sound rows from malformed ones."""

from collections.abc import Callable, Mapping

import polars as pl

from eleval.dictionaries.entries import Batch
from eleval.problems import InputError, quote

SKIP = "or pass --skip-malformed"

Faults = Mapping[str, pl.Expr]  # The rows that have each fault, by its cause and cure.


def checked(
    rows: pl.DataFrame,
    faults: Faults,
    lines: Callable[[], pl.Series],
    source: str,
    first_line: int,
    filler: str = "",
) -> Batch:
    """`lines` gives the text of each row. One of nothing but spaces and `filler` is left out."""
    unsound = rows.select(pl.any_horizontal(faults.values())).to_series()
    if not unsound.any():
        return Batch(rows)
    texts = lines()
    malformed = (unsound & (texts.str.strip_chars(" \t\r" + filler) != "")).arg_true()
    if malformed.is_empty():
        return Batch(rows.filter(~unsound))
    at = malformed[0]
    cause = next(cause for cause, fault in faults.items() if rows[at].select(fault).item())
    error = InputError(f"{quote(texts[at])} {cause}, {SKIP}", source, first_line + at)
    return Batch(rows.filter(~unsound), len(malformed), error)
