"""A knowledge base as a folder of plain tables. Each table that it has is taken as complete."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from eleval.corpus.ids import normalise
from eleval.files.source import COMPRESSION_SUFFIXES, Source
from eleval.files.tables import Rows, read_table
from eleval.kb.facts import Facts, Strings, Truths
from eleval.kb.types import LOCATION
from eleval.problems import InputError, quote

TABLES = {
    "entities": (("id",), ("name", "types", "title")),
    "aliases": (("surface", "entity", "count"), ()),
    "redirects": (("from", "to"), ()),
    "types": (("id",), ("name", "parent")),
    "demonyms": (("surface",), ()),
}


def find_tables(folder: Path) -> dict[str, Source]:
    if not folder.is_dir():
        raise InputError("no such folder; --kb takes a folder of tables", str(folder))
    tables: dict[str, Source] = {}
    for path in sorted(folder.iterdir()):
        name, _, ending = path.name.lower().partition(".")
        ending = ending.removesuffix(path.suffix) if path.suffix in COMPRESSION_SUFFIXES else ending
        if name in TABLES and ending in ("tsv", "csv", "parquet"):
            if name in tables:
                raise InputError(f"{tables[name].name} is the same table; keep one", str(path))
            tables[name] = Source.of(path)
    if not tables:
        expected = ", ".join(f"{name}.tsv" for name in TABLES)
        raise InputError(f"no knowledge-base table here; add one of {expected}", str(folder))
    return tables


class FolderFacts(Facts):
    def __init__(self, folder: Path, verbatim: bool = False) -> None:
        self._tables = find_tables(folder)
        self._verbatim = verbatim
        self._sums: list[str] = []
        self._names: dict[str, str] = {}
        self._types: dict[str, str] = {}
        self._type_names: dict[str, str] = {}
        self._parents: defaultdict[str, list[str]] = defaultdict(list)
        self._leads_to: dict[str, str] = {}
        self._top: dict[str, list[str]] = {}
        self._read_types()
        self._read_entities()
        self._read_redirects()
        self._read_aliases()
        self._demonyms = {surface.strip() for _, (surface,) in self._rows("demonyms")}
        self.signature = hashlib.sha256(" ".join(self._sums).encode()).hexdigest()[:8]

    def resolve(self, ids: Iterable[str]) -> Mapping[str, str]:
        return {key: self._leads_to[key] for key in ids if key in self._leads_to}

    def names(self, entities: Strings) -> Sequence[str | None]:
        absent = "" if "entities" in self._tables else None
        return [self._names.get(entity, absent) for entity in entities]

    def types(self, entities: Strings) -> Sequence[str | None]:
        absent = "" if "entities" in self._tables else None
        return [self._types.get(entity, absent) for entity in entities]

    def type_names(self, types: Strings) -> Sequence[str | None]:
        return [self._type_names.get(type_id) for type_id in types]

    def is_demonym(self, texts: Strings) -> Truths:
        if "demonyms" not in self._tables:
            return super().is_demonym(texts)
        return [text in self._demonyms for text in texts]

    def is_top(self, texts: Strings, entities: Strings) -> Truths:
        tops = zip(self._tops(texts), entities, strict=True)
        return [None if top is None else entity in top for top, entity in tops]

    def is_rare(self, texts: Strings, entities: Strings) -> Truths:
        tops = zip(self._tops(texts), entities, strict=True)
        return [None if top is None else bool(top) and entity not in top for top, entity in tops]

    def top_is_location(self, texts: Strings) -> Truths:
        return [None if top is None else self._any_location(top) for top in self._tops(texts)]

    def _tops(self, texts: Strings) -> list[list[str] | None]:
        absent: list[str] | None = [] if "aliases" in self._tables else None
        return [self._top.get(text, absent) for text in texts]

    def _any_location(self, entities: list[str]) -> bool | None:
        types = self.types(entities)
        return None if None in types else any(LOCATION in (t or "").split("|") for t in types)

    def _rows(self, table: str) -> Rows:
        if table in self._tables:
            total = 0  # A sum, so that neither row order nor separator changes the signature.
            for line, cells in read_table(self._tables[table], *TABLES[table]):
                total += int.from_bytes(hashlib.sha256("\t".join(cells).encode()).digest()[:8])
                yield line, cells
            self._sums.append(f"{table}:{total}")

    def _key(self, written: str) -> str:
        return normalise(written, verbatim=self._verbatim).key

    def _read_types(self) -> None:
        for _, (type_id, name, parent) in self._rows("types"):
            self._type_names[type_id.strip()] = name.strip()
            self._parents[type_id.strip()] += _split(parent)

    def _read_entities(self) -> None:
        with_ancestors = cache(self._with_ancestors)
        for line, (written, name, types, title) in self._rows("entities"):
            key = self._key(written)
            facts = name.strip(), with_ancestors(types)
            if key in self._names and facts != (self._names[key], self._types[key]):
                cause = (
                    f"the id {quote(written)} stands twice with different facts; keep one, "
                    "or pass --ids verbatim if spelling tells them apart"
                )
                raise InputError(cause, self._tables["entities"].name, line)
            self._names[key], self._types[key] = facts
            if title.strip():
                self._lead(normalise(title).key, key, "entities", line)

    def _with_ancestors(self, types: str) -> str:
        found = _split(types)
        for type_id in found:  # The list grows until no parent is new.
            found.extend(p for p in self._parents.get(type_id, ()) if p not in found)
        return "|".join(found)

    def _read_redirects(self) -> None:
        lines = {}
        for line, (start, target) in self._rows("redirects"):
            lines[self._key(start)] = line
            self._lead(self._key(start), self._key(target), "redirects", line)
        for start in self._leads_to:
            chain = {start: None}
            target = self._leads_to[start]
            while target in self._leads_to:
                if target in chain:
                    cause = f"the redirects {' → '.join([*chain, target])} form a cycle; remove one"
                    table = self._tables.get("redirects") or self._tables["entities"]
                    raise InputError(cause, table.name, lines.get(target, 0))
                chain[target] = None
                target = self._leads_to[target]
            self._leads_to.update(dict.fromkeys(chain, target))

    def _lead(self, start: str, target: str, table: str, line: int) -> None:
        if start != target and self._leads_to.setdefault(start, target) != target:
            cause = f"{quote(start)} leads to both {self._leads_to[start]} and {target}; keep one"
            raise InputError(cause, self._tables[table].name, line)

    def _read_aliases(self) -> None:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for line, (surface, entity, count) in self._rows("aliases"):
            if not count.strip().isdecimal():
                cause = f"the count {quote(count)} is no whole number; write it in plain digits"
                raise InputError(cause, self._tables["aliases"].name, line)
            key = self._key(entity)
            counts[surface.strip()][self._leads_to.get(key, key)] += int(count)
        for surface, links in counts.items():
            most = max(links.values())
            self._top[surface] = [entity for entity, count in links.items() if count == most]


def _split(joined: str) -> list[str]:
    return list(dict.fromkeys(part.strip() for part in joined.split("|") if part.strip()))
