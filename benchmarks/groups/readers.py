"""Each reader at 1x and 10x, on real documents written in its format."""

import json
import statistics
from collections.abc import Callable
from pathlib import Path

import pyoxigraph

import eleval
from benchmarks.format_samples import FORMATS
from benchmarks.inputs import lean, plain_gold, real_documents, resample
from benchmarks.measure import Bench, Cost, call, report
from eleval.files.source import Source
from eleval.formats.reading import read_corpus


def run(bench: Bench) -> None:
    pool = [document for document in map(lean, real_documents()) if document["labels"]]
    small = [plain_gold(d) for d in resample(pool, bench.size(3_000), bench.seed)]
    large = [d | {"id": id} for id, d in enumerate(small * 10)]
    per_byte = {}
    for name, write in FORMATS.items():
        (one, _), (ten, size) = (
            _read(name, write, documents, bench.folder / f"{name}{len(documents)}")
            for documents in (small, large)
        )
        report(f"{name}, {size / 1e6:.0f} MB", ten, one, "a tenth of it", 13)
        per_byte[name] = ten.seconds / size
    median = statistics.median(per_byte.values())
    ranked = sorted(per_byte.items(), key=lambda item: item[1])
    print(f"  time per byte, against the median of {median * 1e9:.0f} ns; target 5x:")
    print("   ", ", ".join(f"{name} {seconds / median:.1f}x" for name, seconds in ranked))
    _nif(bench, large)


def _read(name: str, write: Callable, documents: list[dict], folder: Path) -> tuple[Cost, int]:
    folder.mkdir()
    path = write(documents, folder)

    def read() -> int:
        corpus = read_corpus(Source.of(path))
        assert corpus.format == name, corpus.format
        return sum(1 for _ in corpus.documents())

    return call(read, 3), sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def _nif(bench: Bench, documents: list[dict]) -> None:
    nif, plain = bench.folder / "gold.ttl", bench.folder / "gold.jsonl"
    eleval.convert(documents, "nif", nif)
    plain.write_text("".join(json.dumps(document) + "\n" for document in documents))
    parse = call(lambda: sum(1 for _ in pyoxigraph.parse(path=nif)), 3)
    scoring = call(lambda: eleval.score(plain, plain), 3)
    allowed = Cost(2 * parse.seconds + scoring.seconds)
    cost = call(lambda: eleval.score(plain, nif), 3)
    report("scoring against NIF", cost, allowed, "twice the bare parse plus scoring", 1)
