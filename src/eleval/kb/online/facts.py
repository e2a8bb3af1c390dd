"""Facts that are looked up when they are first asked for. Only ids and titles are sent."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec

from eleval.catalog.fetching import cache_folder
from eleval.kb.facts import Facts, Strings, Truths
from eleval.kb.online.cache import Cache
from eleval.kb.online.client import Pace
from eleval.kb.online.hierarchy import climb, types_of
from eleval.kb.online.wikimedia import (
    Page,
    Summary,
    Wikimedia,
    batches,
    is_item,
    page_group,
)
from eleval.kb.sources.rows import Part, Rank, Rows
from eleval.kb.types import DISAMBIGUATION_PAGES, TYPE_NAMES
from eleval.problems import InputError
from eleval.progress import progress_bar

Fetch = Callable[[list[str], Pace], Mapping[str, object]]

CACHE_FORMAT = 1  # In the file's name, so that no release reads a later one's cache.
_SHAPES: dict[str, Any] = {"items": Summary | None, "pages": Page | None}


class OnlineFacts(Facts):
    def __init__(self) -> None:
        self._service = Wikimedia.from_environment()
        name = hashlib.sha256(f"{self._service.wikidata} {self._service.wikipedia}".encode())
        file = f"{name.hexdigest()[:8]}-{CACHE_FORMAT}.sqlite"
        self._cache = Cache(cache_folder() / "wikidata" / file)
        self._known: dict[str, dict[str, Any]] = {kind: {} for kind in _SHAPES}
        self.signature = f"wikidata-{self._cache.stamp}"

    def resolve(self, ids: Iterable[str]) -> Mapping[str, str]:
        keys = list(ids)
        pages = self._pages(keys)
        steps = {key: page.target if (page := pages.get(key)) else key for key in keys}
        items = self._items(steps.values())
        final = {key: item.id if (item := items.get(to)) else to for key, to in steps.items()}
        return {key: target for key, target in final.items() if key != target}

    def is_known(self, entities: Strings) -> Truths:
        items, pages = self._items(entities), self._pages(entities)
        return [bool(items.get(entity) or pages.get(entity)) for entity in entities]

    def is_disambiguation_page(self, entities: Strings) -> Truths:
        items, pages = self._items(entities), self._pages(entities)
        return [_disambiguates(items.get(entity) or pages.get(entity)) for entity in entities]

    def names(self, entities: Strings) -> Sequence[str | None]:
        return [item.name if item else None for item in map(self._items(entities).get, entities)]

    def types(self, entities: Strings) -> Sequence[str | None]:
        items, distinct = self._items(entities), set(entities)
        self._pages(entities)
        classes = {id for item in map(items.get, distinct) if item for id in item.classes}
        while level := set(filter(is_item, climb(classes, items))).difference(items):
            self._items(level)
        return list(map({entity: self._types(entity) for entity in distinct}.get, entities))

    def saved(self) -> Iterator[Part]:
        """All that the cache holds, as a source of `kb build`. It is complete in nothing."""
        for kind in _SHAPES:
            self._load(kind, self._cache.keys(kind))
        items, pages, rows = self._known["items"], self._known["pages"], Rows()
        if not items and not pages:
            raise InputError("nothing has been looked up yet; score with --kb wikidata first")
        for key, found in (items | pages).items():
            target = found.id if isinstance(found, Summary) else found.target if found else key
            rows.redirect(key, target)
            if target == key and found:
                name, flag = getattr(found, "name", None), _disambiguates(found)
                rows.add("entities", id=key, name=name, rank=Rank.LABEL, disambiguation=flag)
            if target == key and (types := self._types(key)) is not None:
                for id in types.split("|"):  # The empty class says that there is no type.
                    rows.instance(key, id)
                    rows.add("classes", id=id, name=TYPE_NAMES.get(id), reported=True)
        yield rows.part()

    def _types(self, entity: str) -> str | None:
        """From the answers at hand; None if one is lacking."""
        if not any(entity in known for known in self._known.values()):
            return None
        item = self._known["items"].get(entity)
        return types_of(item.classes if item else (), self._known["items"])

    def _items(self, keys: Iterable[str]) -> dict[str, Summary | None]:
        self._look_up("items", filter(is_item, set(keys)), self._service.items)
        return self._known["items"]

    def _pages(self, keys: Iterable[str]) -> dict[str, Page | None]:
        groups: defaultdict[object, list[str]] = defaultdict(list)
        for key in set(keys).difference(self._known["pages"], self._known["items"]):
            if group := page_group(key):
                groups[group].append(key)
        for members in groups.values():
            self._look_up("pages", members, self._service.pages)
        return self._known["pages"]

    def _look_up(self, kind: str, keys: Iterable[str], fetch: Fetch) -> None:
        lacking = partial(self._load, kind)
        if wanted := lacking(keys):
            with progress_bar(f"Looking up {kind}", len(wanted)) as advance:
                for batch in batches(wanted):
                    with self._cache.turn() as turn:
                        if rest := lacking(batch):  # Another process may have had them.
                            turn.put(kind, fetch(rest, turn.pace))
                    advance(len(batch))
            lacking(wanted)

    def _load(self, kind: str, keys: Iterable[str]) -> list[str]:
        """Reads from the cache, and gives the keys that it lacks."""
        known = self._known[kind]
        if new := set(keys).difference(known):
            for key, value in self._cache.get(kind, new).items():
                known[key] = msgspec.json.decode(value, type=_SHAPES[kind])
        return sorted(new.difference(known))


def _disambiguates(found: Summary | Page | None) -> bool:
    if isinstance(found, Summary):
        return not DISAMBIGUATION_PAGES.isdisjoint(found.classes)
    return found is not None and found.disambiguation
