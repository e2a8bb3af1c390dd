"""The rows that all sources give, by the keys of `corpus.ids`."""

from collections import defaultdict
from enum import IntEnum
from typing import Any, NamedTuple

import msgspec

from eleval.corpus.ids import is_qid, normalise
from eleval.kb.facts import Topic

_TEXT, _NUMBER, _FLAG = "VARCHAR", "BIGINT", "BOOLEAN"
_PLACE = {"file": _TEXT, "line": _NUMBER}  # Of rows in plain tables, for messages.

COLUMNS = {
    "entities": {"id": _TEXT, "name": _TEXT, "rank": "TINYINT", "inlinks": _NUMBER}
    | {"disambiguation": _FLAG, "content": _TEXT, **_PLACE},
    "instances": {"id": _TEXT, "class": _TEXT},
    # An entity's types are the `reported` classes that its own classes reach.
    "classes": {"id": _TEXT, "name": _TEXT, "parent": _TEXT, "reported": _FLAG},
    "redirects": {"start": _TEXT, "target": _TEXT, "is_title": _FLAG, "label": _TEXT, **_PLACE},
    # Rows with a page count as in-links, and rows with a surface as aliases.
    "links": {"page": _TEXT, "surface": _TEXT, "target": _TEXT, "count": _NUMBER},
    "meanings": {"id": _TEXT, "target": _TEXT},  # What a disambiguation page lists.
    "demonyms": {"surface": _TEXT},
    "spellings": {"key": _TEXT, "written": _TEXT, "rank": "TINYINT"},
}


class Rank(IntEnum):
    """Of several names or spellings for one entity, the lowest stands."""

    OWN = 0
    LABEL = 1
    TITLE = 2


class Part(NamedTuple):
    lines: dict[str, bytes]
    complete: set[Topic]


class Rows:
    def __init__(self, *complete: Topic) -> None:
        self.complete = set(complete)
        self._rows: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        self._titles: dict[tuple[str, str], str] = {}
        self._reported: set[str] = set()

    def add(self, table: str, **cells: object) -> None:
        self._rows[table].append(cells)

    def instance(self, id: str, of: str) -> None:
        self._rows["instances"].append({"id": id, "class": of})

    def report(self, id: str) -> None:
        """Makes the class a type."""
        if id not in self._reported:
            self._reported.add(id)
            self.add("classes", id=id, reported=True)

    def redirect(self, start: str, target: str, **cells: object) -> None:
        if start != target:
            self.add("redirects", start=start, target=target, **{"is_title": False, **cells})

    def title(self, title: str, language: str = "en") -> str:
        """Its key. Where that is no way to write the id, its address serves."""
        if (title, language) not in self._titles:
            key = self._titles[title, language] = title_key(title, language)
            if key.startswith(f"{language}:"):
                self.add("spellings", key=key, written=_url(title, language), rank=Rank.TITLE)
        return self._titles[title, language]

    def part(self) -> Part:
        encode = msgspec.json.Encoder().encode_lines
        return Part({table: encode(rows) for table, rows in self._rows.items()}, self.complete)


def title_key(title: str, language: str) -> str:
    key = normalise(_url(title, language)).key
    return f"en:{key}" if is_qid(key) else key  # The article "Q1" is not the item Q1.


def _url(title: str, language: str) -> str:
    return f"https://{language}.wikipedia.org/wiki/{title.replace('%', '%25').replace(' ', '_')}"
