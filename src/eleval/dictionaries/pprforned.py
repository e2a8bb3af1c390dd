"""PPRforNED: a file for each document, with an ENTITY line and then its CANDIDATE lines."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from eleval.dictionaries.blocks import Block
from eleval.dictionaries.entries import Batch, Part
from eleval.files.source import Source


def pprforned_files(source: Source) -> list[Source]:
    files = source.members("**/*") if source.is_folder else [source]
    return [file for file in files if file.head.startswith(b"ENTITY\ttext:")]


def pprforned_parts(source: Source) -> Iterator[Part]:
    files = pprforned_files(source)
    for at, file in enumerate(files, 1):
        yield Part(partial(Block.of(file.name, 1, file.whole()).parsed, _parse), at / len(files))


def _parse(block: Block) -> Batch:
    line = pl.col("line")
    is_mention = line.str.starts_with("ENTITY\t")
    # `text` can be an expanded name; `origText` is the mention.
    surface = pl.when(is_mention).then(line.str.extract(r"\torigText:([^\t]*)").fill_null(""))
    rows = (
        block.lines()
        .to_frame("line")
        .select(
            surface=surface.forward_fill().fill_null(""),
            entity=line.str.extract(r"^(?:ENTITY|CANDIDATE)\t.*\turl:([^\t]+)"),
            weight=pl.lit(None, pl.Float64),
            is_mention=is_mention,
        )
    )
    unsound = (pl.col("surface") == "") | pl.col("entity").is_null()
    cause = "is no ENTITY line with `origText` and `url`, nor a CANDIDATE of one; correct it"
    batch = block.checked(rows, {cause: unsound})
    return batch._replace(rows=batch.rows.filter(~pl.col("is_mention")))
