"""Inline links: `[Paris](Q90)`, `[[Paris|the city]]` and GENRE's `{ Paris } [ Paris ]`."""

import re

from eleval.corpus.document import Mention

# Lengths are bounded, so that a bracket that is never closed costs little.
_LINK = re.compile(
    r"\[\[(?P<title>[^\[\]|]{1,500})(?:\|(?P<label>[^\[\]]{1,500}))?\]\]"
    r"|\{(?P<braced>[^{}]{1,500})\} ?\[(?P<bracketed>[^\[\]]{1,500})\]"
    r"|\[(?P<text>[^\[\]]{1,500})\]\((?P<target>(?:[^()]|\([^()]{0,200}\)){0,500})\)"
)


def strip_links(linked: str) -> tuple[str, list[Mention]]:
    """The text without its markup, and the links with their spans in it."""
    pieces: list[str] = []
    mentions = []
    length = read = 0
    for link in _LINK.finditer(linked):
        text = (link["label"] or link["title"] or link["braced"] or link["text"]).strip()
        entity = link["title"] or link["bracketed"] or link["target"]
        start = length + link.start() - read
        pieces += linked[read : link.start()], text
        length, read = start + len(text), link.end()
        mentions.append(Mention((start, length), entity.strip() or None, text))
    return "".join([*pieces, linked[read:]]), mentions
