"""One pass over a dictionary, which keeps the entries that some mention could look up."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import polars as pl

from eleval.dictionaries.blocks import patch
from eleval.dictionaries.entries import ENTRIES, Dictionary, Weight, map_batches
from eleval.problems import InputError

# Matches wait on disk, and come back about this many at a time.
ROWS_AT_ONCE = 200_000
_BUCKETS = 4096
_IDS_PER_BATCH = 50
# NFC changes no text that lies wholly below the combining marks.
_MAY_CHANGE = r"[^\x00-\u02ff]"

BUCKET = pl.col("folded").hash() % _BUCKETS


@dataclass
class Matches:
    """The entries whose surface equals a mention but for case; and figures on all entries."""

    dictionary: Dictionary
    entries: int = 0
    skipped: int = 0
    rows: int = 0
    weight: Weight | None = None
    sample_ids: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    def within(self, buckets: pl.Expr) -> pl.DataFrame:
        table = pl.scan_parquet(self.files, glob=False, hive_partitioning=False)
        return table.filter(buckets).collect()


class _Found(NamedTuple):
    matches: pl.DataFrame
    entries: int
    weighted: bool
    sample_ids: list[str]


def fold(surfaces: pl.Series) -> pl.Series:
    """The one function that both sides go through for a case-insensitive look-up."""
    return surfaces.str.to_lowercase()


def scan(dictionary: Dictionary, folded: pl.Series, folder: Path, skip_malformed: bool) -> Matches:
    """`folded` holds the mentions. The matches are written to the empty `folder`."""
    matches = Matches(dictionary)
    waiting = [_match(folded, pl.DataFrame(schema=ENTRIES)).matches]
    match = partial(_match, folded)
    for found, skipped in map_batches(dictionary.source, dictionary.parts(), match, skip_malformed):
        matches.entries += found.entries
        matches.skipped += skipped
        matches.sample_ids += found.sample_ids
        matches.weight = dictionary.weight if found.weighted else matches.weight
        waiting.append(found.matches)
        if sum(map(len, waiting)) >= ROWS_AT_ONCE:
            _put_aside(pl.concat(waiting), matches, folder)
            waiting = [found.matches.clear()]
    _put_aside(pl.concat(waiting), matches, folder)
    if not matches.entries:
        cause = "the dictionary has no entries; check how it was written"
        raise InputError(cause, dictionary.source)
    return matches


def shares(rows: int) -> Iterator[pl.Expr]:
    """Conditions on `bucket` that cut so many matches into shares that fit in memory."""
    size = max(_BUCKETS * ROWS_AT_ONCE // max(rows, 1), 1)
    for first in range(0, _BUCKETS, size):
        yield pl.col("bucket").is_between(first, min(first + size, _BUCKETS), closed="left")


def _match(folded: pl.Series, rows: pl.DataFrame) -> _Found:
    surfaces = _composed(rows["surface"])
    entries = rows.select(*ENTRIES).with_columns(surface=surfaces, folded=fold(surfaces))
    matches = entries.filter(pl.col("folded").is_in(folded.implode()))
    sample = rows["entity"].gather_every(len(rows) // _IDS_PER_BATCH + 1).to_list()
    return _Found(_detached(matches), len(rows), rows["weight"].null_count() < len(rows), sample)


def _composed(surfaces: pl.Series) -> pl.Series:
    """NFC. It costs more than all other steps together, so two cheap tests come first."""
    beyond_ascii = surfaces.str.len_bytes() != surfaces.str.len_chars()
    doubtful = patch(
        beyond_ascii, beyond_ascii, surfaces.filter(beyond_ascii).str.contains(_MAY_CHANGE)
    )
    return patch(surfaces, doubtful, surfaces.filter(doubtful).str.normalize("NFC"))


def _detached(rows: pl.DataFrame) -> pl.DataFrame:
    """Filtered strings still point into their whole block, and would keep it in memory."""
    return rows.with_columns(pl.col(pl.String) + "")


def _put_aside(rows: pl.DataFrame, matches: Matches, folder: Path) -> None:
    """Sorted by bucket, so that reading a share skips most of each file."""
    matches.rows += len(rows)
    matches.files.append(folder / f"{len(matches.files)}.parquet")
    by_bucket = rows.with_columns(bucket=BUCKET).sort("bucket")
    by_bucket.write_parquet(matches.files[-1], compression="lz4", row_group_size=2**13)
