"""TAC-KBP: links beside an XML file of queries, or from 2015 on one table. Ends are inclusive."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from eleval.corpus.document import Document, Mention
from eleval.files.source import Source
from eleval.formats.building import best_candidate
from eleval.formats.cells import read_offset, read_score, wrong_shape
from eleval.problems import InputError, quote

ROW_OF_2015 = re.compile(
    r"[^\t]*\t[^\t]*\t([^\t]*)\t([^\t]+):(\d{1,10})-(\d{1,10})\t(.*)", re.DOTALL
)
_NUMBER = re.compile(r"[\d.]+")


class _Place(NamedTuple):
    document: str
    start: int
    last: int


class _Link(NamedTuple):
    line: int
    place: _Place
    text: str
    candidate: tuple[str, float | None, str | None]


def read(source: Source) -> Iterator[Document]:
    rows = [(line, row.rstrip()) for line, row in source.text_lines() if not row.isspace()]
    is_2015 = rows and ROW_OF_2015.match(rows[0][1])
    by_place: defaultdict[_Place, list[_Link]] = defaultdict(list)
    for link in source.each(_link_of_2015, rows) if is_2015 else _links(source, rows):
        by_place[link.place].append(link)
    documents: dict[str, Document] = {}
    for place, links in by_place.items():
        line = links[0].line
        mention = Mention((place.start, place.last + 1), None, links[0].text, line=line)
        document = documents.setdefault(place.document, Document(place.document, None, [], line))
        document.mentions.append(best_candidate(mention, [link.candidate for link in links]))
    return iter(documents.values())


def query_files(source: Source) -> list[Source]:
    """The one of the same name, or else all that lie beside the links."""
    found = [file for file in source.siblings("*.xml") if b"<kbpentlink" in file.head]
    return [file for file in found if file.stem == source.stem] or found


def _links(source: Source, rows: list[tuple[int, str]]) -> Iterator[_Link]:
    queries = _queries(source)
    unlinked = dict.fromkeys(queries)
    for line, row in rows:
        query, entity, kind, score, *_ = *map(str.strip, row.split("\t")), "", "", ""
        if query == "query_id":
            continue
        if query not in queries or not entity:
            source.report(wrong_shape("a query of the XML file and its entity", source, line))
            continue
        if _NUMBER.fullmatch(kind):  # Before 2014 there was no type.
            kind, score = "", kind
        unlinked.pop(query, None)
        yield _Link(line, *queries[query], (entity, read_score(score, source, line), kind or None))
    for query in unlinked:
        source.report(
            InputError(f"the query {quote(query)} has no line; give it one, or NIL", source.name)
        )


def _queries(source: Source) -> dict[str, tuple[_Place, str]]:
    from eleval.files.xml import read_xml

    files = query_files(source)
    if len(files) != 1:
        cause = f"{len(files)} query files lie beside it; name the right one {source.stem}.xml"
        raise InputError(cause, source.name)
    queries = {}
    for query in read_xml(files[0]).all("query"):
        start, last = (
            read_offset(query.value(name), files[0], query.line) for name in ("beg", "end")
        )
        queries[query.value("id")] = _Place(query.value("docid"), start, last), query.value("name")
    return queries


def _link_of_2015(source: Source, line: int, row: str) -> _Link:
    found = ROW_OF_2015.match(row)
    cells = [cell.strip() for cell in found[5].split("\t")] if found else []
    if not found or len(cells) < 4:
        raise wrong_shape(
            "a run, id, mention, DOC:START-END, entity, two types and a score", source, line
        )
    candidate = cells[0], read_score(cells[3], source, line), f"{cells[1]}/{cells[2]}"
    return _Link(line, _Place(found[2], int(found[3]), int(found[4])), found[1], candidate)
