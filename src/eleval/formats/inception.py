"""WebAnno TSV 3, as INCEpTION exports it: one document a file, with offsets in UTF-16 units."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from eleval.corpus.document import Document, Mention, Span
from eleval.corpus.ids import NIL
from eleval.files.source import Source
from eleval.formats.cells import wrong_shape
from eleval.problems import InputError

START = "#FORMAT=WebAnno TSV 3"
MAX_GAP = 100_000

_ROW = re.compile(r"\d+-[\d.]+\t(\d{1,10})-(\d{1,10})\t[^\t]*\t?(.*)")
_STACKED = re.compile(r"((?:\\.|[^|\[\\])+)(?:\[(\d+)\])?")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}
_ID = re.compile(r"https?://|Q\d+\b")


class _Row(NamedTuple):
    line: int
    span: Span
    cells: list[str]


def read(source: Source) -> Iterator[Document]:
    source.check_line_ends()
    features: list[str] = []
    rows: list[_Row] = []
    pieces: list[str] = []
    sentence: list[str] = []
    units = 0
    for line, content in source.text_lines():
        content = content.rstrip("\r\n")
        if content.startswith("#T_SP="):
            features += content.rstrip().split("|")[1:] or [""]
        elif content.startswith("#Text="):
            sentence.append(_unescape(content.removeprefix("#Text=")))
        elif row := _ROW.fullmatch(content):
            rows.append(_Row(line, (int(row[1]), int(row[2])), row[3].split("\t")))
            if len(rows[-1].cells) < len(features):
                raise wrong_shape(f"a token with {len(features)} features", source, line)
            if sentence:
                if not 0 <= (gap := rows[-1].span[0] - units) <= MAX_GAP:
                    raise wrong_shape("at an offset just after the sentence before", source, line)
                pieces += " " * gap, "\n".join(sentence)
                units += gap + len(pieces[-1].encode("utf-16-le")) // 2
                sentence = []
        elif content.strip() and not content.startswith("#"):
            source.report(wrong_shape("a token row or a line that starts with #", source, line))
    annotated = any(cell != "_" for row in rows for cell in row.cells[: len(features)])
    mentions = _mentions(rows, _id_column(source, features, rows)) if annotated else []
    yield Document(source.stem, "".join(pieces), mentions, 1)


def _id_column(source: Source, features: list[str], rows: list[_Row]) -> int:
    """The column that holds ids, which need not be the standard `identifier`."""
    columns = [at for at in range(len(features)) if any(_ID.match(row.cells[at]) for row in rows)]
    if len(columns) == 1:
        return columns[0]
    standard = [at for at in columns or range(len(features)) if features[at] == "identifier"]
    if len(standard) != 1:
        found = " and ".join(features[at] for at in columns) or "no feature"
        raise InputError(f"ids stand in {found}; export just one layer with links", source.name, 1)
    return standard[0]


def _mentions(rows: list[_Row], column: int) -> list[Mention]:
    mentions: dict[object, Mention] = {}
    for line, span, cells in rows:
        if cells[column] == "_":
            continue
        for at, (value, number) in enumerate(_STACKED.findall(cells[column])):
            entity = NIL if value == "*" else _unescape(value)
            mention = mentions.setdefault(number or (line, at), Mention(span, entity, line=line))
            mention.span = min(mention.span[0], span[0]), span[1]
    return list(mentions.values())


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), text)
