"""The tables of `--measure`, `--all-protocols`, `--curve` and `--recall-at`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result
from eleval.views.score_tables import PRF_HEADER, method_of, prf_cells
from eleval.views.table import UNDEFINED, Table, number, percent

if TYPE_CHECKING:
    from eleval.scores.analyses.records import CandidateRecall, Curve, Protocols

MAX_POINTS = 10
MAX_GROUPS = 20

_RATIOS = ("precision", "recall", "f1")
_RULES = {
    "exact": "exact spans, every root label",
    "nil": "+ NIL ignored",
    "optional_labels": "+ optional labels (= strict)",
    "span_tolerance": "+ span tolerance",
    "alternatives": "+ alternatives (= fair)",
}


def analysis_tables(board: Leaderboard) -> Iterator[Table]:
    for run in board:
        if run.protocols:
            yield from _protocol_tables(run, run.protocols)
    if board.runs[0].measures:
        yield _measure_table(board)
    for run in board:
        if run.curve:
            yield _curve_table(run, run.curve)
    if recalls := [(run, run.candidate_recall) for run in board if run.candidate_recall]:
        yield _recall_table(board, recalls)


def curve_records(board: Leaderboard) -> Iterator[dict[str, Any]]:
    for run in board:
        names = {"system": run.system, "benchmark": run.benchmark, "signature": run.signature}
        for point in run.curve.points if run.curve else ():
            oracle = run.curve is not None and point == run.curve.oracle
            yield names | msgspec.to_builtins(point) | {"oracle": oracle}


def _protocol_tables(run: Result, protocols: "Protocols") -> Iterator[Table]:
    title = f"{run.system} on {run.benchmark}"
    yield Table(
        ["Protocol", "NIL", *PRF_HEADER],
        [[score.protocol, score.nil, *prf_cells(score.linking)] for score in protocols.scores],
        f"{title}: linking scores in % under each protocol",
        signatures=[f"Signature: {score.signature}" for score in protocols.scores],
        text_columns=2,
    )
    yield Table(
        ["Rules", *PRF_HEADER, "Labels moved", "Predictions moved"],
        [
            [_RULES[e.rule], *prf_cells(e.linking), number(e.labels), number(e.predictions)]
            for e in protocols.rules
        ],
        f"{title}: from exact matching to the fair protocol, one rule at a time",
    )


def _measure_table(board: Leaderboard) -> Table:
    """Measures from the top down, and for each the runs."""
    rows, notes, signatures = [], [], []
    for name in board.runs[0].measures:
        for run in board:
            score: dict[str, Any] = dict(run.measures[name].items())
            signatures.append(f"Signature: {score['signature']}")
            label = name
            if "threshold" in run.measures[name].__struct_fields__:
                kept = (
                    f"scores above {score['threshold']:g}" if "threshold" in score else "all kept"
                )
                label += f" (oracle: {kept})"
            if macro := score.get("macro"):
                score |= {f"macro_{ratio}": macro[ratio] for ratio in _RATIOS}
            cells = [percent(score.get(p + ratio)) for p in ("", "macro_") for ratio in _RATIOS]
            rows.append([label, *_names(board, run), *cells])
            groups = list(score.get("groups", {}).items())
            for group, part in groups[:MAX_GROUPS]:
                cells = [*(percent(part[ratio]) for ratio in _RATIOS), "", "", ""]
                rows.append([f"  {group}", *_names(board, run), *cells])
            if len(groups) > MAX_GROUPS:
                notes = [f"The first {MAX_GROUPS} groups; --format json has all"]
    names = _name_header(board)
    header = ["Measure", *names, "Precision", "Recall", "F1", "Macro P", "Macro R", "Macro F1"]
    width = len(header) - 3 * all(cell == UNDEFINED for row in rows for cell in row[-3:])
    return Table(
        header[:width],
        [row[:width] for row in rows],
        "Scores in % under the other tools' rules",
        notes,
        list(dict.fromkeys(signatures)),
        1 + len(names),
    )


def _curve_table(run: Result, curve: "Curve") -> Table:
    step = -(-len(curve.points) // MAX_POINTS)
    rows = [
        [f"{point.threshold!r}" + " (oracle)" * (point == curve.oracle), *prf_cells(point.linking)]
        for at, point in enumerate(curve.points)
        if (len(curve.points) - 1 - at) % step == 0 or point == curve.oracle
    ]
    return Table(
        ["Threshold", *PRF_HEADER],
        rows,
        f"{run.system} on {run.benchmark}: linking scores in % by threshold ({method_of(run)})",
        ["The oracle is fitted to the scored data; choose a threshold to report on other data"],
    )


def _recall_table(board: Leaderboard, recalls: "list[tuple[Result, CandidateRecall]]") -> Table:
    names = _name_header(board)
    header = [*names, *(f"Recall@{k}" for k in recalls[0][1].at), "Any candidate", "Labels"]
    rows = [
        [*_names(board, run), *map(percent, [*recall.at.values(), recall.any]), number(recall.gold)]
        for run, recall in recalls
    ]
    caption = "Known labels whose entity is among the first candidates, in %"
    return Table(header, rows, caption, text_columns=len(names))


def _name_header(board: Leaderboard) -> list[str]:
    return ["System"] * (len(board.runs) > 1) + ["Benchmark"] * (len(board.benchmarks) > 1)


def _names(board: Leaderboard, run: Result) -> list[str]:
    return [run.system, run.benchmark][: len(_name_header(board))]
