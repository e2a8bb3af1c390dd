"""Rows of a table with a header: CSV with any common separator, TSV or Parquet."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from eleval.files.source import Source
from eleval.problems import InputError, quote

_SEPARATORS = "\t,;|"
_TITLE_LINES = 20
# A spreadsheet quotes a TSV cell only if it holds a quote or a comma. Other quotes are text.
_SPREADSHEET_CELL = re.compile(r'"(?=.*(?:,|"").*")((?:[^"]|"")*)"')

Rows = Iterator[tuple[int, Sequence[str]]]


class Header(NamedTuple):
    names: list[str]
    line: int = 0
    separator: str = ""
    quoting: bool = False


def find_header(source: Source, required: Sequence[str]) -> Header | None:
    """The first row that names all required columns, in any order and letter case."""
    return next((h for h in possible_headers(source) if set(required) <= set(h.names)), None)


def possible_headers(source: Source) -> Iterator[Header]:
    if _is_parquet(source):
        yield Header([_plain(name) for name in next(_parquet_rows(source))[1]])
        return
    source.check_line_ends()
    for number, line in islice(source.text_lines(), _TITLE_LINES):
        for separator in _SEPARATORS:
            names = [_plain(cell) for cell in line.split(separator)]
            yield Header(names, number, separator, separator != "\t" or line.startswith('"'))


def read_table(source: Source, required: Sequence[str], optional: Sequence[str] = ()) -> Rows:
    """The line number and the named cells of each row. An absent column gives empty cells."""
    header = find_header(source, required)
    if header is None:
        raise InputError(f"no header row with the columns {', '.join(required)}", source.name, 1)
    names, width = header.names, len(header.names)
    wanted = [*required, *optional]
    for name in wanted:
        if names.count(name) > 1:
            raise InputError(f"two columns are named {name}; keep one", source.name, header.line)
    # The extra index keeps itemgetter's answer a tuple when there is one column.
    select = itemgetter(*(names.index(name) if name in names else width for name in wanted), width)
    needed = max(map(names.index, required)) + 1
    rows = (
        _text_rows(source, header) if header.separator else islice(_parquet_rows(source), 1, None)
    )
    for line, cells in rows:
        if not "".join(cells).strip():
            continue
        if len(cells) != width:
            if len(cells) < needed or "".join(cells[width:]).strip():
                source.report(_ragged(cells, width, source, line))
                continue
            cells = [*cells, *[""] * width][:width]
        yield line, select([*cells, ""])[:-1]


def _ragged(cells: Sequence[str], width: int, source: Source, line: int) -> InputError:
    cure = "fill in the row" if len(cells) < width else "quote cells that hold the separator"
    cause = f"{len(cells)} cells under a header of {width}, from {quote(cells[0])} on; {cure}"
    return InputError(cause, source.name, line)


def _plain(name: str) -> str:
    return name.strip().strip('"').strip().lower()


def _text_rows(source: Source, header: Header) -> Rows:
    lines = islice(source.text_lines(), header.line, None)
    if not header.quoting:
        yield from _tsv_rows(lines, source)
        return
    reader = csv.reader(
        map(itemgetter(1), lines), delimiter=header.separator, skipinitialspace=True, strict=True
    )
    number = header.line + 1
    try:
        for cells in reader:
            yield number, cells
            number = header.line + reader.line_num + 1
    except csv.Error as error:
        cause = f"broken CSV ({error}); check the quotes of this row"
        raise InputError(cause, source.name, number) from None


def _tsv_rows(lines: Iterator[tuple[int, str]], source: Source) -> Rows:
    opened_on = None
    for number, line in lines:
        cells = line.rstrip("\r\n").split("\t")
        if '"' in line:
            if opened_on == number - 1 and cells[0].endswith('"') and cells[0].count('"') % 2:
                cause = "a quoted cell holds a line break; remove it, or save the table as CSV"
                raise InputError(cause, source.name, number - 1)
            if cells[-1].startswith('"') and cells[-1].count('"') % 2:
                opened_on = number
            cells = [unquote(cell) for cell in cells]
        yield number, cells


def unquote(cell: str) -> str:
    quoted = _SPREADSHEET_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _is_parquet(source: Source) -> bool:
    return source.head.startswith(b"PAR1")


def _parquet_rows(source: Source) -> Rows:
    """The column names, then the rows; a row's number stands in for its line."""
    import polars as pl

    try:
        table = pl.scan_parquet(source.content, glob=False)
        schema = table.collect_schema()
        yield 0, schema.names()
        as_text = table.select(
            (pl.lit("") if kind.is_nested() else pl.nth(index).cast(pl.String).fill_null("")).alias(
                name
            )
            for index, (name, kind) in enumerate(schema.items())
        )
        rows = (row for batch in as_text.collect_batches() for row in batch.iter_rows())
        yield from enumerate(rows, 1)
    except pl.exceptions.PolarsError as error:
        raise InputError(f"this Parquet file is damaged ({error})", source.name) from None
