"""The line formats of published dictionaries."""

import polars as pl

from eleval.dictionaries.blocks import Block, patch
from eleval.dictionaries.entries import Batch
from eleval.dictionaries.numbers import probabilities

_FIRST, _SECOND, _THIRD = (pl.nth(at) for at in range(3))
_HTML_ESCAPES = {"&amp;": "&", "&quot;": '"'}


def crosswikis(block: Block) -> Batch:
    """`surface⇥probability Title flags…`. The surface may be empty, or start with a space."""
    cells = block.cells("\t", 3)
    words = cells.to_series(1).str.splitn(" ", 3).struct.unnest()
    rows = cells.select(
        surface=_FIRST.fill_null(""),
        entity=words.to_series(1),
        weight=probabilities(words.to_series(0)),
        beyond=_THIRD.is_not_null(),
    )
    no_title = pl.col("entity").str.len_bytes().fill_null(0) == 0
    faults = {
        "has a second tab, as lines of inv.dict have; give the file `dictionary`": pl.col("beyond"),
        "is not `surface⇥probability Title`; correct it": pl.col("weight").is_null() | no_title,
    }
    return block.checked(rows, faults)


def aida_means(block: Block) -> Batch:
    """`"surface"⇥YAGO id`. The quotes are no CSV: those inside stand as they are."""
    cells = block.cells("\t", 3)
    quoted, entity = cells.to_series(0), cells.to_series(1)
    escaped = entity.str.contains("&", literal=True)
    sound = _FIRST.str.starts_with('"') & _FIRST.str.ends_with('"') & (_FIRST.str.len_bytes() > 1)
    rows = cells.select(
        surface=quoted.str.strip_prefix('"').str.strip_suffix('"'),
        entity=patch(entity, escaped, lambda ids: ids.str.replace_many(_HTML_ESCAPES)),
        weight=pl.lit(None, pl.Float64),
        sound=(sound & _SECOND.is_not_null() & _THIRD.is_null()).fill_null(False),
    )
    return block.checked(rows, {'is not `"surface"⇥entity`; correct it': ~pl.col("sound")})


def pem(block: Block) -> Batch:
    """`surface⇥total⇥`, then `page id,probability,Title⇥` for each candidate."""
    cells = block.lines().str.strip_chars_end("\t ").str.split("\t")
    candidates = (
        pl.DataFrame({"cell": cells.list.slice(2)})
        .with_row_index("row")
        .explode("cell", empty_as_null=True)
    )
    fields = candidates["cell"].str.splitn(",", 3).struct.unnest()  # Titles hold commas.
    found = candidates.select(
        "row", entity=fields.to_series(2), weight=probabilities(fields.to_series(1))
    )
    sound = ((pl.col("entity") != "") & pl.col("weight").is_not_null()).fill_null(False)
    rows = (
        found.group_by("row", maintain_order=True)
        .agg("entity", "weight", sound=sound.all())
        .with_columns(
            surface=cells.list.first(),
            total=cells.list.get(1, null_on_oob=True).cast(pl.Float64, strict=False),
        )
    )
    cause = "is not `surface⇥total⇥page id,probability,Title⇥…`; correct it"
    batch = block.checked(rows, {cause: ~pl.col("sound") | pl.col("total").is_null()})
    return batch._replace(rows=batch.rows.explode("entity", "weight", empty_as_null=False))
