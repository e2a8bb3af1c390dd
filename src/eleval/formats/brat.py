"""brat's standoff format: `X.ann` beside `X.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from eleval.corpus.document import Document, Mention
from eleval.files.source import Source
from eleval.formats.building import add_any_of
from eleval.formats.cells import wrong_shape
from eleval.problems import InputError

_SPAN = re.compile(r"(T\d+)\t(\S+) (\d{1,10}) ((?:\d+;\d+ )*)(\d{1,10})\t(.*)", re.DOTALL)
_LINK = re.compile(r"N\d+\t\S+ (\S+) ([^\t]+)(?:\t.*)?", re.DOTALL)
# brat puts the name of a database before each id. Wikipedia's holds page ids.
_WIKIMEDIA = re.compile(r"(?i:wikidata):(?P<qid>Q\d+)|(?i:wikipedia):(?P<page>\d+)")


def read(source: Source) -> Iterator[Document]:
    source.check_line_ends()
    text = source.beside(f"{source.stem}.txt").text()
    spans: dict[str, Mention] = {}
    links: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for line, row in source.text_lines():
        row = row.rstrip("\r\n")
        if span := _SPAN.fullmatch(row):
            if span[1] in spans:
                cause = f"{span[1]} is taken by line {spans[span[1]].line}; give each span its own"
                source.report(InputError(cause, source.name, line))
            # A span in several pieces is scored from its first character to its last.
            stated = None if span[4] else span[6]
            spans[span[1]] = Mention(
                (int(span[3]), int(span[5])), None, stated, type=span[2], line=line
            )
        elif link := _LINK.fullmatch(row):
            links[link[1]].append((line, _entity(link[2].strip())))
        elif row.strip() and row[0] not in "AEMR*#":  # Those lines say nothing of links.
            source.report(wrong_shape("a brat annotation such as `T1⇥type 0 4⇥Oslo`", source, line))
    for name in links.keys() - spans.keys():
        if name.startswith("T"):
            source.report(wrong_shape("a link to a span of this file", source, links[name][0][0]))
    mentions: list[Mention] = []
    for name, mention in spans.items():
        add_any_of(mentions, mention, [entity for _, entity in links[name]] or [""])
    yield Document(source.stem, text, mentions, 1)


def _entity(reference: str) -> str:
    if found := _WIKIMEDIA.fullmatch(reference):
        return found["qid"] or f"https://en.wikipedia.org/wiki?curid={found['page']}"
    return reference
