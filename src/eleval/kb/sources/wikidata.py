"""Wikidata's JSON, as its dumps and its API write it."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from eleval.files.source import Source
from eleval.kb.sources.blocks import Block, read_blocks
from eleval.kb.sources.rows import Part, Rank, Rows
from eleval.kb.types import DISAMBIGUATION_PAGES, NUMERIC_CLASSES, TYPE_NAMES
from eleval.problems import InputError

_Empty = tuple[()]  # PHP writes an empty object as [].


class _Term(msgspec.Struct, gc=False):
    value: str


class _Labels(msgspec.Struct, gc=False):
    en: _Term | None = None
    mul: _Term | None = None


class _Aliases(msgspec.Struct, gc=False):
    en: list[_Term] = []
    mul: list[_Term] = []


class _Sitelink(msgspec.Struct, gc=False):
    title: str


class _Sitelinks(msgspec.Struct, gc=False):
    enwiki: _Sitelink | None = None


class _Value(msgspec.Struct, gc=False):
    id: str | None = None
    number: int | None = msgspec.field(default=None, name="numeric-id")
    text: str = ""
    language: str = ""


class _Datavalue(msgspec.Struct, gc=False):
    value: _Value


class _Snak(msgspec.Struct, gc=False):
    datavalue: _Datavalue | None = None


class _Claim(msgspec.Struct, gc=False):
    mainsnak: _Snak
    rank: str = "normal"


class _Claims(msgspec.Struct, gc=False):
    P31: list[_Claim] = []
    P279: list[_Claim] = []
    P1549: list[_Claim] = []


class Item(msgspec.Struct, gc=False):
    id: str
    type: str = "item"
    missing: Any = None
    labels: _Labels | _Empty = ()
    aliases: _Aliases | _Empty = ()
    sitelinks: _Sitelinks | _Empty = ()
    claims: _Claims | _Empty = ()

    @property
    def name(self) -> str | None:
        label = (self.labels.en or self.labels.mul) if self.labels else None
        return label.value if label else None

    @property
    def title(self) -> str | None:
        return self.sitelinks.enwiki.title if self.sitelinks and self.sitelinks.enwiki else None

    @property
    def classes(self) -> list[str]:
        return _ids(self.claims.P31) if self.claims else []

    @property
    def parents(self) -> list[str]:
        return _ids(self.claims.P279) if self.claims else []


def _values(claims: list[_Claim]) -> list[_Value]:
    snaks = (claim.mainsnak for claim in claims if claim.rank != "deprecated")
    return [snak.datavalue.value for snak in snaks if snak.datavalue]


def _ids(claims: list[_Claim]) -> list[str]:
    return [value.id or f"Q{value.number}" for value in _values(claims)]


def recognises(head: bytes) -> bool:
    return bool(re.match(rb'(?s)\s*\[?\s*\{.*"type": ?"(?:item|property)"', head))


def read(source: Source) -> Iterator[Part]:
    rows = Rows("entities", "names", "types", "demonyms", "disambiguations")
    for id, name in TYPE_NAMES.items():
        rows.add("classes", id=id, name=name, reported=True)
    for id, kind in NUMERIC_CLASSES.items():
        rows.add("classes", id=id, parent=kind)
        rows.report(kind)
    yield rows.part()
    in_array = source.head.lstrip().startswith(b"[")  # Tools that filter dumps drop the brackets.
    yield from read_blocks(source, _parse, b"\n", b"]" if in_array else b"")


def _parse(block: Block) -> Part:
    rows, decode = Rows(), msgspec.json.Decoder(Item).decode
    for number, line in enumerate(block.content.split(b"\n"), block.line):
        if record := line.strip().removeprefix(b"[").removesuffix(b","):
            try:
                item = decode(record)
            except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
                cause = f"{error}; each line must be one whole entity, so download the dump again"
                raise InputError(cause, block.source, number) from None
            if item.type == "item":
                _add(rows, item)
    return rows.part()


def _add(rows: Rows, item: Item) -> None:
    id, classes = item.id, item.classes
    disambiguation = not DISAMBIGUATION_PAGES.isdisjoint(classes)
    rows.add("entities", id=id, name=item.name, rank=Rank.LABEL, disambiguation=disambiguation)
    if title := item.title:
        rows.redirect(rows.title(title), id, is_title=True, label=title)
    for of in classes:
        rows.instance(id, of)
    for parent in item.parents:
        rows.add("classes", id=id, parent=parent)
    for alias in item.aliases.en + item.aliases.mul if item.aliases else ():
        rows.add("links", surface=alias.value, target=id)
    for demonym in _values(item.claims.P1549) if item.claims else ():
        if demonym.language == "en":
            rows.add("demonyms", surface=demonym.text)
