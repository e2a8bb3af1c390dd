"""NIF as Turtle, with offsets in code points."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from eleval.corpus.document import Document
from eleval.corpus.ids import MESH, NIL, NOT_IN_WIKI, WIKIDATA, normalise
from eleval.files.output import open_draft
from eleval.formats.nif import ITS, NIF, OPAQUE, SPELLING, UNNAMED, without_span

_XSD = "http://www.w3.org/2001/XMLSchema#"
_PREFIXES = {"nif": NIF, "itsrdf": ITS, "xsd": _XSD}
_TYPE = NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
_WEB_ADDRESS = re.compile(r"https?://")
_IRI_CHARACTERS = "/:@!$&'()*+,;="


def write_nif(documents: Iterable[Document], path: Path, verbatim: bool) -> None:
    with open_draft(path) as file:
        serialize(_triples(documents, verbatim), file, RdfFormat.TURTLE, prefixes=_PREFIXES)


def nif_message(documents: Iterable[Document]) -> bytes:
    """A request or a reply. Each id is the context's IRI; a span without entity is a given one."""
    triples = (
        triple
        for document in documents
        for triple in _document(document, NamedNode(document.id or ""), in_message=True)
    )
    return serialize(triples, format=RdfFormat.TURTLE, prefixes=_PREFIXES) or b""


def _triples(documents: Iterable[Document], verbatim: bool) -> Iterator[Triple]:
    seen = set()
    for position, document in enumerate(documents):
        # A document without an id of its own still pairs by its text.
        own = document.id is not None and document.id not in seen
        base = _iri(document.id or "") if own else f"{UNNAMED}{position}"
        seen.add(document.id)
        end = "" if document.text is None else len(document.text)
        yield from _document(document, NamedNode(f"{_before_span(base)}0,{end}"), verbatim=verbatim)


def _document(
    document: Document, context: NamedNode, *, in_message: bool = False, verbatim: bool = False
) -> Iterator[Triple]:
    yield Triple(context, _TYPE, NamedNode(NIF + "Context"))
    if document.text is not None:
        yield from _string(context, 0, len(document.text), "isString", document.text)
    prefix, used = _before_span(without_span(context.value)), {context}
    for number, mention in enumerate(document.mentions):
        if mention.entity is None and not in_message:
            continue
        start, end = mention.span
        # Only the first mention of a span can be named after it, and the context may be.
        node = NamedNode(f"{prefix}{start},{end}")
        if node in used:
            node = NamedNode(f"{node.value},mention={number}")
        used.add(node)
        yield Triple(node, _TYPE, NamedNode(NIF + "Phrase"))
        yield Triple(node, NamedNode(NIF + "referenceContext"), context)
        text = mention.text if document.text is None else document.text[start:end]
        yield from _string(node, start, end, "anchorOf", text)
        if mention.entity is None:
            continue
        entity = NamedNode(_entity_iri(mention.entity, verbatim))
        yield Triple(node, NamedNode(ITS + "taIdentRef"), entity)
        if in_message:
            yield Triple(node, NamedNode(SPELLING), Literal(mention.entity))
        if mention.score is not None:
            yield Triple(node, NamedNode(ITS + "taConfidence"), Literal(float(mention.score)))
        for kind in filter(None, (mention.type or "").split("|")):
            yield Triple(node, NamedNode(ITS + "taClassRef"), NamedNode(_iri(kind)))


def _before_span(base: str) -> str:
    return base + (",char=" if "#" in base else "#char=")


def _string(node: NamedNode, start: int, end: int, name: str, text: str | None) -> Iterator[Triple]:
    yield Triple(node, _TYPE, NamedNode(NIF + "String"))
    yield Triple(node, _TYPE, NamedNode(NIF + "RFC5147String"))
    if text is not None:
        yield Triple(node, NamedNode(NIF + name), Literal(text))
    for index, offset in (("beginIndex", start), ("endIndex", end)):
        number = Literal(str(offset), datatype=NamedNode(_XSD + "nonNegativeInteger"))
        yield Triple(node, NamedNode(NIF + index), number)


def _entity_iri(entity: str, verbatim: bool) -> str:
    """One that other tools know, where there is one."""
    id = normalise(entity, verbatim)
    if id.key == NIL and not _WEB_ADDRESS.match(entity):
        return NOT_IN_WIKI + quote(entity, safe="")
    if id.space == WIKIDATA:
        return f"http://www.wikidata.org/entity/{id.key}"
    if id.space == MESH:
        return f"http://id.nlm.nih.gov/mesh/{id.key}"
    if id.bare and not verbatim:
        return "http://dbpedia.org/resource/" + quote(id.key.replace(" ", "_"), _IRI_CHARACTERS)
    return _iri(entity)


def _iri(id: str) -> str:
    try:
        if _WEB_ADDRESS.match(id) and "char=" not in id:
            return NamedNode(id).value
    except ValueError:
        pass
    return OPAQUE + quote(id, safe="")
