"""Profiles and dictionary measures as bars."""

from collections.abc import Callable, Iterator, Sequence

from eleval.dictionaries.records import DictionaryAnalysis, Measures
from eleval.profiles.records import Profile
from eleval.views.grid import Cell, Grid, Row, share
from eleval.views.profiles import profile_tables
from eleval.views.table import UNDEFINED, Table, number

MAX_TYPES = 12

_RANKED_BY = {"inlinks": "in-links", "prior": "prior"}


def profile_grids(profiles: Sequence[Profile]) -> list[Grid]:
    """The tables of `eleval profile` that hold figures, without the rows that hold none."""
    tables = (table for table in profile_tables(profiles, MAX_TYPES) if table.text_columns == 1)
    return [grid for grid in map(_with_bars, tables) if grid.rows]


def _with_bars(table: Table) -> Grid:
    """Percentages fill their share of a bar, and other figures go by the largest of their row."""
    rows = []
    for name, *texts in table.rows:
        values = [None if t == UNDEFINED else float(t.split()[0].replace(",", "")) for t in texts]
        if any(value is not None for value in values):
            full = 100 if "%" in table.caption + name else max(filter(None, values), default=1)
            bars = (None if value is None else value / full for value in values)
            rows.append(Row(name, list(map(Cell, texts, bars))))
    title, _, about = table.caption.partition(": ")
    return Grid(title, list(table.header[1:]), rows, about or None, shares=True)


def dictionary_grids(analysis: DictionaryAnalysis) -> Iterator[Grid]:
    unit, names = analysis.unit, list(dict.fromkeys(found.dictionary for found in analysis))
    lines: dict[tuple[str, str], list[Measures]] = {}
    for found in analysis:
        lines.setdefault((found.benchmark, f"case-{found.case}"), []).append(found)

    def grid(title: str, about: str, cell: Callable[[Measures], Cell], shares: bool) -> Grid:
        rows = [Row(name, list(map(cell, own)), case) for (name, case), own in lines.items()]
        return Grid(title, names, rows, about, shares)

    about = f"% of {unit} whose mention has a candidate."
    yield grid("Mapping coverage", about, lambda found: share(found.coverage), True)
    about = f"% of {unit} whose gold entity is a candidate."
    yield grid("Maximum recall", about, lambda found: share(found.max_recall), True)
    yield grid("Ambiguity", "Mean candidates per mapped mention.", _candidates, False)
    for ranking, by in _RANKED_BY.items():
        if any(found.popularity[ranking] for found in analysis):
            for ratio in ("precision", "recall"):
                title = f"Most popular candidate by {by}: {ratio}"
                yield grid(title, "In %.", _popular(ranking, ratio), True)
            rows = [row for key, own in lines.items() for row in _cuts(key, own, ranking)]
            about = "Recall in % with the k most popular candidates, case-sensitive."
            yield Grid(f"Lists cut by {by}", names, rows, about, shares=True)
    rows = [row for key, own in lines.items() for row in _causes(key, own)]
    yield Grid("Out of reach", names, rows, f"{unit.capitalize()} by likely cause, case-sensitive.")


def _candidates(found: Measures) -> Cell:
    mean = found.mean_candidates
    return Cell(UNDEFINED if mean is None else f"{mean:,.2f}", mean)


def _popular(ranking: str, ratio: str) -> Callable[[Measures], Cell]:
    return lambda found: share(found.popularity[ranking] and found.popularity[ranking][ratio])


def _cuts(line: tuple[str, str], measures: Sequence[Measures], ranking: str) -> Iterator[Row]:
    choices = [found.popularity[ranking] for found in measures]
    if measures[0].case == "sensitive" and any(choices):
        yield _heading(line[0], len(measures))
        for k in next(filter(None, choices)).recall_at:
            yield Row(f"k = {k}", [share(choice and choice.recall_at[k]) for choice in choices])


def _causes(line: tuple[str, str], measures: Sequence[Measures]) -> Iterator[Row]:
    if measures[0].case == "sensitive":
        yield _heading(line[0], len(measures))
        for cause in measures[0].misses:
            counts = [found.misses[cause] for found in measures]
            yield Row(cause.replace("_", " "), [Cell(number(count), count) for count in counts])


def _heading(name: str, columns: int) -> Row:
    return Row(name, [Cell("")] * columns, heading=True)
