"""DBpedia Lexicalizations: N-Quads in which a graph's name ties a label to its scores."""

from functools import partial

import polars as pl
from pyoxigraph import DefaultGraph, RdfFormat, parse

from eleval.dictionaries.blocks import Block, parse_blocks
from eleval.dictionaries.entries import ENTRIES, Batch, Part, Parts
from eleval.dictionaries.numbers import NO_PROBABILITY, probabilities
from eleval.files.source import Source

LABEL = "http://lexvo.org/ontology#label"
PRIOR = "http://dbpedia.org/spotlight/score#uriGivenSf"

_QUADS = {"graph": pl.String, "surface": pl.String, "entity": pl.String, "prior": pl.String}
_Row = tuple[str | None, str | None, str | None, str | None, bool]


def lexicalization_parts(source: Source) -> Parts:
    """A label and its prior may lie far apart, so all pairs are held until the file ends."""
    found = []
    for part in parse_blocks(source, _parse):
        batch = part.parse()
        found.append(batch.rows)
        no_rows = pl.DataFrame(schema=ENTRIES)
        yield Part(partial(batch._replace, rows=no_rows), part.done)
    if found:
        yield Part(partial(Batch, _joined(pl.concat(found))), 1)


def _parse(block: Block) -> Batch:
    rows = pl.DataFrame(map(_row, block.lines()), _QUADS | {"sound": pl.Boolean}, orient="row")
    rows = rows.with_columns(weight=probabilities(rows["prior"]))
    faults = {
        "is not one N-Quads statement; correct it": ~pl.col("sound"),
        NO_PROBABILITY: pl.col("prior").is_not_null() & pl.col("weight").is_null(),
    }
    batch = block.checked(rows, faults)
    useful = batch.rows.filter(pl.col("surface").is_not_null() | pl.col("weight").is_not_null())
    # The label repeats before each score. A hash of the graph takes a tenth of its name's room.
    graph = pl.when(pl.col("graph").is_not_null()).then(pl.col("graph").hash())
    return batch._replace(rows=useful.select(graph, "surface", "entity", "weight").unique())


def _row(line: str) -> _Row:
    try:
        found = list(parse(line, RdfFormat.N_QUADS, lenient=True))
    except SyntaxError:
        return None, None, None, None, False
    for subject, predicate, value, graph in found:
        if predicate.value == LABEL:
            name = None if isinstance(graph, DefaultGraph) else graph.value
            return name, value.value, subject.value, None, True
        if predicate.value == PRIOR:
            return subject.value, None, None, value.value, True
    return None, None, None, None, True


def _joined(rows: pl.DataFrame) -> pl.DataFrame:
    labels = rows.drop("weight").drop_nulls("surface").unique()
    priors = rows.select("graph", "weight").drop_nulls().group_by("graph").max()
    return labels.join(priors, "graph", "left")
