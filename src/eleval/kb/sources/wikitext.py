"""Links and marks in the text of a MediaWiki page."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

import mwparserfromhell

# Links are found by pattern: a full parse of each page would take days for a Wikipedia.
_NO_WIKITEXT = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(nowiki|pre|math|source|syntaxhighlight|timeline)(?:\s[^<>]*)?(?<!/)>.*?(?:</\1\s*>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
# Letters after a link belong to its anchor, as in [[bus]]es.
_LINK = re.compile(r"\[\[([^\[\]{}<>|\n]{1,500})(?:\|([^\[\]]{0,1000}))?\]\]([a-z]*)")
_MARKUP = re.compile(r"''|[&<{]")
_REDIRECT = re.compile(r"\s*#redirect\s*:?\s*\[\[([^\[\]|]+)", re.IGNORECASE)
_DISAMBIGUATION = re.compile(
    r"\{\{\s*(?!italic)(?:[\w -]{1,40} )?"
    r"(?:disambiguation|disambig|disamb|dab|hndis|geodis|numberdis|mathdab|roaddis|schooldis)"
    r"(?:[ -]cleanup)?\s*[|}]",
    re.IGNORECASE,
)
_SEE_ALSO = re.compile(r"^=+ *See also *=+", re.IGNORECASE | re.MULTILINE)
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
# Namespaces that a dump's header does not list, and the sister projects.
_OTHER_PREFIXES = """image wp wt project special media file category template help user talk w
    wikt wiktionary s wikisource q wikiquote b wikibooks n wikinews v wikiversity voy wikivoyage
    c commons m meta mw d wikidata species wikispecies wikipedia foundation wmf doi arxiv"""


class Wiki(NamedTuple):
    language: str
    namespaces: frozenset[str]  # In lower case.

    @classmethod
    def of(cls, language: str, namespaces: list[str]) -> "Wiki":
        return cls(language, frozenset([*map(str.lower, namespaces), *_OTHER_PREFIXES.split()]))

    def article(self, target: str) -> str | None:
        """The title that a link leads to, if that is an article of this wiki."""
        target = html.unescape(unquote(target)).partition("#")[0]
        title = " ".join(target.replace("_", " ").replace("\u200e", "").split()).lstrip(": ")
        prefix, colon, _ = title.partition(":")
        if colon and (
            prefix.strip().lower() in self.namespaces or _LANGUAGE_CODE.fullmatch(prefix)
        ):
            return None
        return title or None

    def links(self, text: str) -> Iterator[tuple[str, str]]:
        """The anchor and the title of each link to an article."""
        for target, anchor, trail in _LINK.findall(text):
            if title := self.article(target):
                shown = anchor or target.lstrip(": ")
                if _MARKUP.search(shown):
                    shown = mwparserfromhell.parse(shown).strip_code()
                yield " ".join((shown + trail).split()), title

    def meanings(self, text: str) -> Iterator[str]:
        """What a disambiguation page lists: the first link of each item."""
        for line in _SEE_ALSO.split(text)[0].splitlines():
            if line.startswith(("*", "#")) and (link := next(self.links(line), None)):
                yield link[1]


def visible(text: str) -> str:
    return _NO_WIKITEXT.sub("", text)


def redirect_target(text: str) -> str | None:
    redirect = _REDIRECT.match(text)
    return redirect[1] if redirect else None


def is_disambiguation(title: str, text: str) -> bool:
    marked = "__DISAMBIG__" in text or _DISAMBIGUATION.search(text) is not None
    return marked or title.endswith(" (disambiguation)")
