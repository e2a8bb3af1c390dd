"""The measures of Steinmetz, Knuth and Sack 2013, as sums over the table of `look_up`."""

from collections.abc import Sequence
from math import fsum
from typing import Any

import numpy as np
import polars as pl

from eleval.dictionaries.lookups import Case
from eleval.dictionaries.misses import CAUSES
from eleval.dictionaries.records import Choice, Contribution, Together, Unit


class Answers:
    """Of one dictionary, on one benchmark, in one case mode."""

    def __init__(self, table: pl.DataFrame, case: Case, unit: Unit) -> None:
        weight = pl.col("labels") if unit == "labels" else pl.lit(1)
        self._table = table.filter(case=case).with_columns(weight=weight.cast(pl.Int64))
        self.mapped = self._table["candidates"] > 0
        self.reachable = self._table["reachable"]
        self.pairs = int(self._table["weight"].sum())

    def count(self, rows: pl.Series) -> int:
        return int(self._table["weight"].filter(rows).sum())

    def reach(self, mapped: pl.Series, reachable: pl.Series) -> dict[str, Any]:
        return {
            "pairs": self.pairs,
            "mapped": self.count(mapped),
            "coverage": self.count(mapped) / self.pairs,
            "reachable": self.count(reachable),
            "max_recall": self.count(reachable) / self.pairs,
        }

    def ambiguity(self) -> dict[str, Any]:
        mapped = self._table.filter(self.mapped)
        sizes = pl.Series(np.repeat(mapped["candidates"].cast(pl.Int64), mapped["weight"]))
        return {
            "candidates": sizes.sum(),
            "mean_candidates": sizes.mean(),
            "median_candidates": sizes.median(),
            "max_candidates": sizes.max(),
        }

    def choice(self, ranking: str, cuts: Sequence[int]) -> Choice | None:
        """None unless each list of candidates can be ranked."""
        ranked = self._table[f"by_{ranking}"].drop_nulls()
        if ranked.is_empty() or not ranked.all():
            return None
        correct = self._kept(ranking, 1)
        recall_at = {cut: self._kept(ranking, cut) / self.pairs for cut in cuts}
        return Choice(correct, correct / self.count(self.mapped), correct / self.pairs, recall_at)

    def misses(self) -> dict[str, int]:
        return {cause: self.count(self._table["cause"] == cause) for cause in CAUSES}

    def adds(self, others: Sequence["Answers"]) -> Contribution | None:
        if not others:
            return None
        mapped, reachable = _in_any(others)
        return Contribution(
            self.count(self.mapped & ~mapped), self.count(self.reachable & ~reachable)
        )

    def _kept(self, ranking: str, cut: int) -> float:
        """How many gold entities are expected to survive the cut if ties break at random."""
        places_left = cut - pl.col(f"above_{ranking}").cast(pl.Float64)
        chance = (places_left / pl.col(f"tied_{ranking}")).clip(0, 1)
        kept = self._table.select((chance * pl.col("weight")).filter("reachable"))
        return fsum(kept.to_series().to_list())


def together(answers: Sequence[Answers], benchmark: str, case: Case) -> Together:
    return Together(benchmark, case, **answers[0].reach(*_in_any(answers)))


def _in_any(answers: Sequence[Answers]) -> tuple[pl.Series, pl.Series]:
    mapped = pl.select(pl.any_horizontal(one.mapped for one in answers))
    reachable = pl.select(pl.any_horizontal(one.reachable for one in answers))
    return mapped.to_series(), reachable.to_series()
