"""Small files that circulate beside the dumps, each with one kind of fact."""

import re
from collections.abc import Iterator
from itertools import islice

import msgspec

from eleval.corpus.ids import is_qid
from eleval.files.records import decode, read_records
from eleval.files.source import Source
from eleval.files.tables import read_table
from eleval.kb.sources.blocks import Block, read_blocks
from eleval.kb.sources.rows import Part, Rows
from eleval.problems import InputError, quote


def recognises_redirects(head: bytes) -> bool:
    return re.match(rb'\s*\{\s*"(?:[^"\\]|\\.)*"\s*:\s*"', head) is not None


def read_redirects(source: Source) -> Iterator[Part]:
    """One JSON object from titles to titles."""
    pairs = iter(decode(source.whole(), dict[str, str], source.name, 1).items())
    while batch := list(islice(pairs, 50_000)):
        rows = Rows()
        for start, target in batch:
            if start and target:
                rows.redirect(rows.title(start), rows.title(target), label=start.replace("_", " "))
        yield rows.part()


def recognises_titles(head: bytes) -> bool:
    return re.match(rb"[^\t\n]+\tQ\d+\s*(?:\n|$)", head) is not None


def read_titles(source: Source) -> Iterator[Part]:
    """Lines of a title and its QID."""
    return read_blocks(source, _parse_titles, b"\n")


def _parse_titles(block: Block) -> Part:
    rows = Rows()
    for number, line in Source(block.source, block.content).text_lines():
        title, _, qid = (cell.strip() for cell in line.partition("\t"))
        if title and is_qid(qid):
            rows.redirect(rows.title(title), qid, is_title=True, label=title.replace("_", " "))
        elif line.strip():
            cause = f"{quote(line.strip())} is not a title, a tab and a QID; correct the line"
            raise InputError(cause, block.source, block.line + number - 1)
    return rows.part()


def recognises_classes(head: bytes) -> bool:
    return head.startswith(b"parents,labels")


def read_classes(source: Source) -> Iterator[Part]:
    """DBpedia's class tree as CSV."""
    rows = Rows()
    for _, (parent, name) in read_table(source, ("parents", "labels")):
        if parent:
            above = None if parent == "owlThing" else f"dbo:{parent}"
            rows.add("classes", id=f"dbo:{name}", parent=above, reported=True)
    yield rows.part()


class _Country(msgspec.Struct):
    demonyms: dict[str, dict[str, str]] = {}


def recognises_countries(head: bytes) -> bool:
    return head.lstrip().startswith(b"[") and b'"demonyms"' in head


def read_countries(source: Source) -> Iterator[Part]:
    """The demonyms in the list of world-countries."""
    rows = Rows("demonyms")
    for _, country in read_records(source, _Country):
        for forms in country.demonyms.get("eng", {}).values():
            for surface in filter(None, re.split(r", | or ", forms)):
                rows.add("demonyms", surface=surface)
    yield rows.part()
