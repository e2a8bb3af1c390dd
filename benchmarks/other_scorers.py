"""nervaluate and seqeval on two plain files: python other_scorers.py PEER RUN GOLD.

They score each label of a span apart. All spans get one label, which is their quickest case.
"""

import json
import re
import sys
from bisect import bisect_left, bisect_right
from pathlib import Path


def nervaluate(run: list[dict], gold: list[dict]):
    from nervaluate import Evaluator

    def spans(document: dict) -> list[dict]:
        return [
            {"label": "E", "start": m["start"], "end": m["end"] - 1} for m in document["mentions"]
        ]

    inputs = list(map(spans, gold)), list(map(spans, run))
    return Evaluator(*inputs, tags=["E"], loader="dict").evaluate()


def seqeval(run: list[dict], gold: list[dict]):
    from seqeval.metrics import classification_report

    def tags(document: dict, starts: list[int]) -> list[str]:
        sequence = ["O"] * len(starts)
        for mention in document["mentions"]:
            first = max(bisect_right(starts, mention["start"]) - 1, 0)
            for at in range(first, bisect_left(starts, mention["end"])):
                sequence[at] = "B-E" if at == first else "I-E"
        return sequence

    tokens = [[word.start() for word in re.finditer(r"\w+|\S", d["text"])] for d in gold]
    inputs = list(map(tags, gold, tokens)), list(map(tags, run, tokens))
    return classification_report(*inputs)


if __name__ == "__main__":
    peer, *paths = sys.argv[1:]
    files = [list(map(json.loads, Path(path).read_bytes().splitlines())) for path in paths]
    {"nervaluate": nervaluate, "seqeval": seqeval}[peer](*files)
