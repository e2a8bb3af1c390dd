"""`eleval score` and `eleval.score`, with all categories."""

import random

import eleval as library
from benchmarks import inputs
from benchmarks.inputs import lean, plain_gold, plain_run, real_documents, resample, varied, write
from benchmarks.measure import (
    Bench,
    by_turns,
    call,
    eleval,
    json_pass,
    python,
    report,
    score_beside_json,
)

LIBRARIES = "import cyclopts, msgspec, numpy, platformdirs, rich.cells, xopen"


def run(bench: Bench) -> None:
    lean_documents = [lean(document) for document in real_documents()]
    _small(bench, lean_documents)
    _large(bench, lean_documents)
    _one_document(bench, lean_documents)


def _small(bench: Bench, documents: list[dict]) -> None:
    (path,) = inputs.DATA.glob("mirror/*/*/*/evaluation-results/refined/*kore50.linked*")
    imports = python("-c", LIBRARIES, repeat=9)
    limit = max(1.5, 0.4 / imports.seconds)  # Either 0.4 s, or 1.5 times the imports.
    report("one run on KORE 50", eleval("score", path, repeat=9), imports, "imports", limit)
    with_facts = eleval("score", "kore50/refined", repeat=9)
    report("  with the catalog's facts", with_facts, imports, "imports", limit)
    report("eleval --help", eleval("--help", repeat=9))
    report("bast2023, 45 runs", eleval("score", "bast2023"))
    sample = random.Random(bench.seed).sample(documents, 100)
    sample = [document | {"id": id} for id, document in enumerate(sample)]
    gold, answers = list(map(plain_gold, sample)), list(map(plain_run, sample))
    report("eleval.score, 100 documents in memory", call(lambda: library.score(answers, gold), 20))


def _large(bench: Bench, lean_documents: list[dict]) -> None:
    size = bench.size(1_000_000)
    path, gold = bench.folder / "run.jsonl", bench.folder / "gold.jsonl"
    write(path, resample(real_documents(), size, bench.seed))
    report(f"{size:,} + {size:,} mentions, as published", *score_beside_json(path), "json", 2)
    api = "import eleval, sys; eleval.score(sys.argv[1])"
    costs = by_turns(lambda: python("-c", api, path, repeat=1), lambda: json_pass(path, repeat=1))
    report("  through the API", *costs, "json", 2)

    def documents():
        return varied(resample(lean_documents, size, bench.seed))

    write(path, documents())
    report("  lean, with 50 times the ids", *score_beside_json(path), "json", 2)
    write(gold, map(plain_gold, documents()))
    write(path, map(plain_run, documents()))
    report("  the same as two plain files", *score_beside_json(path, gold), "json", 2)


def _one_document(bench: Bench, lean_documents: list[dict]) -> None:
    documents = list(resample(lean_documents, 20_000, bench.seed))
    one = write(bench.folder / "one.jsonl", [inputs.joined(documents, 0)])
    parts = (inputs.joined(documents[part::200], part) for part in range(200))
    many = write(bench.folder / "many.jsonl", parts)
    costs = eleval("score", one, repeat=5), eleval("score", many, repeat=5)
    report("one document with 20,000 mentions", *costs, "200 documents", 2)
    costs = call(lambda: library.score(one)), call(lambda: library.score(many))
    report("  through the API", *costs, "200 documents", 2)
