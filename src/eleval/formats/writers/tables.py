"""The mention table, and neleval's TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from eleval.corpus.document import Document
from eleval.corpus.ids import NIL, normalise
from eleval.files.output import open_draft
from eleval.files.source import uncompressed
from eleval.formats.mention_table import FORMULA, OPTIONAL, REQUIRED
from eleval.problems import InputError, quote

Row = tuple[str, int | None, int | None, str | None, str | None, float | None, str | None]

_BREAK = re.compile(r"[\t\r\n]")


def write_table(documents: Iterable[Document], path: Path) -> None:
    """The file's name chooses among CSV, TSV and Parquet."""
    columns, suffix = [*REQUIRED, *OPTIONAL], uncompressed(path).suffix.lower()
    rows = (tuple(map(_as_text, row)) for row in _rows(documents, one_line=suffix == ".tsv"))
    if suffix == ".parquet":
        if path != uncompressed(path):
            raise InputError("Parquet is compressed already; end its name in .parquet", path.name)
        import polars as pl

        kinds = [pl.String, pl.Int64, pl.Int64, pl.String, pl.String, pl.Float64, pl.String]
        schema = dict(zip(columns, kinds, strict=True))
        pl.DataFrame(list(_rows(documents)), schema, orient="row").write_parquet(path)
        return
    with open_draft(path) as file, io.TextIOWrapper(file, "utf-8", newline="") as text:
        if suffix == ".tsv":
            text.write("\t".join(columns) + "\n")
            text.writelines(_tab_line(map(_quoted, row)) for row in rows)
        else:
            text.write(",".join(columns) + "\n")
            csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)


def write_neleval(documents: Iterable[Document], path: Path) -> None:
    clusters: dict[str, str] = {}
    with open_draft(path) as file:
        for name, start, end, entity, _, score, kind in _rows(documents):
            if start is None or end is None:
                continue
            if entity and normalise(entity).key == NIL and not entity.startswith(NIL):
                entity = clusters.setdefault(entity, f"NIL9{len(clusters):06}")
            if kind and score is None:  # A type can only follow a score.
                score = 1.0
            answer = (entity, score, kind) if entity else ()
            file.write((_tab_line((name, start, end - 1, *answer)).rstrip() + "\n").encode())


def _rows(documents: Iterable[Document], one_line: bool = False) -> Iterator[Row]:
    seen = set()
    for document in documents:
        if document.id is None or document.id in seen:
            cause = "a table tells documents apart by id alone, and this one has none of its own"
            raise InputError(f"{cause}; give it one, or write jsonl", document.file, document.line)
        seen.add(document.id)
        if not document.mentions:
            yield document.id, None, None, None, None, None, None
        for m in document.mentions:
            text = m.text if document.text is None else document.text[slice(*m.span)]
            text = None if one_line and _BREAK.search(text or "") else text
            yield document.id, *m.span, m.entity, text, m.score, m.type


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _quoted(cell: object) -> object:
    """As a spreadsheet would, where a TSV cell could be taken for a quoted one."""
    if isinstance(cell, str) and cell.startswith('"'):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _tab_line(row: Iterable[object]) -> str:
    cells = ["" if cell is None else str(cell) for cell in row]
    if broken := next(filter(_BREAK.search, cells), None):
        raise InputError(f"{quote(broken)} holds a tab or a line break; write CSV or jsonl instead")
    return "\t".join(cells) + "\n"
