"""`eleval score` on other shapes of input."""

import csv
import random

from benchmarks import shapes
from benchmarks.inputs import lean, plain_gold, plain_run, real_documents, resample, varied, write
from benchmarks.measure import Bench, eleval, report, score_beside_json


def run(bench: Bench) -> None:
    pool = [lean(document) for document in real_documents()]
    size = bench.size(300_000)
    path, gold = bench.folder / "run.jsonl", bench.folder / "gold.jsonl"

    def documents(mentions: int = size):
        return varied(resample(pool, mentions, bench.seed))

    print(f"  about {size:,} + {size:,} mentions")
    for name, shaped in {
        "tweets": shapes.tweets(documents()),
        "books": shapes.books(documents()),
        "labels nested 10 deep": shapes.nested(documents()),
        "100 candidates each": shapes.with_candidates(documents(), bench.seed),
        "Cyrillic, emoji and Chinese": shapes.non_latin(documents()),
    }.items():
        write(path, shaped)
        report(name, *score_beside_json(path, rounds=3), "json", 2)

    answers = list(map(plain_run, documents()))
    random.Random(bench.seed).shuffle(answers)
    cost, parse = score_beside_json(write(path, answers), write(gold, map(plain_gold, documents())))
    report("two files in different orders", cost, parse, "json", 2)
    table = path.with_suffix(".csv")
    with table.open("w", newline="") as file:
        rows = ((d["id"], *mention.values()) for d in answers for mention in d["mentions"])
        csv.writer(file).writerows([("document", "start", "end", "entity"), *rows])
    cost = eleval("score", table, "--gold", gold, repeat=2)
    report("  the run as a table", cost, parse, "json of both")
