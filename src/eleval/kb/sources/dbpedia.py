"""DBpedia's N-Triples, and its ontology as RDF/XML."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from pyoxigraph import Literal, Quad, RdfFormat, parse

from eleval.corpus.ids import WIKIDATA, normalise
from eleval.files.source import Source
from eleval.kb.sources.blocks import Block, read_blocks
from eleval.kb.sources.rows import Part, Rank, Rows
from eleval.problems import InputError

_ONTOLOGY = "http://dbpedia.org/ontology/"
_RESOURCE = re.compile(r"https?://(?:([a-z-]+)\.)?dbpedia\.org/resource/(?!Category:)(.+)")
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_OWL = "http://www.w3.org/2002/07/owl#"
_ALIAS = "http://lexvo.org/ontology#label"
_INLINKS = "http://dbpedia.org/property/refCount"


def recognises(head: bytes) -> bool:
    return re.search(rb"(?m)^<[^<>\s]+>\s+<[^<>\s]+>\s", head) is not None


def recognises_ontology(head: bytes) -> bool:
    return b"<rdf:RDF" in head


def read(source: Source) -> Iterator[Part]:
    return read_blocks(source, _parse, b"\n")


def read_ontology(source: Source) -> Iterator[Part]:
    if b"<!DOCTYPE" in source.head.partition(b"<rdf:RDF")[0]:
        raise InputError("it may declare XML entities; save it as N-Triples", source.name)
    with source.open() as stream:
        yield _rows(parse(stream, RdfFormat.RDF_XML, lenient=True), source.name, 1)


def _parse(block: Block) -> Part:
    triples = parse(block.content, RdfFormat.N_TRIPLES, lenient=True)
    return _rows(triples, block.source, block.line)


def _rows(triples: Iterable[Quad], source: str, line: int) -> Part:
    rows = Rows()
    try:
        for triple in triples:
            subject, predicate = triple.subject, triple.predicate.value
            value, iri = getattr(triple.object, "value", ""), getattr(subject, "value", "")
            language = triple.object.language if isinstance(triple.object, Literal) else None
            if resource := _RESOURCE.fullmatch(iri):
                if language in (None, resource[1] or "en"):
                    _add_resource(rows, resource, predicate, value)
            elif iri.startswith(_ONTOLOGY) and language in (None, "en"):
                _add_class(rows, _class(iri), predicate, value)
    except SyntaxError as error:
        reason = error.msg.partition(": ")[2] or error.msg
        cause = f"broken RDF ({reason}); if it is cut short, download it again"
        raise InputError(cause, source, line + (error.lineno or 1) - 1) from None
    return rows.part()


def _add_class(rows: Rows, id: str, predicate: str, value: str) -> None:
    if predicate == _TYPE and value == f"{_OWL}Class":
        rows.report(id)
    elif predicate == f"{_RDFS}subClassOf" and value.startswith(_ONTOLOGY):
        rows.add("classes", id=id, parent=_class(value))
    elif predicate == f"{_RDFS}label":
        rows.add("classes", id=id, name=value)


def _add_resource(rows: Rows, resource: re.Match[str], predicate: str, value: str) -> None:
    key, title = _key(rows, resource), unquote(resource[2]).replace("_", " ")
    other = _RESOURCE.fullmatch(value)
    if predicate == _TYPE:
        rows.complete |= {"entities", "names", "types"}
        rows.add("entities", id=key, name=title, rank=Rank.TITLE)
        if value.startswith(_ONTOLOGY):
            rows.instance(key, _class(value))
            rows.report(_class(value))
    elif predicate == f"{_RDFS}label":
        rows.complete |= {"entities", "names"}
        rows.add("entities", id=key, name=value, rank=Rank.LABEL)
    elif predicate == _ALIAS:
        rows.add("links", surface=value, target=key)
    elif predicate == _INLINKS and re.fullmatch(r"[0-9]{1,12}", value):
        rows.complete.add("inlinks")
        rows.add("entities", id=key, name=title, rank=Rank.TITLE, inlinks=int(value))
    elif predicate == f"{_OWL}sameAs" and normalise(value).space == WIKIDATA:
        rows.redirect(key, normalise(value).key, is_title=True, label=title)
    elif predicate == f"{_ONTOLOGY}wikiPageID":
        rows.redirect(f"{resource[1] or 'en'}:curid={value}", key)
    elif other and predicate == f"{_ONTOLOGY}wikiPageRedirects":
        rows.redirect(key, _key(rows, other), label=title)
    elif other and predicate == f"{_ONTOLOGY}wikiPageDisambiguates":
        rows.complete.add("disambiguations")
        rows.add("entities", id=key, name=title, rank=Rank.TITLE, disambiguation=True)
        rows.add("meanings", id=key, target=_key(rows, other))
    elif other and predicate == f"{_ONTOLOGY}wikiPageWikiLink":
        rows.complete.add("inlinks")
        rows.add("links", page=key, target=_key(rows, other))


def _key(rows: Rows, resource: re.Match[str]) -> str:
    return rows.title(unquote(resource[2]), resource[1] or "en")


def _class(iri: str) -> str:
    return f"dbo:{iri.removeprefix(_ONTOLOGY)}"
