"""Timing whole processes and calls, and printing the ratios."""

import gc
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# A child's peak memory starts at that of its parent, so a small process stands in between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(done.returncode)
"""
_RSS_PER_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None


@dataclass
class Bench:
    folder: Path
    seed: int
    scale: float

    def size(self, full: int) -> int:
        return round(full * self.scale)


def process(*arguments: object, repeat: int = 3) -> Cost:
    """The best of several fresh processes."""
    costs = []
    for _ in range(repeat):
        command = [sys.executable, "-c", _LAUNCHER, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(f"{arguments} failed:\n{done.stderr}")
        seconds, peak = map(float, done.stdout.split())
        costs.append(Cost(seconds, peak / _RSS_PER_MEGABYTE))
    return min(costs)


def python(*arguments: object, repeat: int = 3) -> Cost:
    return process(sys.executable, *arguments, repeat=repeat)


def eleval(*arguments: object, repeat: int = 3) -> Cost:
    return python("-m", "eleval", *arguments, repeat=repeat)


def json_pass(*paths: Path, repeat: int = 3) -> Cost:
    code = (
        "import json, sys\n"
        "for path in sys.argv[1:]:\n"
        "    for line in open(path, encoding='utf-8'): json.loads(line)"
    )
    return python("-c", code, *paths, repeat=repeat)


def call(function: Callable[[], object], repeat: int = 5) -> Cost:
    gc.collect()
    gc.freeze()  # The collector must not charge the call for the benchmark's own objects.
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return Cost(min(times))


def by_turns(job: Callable[[], Cost], base: Callable[[], Cost], rounds: int = 5) -> list[Cost]:
    """Both costs of the round with the median ratio: a shared machine's speed drifts."""
    pairs = [[job(), base()] for _ in range(rounds)]
    return sorted(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)[rounds // 2]


def score_beside_json(run: Path, gold: Path | None = None, rounds: int = 5) -> list[Cost]:
    arguments, paths = ([run, "--gold", gold], [run, gold]) if gold else ([run], [run])
    return by_turns(
        lambda: eleval("score", *arguments, repeat=1), lambda: json_pass(*paths, repeat=1), rounds
    )


def report(
    job: str,
    cost: Cost,
    base: Cost | None = None,
    of: str = "",
    at_most: float | None = None,
    at_least: float | None = None,
) -> None:
    line = f"  {job:<58}{cost.seconds:8.3f} s"
    line += f"{cost.megabytes:6.0f} MB" if cost.megabytes else " " * 9
    if base:
        ratio = cost.seconds / base.seconds
        line += f"{ratio:7.2f}x {of} ({base.seconds:.3f} s)"
        if at_most:
            line += f"; target {at_most:.3g}x {'met' if ratio <= at_most else 'MISSED'}"
        if at_least:
            line += f"; target {at_least:.3g}x {'met' if ratio >= at_least else 'MISSED'}"
    print(line.rstrip(), flush=True)
