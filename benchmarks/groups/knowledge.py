"""`eleval kb build`, and scoring with facts."""

import bz2
import json
import random
import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from xopen import xopen

from benchmarks.inputs import DATA
from benchmarks.measure import Bench, eleval, report
from eleval.kb.types import TYPE_NAMES

SAMPLES = DATA / "samples/kb"
MAX_MEGABYTES = 2000
MAX_EXTRA_SECONDS = 0.3

# The sizes that the projections assume, uncompressed. docs/speed.md states them.
WIKIDATA_ITEMS, WIKIDATA_BYTES, WIKIPEDIA_BYTES = 120e6, 1.7e12, 110e9


def run(bench: Bench) -> None:
    job = "score", "kore50/refined"
    kb = bench.folder / "entities.kb"
    for count in bench.size(1_000_000), bench.size(10_000_000):
        folder = _folder(bench.folder / "tables", count, bench.seed)
        per_entity = _build(f"{count:,} entities with titles and aliases", folder, kb) / count
    without = eleval(*job, "--kb", "none", repeat=9)
    limit = 1 + MAX_EXTRA_SECONDS / without.seconds
    report("KORE 50 against these", eleval(*job, "--kb", kb, repeat=9), without, "no facts", limit)

    dump = bench.folder / "wikidata.json.gz"
    size = _write(dump, _wikidata(bench.size(10_000)))
    rate = size / _build(f"{size / 1e6:,.0f} MB of Wikidata, gzip", dump, kb)
    _project("Wikidata", rate, WIKIDATA_BYTES / rate + WIKIDATA_ITEMS * per_entity)

    dump = bench.folder / "wikipedia.xml.bz2"
    for copies in max(bench.size(3), 1), max(bench.size(30), 1):
        size = _write(dump, _wikipedia(copies))
        rate = size / _build(f"{size / 1e6:,.0f} MB of Wikipedia, bzip2", dump, kb)
    _project("the English Wikipedia", rate, WIKIPEDIA_BYTES / rate)


def _build(what: str, source: Path, kb: Path) -> float:
    """The peak is that of the largest process. Workers have ended when the joins reach it."""
    cost = eleval("kb", "build", source, "-o", kb, repeat=1)
    report(f"build: {what}", cost)
    verdict = "met" if cost.megabytes <= MAX_MEGABYTES else "MISSED"
    print(f"    a file of {kb.stat().st_size / 1e6:,.0f} MB; memory target 2 GB {verdict}")
    return cost.seconds


def _project(name: str, rate: float, seconds: float) -> None:
    print(f"    {rate / 1e6:.0f} MB/s, so all of {name} would take {seconds / 3600:.1f} h")


def _write(path: Path, pieces: Iterator[str]) -> int:
    with xopen(path, "wb", compresslevel=1 if path.suffix == ".gz" else 9) as file:
        return sum(file.write(piece.encode()) for piece in pieces)


def _folder(path: Path, count: int, seed: int) -> Path:
    """Q1 and up, which covers most of KORE 50. One entity in ten has a title and two aliases."""
    generator, types = random.Random(seed), list(TYPE_NAMES)
    path.mkdir(exist_ok=True)
    with (path / "entities.tsv").open("w") as entities, (path / "aliases.tsv").open("w") as aliases:
        entities.write("id\tname\ttypes\ttitle\n")
        aliases.write("surface\tentity\tcount\n")
        for number in range(1, count + 1):
            family = f"F{generator.randrange(count // 30 + 1):x}"
            name = f"G{number:x} {family}"
            title = name * (number % 10 == 0)
            entities.write(f"Q{number}\t{name}\t{generator.choice(types)}\t{title}\n")
            for surface in (name, family) if title else ():
                aliases.write(f"{surface}\tQ{number}\t{generator.randrange(1, 500)}\n")
    return path


def _wikidata(count: int) -> Iterator[str]:
    """The sample's real items under new ids and titles."""
    with xopen(SAMPLES / "wikidata-json/sample_wikidata_items.json.bz2") as sample:
        items = [json.loads(line.strip().rstrip(",")) for line in sample if len(line) > 2]
    marked = {"id": "Q@@", "sitelinks": {"enwiki": {"title": "Page @@"}}}
    lines = [
        json.dumps(i | marked | {"sitelinks": i["sitelinks"] | marked["sitelinks"]}) for i in items
    ]
    yield "[\n"
    for number, line in enumerate(islice(cycle(lines), count), 1):
        yield line.replace("@@", str(number)) + ",\n"
    yield "]\n"


def _wikipedia(copies: int) -> Iterator[str]:
    """The sample's real pages. Each copy has titles, page ids and links of its own."""
    (sample,) = SAMPLES.glob("mediawiki-xml/enwiki-latest-*")
    header, start, rest = bz2.decompress(sample.read_bytes()).decode().partition("<page>")
    pages = start + rest.rpartition("</mediawiki>")[0]
    places = re.compile(r'<title>|<id>|<redirect title="|\[\[(?![^\]|]*:)')
    yield header
    for copy in range(copies):
        yield places.sub(rf"\g<0>{copy + 1000}", pages)
    yield "</mediawiki>\n"
