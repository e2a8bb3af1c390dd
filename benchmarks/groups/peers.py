"""`eleval score` beside nervaluate and seqeval, on the same two files.

ELEVAL_PEERS_PYTHON names a Python with `pip install nervaluate seqeval`.
"""

import os
from pathlib import Path

from benchmarks.inputs import lean, plain_gold, plain_run, real_documents, resample, write
from benchmarks.measure import Bench, eleval, process, report

SCRIPT = Path(__file__).parents[1] / "other_scorers.py"


def run(bench: Bench) -> None:
    theirs = os.environ.get("ELEVAL_PEERS_PYTHON")
    if not theirs:
        print("  skipped: ELEVAL_PEERS_PYTHON is not set")
        return
    pool = [lean(document) for document in real_documents()]
    for size in (5_000, bench.size(500_000)):
        documents = list(resample(pool, size, bench.seed))
        run = write(bench.folder / "run.jsonl", map(plain_run, documents))
        gold = write(bench.folder / "gold.jsonl", map(plain_gold, documents))
        ours = eleval("score", run, "--gold", gold)
        report(f"eleval, {size:,} + {size:,} mentions", ours)
        for peer in ("nervaluate", "seqeval"):
            cost = process(theirs, SCRIPT, peer, run, gold, repeat=1)
            report(f"  {peer}", cost, ours, "eleval", at_least=10)
