"""`check` and `convert`, through the command and the API."""

import eleval as library
from benchmarks.inputs import lean, plain_gold, real_documents, resample, varied, write
from benchmarks.measure import Bench, call, eleval, json_pass, report


def run(bench: Bench) -> None:
    pool = [lean(document) for document in real_documents()]
    path, output = bench.folder / "gold.jsonl", bench.folder / "converted"
    for size in (1_000, bench.size(300_000)):
        write(path, map(plain_gold, varied(resample(pool, size, bench.seed))))
        parse = json_pass(path)
        report(f"check, {size:,} labels", eleval("check", path, repeat=2), parse, "json")
        report("  through the API", call(lambda: library.check(path), 2), parse, "json")
        for to in ("jsonl", "nif", "table"):
            cost = eleval("convert", path, "--to", to, "-o", output, repeat=2)
            report(f"convert --to {to}", cost, parse, "json")
        cost = call(lambda: library.convert(path, "jsonl", output), 2)
        report("  to jsonl, through the API", cost, parse, "json")
