"""NIF, as Turtle or N-Triples."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

import msgspec

from eleval.corpus.document import NO_SPAN, Document, Mention
from eleval.corpus.ids import NIL, NOT_IN_WIKI, normalise
from eleval.files.source import NOT_UTF8, Source
from eleval.formats.building import add_any_of
from eleval.formats.cells import read_offset, read_score
from eleval.problems import InputError

NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"
ITS = "http://www.w3.org/2005/11/its/rdf#"
OPAQUE = "urn:eleval:"  # Before a percent-encoded id that is no IRI.
UNNAMED = "urn:eleval-unnamed:"  # Before the number of a document that has no id.
SPELLING = "urn:eleval-nif:spelling"  # The id that an IRI was made from, exactly as it was.

_OKE = "http://www.ontologydesignpatterns.org/data/oke-challenge/"
_CHARACTERS = re.compile(r"[#,&;]char=\d*,?\d*$|#offset_\d+_\d+$")

_FIELDS = {
    NIF + "isString": "text",
    NIF + "referenceContext": "context",
    NIF + "beginIndex": "start",
    NIF + "endIndex": "end",
    NIF + "anchorOf": "anchor",
    ITS + "taConfidence": "score",
    SPELLING: "spelling",
    ITS + "taIdentRef": "ids",
    ITS + "taClassRef": "types",
    "http://www.w3.org/2002/07/owl#sameAs": "same",
}
_LISTS = frozenset(("ids", "types", "same"))


class _Node(msgspec.Struct, gc=False):
    """What the graph says of one subject."""

    text: str | None = None
    context: str | None = None
    start: str | None = None
    end: str | None = None
    anchor: str | None = None
    score: str | None = None
    spelling: str | None = None
    ids: list[str] | None = None
    types: list[str] | None = None
    same: list[str] | None = None


def read(source: Source) -> Iterator[Document]:
    """Triples come in any order, so the whole graph is read first."""
    graph, lines = _read_graph(source), _subject_lines(source)
    documents = {
        iri: Document(_document_id(iri), node.text, [], lines.get(iri, 0))
        for iri, node in graph.items()
        if node.text is not None
    }
    by_id = {document.id: document for document in documents.values()}

    for subject, node in graph.items():
        if node.ids is None:
            continue
        context, line = subject if node.context is None else node.context, lines.get(subject, 0)
        if (document := documents.get(context)) is None:
            own = by_id.get(_document_id(subject))
            name = _document_id(context)
            document = own or by_id.setdefault(name, Document(name, None, [], line))
        mention = Mention(NO_SPAN, None, node.anchor, line=line)
        if node.score is not None:
            mention.score = read_score(node.score, source, line)
        if node.types:
            mention.type = "|".join(sorted(map(_unwrapped, node.types)))
        entities = [node.spelling] if node.spelling else _entities(node.ids, graph)
        if node.start is not None and node.end is not None:
            mention.span = (
                read_offset(node.start, source, line),
                read_offset(node.end, source, line),
            )
            add_any_of(document.mentions, mention, entities)
        elif mention.text is not None and document.text is None:
            mention.entity = min(entities)
            document.unplaced.append(mention)
        else:
            cause = f"<{subject}> has no nif:beginIndex and nif:endIndex; add them"
            source.report(InputError(cause, source.name, line))
    for document in by_id.values():
        if (document.id or "").startswith(UNNAMED):
            document.id = None
    yield from documents.values()
    yield from (document for document in by_id.values() if document.text is None)


def message_source(name: str, body: bytes) -> Source:
    """Behind a space, no body passes for a compressed one that unpacks past its size limit."""
    return Source(name, b" " + body.removeprefix(codecs.BOM_UTF8))


def read_request(source: Source) -> list[Document]:
    """The texts and the given spans, without any links. Each id is the context's whole IRI."""
    graph = _read_graph(source)
    documents = {iri: Document(iri, n.text, []) for iri, n in graph.items() if n.text is not None}
    for node in graph.values():
        # GERBIL names a span that covers the whole text just as it names the context.
        if node.context in documents and (node.text is None or node.anchor is not None):
            start, end = (read_offset(at or "", source, 0) for at in (node.start, node.end))
            documents[node.context].mentions.append(Mention((start, end), None, node.anchor))
    return list(documents.values())


def without_span(iri: str) -> str:
    return _CHARACTERS.sub("", iri)


def _read_graph(source: Source) -> dict[str, _Node]:
    from pyoxigraph import NamedNode, RdfFormat, parse

    fields = {NamedNode(iri): field for iri, field in _FIELDS.items()}
    graph: defaultdict[str, _Node] = defaultdict(_Node)
    quad: Any
    try:
        with source.open() as stream:
            # Lenient, since real files hold IRIs with quotes, and the relative IRI <>.
            for quad in parse(stream, RdfFormat.TURTLE, lenient=True):
                if (field := fields.get(quad.predicate)) is not None:
                    node, value = graph[quad.subject.value], quad.object.value
                    if (known := getattr(node, field)) is None:
                        setattr(node, field, [value] if field in _LISTS else value)
                    elif field in _LISTS:
                        known.append(value)
                    elif known != value and field not in ("score", "anchor"):  # Those move no span.
                        _second_value(source, quad.subject.value, quad.predicate.value)
    except SyntaxError as error:
        cause = (
            NOT_UTF8
            if "UTF-8" in error.msg
            else f"broken Turtle ({error.msg}); check that the file is whole"
        )
        raise InputError(cause, source.name, error.lineno or 0) from None
    except MemoryError:  # The parser's word for a full buffer.
        raise InputError("a text is longer than 16 MiB; split that document", source.name) from None
    except AttributeError as error:
        raise InputError(f"this RDF cannot be NIF ({error})", source.name) from None
    return graph


def _second_value(source: Source, subject: str, predicate: str) -> None:
    cause = f"<{subject}> has two values of <{predicate}>; give each its own IRI"
    source.report(InputError(cause, source.name, _subject_lines(source).get(subject, 0)))


def _subject_lines(source: Source) -> dict[str, int]:
    """The parser tells no lines, but a subject's full IRI usually starts one."""
    lines: dict[str, int] = {}
    with source.open() as stream:
        for number, line in enumerate(stream, 1):
            if line[0] == ord("<"):
                lines.setdefault(line[1 : line.find(b">")].decode(errors="replace"), number)
    return lines


def _document_id(iri: str) -> str:
    return _unwrapped(without_span(iri))


def _unwrapped(iri: str) -> str:
    return unquote(iri.removeprefix(OPAQUE)) if iri.startswith(OPAQUE) else iri


def _entities(links: list[str], graph: dict[str, _Node]) -> list[str]:
    """Several ids on a mention all name one entity."""
    found = []
    for link in links:
        same = graph[link].same if link in graph else None
        if same and (space := normalise(link).space) and space.startswith("IRIs"):
            found += same
        elif link.startswith(_OKE):
            found.append(NOT_IN_WIKI + link.rpartition("/")[2])
        else:
            found.append(_unwrapped(link))
    if len(found) > 1:
        return [id for id in found if normalise(id).key != NIL] or [min(found)]
    return found
