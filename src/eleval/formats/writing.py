"""Saving documents in a format, and counting what it cannot hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from eleval.corpus.document import Document, Mention
from eleval.corpus.ids import NIL, NUMERIC_KINDS, normalise
from eleval.files.output import whole_file
from eleval.formats.writers import json_lines, tables
from eleval.problems import InputError, Note, plural
from eleval.settings import TargetFormat

_FLAT = "nif", "table", "neleval"
_TABLES = "table", "neleval"


def _is_optional(label: Mention) -> bool:
    return (
        label.optional or label.desc or label.entity in NUMERIC_KINDS or label.type in NUMERIC_KINDS
    )


def _is_partly_evaluated(document: Document) -> bool:
    return document.evaluation_span not in (None, (0, len(document.text or "")))


def _names_a_cluster(mention: Mention) -> bool:
    entity = mention.entity or NIL
    return normalise(entity).key == NIL and (entity[-1].isdigit() or "://" in entity)


# What is lost, in which formats, where it is found, and what follows.
_DROPPED: dict[str, tuple[tuple[str, ...], Callable[[Mention], object]]] = {
    "alternative label": (_FLAT, lambda m: m.parent is not None),
    "optional label": (_FLAT, _is_optional),
    "unplaced mention": (("elevant", *_FLAT), lambda m: not m.placed),
}
_OF_MENTIONS: dict[str, tuple[tuple[str, ...], Callable[[Mention], object]]] = {
    "candidate list": (_FLAT, lambda m: m.candidates),
    "unanswered span": (("nif",), lambda m: m.entity is None),
    "entity name": (_FLAT, lambda m: m.name),
    "coreference mark": (_FLAT, lambda m: m.coref is not None),
    "NIL cluster id": (("elevant",), _names_a_cluster),
}
_OF_DOCUMENTS: dict[str, tuple[tuple[str, ...], Callable[[Document], object]]] = {
    "document text": (_TABLES, lambda d: d.text is not None),
    "evaluation span": (_FLAT, _is_partly_evaluated),
    "hyperlink list": (("jsonl", *_FLAT), lambda d: d.hyperlinks),
    "empty document": (("neleval",), lambda d: not d.mentions),
    "embedded gold document": (("jsonl", *_FLAT), lambda d: d.labels),
    "linker record": (("elevant", *_FLAT), lambda d: d.origin),
}
_CHANGE_SCORES = (
    *_DROPPED,
    "unanswered span",
    "irregular alternative",
    "document text",
    "evaluation span",
)


def save_documents(
    documents: Iterable[Document],
    path: Path,
    format: TargetFormat,
    *,
    run: bool = False,
    ranked: bool = True,
    verbatim: bool = False,
) -> list[Note]:
    """Gives what the format cannot hold.

    ELEVANT's needs to know whether this is a `run`, the plain one whether candidates are `ranked`,
    and NIF whether bare ids stand `verbatim` or are titles.
    """
    if format not in get_args(TargetFormat):
        raise InputError(
            f"cannot write {format!r}; choose one of {', '.join(get_args(TargetFormat))}"
        )
    losses: Counter[str] = Counter()
    if format == "jsonl" and not ranked:
        documents = _without_candidates(documents, losses)
    kept = _keep(documents, format, run, losses)
    with whole_file(path) as draft:
        match format:
            case "jsonl":
                json_lines.write_plain(kept, draft)
            case "elevant":
                json_lines.write_elevant(kept, draft, run)
            case "table":
                tables.write_table(kept, draft)
            case "neleval":
                tables.write_neleval(kept, draft)
            case "nif":
                from eleval.formats.writers.nif import write_nif

                write_nif(kept, draft, verbatim)
    return [
        Note(
            what.replace(" ", "_").lower(),
            count,
            f"{format} cannot hold {plural(count, what)}"
            + "; scores can change" * (what in _CHANGE_SCORES),
        )
        for what, count in losses.items()
        if count
    ]


def _without_candidates(documents: Iterable[Document], losses: Counter[str]) -> Iterator[Document]:
    """In the plain format their order would pass for a ranking."""
    for document in documents:
        for mention in document.mentions:
            losses["unranked candidate list"] += bool(mention.candidates)
            mention.candidates = ()
        yield document


def _keep(
    documents: Iterable[Document], format: str, run: bool, losses: Counter[str]
) -> Iterator[Document]:
    for document in documents:
        if document.unplaced and format != "jsonl":
            cause = f"{format} needs offsets; pass --gold to place these mentions, or write jsonl"
            raise InputError(cause, document.file, document.line)
        mentions = _reachable(document.mentions, roots_only=run)
        for what, (formats, has) in _DROPPED.items():
            if format in formats and not (run and what == "optional label"):
                losses[what] += sum(map(bool, map(has, mentions)))
                mentions = [mention for mention in mentions if not has(mention)]
        document = replace(
            document, mentions=mentions, labels=document.labels and _reachable(document.labels)
        )
        for what, (formats, has) in _OF_MENTIONS.items():
            losses[what] += format in formats and sum(map(bool, map(has, mentions)))
        for what, (formats, holds) in _OF_DOCUMENTS.items():
            losses[what] += format in formats and bool(holds(document))
        if format == "jsonl":
            losses["irregular alternative"] += _irregular(mentions)
        yield document


def _reachable(mentions: list[Mention], roots_only: bool = False) -> list[Mention]:
    """Without those whose parent is missing, which no score reaches."""
    keys = set() if roots_only else {mention.key for mention in mentions}
    kept = [mention for mention in mentions if mention.parent is None or mention.parent in keys]
    return [replace(m, children=()) for m in kept] if roots_only else kept


def _irregular(mentions: list[Mention]) -> int:
    """Labels on which `parent` and `children` disagree. Nesting can say only one of the two."""
    down = {(label.key, child) for label in mentions for child in label.children}
    up = {(label.parent, label.key) for label in mentions if label.parent is not None}
    return len({child for _, child in down ^ up})
