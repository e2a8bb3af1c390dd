"""Tables that keep each distinct row once, so that memory follows variety and not length."""

import polars as pl


class Counted:
    """Distinct rows, with how often each occurs as `labels`. Those of shards add up."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self._parts = [rows.group_by(rows.columns).agg(labels=pl.len().cast(pl.Int64))]
        self._unmerged = 0

    def add(self, other: "Counted") -> None:
        self._parts.append(other.table)
        self._unmerged += len(other.table)
        if self._unmerged > len(self._parts[0]):  # Rarely enough to take linear time.
            self._merge()

    @property
    def table(self) -> pl.DataFrame:
        if len(self._parts) > 1:
            self._merge()
        return self._parts[0]

    def _merge(self) -> None:
        merged = pl.concat(self._parts).group_by(pl.exclude("labels")).agg(pl.sum("labels"))
        self._parts, self._unmerged = [merged], 0


def total(table: pl.DataFrame, *conditions: pl.Expr | str) -> int:
    """The labels that meet the conditions."""
    return int(table.filter(True, *conditions)["labels"].sum())
