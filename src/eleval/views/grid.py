"""A table of bars, as the report and the figures draw it."""

import msgspec

from eleval.views.table import percent

Filter = dict[str, str]  # For the report's list of cases.


class Cell(msgspec.Struct, omit_defaults=True, rename="camel"):
    text: str
    bar: float | None = None
    cases: Filter | None = None
    total: str | None = None
    total_cases: Filter | None = None
    remark: str | None = None


class Row(msgspec.Struct, omit_defaults=True):
    name: str
    cells: list[Cell]
    about: str | None = None
    heading: bool = False


class Grid(msgspec.Struct, omit_defaults=True):
    title: str
    columns: list[str]
    rows: list[Row]
    about: str | None = None
    shares: bool = False  # A full bar is 100%. Otherwise it is the largest value.


def share(ratio: float | None) -> Cell:
    return Cell(percent(ratio), ratio)
