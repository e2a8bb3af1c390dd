"""Facts from a built file. Only the keys that are asked about are read."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from eleval.kb.database import Entity, Surface, key_hash, open_database, reading
from eleval.kb.facts import Facts, Strings, Topic, Truths
from eleval.problems import InputError

Value = TypeVar("Value")

MAX_REMEMBERED = 500_000
BUCKETS_PER_QUERY = 2000  # Past 2,048 rows DuckDB scans the table, not its index.
_SHAPES: dict[str, Any] = {"entities": Entity, "surfaces": Surface, "types": str}
_BLANKS = {"entities": Entity(), "surfaces": Surface(), "types": None}


class StoredFacts(Facts):
    def __init__(self, path: Path, name: str, expected: str | None = None) -> None:
        self.path, self.name = path.resolve(), name
        self.connection, self.about = open_database(path, name)
        self.signature = self.about.signature
        self._seen: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        if expected not in (None, self.signature):
            raise InputError("it was replaced while the job ran; start again", name)

    def __reduce__(self) -> tuple[Any, ...]:
        return StoredFacts, (self.path, self.name, self.signature)

    def resolve(self, ids: Iterable[str]) -> Mapping[str, str]:
        keys = list(ids)
        return {k: e.target for k, e in zip(keys, self._entities(keys), strict=True) if e.target}

    def is_known(self, entities: Strings) -> Truths:
        return self._filled([e.listed for e in self._entities(entities)], "entities", False)

    def is_disambiguation_page(self, entities: Strings) -> Truths:
        found = [e.disambiguation for e in self._entities(entities)]
        return self._filled(found, "disambiguations", False)

    def inlinks(self, entities: Strings) -> Sequence[int | None]:
        return self._filled([e.inlinks for e in self._entities(entities)], "inlinks", 0)

    def names(self, entities: Strings) -> Sequence[str | None]:
        return self._filled([e.name for e in self._entities(entities)], "names", "")

    def types(self, entities: Strings) -> Sequence[str | None]:
        return self._filled([e.types for e in self._entities(entities)], "types", "")

    def type_names(self, types: Strings) -> Sequence[str | None]:
        return self._records("types", types)

    def is_demonym(self, texts: Strings) -> Truths:
        found = [surface.demonym for surface in self._surfaces(texts)]
        return self._filled(found, "demonyms", False)

    def tops(self, texts: Strings) -> Sequence[Strings | None]:
        return self._filled([s.top for s in self._surfaces(texts)], "links", ())

    def _filled(self, found: list[Value | None], topic: Topic, absent: Value) -> list[Value | None]:
        if topic not in self.about.complete:
            return found
        return [absent if value is None else value for value in found]

    def _entities(self, keys: Strings) -> list[Entity]:
        return self._records("entities", keys)

    def _surfaces(self, texts: Strings) -> list[Surface]:
        return self._records("surfaces", [unicodedata.normalize("NFC", text) for text in texts])

    def _records(self, table: str, keys: Strings) -> list[Any]:
        if len(self._seen[table]) > MAX_REMEMBERED:
            self._seen[table] = {}
        seen = self._seen[table]
        if new := set(keys).difference(seen):
            with reading(self.name):
                seen |= dict.fromkeys(new, _BLANKS[table]) | self._read(table, new)
        return list(map(seen.__getitem__, keys))

    def _read(self, table: str, keys: set[str]) -> dict[str, Any]:
        size = self.about.buckets[table]
        buckets = sorted({key_hash(key) % size for key in keys}) if size else []
        found = {}
        for start in range(0, len(buckets), BUCKETS_PER_QUERY):
            numbers = ",".join(map(str, buckets[start : start + BUCKETS_PER_QUERY]))
            query = f"SELECT records FROM kb.{table} WHERE bucket IN ({numbers})"
            for (text,) in self.connection.cursor().execute(query).fetchall():
                records = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
                for key in records.keys() & keys:
                    found[key] = msgspec.json.decode(records[key], type=_SHAPES[table])
        return found
