"""The plain JSONL, and ELEVANT's."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from eleval.corpus.document import Document, Mention
from eleval.corpus.ids import NIL, WIKIDATA, is_elevant_nil, normalise
from eleval.files.output import open_draft
from eleval.problems import InputError

_NUMBER = re.compile(r"0|[1-9]\d{0,17}")


def write_plain(documents: Iterable[Document], path: Path) -> None:
    _write(map(_plain_document, documents), path)


def write_elevant(documents: Iterable[Document], path: Path, run: bool = False) -> None:
    _write((_article(document, at, run) for at, document in enumerate(documents)), path)


def _write(records: Iterable[dict[str, Any]], path: Path) -> None:
    with open_draft(path) as file:
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records)


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _plain_document(document: Document) -> dict[str, Any]:
    by_key = {mention.key: mention for mention in document.mentions}

    copies = count()

    def plain(mention: Mention, placed: bool) -> dict[str, Any]:
        # A label under several others is written under each, which can multiply without end.
        if next(copies) > 10 * (len(document.mentions) + len(document.unplaced)):
            cause = "too many labels are children of several others; write elevant instead"
            raise InputError(cause, document.file, document.line)
        place = {"start": mention.span[0], "end": mention.span[1]} if placed else {}
        children = [plain(by_key[key], True) for key in mention.children]
        optional = mention.optional or mention.desc or None
        return (
            place
            | {"entity": mention.entity}
            | _details(mention)
            | _given(mention=mention.text, optional=optional, children=children or None)
        )

    mentions = [plain(m, m.placed) for m in document.mentions if m.parent is None]
    mentions += [plain(mention, False) for mention in document.unplaced]
    origin = msgspec.to_builtins(document.origin) or {}
    return _given(
        id=document.id,
        text=document.text,
        evaluation_span=document.evaluation_span,
        mentions=mentions,
        **origin,
    )


def _details(mention: Mention) -> dict[str, Any]:
    return _given(
        score=mention.score,
        candidates=mention.candidates or None,
        type=mention.type,
        name=mention.name,
        coref=mention.coref,
    )


def _article(document: Document, position: int, run: bool) -> dict[str, Any]:
    id, text = document.id, document.text
    numeric = id is not None and _NUMBER.fullmatch(id)
    labels = document.labels if run else document.mentions
    return _given(
        id=-1 if id is None else int(id) if numeric else position,  # ELEVANT's ids are numbers.
        document_id=None if numeric else id,
        converted=None if run else True,
        title=id or "",
        text=text,
        evaluation_span=document.evaluation_span or (None if text is None else (0, len(text))),
        hyperlinks=[(span, "") for span in document.hyperlinks] or None,
        labels=None if labels is None else _labels(labels),
        entity_mentions=list(map(_prediction, document.mentions)) if run else None,
    )


def _labels(labels: list[Mention]) -> list[dict[str, Any]]:
    number = {label.key: at for at, label in enumerate(labels)}
    return [
        {"id": at, "span": label.span, "entity_id": _elevant_id(label.entity)}
        | _details(label)
        | _given(
            parent=None if label.parent is None else number[label.parent],
            children=[number[key] for key in label.children] or None,
            optional=label.optional or None,
            desc=label.desc or None,
        )
        for at, label in enumerate(labels)
    ]


def _prediction(mention: Mention) -> dict[str, Any]:
    return {
        "span": mention.span,
        "id": _elevant_id(mention.entity),
        "recognized_by": "",
        "linked_by": "",
        "candidates": mention.candidates,
    } | _given(score=mention.score)


def _elevant_id(entity: str | None) -> str | None:
    """ELEVANT knows one spelling of NIL and of a QID, and takes the title "Unknown" for NIL."""
    if not entity or entity.startswith("<"):
        return entity
    if is_elevant_nil(entity):
        return f"https://en.wikipedia.org/wiki/{entity}"
    id = normalise(entity)
    return "<NIL>" if id.key == NIL else id.key if id.space == WIKIDATA else entity
