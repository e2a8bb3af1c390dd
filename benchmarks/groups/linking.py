"""`eleval link`: the dictionary baseline, and requests side by side."""

import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import eleval as library
from benchmarks.inputs import lean, plain_gold, real_documents, write
from benchmarks.measure import Bench, Cost, call, eleval, report
from eleval.api.linkers import Setup
from eleval.api.preparing import open_questions
from eleval.linkers.running import run_linker

DELAY = 0.05
# In a process of its own, as a real service is.
_SERVICE = f"""
import time
from tests.doubles import Double, rel
double = Double(lambda request: time.sleep({DELAY}) or rel(request))
print(double.url, flush=True)
input()
"""


def run(bench: Bench) -> None:
    pool = {d["text"]: plain_gold(d | {"id": 0}) for d in map(lean, real_documents())}
    documents = [document for text, document in pool.items() if "***" not in text]
    _baseline(bench, documents)
    _requests(bench)


def _baseline(bench: Bench, documents: list[dict]) -> None:
    generator, words = random.Random(bench.seed), bench.size(1_000_000)
    entries, dictionary = bench.size(1_000_000), bench.folder / "dictionary.tsv"
    _write_dictionary(dictionary, documents, entries, generator)
    linker, output = f"dictionary:{dictionary}", bench.folder / "linked.jsonl"
    short = [document for document in documents if len(document["text"]) < 300]
    for what, pool in (("sentences", short), ("documents", documents)):
        sample, total = [], 0
        while total < words:
            sample.append(generator.choice(pool) | {"id": len(sample)})
            total += len(sample[-1]["text"].split())
        gold = write(bench.folder / "texts.jsonl", sample)
        cost, mentions = _once_loaded(linker, gold, output)
        job = f"baseline, {words:,} words in {what}, once loaded"
        report(job, cost, Cost(2 * bench.scale), f"allowed, for {mentions:,} links", 1)
    whole = eleval("link", linker, gold, "-o", output, repeat=1)
    report(f"  the whole command, with {entries:,} entries", whole)
    prepare = eleval("prepare", gold, "--dictionary", dictionary, "-o", output, repeat=1)
    report("  eleval prepare on the same", prepare)


def _once_loaded(linker: str, gold: Path, output: Path) -> tuple[Cost, int]:
    """With the journal and the run's file."""
    questions = open_questions(gold, "linking", None, None).questions
    setup = Setup(linker, "linking", {}, questions)
    record, found = setup.record(), []

    def link() -> None:
        found.append(run_linker(setup.linker, record, questions, output, False).mentions)

    return call(link, 3), found[0]


def _write_dictionary(path: Path, documents: list[dict], size: int, random: random.Random) -> None:
    """The benchmarks' mentions, their capitalised words, and phrases that seldom occur."""
    counts = Counter(
        (" ".join(d["text"][m["start"] : m["end"]].split()), m["entity"])
        for d in documents
        for m in d["mentions"]
    )
    words = sorted({word for d in documents for word in d["text"].split() if word.isalnum()})
    counts.update((word, "Q1") for word in words if word.istitle())
    while len(counts) < size:
        phrase = " ".join(random.choices(words, k=random.randint(2, 4)))
        counts[phrase, f"Q{random.randrange(1, size)}"] += 1
    rows = (f"{surface}\t{entity}\t{count}\n" for (surface, entity), count in counts.items())
    path.write_text("surface\tentity\tcount\n" + "".join(rows), "utf-8")


def _requests(bench: Bench) -> None:
    pipe, root = subprocess.PIPE, Path(__file__).parents[2]
    command = [sys.executable, "-c", _SERVICE]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=root) as service:
        linker = f"rel:{service.stdout.readline().strip()}"

        def each(count: int, concurrency: int) -> Cost:
            texts = [{"id": id, "text": f"{id}: from Oslo to New York."} for id in range(count)]
            output = bench.folder / "served.jsonl"
            cost = call(lambda: library.link(linker, texts, output, concurrency=concurrency), 2)
            return Cost(cost.seconds / count * 100)

        one, many = each(32, 1), each(512, 16)
        service.communicate("\n")
    report(f"100 requests of {DELAY} s, 16 at once", many, one, "one at a time", 1 / 12)
    print(f"    that is {one.seconds / many.seconds:.1f}x the rate")
