"""The plain JSONL: a document a line, for gold and runs alike."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import UNSET, UnsetType

from eleval.corpus.document import Document, Mention, Record, Score, Span, document_id
from eleval.corpus.origin import Origin
from eleval.files.records import decode, split_records
from eleval.files.source import Source
from eleval.formats.inline import strip_links
from eleval.problems import InputError

_INCOMPLETE = "a mention needs `start` and `end`, or else its text under `mention`; add them"


class PlainMention(msgspec.Struct, gc=False, omit_defaults=True):
    start: int | None = None
    end: int | None = None
    entity: str | int | UnsetType | None = UNSET
    mention: str | None = None
    score: Score | None = None
    candidates: tuple[str | int | None, ...] | None = None
    type: str | None = None
    name: str | None = None
    optional: bool | None = None
    coref: bool | None = None
    children: "list[PlainMention] | None" = None


class _Document(msgspec.Struct, gc=False):
    id: str | int | float | None = None
    text: str | None = None
    mentions: list[PlainMention] | None = None
    evaluation_span: Span | None = None
    linked: str | None = None
    linker: msgspec.Raw = msgspec.Raw()


class _Head(msgspec.Struct, gc=False):
    id: str | int | float | None = None
    text: str | None = None
    mentions: msgspec.Raw = msgspec.Raw()
    linked: str | None = None


def read(source: Source) -> Iterator[Record]:
    # A key may be left out here and there. Missing everywhere, it has another name.
    has_list = has_entity = False
    first_line = first_mention_line = 0

    def record(source: Source, line: int, content: bytes) -> Record:
        nonlocal has_list, has_entity, first_line, first_mention_line
        head = decode(content, _Head, source.name, line)
        first_line = first_line or line
        has_list = has_list or len(head.mentions) > 0 or head.linked is not None
        if not has_entity and (written := decode(content, _Document, source.name, line).mentions):
            has_entity = any(mention.entity is not UNSET for mention in written)
            first_mention_line = first_mention_line or line
        id, text = document_id(head.id), head.text
        if id is None and text is None and head.linked is not None:
            text = strip_links(head.linked)[0]  # There is nothing else to pair it by.
        return Record(id, text, line, len(content), content)

    yield from source.each(record, split_records(source))
    if first_line and not has_list:
        cause = "no document has the key `mentions`; list each document's mentions under it"
        raise InputError(cause, source.name, first_line)
    if first_mention_line and not has_entity:
        cause = "no mention has the key `entity`; put the id there, or null for no answer"
        raise InputError(cause, source.name, first_mention_line)


def parse(content: bytes, source: str, line: int) -> Document:
    record = decode(content, _Document, source, line)
    document = Document(document_id(record.id), record.text, [], line, record.evaluation_span)
    if record.linker:
        with suppress(msgspec.ValidationError):  # Then the key is the user's own.
            document.origin = msgspec.json.decode(content, type=Origin)
    written = record.mentions or []
    if record.linked is not None:
        if written:
            raise InputError("it has both `linked` and `mentions`; keep one", source, line)
        document.linked, document.unplaced = strip_links(record.linked)
    if unplaced := [mention for mention in written if mention.start is None or mention.end is None]:
        if any(m.mention is None or m.start is not None or m.children for m in unplaced):
            raise InputError(_INCOMPLETE, source, line)
        document.unplaced = _convert(unplaced)
        written = [mention for mention in written if mention.start is not None]
    document.mentions = _flatten(written, source, line)
    return document


def _flatten(written: list[PlainMention], source: str, line: int) -> list[Mention]:
    """The mentions, then their alternatives, linked by their positions."""
    mentions = _convert(written)
    if any(mention.children for mention in written):
        for at, mention in enumerate(written):  # The list grows by each mention's children.
            mentions[at].key = at
            children = mention.children or []
            mentions[at].children = tuple(range(len(written), len(written) + len(children)))
            if any(child.start is None or child.end is None for child in children):
                raise InputError(_INCOMPLETE, source, line)
            written += children
            for child in _convert(children):
                child.parent = at
                mentions.append(child)
    return mentions


def _convert(written: list[PlainMention]) -> list[Mention]:
    return [
        Mention(
            (m.start or 0, m.end or 0),
            m.entity if type(m.entity) is str else _id(m.entity),
            m.mention,
            m.score,
            tuple([str(c) for c in m.candidates if c is not None]) if m.candidates else (),
            m.type,
            m.name,
            m.optional or False,
            m.coref,
        )
        for m in written
    ]


def _id(entity: object) -> str | None:
    return None if entity is None or entity is UNSET else str(entity)
