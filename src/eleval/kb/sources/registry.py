"""Which reader a dump gets. Its content decides, and the first sign that fits."""

from collections.abc import Callable, Iterator

from eleval.files.source import Source
from eleval.kb.database import is_database
from eleval.kb.sources import dbpedia, lists, mediawiki, wikidata
from eleval.kb.sources.rows import Part
from eleval.problems import InputError

_READERS = [
    (wikidata.recognises, wikidata.read),
    (mediawiki.recognises, mediawiki.read),
    (dbpedia.recognises_ontology, dbpedia.read_ontology),
    (dbpedia.recognises, dbpedia.read),
    (lists.recognises_countries, lists.read_countries),
    (lists.recognises_redirects, lists.read_redirects),
    (lists.recognises_titles, lists.read_titles),
    (lists.recognises_classes, lists.read_classes),
]


def read_dump(source: Source) -> Iterator[Part]:
    """A file of no known kind is refused at once, not when its turn comes."""
    if is_database(source.head):
        cause = "this is a built knowledge base; name the sources that it was built from"
    elif b"CREATE TABLE `" in source.head:
        cause = "SQL dumps hold no anchor texts and are not read; use the pages-articles XML dump"
    elif read := next((read for recognises, read in _READERS if recognises(source.head)), None):
        return _lazily(read, source)
    else:
        cause = (
            "this is no Wikidata JSON, MediaWiki XML, N-Triples or DBpedia ontology in UTF-8; "
            "for plain tables such as entities.tsv, name their folder; "
            "docs/building-a-kb.md lists all sources"
        )
    raise InputError(cause, source.name)


def _lazily(read: Callable[[Source], Iterator[Part]], source: Source) -> Iterator[Part]:
    yield from read(source)
