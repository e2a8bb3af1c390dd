"""Scoring on a cluster whose workers read and pair the files themselves.

One process cannot read for a whole cluster. But a worker sees only its own files, so its counts
stand only if no document turns up in another's as well.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from eleval.corpus.document import Part, Record
from eleval.files.source import uncompressed
from eleval.parallel.workers import map_shards
from eleval.problems import InputError
from eleval.progress import progress_bar
from eleval.scores.shards import Job, Tally, shards, tally_shard

Files = tuple[Part | None, Part]  # Of the run, and of the gold.


def tally_by_files(job: Job) -> Tally | None:
    """None where only reading all files in one place gives the right counts, or message."""
    pairs = _paired_files(job) if job.scheduler else None
    if pairs is None:
        return None
    total, identities = Tally.empty(job), []
    found = map_shards(partial(_tally_files, job.without_content()), pairs, job.scheduler)
    with progress_bar(f"Scoring {job.run.source}", len(pairs)) as advance:
        for result in found:
            if result is None:
                return None
            tally, own = result
            tally.counts.follow(total.counts)
            total.add(tally)
            identities.append(own)
            advance(1)
    ordered = np.sort(np.concatenate(identities))
    return None if np.any(ordered[1:] == ordered[:-1]) else total


def _paired_files(job: Job) -> list[Files] | None:
    # Analyses place each document in the whole gold, as do formats that list only some.
    if not job.run.parts or job.analyses or job.gold.omits_empty_documents:
        return None
    runs, golds = ({_stem(part): part for part in side.parts} for side in (job.run, job.gold))
    if (len(runs), len(golds)) != (len(job.run.parts), len(job.gold.parts)):
        return None
    return None if runs.keys() - golds else [(runs.get(name), golds[name]) for name in golds]


def _stem(part: Part) -> Path:
    return uncompressed(Path(part.name)).with_suffix("")


def _tally_files(job: Job, files: Files) -> tuple[Tally, NDArray[np.uint64]] | None:
    """With a hash of what each document pairs by."""
    names: set[bytes] = set()

    def noted(part: Part | None) -> Iterator[Record]:
        records: Iterable[Record] = part.records() if part else ()
        for record in records:
            name = (record.id, record.text) if job.own_gold else record.id or (record.text,)
            names.add(blake2b(repr(name).encode(), digest_size=8).digest())
            yield record

    run = replace(job.run, records=partial(noted, files[0]), size=None)
    job = job._replace(run=run, gold=replace(job.gold, records=partial(noted, files[1])))
    tally = Tally.empty(job)
    try:
        for shard in shards(job):
            tally.add(tally_shard(job, None, shard))
    except InputError:
        return None
    return tally, np.frombuffer(b"".join(names), np.uint64)
