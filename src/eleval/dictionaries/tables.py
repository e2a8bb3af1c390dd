"""Tables with a header, by the rules of `files.tables`, but a block of rows at a time."""

import csv
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import polars as pl

from eleval.dictionaries.blocks import Block, parse_blocks, patch
from eleval.dictionaries.entries import Batch, Part, Parts
from eleval.dictionaries.faults import Faults, checked
from eleval.dictionaries.numbers import NO_COUNT, NO_PROBABILITY, counts, probabilities
from eleval.files.source import Source
from eleval.files.tables import Header, unquote
from eleval.problems import InputError

_PARQUET_ROWS = 2**18
# A cell that starts with a space or a quote sorts before this. Comparing is the quickest test.
_ABOVE_MARKS = "#"
_BEYOND = pl.col("beyond").str.contains("[^ ]").fill_null(False)


class Number(NamedTuple):
    """A column of numbers. It becomes `weight`."""

    name: str
    read: Callable[[pl.Series], pl.Series]
    fault: str


COUNT = Number("count", counts, NO_COUNT)
PROBABILITY = Number("probability", probabilities, NO_PROBABILITY)
INLINKS = Number("inlinks", counts, NO_COUNT)


class Layout(NamedTuple):
    """Where the wanted columns stand. Without quoting of any kind if `header.line` is 0."""

    header: Header
    texts: Sequence[str]
    number: Number | None

    def rows(self, cells: pl.DataFrame) -> pl.DataFrame:
        def column(name: str) -> pl.Series:
            return cells.to_series(self.header.names.index(name))

        number = self.number
        weight = number.read(column(number.name)) if number else pl.lit(None, pl.Float64)
        # An id loses its spaces when it is normalised.
        texts = {name: _trimmed(column(name), right=name != "entity") for name in self.texts}
        return cells.select(**texts, weight=weight)

    @property
    def faults(self) -> Faults:
        faults = {
            f"has no {name}; fill it in": pl.col(name).str.len_bytes().fill_null(0) == 0
            for name in self.texts
        }
        return faults | ({self.number.fault: pl.col("weight").is_null()} if self.number else {})


def table_parts(source: Source, layout: Layout) -> Parts:
    header = layout.header
    for name in [*layout.texts, *layout.number[:1]] if layout.number else layout.texts:
        if header.names.count(name) > 1:
            raise InputError(f"two columns are named {name}; keep one", source.name, header.line)
    if not header.separator:
        return _parquet_parts(source, layout)
    return parse_blocks(source, partial(_parse, layout), skip_lines=header.line)


def _parse(layout: Layout, block: Block) -> Batch:
    header = layout.header
    width = len(header.names)
    cells = block.cells(header.separator, width + 1)
    has_quotes = b'"' in block.content
    if has_quotes and header.quoting:
        cells = _csv_cells(cells, block, header.separator)
    elif has_quotes and header.line:
        cells = pl.DataFrame([_unquoted(column) for column in cells])
    rows = layout.rows(cells)
    too_wide = f"is not {width} cells; quote a cell that holds the separator, and close each quote"
    faults = {
        too_wide if header.quoting else f"has over {width} cells; correct it": _BEYOND,
        **layout.faults,
    }
    rows = rows.hstack([cells.to_series(width).alias("beyond")])
    return block.checked(rows, faults, header.separator + '"')


def _unquoted(column: pl.Series) -> pl.Series:
    return patch(column, column < _ABOVE_MARKS, lambda cells: pl.Series(map(unquote, cells)))


def _trimmed(column: pl.Series, right: bool) -> pl.Series:
    padded = column < _ABOVE_MARKS
    padded = padded | column.str.ends_with(" ") if right else padded
    return patch(column, padded, lambda cells: cells.str.strip_chars(" "))


def _csv_cells(cells: pl.DataFrame, block: Block, separator: str) -> pl.DataFrame:
    """The lines that hold a quote are split again. A broken one shows as one cell too many."""
    lines = block.lines()
    quoted = lines.str.contains('"', literal=True)
    rows = [_csv_row(line, separator, cells.width) for line in lines.filter(quoted)]
    again = pl.DataFrame(rows, cells.schema, orient="row")
    return pl.DataFrame(
        [column.clone().scatter(quoted.arg_true(), again[column.name]) for column in cells]
    )


def _csv_row(line: str, separator: str, width: int) -> list[str | None]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return [line] * width
    beyond = "".join(cells[width - 1 :]).strip() or None
    return [*[*cells, *[None] * width][: width - 1], beyond]


def _parquet_parts(source: Source, layout: Layout) -> Parts:
    try:
        table = pl.scan_parquet(source.content, glob=False)
        as_text = table.select(
            (pl.lit(None) if kind.is_nested() else pl.nth(at)).cast(pl.String).alias(name)
            for at, (name, kind) in enumerate(table.collect_schema().items())
        )
        size = table.select(pl.len()).collect().item()
        for start in range(0, size, _PARQUET_ROWS):
            cells = as_text.slice(start, _PARQUET_ROWS).collect()
            yield Part(partial(_parquet_batch, source, layout, cells, start + 1), start / size)
    except pl.exceptions.PolarsError as error:
        raise InputError(f"this Parquet file is damaged ({error})", source.name) from None


def _parquet_batch(source: Source, layout: Layout, cells: pl.DataFrame, first: int) -> Batch:
    """A row's number stands in for its line."""

    def lines() -> pl.Series:
        return cells.select(pl.concat_str(pl.all(), separator=" ", ignore_nulls=True)).to_series()

    return checked(layout.rows(cells), layout.faults, lines, source.name, first)
