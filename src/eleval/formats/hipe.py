"""The TSV of the HIPE shared tasks on historical documents."""

import re
from collections.abc import Iterator
from operator import itemgetter

from eleval.corpus.document import NO_SPAN, Document, Mention
from eleval.corpus.ids import NIL
from eleval.files.source import Source
from eleval.files.tables import find_header
from eleval.formats.building import Lines, Tokens, blocks
from eleval.formats.cells import wrong_shape
from eleval.problems import InputError, quote

COLUMNS = ("token", "ne-coarse-lit", "nel-lit", "misc")
_DOCUMENT_ID = re.compile(r"# *(?:hipe\d*:)?document_id *= *([^\t]*?)\s*$")


def read(source: Source) -> Iterator[Document]:
    header = find_header(source, COLUMNS)
    if header is None:
        raise InputError(f"no header with the columns {', '.join(COLUMNS).upper()}", source.name, 1)
    for block in blocks(source.text_lines(), _DOCUMENT_ID.match):
        rows = [(line, row) for line, row in block if line > header.line and "\t" in row]
        opening = _DOCUMENT_ID.match(block[0][1])
        for line, row in block:
            if line > header.line and "\t" not in row and not row.startswith("#"):
                source.report(wrong_shape("a comment or a row of the table", source, line))
        if opening or rows:
            tokens = Tokens(opening[1] if opening else None, block[0][0])
            yield _document(source, tokens, rows, header.names)


def _document(source: Source, tokens: Tokens, rows: Lines, names: list[str]) -> Document:
    select = itemgetter(*map(names.index, COLUMNS))
    for line, row in rows:
        cells = row.split("\t")
        if len(cells) < len(names):
            source.report(wrong_shape(f"a row of {len(names)} columns", source, line))
            continue
        token, tag, links, flags = select(cells)
        mention = None
        if tag[:2] == "B-":
            ranked = tuple(links.split("|"))  # A system may give several links, the best first.
            mention = Mention(NO_SPAN, ranked[0], type=tag[2:], line=line)
            mention.candidates = ranked if len(ranked) > 1 else ()
        elif tokens.open and tag == f"I-{tokens.open.type}":
            mention = tokens.open
        elif tag not in ("O", "_"):
            source.report(wrong_shape("tagged O, B-, or I- after a B- of its type", source, line))
        elif links.strip() not in ("_", "-", "", "O", NIL):
            cause = f"the link {quote(links)} is on no span; tag its tokens B- and I-"
            source.report(InputError(cause, source.name, line))
        tokens.add(token, mention, "NoSpaceAfter" not in flags)
    document = tokens.finish()
    linked = [mention for mention in document.mentions if mention.entity != "_"]
    document.remarks = ["not_linked"] * (len(document.mentions) - len(linked))
    document.mentions = linked
    return document
