"""One pass over a dictionary, which keeps the entries that some mention could look up."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import polars as pl

from eleval.dictionaries.entries import ENTRIES, Dictionary, Weight, map_batches, map_parts
from eleval.dictionaries.sieve import Sieve
from eleval.parallel.workers import map_shards
from eleval.problems import InputError
from eleval.progress import progress_bar

# Matches wait on disk, and come back about this many at a time.
ROWS_AT_ONCE = 200_000
_BUCKETS = 4096
_IDS_PER_BATCH = 50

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


def scan(
    dictionary: Dictionary,
    folded: pl.Series,
    folder: Path,
    skip_malformed: bool,
    scheduler: str | None,
) -> Matches:
    """`folded` holds the mentions. The matches are written to the empty `folder`."""
    matches, sift = Matches(dictionary), partial(_sift, Sieve(folded))
    waiting = [sift(pl.DataFrame(schema=ENTRIES)).matches]
    batches = (
        _scan_shards(dictionary, folded, skip_malformed, scheduler)
        if dictionary.shards
        else map_batches(dictionary.source, dictionary.parts(), sift, skip_malformed)
    )
    for found, skipped in batches:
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


def _scan_shards(
    dictionary: Dictionary, folded: pl.Series, skip_malformed: bool, scheduler: str | None
) -> Iterator[tuple[_Found, int]]:
    """Each worker reads its files itself: sending it their lines would take as long as the scan."""
    work = partial(_scan_shard, folded, skip_malformed)
    with progress_bar(f"Reading {dictionary.source}", len(dictionary.shards)) as advance:
        for batches in map_shards(work, dictionary.shards, scheduler):
            yield from batches
            advance(1)


def _scan_shard(
    folded: pl.Series, skip_malformed: bool, shard: Dictionary
) -> list[tuple[_Found, int]]:
    # The sieve is made here, since another machine may hash otherwise.
    return list(map_parts(shard.parts(), partial(_sift, Sieve(folded)), skip_malformed))


def _sift(sieve: Sieve, rows: pl.DataFrame) -> _Found:
    sample = rows["entity"].gather_every(len(rows) // _IDS_PER_BATCH + 1).to_list()
    weighted = rows["weight"].null_count() < len(rows)
    return _Found(sieve(rows[ENTRIES.names()]), len(rows), weighted, sample)


def _put_aside(rows: pl.DataFrame, matches: Matches, folder: Path) -> None:
    """Sorted by bucket, so that reading a share skips most of each file."""
    matches.rows += len(rows)
    matches.files.append(folder / f"{len(matches.files)}.parquet")
    by_bucket = rows.with_columns(bucket=BUCKET).sort("bucket")
    by_bucket.write_parquet(matches.files[-1], compression="lz4", row_group_size=2**13)
