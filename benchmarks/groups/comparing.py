"""`eleval compare` and `--measure`, beside neleval if ELEVAL_NELEVAL_PYTHON names its Python.

That needs Python 3.9 and `pip install neleval==3.1.1 'numpy==1.23.*' scipy joblib`.
"""

import json
import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import DATA, write
from benchmarks.measure import Bench, eleval, python, report

TRIALS = 2500  # neleval's default.
MEASURE = "strong_all_match"

# Two runs on documents of about five mentions each.
_RESAMPLE = """
import sys
import numpy as np
from eleval.significance.resampling import bootstrap, randomisation
size, rng = int(sys.argv[1]), np.random.default_rng(int(sys.argv[2]))
gold = rng.poisson(5, (size, 1))
tp, fp = rng.binomial(gold, [0.7, 0.6]), rng.poisson(1, (size, 2))
counts = np.stack([tp, fp, tp, gold - tp], axis=-1, dtype=float)
bootstrap(counts, 10_000, 0)
randomisation(counts, [(0, 1)], 10_000, 0)
"""


class Seconds(NamedTuple):
    wall: float
    cpu: float


def run(bench: Bench) -> None:
    cost = eleval("compare", "bast2023")
    report(f"compare bast2023; under 5 s {_verdict(cost.seconds < 5)}", cost)
    size = bench.size(1_000_000)
    cost = python("-c", _RESAMPLE, size, bench.seed, repeat=1)
    report(f"resampling {size:,} documents; under 1 GB {_verdict(cost.megabytes < 1000)}", cost)

    gold, *runs = write_short_documents(bench.folder, size, bench.seed)
    cost = eleval("compare", *runs, "--gold", gold, repeat=1)
    report(f"compare, {size:,} documents; under 1 GB {_verdict(cost.megabytes < 1000)}", cost)

    copies = max(bench.size(100), 1)
    print(f"  AIDA test {copies} times, {TRIALS:,} trials")
    theirs = os.environ.get("ELEVAL_NELEVAL_PYTHON")
    for job, target, our_arguments, their_arguments in jobs(*write_aida(bench.folder, copies)):
        ours = min(timed(sys.executable, "-m", "eleval", *our_arguments) for _ in range(2))
        line = f"    {job:<14}{ours.wall:6.2f} s ({ours.cpu:.2f} s CPU)"
        if theirs:
            other = timed(theirs, "-m", "neleval", *their_arguments)
            speedup = other.wall / ours.wall
            line += f"; neleval {other.wall:.1f} s ({other.cpu:.1f} s CPU); {speedup:.1f}x as fast"
            line += f"; target {target}x {_verdict(speedup >= target)}"
        print(line, flush=True)


def jobs(gold: Path, a: Path, b: Path) -> list[tuple[str, int, list, list]]:
    """Each with its target, our arguments and neleval's."""
    ours = ["--gold", gold, "--measure", f"neleval:{MEASURE}", "--resamples", TRIALS]
    theirs = ["-g", gold, "-m", MEASURE, "-n", TRIALS]
    score = ["score", a, "--gold", gold, "--measure", "neleval:all"]
    return [
        ("intervals", 50, ["compare", a, *ours], ["confidence", *theirs, a]),
        ("significance", 100, ["compare", a, b, *ours], ["significance", *theirs, a, b]),
        ("all measures", 5, score, ["evaluate", a, "-g", gold, "-m", "all"]),
    ]


def write_short_documents(folder: Path, size: int, seed: int) -> list[Path]:
    """A gold and two runs, with one mention in each document."""

    def documents(accuracy: float) -> Iterator[dict]:
        entities, luck = random.Random(seed), random.Random(accuracy)
        for id in range(size):
            entity = entities.randint(2, 50_000)
            link = {"start": 0, "end": 4, "entity": f"Q{entity if luck.random() < accuracy else 1}"}
            yield {"id": id, "text": f"Oslo, line {id}", "mentions": [link]}

    return [write(folder / f"{share}.jsonl", documents(share)) for share in (1, 0.8, 0.75)]


def write_aida(folder: Path, copies: int) -> list[Path]:
    """The gold and two of the paper's runs, in neleval's format."""
    refined = _aida("refined")
    roots = ([m for m in d["labels"] if m.get("parent") is None] for d in refined)
    sides = {"gold": [[(m["span"], m["entity_id"]) for m in labels] for labels in roots]}
    for system in ("refined", "rel"):
        answers = (document["entity_mentions"] for document in _aida(system))
        sides[system] = [[(m["span"], m.get("id") or "NIL") for m in found] for found in answers]
    texts = [document["text"] for document in refined]
    for name, documents in sides.items():
        clusters: dict[str, int] = {}
        with (folder / f"{name}.tsv").open("w", encoding="utf-8") as file:
            for at in range(copies * len(texts)):
                for (start, end), entity in documents[at % len(texts)]:
                    if not entity.startswith("Q"):
                        text = texts[at % len(texts)][start:end].lower()
                        entity = f"NIL{clusters.setdefault(text, len(clusters)):04}"
                    file.write(f"{at}\t{start}\t{end - 1}\t{entity}\t1.0\tMISC\n")
    return [folder / f"{name}.tsv" for name in sides]


def timed(*command: object) -> Seconds:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, before = time.perf_counter(), cpu()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    return Seconds(time.perf_counter() - wall, cpu() - before)


def _aida(system: str) -> list[dict]:
    (path,) = DATA.glob(f"mirror/*/*/*/*emnlp2023/{system}/*aida-conll-test.linked_articles.jsonl")
    return [{"entity_mentions": [], **json.loads(line)} for line in path.read_bytes().splitlines()]


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"
