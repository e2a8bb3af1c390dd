"""nervaluate and seqeval on two plain files: python peers.py PEER RUN GOLD.

They compare labels of spans, so the entity's id is the label. Prints the seconds of their call.
"""

import json
import re
import sys
import time
from bisect import bisect_left, bisect_right


def nervaluate(run: list[dict], gold: list[dict]):
    from nervaluate import Evaluator

    def spans(document: dict) -> list[dict]:
        # It scores each label on its own. One for all is its quickest case: recognition alone.
        return [
            {"label": "E", "start": m["start"], "end": m["end"] - 1} for m in document["mentions"]
        ]

    inputs = list(map(spans, gold)), list(map(spans, run))
    return lambda: Evaluator(*inputs, tags=["E"], loader="dict").evaluate()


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
    return lambda: classification_report(*inputs)


if __name__ == "__main__":
    peer, *paths = sys.argv[1:]
    files = [[json.loads(line) for line in open(path, encoding="utf-8")] for path in paths]  # noqa: PTH123, SIM115
    evaluate = {"nervaluate": nervaluate, "seqeval": seqeval}[peer](*files)
    start = time.perf_counter()
    evaluate()
    print(time.perf_counter() - start)
