"""`eleval dictionary` on generated dictionaries, and `eleval profile`."""

import bz2
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.inputs import DATA
from benchmarks.measure import Bench, Cost, by_turns, call, eleval, python, report
from eleval import dictionary as measure

CROSSWIKIS_LINES = 378_000_000
LINES_AT_ONCE = 1_000_000
MAX_MEGABYTES = 1000
MAX_GROWTH = 1.1  # Peak memory varies by about this much between runs.

# It does less than the command: one case mode, no NFC, no checks and no measures.
PLAIN_LOOP = """
import sys

def main(dictionary, benchmark):
    mentions = {line.split("\\t")[0] for line in open(benchmark, encoding="utf-8")}
    found = []
    for line in open(dictionary, encoding="utf-8"):
        cells = line.split("\\t")
        if cells[0] in mentions:
            found.append(cells)

main(*sys.argv[1:])
"""
UNPACK = "import bz2, sys\nwith bz2.open(sys.argv[1]) as file:\n    while file.read(2**23): pass"


def run(bench: Bench) -> None:
    lines, many = bench.size(20_000_000), bench.size(200_000)
    small, large = (_dictionary(bench, size) for size in (lines // 10, lines))
    few_pairs, many_pairs = (_benchmark(bench, small, size) for size in (2000, many))

    cost, loop = by_turns(
        lambda: eleval("dictionary", large, "--benchmark", few_pairs, repeat=1),
        lambda: python("-c", PLAIN_LOOP, large, few_pairs, repeat=1),
    )
    costs = [eleval("dictionary", small, "--benchmark", few_pairs), cost]
    report(f"{lines:,} lines, 2,000 pairs", costs[1], loop, "plain loop", 1 / 3)
    _report_memory(lines, *costs)
    _project(lines, costs[1])
    report("  from Python", call(lambda: measure(large, few_pairs), 3), loop, "plain loop", 1 / 3)

    packed = _as_crosswikis(small)
    cost = eleval("dictionary", packed, "--benchmark", few_pairs, repeat=1)
    unpacking = python("-c", UNPACK, packed, repeat=1)
    report(f"{lines // 10:,} lines in Crosswikis' format, bz2", cost, unpacking, "unpacking")
    _project(lines // 10, cost)

    loop = python("-c", PLAIN_LOOP, large, many_pairs, repeat=1)
    costs = [eleval("dictionary", p, "--benchmark", many_pairs, repeat=1) for p in (small, large)]
    report(f"{lines:,} lines, {many:,} pairs", costs[1], loop, "plain loop")
    _report_memory(lines, *costs)
    report(f"profile of {many:,} pairs", eleval("profile", many_pairs, repeat=1))
    report("profile of three benchmarks", eleval("profile", "kore50", "msnbc", "wiki-fair-v2"))
    large.unlink()


def _project(lines: int, cost: Cost) -> None:
    rate = lines / cost.seconds
    print(f"    {rate:,.0f} lines a second: {CROSSWIKIS_LINES / rate:.0f} s for Crosswikis' 378M")


def _report_memory(lines: int, small: Cost, large: Cost) -> None:
    growth = large.megabytes / small.megabytes
    verdict = "met" if large.megabytes < MAX_MEGABYTES and growth <= MAX_GROWTH else "MISSED"
    report(f"  the first {lines // 10:,} lines", small)
    print(f"    memory grows {growth:.2f}x; target flat and under {MAX_MEGABYTES} MB {verdict}")


def _dictionary(bench: Bench, lines: int) -> Path:
    """Surfaces of two words from real titles, a tenth of them beyond ASCII, in no order."""
    real = DATA / "steinmetz/aida-train.dictionary.tsv.gz"
    titles = pl.read_csv(real, separator="\t", quote_char=None)["entity"].unique().sort()
    words = titles.str.split("_").explode().unique().sort()
    words = words.filter(words != "")
    path = bench.folder / f"dictionary-{lines}.tsv"
    rng = np.random.default_rng(bench.seed)

    def draw(values: pl.Series) -> pl.Series:
        return values.gather(rng.integers(len(values), size=LINES_AT_ONCE))

    with path.open("wb") as file:
        for start in range(0, lines, LINES_AT_ONCE):
            surfaces = draw(words) + " " + draw(words)
            rows = pl.DataFrame(
                {
                    "surface": surfaces.gather(
                        rng.integers(LINES_AT_ONCE // 2, size=LINES_AT_ONCE)
                    ),
                    "entity": draw(titles) + "_" + draw(words),
                    "count": rng.zipf(2, LINES_AT_ONCE),
                }
            )
            rows.head(lines - start).write_csv(
                file, separator="\t", quote_style="never", include_header=start == 0
            )
    return path


def _as_crosswikis(dictionary: Path) -> Path:
    rows = pl.read_csv(dictionary, separator="\t", quote_char=None)
    count = pl.col("count")
    lines = rows.select(pl.format("{}\t{} {} W:{}/99\n", "surface", 1 / count, "entity", count))
    path = dictionary.with_suffix(".bz2")
    path.write_bytes(bz2.compress(lines.to_series().str.join().item().encode()))
    return path


def _benchmark(bench: Bench, dictionary: Path, size: int) -> Path:
    """Pairs of the dictionary, a tenth of them in upper case."""
    rows = pl.read_csv(dictionary, separator="\t", quote_char=None).sample(size, seed=bench.seed)
    surface = pl.col("surface")
    mention = pl.when(pl.row_index() % 10 == 0).then(surface.str.to_uppercase()).otherwise(surface)
    path = bench.folder / f"pairs-{size}.tsv"
    rows.select(mention.alias("mention"), "entity").write_csv(
        path, separator="\t", quote_style="never"
    )
    return path
