"""What all categories have in common."""

from typing import NamedTuple

from eleval.align.columns import Bools


class Category(NamedTuple):
    """Among the cases of a batch: the errors, and the cases in which they could have happened."""

    errors: Bools
    chances: Bools
    words: int | None = None  # Where the total is a number of words, not of cases.

    @property
    def total(self) -> Bools:
        return self.errors | self.chances


Categories = dict[str, Category]


def first_that_applies(cases: Bools, **conditions: Bools) -> dict[str, Bools]:
    """Splits `cases` among the conditions, in their order. The rest is `other`."""
    parts = {}
    for name, holds in conditions.items():
        parts[name], cases = cases & holds, cases & ~holds
    return parts | {"other": cases}
