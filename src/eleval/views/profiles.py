"""Profiles in each output format, with benchmarks as columns."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from eleval.profiles.labels import UNTYPED
from eleval.profiles.records import Profile, Profiles
from eleval.settings import OutputFormat
from eleval.views.data import as_csv, as_json
from eleval.views.table import RENDERERS, UNDEFINED, Table, number, percent

Cell = Callable[[Profile], str]


def _at(profile: Profile, path: str) -> Any:
    """The figure at a path of the JSON output."""
    value: Any = profile
    for name in path.split("."):
        value = None if value is None else value[name]
    return value


def _count(path: str) -> Cell:
    return lambda profile: number(_at(profile, path))


def _decimal(path: str) -> Cell:
    return lambda profile: UNDEFINED if (value := _at(profile, path)) is None else f"{value:,.1f}"


def _share(path: str) -> Cell:
    return lambda profile: percent(_at(profile, path))


def _of_labels(path: str) -> Cell:
    return lambda p: percent(None if (count := _at(p, path)) is None else count / p.labels)


def _with_words(least: int, most: float) -> Cell:
    def cell(profile: Profile) -> str:
        if profile.mention_words is None:
            return UNDEFINED
        count = sum(n for words, n in profile.mention_words.items() if least <= words <= most)
        return percent(count / profile.labels)

    return cell


def _of_type(id: str) -> Cell:
    def cell(profile: Profile) -> str:
        if profile.untyped_share == 1 and id != UNTYPED:
            return UNDEFINED
        labels, entities = (t.labels, t.entities) if (t := profile.types.get(id)) else (0, 0)
        return f"{percent(labels / profile.labels)} ({entities:,})"

    return cell


_SIZE = {
    "documents": _count("documents"),
    "words": _count("words"),
    "labels": _count("labels"),
    "roots": _count("roots"),
    "distinct entities": _count("entities"),
    "distinct pairs": _count("pairs"),
    "labels per 100 words": _decimal("labels_per_100_words"),
    "words per document, median": _decimal("document_words.median"),
    "words per mention, mean": _decimal("mean_mention_words"),
}
_KINDS = {
    "named": _of_labels("mention_types.named"),
    "non-named": _of_labels("mention_types.non_named"),
    "unknown": _of_labels("mention_types.unknown"),
    "nominal": _of_labels("mention_types.nominal"),
    "pronominal": _of_labels("mention_types.pronominal"),
    "capitalised": _of_labels("initials.capitalised"),
    "lowercased": _of_labels("initials.lowercased"),
    "no letter first": _of_labels("initials.no_letter"),
    "one word": _with_words(1, 1),
    "two words": _with_words(2, 2),
    "more words": _with_words(3, float("inf")),
    "optional": _of_labels("optional"),
    "alternative": _of_labels("alternatives"),
    "NIL": _of_labels("nil"),
}
_DIFFICULTY = {
    "demonym": _of_labels("difficulty.demonym"),
    "metonym": _of_labels("difficulty.metonym"),
    "partial name": _of_labels("difficulty.partial_name"),
    "rare": _of_labels("difficulty.rare"),
    "undetermined (see --kb)": _of_labels("difficulty.undetermined"),
    "mention has several entities": _of_labels("difficulty.ambiguous_labels"),
    "top ten entities, % of links": _share("difficulty.top_ten_share"),
}
_LEAKAGE = {
    "entity, % of links": _share("leakage.entity"),
    "mention, % of links": _share("leakage.mention"),
    "pair, % of links": _share("leakage.pair"),
    "identical documents": _count("leakage.documents"),
}
_HEALTH = {
    "ids that are redirects": _count("health.redirects"),
    "ids of disambiguation pages": _count("health.disambiguation_pages"),
    "ids not in the knowledge base": _count("health.not_in_kb"),
    "mentions with two ids in a document": _count("health.inconsistent_mentions"),
    "duplicate documents": _count("health.duplicate_documents"),
}


def show_profiles(profiles: Profiles, format: OutputFormat, top: int) -> str:
    if format == "json":
        return as_json(profiles.to_dict())
    if format == "csv":
        return as_csv([_flat(row) for row in profiles.to_dict()["benchmarks"]])
    return "\n\n".join(map(RENDERERS[format], profile_tables(profiles.benchmarks, top)))


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    """Without lists, and with the many columns of the types last."""
    del row["health"]["examples"]
    types = row.pop("types")
    return row | {"findings": "; ".join(row["findings"]), "types": types}


def profile_tables(profiles: Sequence[Profile], top: int) -> Iterator[Table]:
    def table(caption: str, rows: Iterable[tuple[str, Cell]]) -> Table:
        cells = [[name, *map(cell, profiles)] for name, cell in rows]
        return Table(["", *(profile.name for profile in profiles)], cells, caption)

    yield table("Size", _SIZE.items())
    yield table("Entity types: % of labels (distinct entities)", _types(profiles, top))
    yield table("Mention kinds: % of labels", _KINDS.items())
    yield table("Difficulty: % of labels", _DIFFICULTY.items())
    if leakage := profiles[0].leakage:
        yield table(f"Leakage: also in {leakage.train}", _LEAKAGE.items())
    yield table("Health", _HEALTH.items())
    rows = [
        ["" if at else profile.name, finding]
        for profile in profiles
        for at, finding in enumerate(profile.findings or ["nothing stands out"])
    ]
    yield Table(["benchmark", "finding"], rows, "Where each stands out", text_columns=2)


def _types(profiles: Sequence[Profile], top: int) -> list[tuple[str, Cell]]:
    """Those with the largest mean share."""
    shares: defaultdict[str, float] = defaultdict(float)
    names = {}
    for profile in profiles:
        for id, type in profile.types.items():
            shares[id] += type.labels / profile.labels
            names[id] = type.name
    ids = sorted(shares.keys() - {UNTYPED}, key=lambda id: (-shares[id], id))[:top]
    return [*((names[id], _of_type(id)) for id in ids), ("untyped", _of_type(UNTYPED))]
