"""How many pages link to an entity, from a table or from the knowledge base."""

import polars as pl

from eleval.dictionaries.entries import map_batches
from eleval.dictionaries.keys import Keys
from eleval.dictionaries.tables import INLINKS, Layout, table_parts
from eleval.files.source import Source
from eleval.files.tables import find_header
from eleval.problems import InputError
from eleval.profiles.reading import Gold

COLUMNS = ("entity", "inlinks")
_SAMPLE = 1000


def read_inlinks(source: Source, skip_malformed: bool) -> tuple[pl.DataFrame, int]:
    """A row for each id as it is written, and the number of lines skipped."""
    header = None if source.is_folder else find_header(source, COLUMNS)
    if header is None:
        raise InputError(f"no header row with the columns {', '.join(COLUMNS)}", source.name, 1)
    parts = table_parts(source, Layout(header, ["entity"], INLINKS))
    batches = list(
        map_batches(source.name, parts, lambda rows: rows["entity", "weight"], skip_malformed)
    )
    if not any(len(rows) for rows, _ in batches):
        raise InputError("the table has no rows; check how it was written", source.name)
    table = pl.concat(rows for rows, _ in batches)
    inlinks = table.group_by("entity", maintain_order=True).agg(inlinks=pl.max("weight"))
    return inlinks, sum(skipped for _, skipped in batches)


def keyed_inlinks(
    table: pl.DataFrame, source: str, gold: Gold, entities: pl.Series
) -> pl.DataFrame:
    """Links to a redirect count for its target. `entities` are those of the benchmark."""
    written = table["entity"]
    keys = Keys(source, written.gather_every(len(table) // _SAMPLE + 1).to_list(), gold)
    keyed = table.with_columns(entity=keys.of(written)).group_by("entity").sum()
    keys.check_space(any_agree=entities.is_in(keyed["entity"].implode()).any())
    return keyed


def with_inlinks(candidates: pl.DataFrame, table: pl.DataFrame | None, gold: Gold) -> pl.DataFrame:
    """Null where neither the table nor the facts have figures."""
    if table is None:
        entities = candidates["entity"].unique()
        known = pl.Series(gold.facts.inlinks(entities.to_list()), dtype=pl.Float64, strict=False)
        return candidates.join(pl.DataFrame({"entity": entities, "inlinks": known}), "entity")
    return candidates.join(table, "entity", "left").with_columns(pl.col("inlinks").fill_null(0))
