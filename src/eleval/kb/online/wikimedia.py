"""What Wikidata says of items, and Wikipedia of titles and page ids."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote as percent_encode

import msgspec

from eleval.corpus.ids import NUMBERS, is_qid, normalise, title_language
from eleval.kb.online.client import Pace, call, failure
from eleval.kb.sources.rows import title_key
from eleval.kb.sources.wikidata import Item
from eleval.problems import InputError, quote

MAX_VALUES = 50
MAX_QUERY_BYTES = 6000  # Wikimedia refuses addresses of over 8 kB.
_MAX_NUMBER = 2**31 - 1  # A larger id would fail its whole batch.
_PAGE_KEY = re.compile(r"(?:([a-z][a-z-]{1,11}):)?(?:curid=([0-9]{1,9})|([^\x00-\x1f#<>\[\]|{}]+))")


class Summary(msgspec.Struct, array_like=True):
    id: str  # Another than the one asked for if the items were merged.
    name: str | None
    classes: list[str]
    parents: list[str]


class Page(msgspec.Struct, array_like=True):
    target: str  # Its QID, or else the key of its final title.
    disambiguation: bool


class _Items(msgspec.Struct):
    entities: dict[str, Item]


class _Step(msgspec.Struct):
    start: str = msgspec.field(name="from")
    to: str


class _Page(msgspec.Struct):
    title: str = ""
    pageid: int = 0
    missing: bool = False
    invalid: bool = False
    special: bool = False
    pageprops: dict[str, str] = {}


class _Query(msgspec.Struct):
    normalized: list[_Step] = []
    redirects: list[_Step] = []
    pages: list[_Page] = []
    interwiki: list[_Page] = []


class _Reply(msgspec.Struct):
    query: _Query
    more: dict[str, Any] = msgspec.field(default={}, name="continue")


def is_item(key: str) -> bool:
    return bool(is_qid(key)) and len(key) <= 11 and int(key[1:]) <= _MAX_NUMBER


def page_group(key: str) -> tuple[str, bool] | None:
    """The edition of a title or page id, and whether it is a page id. Other keys are never sent."""
    parts, space = _PAGE_KEY.fullmatch(key), normalise(key).space or ""
    if parts and (title_language(space) or space == NUMBERS) and len(key.encode()) <= 255:
        return parts[1] or "en", parts[2] is not None
    return None


def batches(keys: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for key in keys:
        if len(batch) == MAX_VALUES or size > MAX_QUERY_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(key)
        size += len(percent_encode(f"{key}|", safe=""))
    if batch:
        yield batch


@dataclass(frozen=True)
class Wikimedia:
    """None is the service's word that there is no such thing. Any doubt is an error."""

    wikidata: str
    wikipedia: str

    @classmethod
    def from_environment(cls) -> "Wikimedia":
        return cls(
            os.environ.get("ELEVAL_WIKIDATA_API") or "https://www.wikidata.org/w/api.php",
            os.environ.get("ELEVAL_WIKIPEDIA_API") or "https://{language}.wikipedia.org/w/api.php",
        )

    def items(self, ids: list[str], pace: Pace) -> dict[str, Summary | None]:
        fields = {"action": "wbgetentities", "ids": "|".join(ids), "props": "labels|claims"}
        items = call(self.wikidata, fields | {"languages": "en|mul"}, _Items, pace).entities
        found: dict[str, Summary | None] = {}
        for id, item in items.items():
            summary = Summary(item.id, item.name, item.classes, item.parents)
            found[id] = found[item.id] = summary if item.missing is None else None
        if absent := set(ids) - found.keys():
            if len(ids) == 1:
                raise failure(self.wikidata, f"the answer says nothing of {ids[0]}")
            for id in sorted(absent):  # Of two ids for one item, an answer may hold only one.
                found |= self.items([id], pace)
        return found

    def pages(self, keys: list[str], pace: Pace) -> dict[str, Page | None]:
        """All keys are of one `page_group`."""
        language, by_id = page_group(keys[0]) or ("", False)
        values = [key.removeprefix(f"{language}:") for key in keys]
        if not by_id:
            return dict(zip(keys, self._titles(language, values, pace), strict=True))
        # `redirects` lists only titles, so page ids go by way of their titles.
        numbers = [int(value.removeprefix("curid=")) for value in values]
        query = self._query(language, {"pageids": "|".join(map(str, numbers))}, pace)
        pages = {page.pageid: page for page in query.pages}
        found = [self._answered(pages.get(n), str(n), language) for n in numbers]
        titles = [page.title for page in found if not page.missing]
        by_title = {
            title: page
            for batch in batches(titles)
            for title, page in zip(batch, self._titles(language, batch, pace), strict=True)
        }
        return {key: by_title.get(page.title) for key, page in zip(keys, found, strict=True)}

    def _titles(self, language: str, titles: list[str], pace: Pace) -> Iterator[Page | None]:
        query = self._query(language, {"titles": "|".join(titles), "redirects": "1"}, pace)
        normalised = {step.start: step.to for step in query.normalized}
        redirects, pages = {step.start: step.to for step in query.redirects}, _by_title(query)
        # Wikidata links some items to redirects. Such a title means the item, as in a dump.
        for batch in batches(sorted(redirects)):
            unfollowed = self._query(language, {"titles": "|".join(batch)}, pace)
            for title, page in _by_title(unfollowed).items():
                if "wikibase_item" in page.pageprops and title in redirects:
                    del redirects[title]
                    pages[title] = page
        for asked in titles:
            title = _follow(normalised.get(asked, asked), redirects)
            page = self._answered(pages.get(title), asked, language)
            target = page.pageprops.get("wikibase_item") or title_key(title, language)
            exists = not (page.missing or page.invalid or page.special)
            yield Page(target, "disambiguation" in page.pageprops) if exists else None

    def _query(self, language: str, fields: dict[str, str], pace: Pace) -> _Query:
        fields |= {"action": "query", "prop": "pageprops", "ppprop": "wikibase_item|disambiguation"}
        total, more = _Query(), dict[str, str]()
        for _ in range(2 * MAX_VALUES + 1):  # Each part holds at least one property of one page.
            reply = call(self._url(language), fields | more, _Reply, pace)
            for name in _Query.__struct_fields__:
                getattr(total, name).extend(getattr(reply.query, name))
            if not (more := {name: str(value) for name, value in reply.more.items()}):
                return total
        raise failure(self._url(language), "the answer never ends")

    def _answered(self, page: _Page | None, asked: str, language: str) -> _Page:
        if page is None:
            raise failure(self._url(language), f"the answer says nothing of {quote(asked)}")
        return page

    def _url(self, language: str) -> str:
        return self.wikipedia.replace("{language}", language)


def _by_title(query: _Query) -> dict[str, _Page]:
    pages = {page.title: _Page(missing=True) for page in query.interwiki}
    for page in query.pages:  # A continued answer has each page several times.
        pages.setdefault(page.title, page).pageprops |= page.pageprops
    return pages


def _follow(title: str, redirects: dict[str, str]) -> str:
    walked = [title]
    while title in redirects:
        title = redirects[title]
        if title in walked:
            cause = (
                f"Wikipedia's redirects {' → '.join([*walked, title])} form a cycle; "
                f"replace the id {quote(walked[0])} by the title or QID that is meant"
            )
            raise InputError(cause)
        walked.append(title)
    return title
