"""NIF, as Turtle or N-Triples."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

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

_SINGLE = {
    "text": NIF + "isString",
    "context": NIF + "referenceContext",
    "start": NIF + "beginIndex",
    "end": NIF + "endIndex",
    "anchor": NIF + "anchorOf",
    "score": ITS + "taConfidence",
    "spelling": SPELLING,
}
_MULTIPLE = {
    "ids": ITS + "taIdentRef",
    "types": ITS + "taClassRef",
    "same": "http://www.w3.org/2002/07/owl#sameAs",
}


def read(source: Source) -> Iterator[Document]:
    """Triples come in any order, so the whole graph is read first."""
    single, multiple = _read_graph(source)
    texts, contexts, starts, ends, anchors, scores, spellings = single.values()
    ids, types, same = multiple.values()
    lines = _subject_lines(source)
    documents = {
        iri: Document(_document_id(iri), text, [], lines.get(iri, 0)) for iri, text in texts.items()
    }
    by_id = {document.id: document for document in documents.values()}

    for subject, links in ids.items():
        context, line = contexts.get(subject, subject), lines.get(subject, 0)
        if context not in documents:
            own = by_id.get(_document_id(subject))
            name = _document_id(context)
            document = own or by_id.setdefault(name, Document(name, None, [], line))
        else:
            document = documents[context]
        mention = Mention(NO_SPAN, None, anchors.get(subject), line=line)
        if subject in scores:
            mention.score = read_score(scores[subject], source, line)
        if subject in types:
            mention.type = "|".join(sorted(map(_unwrapped, types[subject])))
        entities = [spellings[subject]] if subject in spellings else _entities(links, same)
        if subject in starts and subject in ends:
            mention.span = (
                read_offset(starts[subject], source, line),
                read_offset(ends[subject], source, line),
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
    single, _ = _read_graph(source)
    texts, contexts, starts, ends, anchors, *_ = single.values()
    documents = {iri: Document(iri, text, []) for iri, text in texts.items()}
    for subject, context in contexts.items():
        # GERBIL names a span that covers the whole text just as it names the context.
        if context in documents and (subject not in texts or subject in anchors):
            start, end = (read_offset(at.get(subject, ""), source, 0) for at in (starts, ends))
            documents[context].mentions.append(Mention((start, end), None, anchors.get(subject)))
    return list(documents.values())


def without_span(iri: str) -> str:
    return _CHARACTERS.sub("", iri)


def _read_graph(
    source: Source,
) -> tuple[dict[str, dict[str, str]], dict[str, dict[str, list[str]]]]:
    """For each property that matters, its values by subject."""
    from pyoxigraph import NamedNode, RdfFormat, parse

    single: dict[str, dict[str, str]] = {name: {} for name in _SINGLE}
    multiple: dict[str, dict[str, list[str]]] = {name: defaultdict(list) for name in _MULTIPLE}
    tables: dict[NamedNode, Any] = {NamedNode(_SINGLE[name]): single[name] for name in single}
    tables |= {NamedNode(_MULTIPLE[name]): multiple[name] for name in multiple}
    quad: Any
    try:
        with source.open() as stream:
            # Lenient, since real files hold IRIs with quotes, and the relative IRI <>.
            for quad in parse(stream, RdfFormat.TURTLE, lenient=True):
                if (table := tables.get(quad.predicate)) is not None:
                    subject, value = quad.subject.value, quad.object.value
                    if type(table) is not dict:
                        table[subject].append(value)
                    elif table.setdefault(subject, value) != value:
                        _second_value(source, subject, quad.predicate.value)
    except SyntaxError as error:
        cause = (
            NOT_UTF8
            if "UTF-8" in error.msg
            else f"broken Turtle ({error.msg}); check that the file is whole"
        )
        raise InputError(cause, source.name, error.lineno or 0) from None
    except (AttributeError, MemoryError) as error:
        raise InputError(f"this RDF cannot be NIF ({error})", source.name) from None
    return single, multiple


def _second_value(source: Source, subject: str, predicate: str) -> None:
    if predicate not in (_SINGLE["score"], _SINGLE["anchor"]):  # Those move no span.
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


def _entities(links: list[str], same: dict[str, list[str]]) -> list[str]:
    """Several ids on a mention all name one entity."""
    found = []
    for link in links:
        if link in same and (space := normalise(link).space) and space.startswith("IRIs"):
            found += same[link]
        elif link.startswith(_OKE):
            found.append(NOT_IN_WIKI + link.rpartition("/")[2])
        else:
            found.append(_unwrapped(link))
    if len(found) > 1:
        return [id for id in found if normalise(id).key != NIL] or [min(found)]
    return found
