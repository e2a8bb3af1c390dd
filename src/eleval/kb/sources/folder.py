"""A knowledge base as a folder of plain tables. Each table that it has is taken as complete."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from eleval.corpus.ids import NIL, is_qid, normalise, title_language
from eleval.files.source import COMPRESSION_SUFFIXES, Source
from eleval.files.tables import find_header, read_table
from eleval.kb.facts import Topic
from eleval.kb.sources.rows import Part, Rank, Rows
from eleval.parallel.workers import map_shards
from eleval.problems import InputError, quote
from eleval.progress import progress_bar

ROWS_PER_PART = 50_000
MAX_DIGITS = 12


class _Row(NamedTuple):
    rows: Rows
    file: str
    line: int
    verbatim: bool

    def key(self, written: str, rank: Rank = Rank.LABEL) -> str:
        key = written if is_qid(written) else normalise(written, self.verbatim).key
        if key == NIL:
            cause = f"{quote(written)} is no id of an entity; fill it in, or remove the row"
            raise InputError(cause, self.file, self.line)
        if key != written:
            self.rows.add("spellings", key=key, written=written, rank=rank)
        return key

    def number(self, cell: str) -> int:
        digits = cell.removesuffix(".0")  # As a table library writes a column that has gaps.
        if not digits.isdecimal() or len(digits) > MAX_DIGITS:
            cause = (
                f"the count {quote(cell)} is no whole number of up to {MAX_DIGITS} digits; "
                "write it in plain digits"
            )
            raise InputError(cause, self.file, self.line)
        return int(digits)


def _entity(row: _Row, written: str, name: str, types: str, title: str, inlinks: str) -> None:
    rows, key, classes = row.rows, row.key(written, Rank.OWN), _split(types)
    count = row.number(inlinks) if inlinks else None
    rows.add(
        "entities",
        id=key,
        name=name or None,
        rank=Rank.OWN,
        inlinks=count,
        content="|".join([name, *classes]),
        file=row.file,
        line=row.line,
    )
    for id in classes:
        rows.instance(key, id)
        rows.report(id)
    if title:
        is_url = title.startswith(("http://", "https://"))
        start = normalise(title).key if is_url else rows.title(title)
        rows.redirect(start, key, is_title=True, label=_label(title), file=row.file, line=row.line)


def _alias(row: _Row, surface: str, entity: str, count: str) -> None:
    surface = unicodedata.normalize("NFC", surface)
    row.rows.add("links", surface=surface, target=row.key(entity), count=row.number(count))


def _redirect(row: _Row, start: str, target: str) -> None:
    place = {"file": row.file, "line": row.line}
    row.rows.redirect(row.key(start), row.key(target), label=_label(start), **place)


def _type(row: _Row, id: str, name: str, parents: str) -> None:
    row.rows.add("classes", id=id, name=name, reported=True)
    for parent in _split(parents):
        row.rows.add("classes", id=id, parent=parent)
        row.rows.report(parent)


def _demonym(row: _Row, surface: str) -> None:
    row.rows.add("demonyms", surface=unicodedata.normalize("NFC", surface))


class _Table(NamedTuple):
    required: Sequence[str]
    optional: Sequence[str]
    read: Callable[..., None]
    topics: dict[str, Topic]  # What each column holds in full.


TABLES = {
    "entities": _Table(
        ("id",),
        ("name", "types", "title", "inlinks"),
        _entity,
        {"id": "entities", "name": "names", "types": "types", "inlinks": "inlinks"},
    ),
    "aliases": _Table(("surface", "entity", "count"), (), _alias, {"count": "links"}),
    "redirects": _Table(("from", "to"), (), _redirect, {}),
    "types": _Table(("id",), ("name", "parent"), _type, {}),
    "demonyms": _Table(("surface",), (), _demonym, {"surface": "demonyms"}),
}
_PLURALS = dict(zip(("entity", "alias", "redirect", "type", "demonym"), TABLES, strict=True))


def find_tables(folder: Path) -> dict[str, Source]:
    tables: dict[str, Source] = {}
    misnamed: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        name, _, ending = path.name.lower().partition(".")
        ending = ending.removesuffix(path.suffix) if path.suffix in COMPRESSION_SUFFIXES else ending
        if name in TABLES and ending in ("tsv", "csv", "parquet"):
            if name in tables:
                raise InputError(f"{tables[name].name} is the same table; keep one", str(path))
            tables[name] = Source.of(path)
        elif ending in ("tsv", "csv", "parquet", "txt", "xlsx"):
            misnamed[_PLURALS.get(name, name)] = path
    for name in sorted((TABLES.keys() - tables.keys()) & misnamed.keys()):
        cause = f"this table would be passed over; save it as {name}.tsv, or move it away"
        raise InputError(cause, str(misnamed[name]))
    if not tables:
        expected = ", ".join(f"{name}.tsv" for name in TABLES)
        raise InputError(f"no knowledge-base table here; add one of {expected}", str(folder))
    return tables


def read(folder: Path, verbatim: bool) -> Iterator[Part]:
    for name, source in find_tables(folder).items():
        table = TABLES[name]
        with progress_bar(f"Reading {source.name}", None):
            rows = read_table(source, table.required, table.optional)
            batches = iter(partial(_take, rows), [])
            yield from map_shards(partial(_parse, table.read, source.name, verbatim), batches)
        header = find_header(source, table.required)
        yield Part(
            {}, {t for column, t in table.topics.items() if header and column in header.names}
        )


Batch = list[tuple[int, Sequence[str]]]


def _take(rows: Iterator[tuple[int, Sequence[str]]]) -> Batch:
    return list(islice(rows, ROWS_PER_PART))


def _parse(read_row: Callable[..., None], file: str, verbatim: bool, batch: Batch) -> Part:
    rows = Rows()
    for line, cells in batch:
        read_row(_Row(rows, file, line, verbatim), *map(str.strip, cells))
    return rows.part()


@lru_cache(2**12)
def _split(joined: str) -> list[str]:
    return sorted({part.strip() for part in joined.split("|")} - {""})


def _label(written: str) -> str | None:
    """A title as a surface. Other ids are none."""
    id = normalise(written)
    language = title_language(id.space or "")
    return id.key.removeprefix(f"{language}:") if language else None
