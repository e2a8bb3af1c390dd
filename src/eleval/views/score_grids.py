"""Errors and scores by type as bars, for runs on one benchmark side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence

from eleval.scores.counts import NO_TYPE, UNDETERMINED
from eleval.scores.records import PRF, ErrorCount
from eleval.scores.result import Result
from eleval.views.glossary import CATEGORIES, EXTRA, GROUPS, MENTION_TYPES, OF_WORDS, Term
from eleval.views.grid import Cell, Filter, Grid, Row
from eleval.views.table import UNDEFINED, number, percent

MAX_TYPES = 15

_TYPE_NAMES = {NO_TYPE: "No type", UNDETERMINED: "Type not known"}
_F1 = "Linking F1 in %. n counts the gold mentions."
_RECALL_ONLY = (
    "Recall in %. n counts the gold mentions. Precision needs the type of each wrong prediction, "
    "which a knowledge base gives (--kb)."
)


def error_grid(runs: Sequence[Result]) -> Grid:
    counts = [dict(_counts(run)) for run in runs]
    rows = [row for group in GROUPS for row in _group_rows(group, counts)]
    about = (
        "Errors, out of the cases in which each could have happened. Within a group an error has "
        "one category; those marked + come on top."
    )
    return Grid("Error categories", [run.system for run in runs], rows, about)


def _group_rows(group: str, counts: Sequence[dict[str, ErrorCount]]) -> list[Row]:
    """None at all for a group in which no error could have happened."""
    own = [(n, c) for found in counts for n, c in found.items() if n.startswith(f"{group}.")]
    if not any(count.total or count.errors for _, count in own):
        return []
    known = {name for name, count in own if count.errors or not name.endswith(".undetermined")}
    members = [name for name in CATEGORIES if name in known]

    def row(name: str, term: Term) -> Row:
        cells = [_error_cell(name, found.get(name), name == _commonest(found)) for found in counts]
        title = term.name + " +" * (name in EXTRA and name in members)
        return Row(title, cells, term.about + " Out of words." * (name in OF_WORDS))

    heading = row(f"{group}.all", GROUPS[group])
    heading.heading = True
    if f"{group}.all" not in known:
        heading.cells = [Cell("") for _ in counts]
    for cell in heading.cells if set(members) - EXTRA else ():
        cell.bar = None  # It would dwarf those of its parts.
    return [heading, *(row(name, CATEGORIES[name]) for name in members)]


def mention_type_grid(runs: Sequence[Result]) -> Grid:
    rows = []
    for name, term in MENTION_TYPES.items():
        scores = [run.mention_types[name] for run in runs if run.mention_types]
        if any(score.tp + score.fp + score.fn for score in scores):
            cells = [_type_cell(score, {"mention": name}, recall=False) for score in scores]
            rows.append(Row(term.name, cells, term.about))
    return Grid("Mention types", [run.system for run in runs], rows, _F1, shares=True)


def entity_type_grid(runs: Sequence[Result]) -> Grid:
    """Without rows if no label has a type."""
    sizes = Counter[str]()
    for run in runs:
        sizes.update({id: score.tp + score.fn for id, score in run.entity_types.items()})
    names = {id: name for run in runs for id, name in run.type_names.items()} | _TYPE_NAMES
    recall, sizes = UNDETERMINED in sizes, +sizes
    rows = [
        Row(names[id], [_type_cell(run.entity_types.get(id), {"type": id}, recall) for run in runs])
        for id, _ in sizes.most_common(MAX_TYPES if sizes.keys() - {NO_TYPE} else 0)
    ]
    about = _RECALL_ONLY if recall else _F1
    about += f" The {MAX_TYPES} commonest types." * (len(sizes) > MAX_TYPES)
    return Grid("Entity types", [run.system for run in runs], rows, about, shares=True)


def _counts(run: Result) -> Iterator[tuple[str, ErrorCount]]:
    for group, categories in run.errors.items():
        yield from ((f"{group}.{name}", count) for name, count in categories.items())


def _commonest(counts: dict[str, ErrorCount]) -> str | None:
    kinds = [name for name in CATEGORIES if name in counts and name not in EXTRA]
    if not any(name.startswith("missed.") for name in kinds):  # There is no text to tell by.
        return None
    top = max(kinds, key=lambda name: counts[name].errors)
    return top if counts[top].errors else None


def _error_cell(name: str, count: ErrorCount | None, commonest: bool) -> Cell:
    if count is None:
        return Cell(UNDEFINED)
    cell = Cell(number(count.errors), count.errors, {"show": name})
    cell.remark = "commonest" if commonest else None
    if name not in OF_WORDS:
        cell.total, cell.total_cases = number(count.total), {"show": f"{name}.total"}
    elif count.total is not None:
        cell.total = number(count.total)
    return cell


def _type_cell(score: PRF | None, among: Filter, recall: bool) -> Cell:
    if score is None:
        return Cell(UNDEFINED)
    gold = among | {"show": "linking.tp,linking.fn"}
    ratio = score.recall if recall else score.f1
    cases = gold if recall else among | {"show": "linking.tp,linking.fp,linking.fn"}
    return Cell(percent(ratio), ratio, cases, number(score.tp + score.fn), gold)
