"""Ten times the mentions, and the same work on a Dask cluster of one process a core."""

import os
from itertools import islice

from distributed import LocalCluster

from benchmarks.inputs import lean, plain_gold, plain_run, real_documents, resample, varied, write
from benchmarks.measure import Bench, eleval, report

FILES = 20


def run(bench: Bench) -> None:
    pool = [lean(document) for document in real_documents()]
    size = bench.size(1_000_000)
    one, ten = (_write_shards(bench, pool, times * size, times * FILES) for times in (1, 10))
    base = eleval("score", *one, repeat=2)
    report(f"{size:,} + {size:,} mentions", base)
    report("ten times as many", eleval("score", *ten, repeat=1), base, "that", 11)

    cores = os.cpu_count() or 1
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=cores, threads_per_worker=1, **options) as cluster:
        cost = eleval("score", *one, "--scheduler", cluster.scheduler_address, repeat=2)
    report(f"{size:,} + {size:,} on Dask, {cores} workers", cost, base, "without")
    rate = size / cost.seconds / cores
    hours = 1e9 / rate / 3600
    print(f"  {rate:,.0f} labels a second and core; 1 billion take {hours:.1f} core hours")


def _write_shards(bench: Bench, pool: list[dict], mentions: int, files: int) -> list:
    run, gold = (bench.folder / f"{side}-{files}" for side in ("run", "gold"))
    run.mkdir()
    gold.mkdir()
    count = sum(1 for _ in resample(pool, mentions, bench.seed))
    documents = varied(resample(pool, mentions, bench.seed))
    for file in range(files):
        part = list(islice(documents, count // files + 1))
        write(run / f"part-{file}.jsonl", map(plain_run, part))
        write(gold / f"part-{file}.jsonl", map(plain_gold, part))
    return [run, "--gold", gold]
