"""The figures on dictionaries in each output format, with benchmarks as rows."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from eleval.dictionaries.lookups import RANKINGS
from eleval.dictionaries.misses import CAUSES
from eleval.dictionaries.records import Choice, DictionaryAnalysis, Measures
from eleval.settings import OutputFormat
from eleval.views.data import as_csv, as_json
from eleval.views.table import RENDERERS, UNDEFINED, Table, number, percent

_RANKED_BY = {"inlinks": "in-links", "prior": "prior"}


def show_dictionaries(analysis: DictionaryAnalysis, format: OutputFormat, examples: int) -> str:
    if format == "json":
        return as_json(analysis.to_dict())
    if format == "csv":
        return as_csv(
            [_spread(row) | {"unit": analysis.unit} for row in analysis.to_dict()["results"]]
        )
    tables = dictionary_tables(analysis)
    if format == "table" and examples:
        tables.append(_examples(analysis, examples))
    return "\n\n".join(RENDERERS[format](table) for table in tables if table.rows)


def dictionary_tables(analysis: DictionaryAnalysis) -> list[Table]:
    return [table for table in _Tables(analysis).all() if table.rows]


def _spread(row: dict[str, object]) -> dict[str, object]:
    """A group that is undefined gets no column beside those of its figures."""
    return {
        name: _spread(value) if isinstance(value, dict) else value
        for name, value in row.items()
        if value is not None or name not in (*RANKINGS, "adds")
    }


class _Tables:
    def __init__(self, analysis: DictionaryAnalysis) -> None:
        self._analysis, self._unit = analysis, analysis.unit
        self._sizes = {result.dictionary: result.entries for result in analysis}
        self._rows: dict[tuple[str, str], list[Measures]] = {}
        for result in analysis:
            self._rows.setdefault((result.benchmark, result.case), []).append(result)

    def all(self) -> Iterator[Table]:
        sizes = "; ".join(f"{name} {size:,}" for name, size in self._sizes.items())
        pairs = "; ".join({f"{r.benchmark} {r.pairs:,}": 0 for r in self._analysis})
        notes = [f"{self._unit.capitalize()}: {pairs}", f"Entries: {sizes}"]
        caption = f"Mapping coverage: % of {self._unit} whose mention has a candidate"
        yield self._table(caption, lambda r: percent(r.coverage), "coverage", notes)
        yield self._table("Candidates per mapped mention: mean / median / most", _candidates)
        caption = f"Maximum recall: % of {self._unit} whose gold entity is a candidate"
        yield self._table(caption, lambda r: percent(r.max_recall), "max_recall")
        for ranking in RANKINGS:
            yield from self._popularity(ranking)
        yield self._cuts()
        if len(self._sizes) > 1:
            caption = f"What each adds: {self._unit} that no other dictionary maps / reaches"
            yield self._table(caption, _adds)
        yield self._causes()

    def _table(
        self,
        caption: str,
        cell: Callable[[Measures], str],
        together: str | None = None,
        notes: Sequence[str] = (),
    ) -> Table:
        header = ["benchmark", "case", *self._sizes]
        rows = [[*row, *map(cell, results)] for row, results in self._rows.items()]
        if together and len(self._sizes) > 1:
            header.append("together")
            for cells, union in zip(rows, self._analysis.together, strict=True):
                cells.append(percent(union[together]))
        return Table(header, rows, caption, notes, text_columns=2)

    def _popularity(self, ranking: str) -> Iterator[Table]:
        choice_of: Callable[[Measures], Choice | None] = attrgetter(f"popularity.{ranking}")

        def cell(result: Measures) -> str:
            choice = choice_of(result)
            return (
                f"{percent(choice.precision)} / {percent(choice.recall)}" if choice else UNDEFINED
            )

        if any(map(choice_of, self._analysis)):
            prior = self._analysis.prior
            by = f"the prior of {prior}" if prior and ranking == "prior" else _RANKED_BY[ranking]
            yield self._table(f"Most popular candidate by {by}: precision / recall", cell)

    def _cuts(self) -> Table:
        choices = [
            (
                [r.benchmark, r.case, r.dictionary, _RANKED_BY[ranking]],
                choice.recall_at,
                r.max_recall,
            )
            for results in self._rows.values()
            for r in results
            for ranking, choice in r.popularity.items()
        ]
        cuts = map(str, choices[0][1] if choices else ())
        rows = [[*row, *map(percent, [*at.values(), most])] for row, at, most in choices]
        header = ["benchmark", "case", "dictionary", "ranked by", *cuts, "all"]
        return Table(header, rows, "Recall with the k most popular candidates", text_columns=4)

    def _causes(self) -> Table:
        rows = [
            [r.benchmark, r.dictionary, *map(number, r.misses.values())]
            for results in self._rows.values()
            for r in results
            if r.case == "sensitive"
        ]
        header = ["benchmark", "dictionary", *(cause.replace("_", " ") for cause in CAUSES)]
        caption = f"{self._unit.capitalize()} out of reach, case-sensitive, by likely cause"
        return Table(header, rows, caption, text_columns=2)


def _candidates(result: Measures) -> str:
    if result.mean_candidates is None:
        return UNDEFINED
    median = f"{result.median_candidates:,.1f}".removesuffix(".0")
    return f"{result.mean_candidates:,.2f} / {median} / {result.max_candidates:,}"


def _adds(result: Measures) -> str:
    return f"{result.adds.mapped:,} / {result.adds.reachable:,}" if result.adds else UNDEFINED


def _examples(analysis: DictionaryAnalysis, limit: int) -> Table:
    columns = ["benchmark", "dictionary", "mention", "entity", "cause", "labels"]
    misses = analysis.misses.filter(case="sensitive")
    commonest = misses.sort("labels", descending=True, maintain_order=True).head(limit)
    rows = [
        [*names, cause.replace("_", " "), number(labels)]
        for *names, cause, labels in commonest.select(columns).iter_rows()
    ]
    return Table(columns, rows, "The most frequent misses; --misses FILE saves all", text_columns=5)
