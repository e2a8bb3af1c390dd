"""MediaWiki's XML dumps: titles, redirects, disambiguation pages and links."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from eleval.files.source import Source
from eleval.kb.sources.blocks import Block, read_blocks
from eleval.kb.sources.rows import Part, Rank, Rows
from eleval.kb.sources.wikitext import Wiki, is_disambiguation, redirect_target, visible
from eleval.problems import InputError

_END = b"</mediawiki>"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def recognises(head: bytes) -> bool:
    return re.search(rb"<mediawiki[\s>]", head[:2000]) is not None


def read(source: Source) -> Iterator[Part]:
    return read_blocks(source, partial(_parse, _wiki(source)), b"</page>", _END)


def _wiki(source: Source) -> Wiki:
    try:
        root = fromstring(source.head.partition(b"<page>")[0].partition(_END)[0] + _END)
    except (ElementTree.ParseError, DefusedXmlException) as error:
        cause = f"the dump's header is damaged or declares entities ({error}); download it again"
        raise InputError(cause, source.name) from None
    # The edition, which is not always the language: simple.wikipedia.org is in English.
    edition = re.search(r"//([a-z-]+)\.wikipedia\.org", root.findtext(".//{*}base", ""))
    namespaces = [element.text for element in root.iterfind(".//{*}namespace") if element.text]
    return Wiki.of(edition[1] if edition else root.get(_LANG, "en").lower(), namespaces)


def _parse(wiki: Wiki, block: Block) -> Part:
    rows = Rows("entities", "names", "links", "inlinks")
    if wiki.language in ("en", "simple"):  # Other editions have templates of their own.
        rows.complete.add("disambiguations")
    header, start, pages = block.content.partition(b"<page>")
    try:
        # Inside an element, no entity can be declared.
        root = ElementTree.fromstring(b"<pages>" + start + pages + b"</pages>")
    except ElementTree.ParseError as error:
        line = block.line + header.count(b"\n") + error.position[0] - 1
        cause = f"broken XML ({ErrorString(error.code)}); download the dump again"
        raise InputError(cause, block.source, line) from None
    for page in root.iterfind("page"):
        title, namespace = page.findtext("title", "").strip(), page.findtext("ns")
        if title and (wiki.article(title) if namespace is None else namespace == "0"):
            _add(rows, wiki, title, page)
    return rows.part()


def _add(rows: Rows, wiki: Wiki, title: str, page: ElementTree.Element) -> None:
    key_of = partial(rows.title, language=wiki.language)
    key, text = key_of(title), visible(page.findtext("revision[last()]/text", ""))
    if number := page.findtext("id"):
        rows.redirect(f"{wiki.language}:curid={number}", key)
    stated = page.find("redirect")
    if redirect := (None if stated is None else stated.get("title")) or redirect_target(text):
        if target := wiki.article(redirect):
            rows.redirect(key, key_of(target), label=title)
        return
    disambiguation = is_disambiguation(title, text) or None
    rows.add("entities", id=key, name=title, rank=Rank.TITLE, disambiguation=disambiguation)
    for (anchor, target), count in Counter(wiki.links(text)).items():
        rows.add("links", page=key, surface=anchor, target=key_of(target), count=count)
    for target in wiki.meanings(text) if disambiguation else ():
        rows.add("meanings", id=key, target=key_of(target))
