"""The linking score at every threshold."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import NONE, Bools, Ints, pick
from eleval.align.spans import Spans
from eleval.measures.arrays import Floats, stacked
from eleval.measures.sweep import Steps, chains, sweep
from eleval.scores.analyses.realigning import link_counts, only, realigned
from eleval.scores.analyses.records import Curve, Point
from eleval.scores.ratios import prf

MAX_POINTS = 1000


class CurvePart(NamedTuple):
    start: Ints  # tp, fp and fn without any prediction.
    steps: Steps


def read_curve(cases: Cases) -> CurvePart:
    labels, predictions = cases.alignment.labels, cases.alignment.predictions
    # A label and its alternatives decide together, wherever they lie.
    below = np.flatnonzero(labels.parent != NONE)
    upper = labels.span[np.append(labels.children.upper, labels.parent[below])]
    lower = labels.span[np.append(labels.children.lower, below)]
    ties = Spans(np.minimum(upper.start, lower.start), np.maximum(upper.end, lower.end))
    spans = labels.span + predictions.span + ties
    chain = chains(spans)
    # An empty prediction fits nothing, so it is a chain of its own.
    own = np.where(spans.length > 0, chain, len(spans) + np.arange(len(spans)))
    of_labels, of_predictions = chain[: len(labels)], own[len(labels) :][: len(predictions)]

    def count(kept: Bools) -> Ints:
        again = realigned(cases, predictions=only(predictions, kept))
        of_spurious = pick(of_predictions[kept], again.prediction, 0)
        of_cases = np.where(again.spurious, of_spurious, pick(of_labels, again.label, 0))
        outcomes = link_counts(again).T
        return np.column_stack(
            [np.bincount(of_cases[o], minlength=2 * len(spans)) for o in outcomes]
        )

    return CurvePart(*sweep(of_predictions, _scores(cases), count))


def curve(parts: Sequence[CurvePart], recipe: bool) -> Curve:
    thresholds, changes = stacked([part.steps for part in parts]).totals()
    counts = changes + sum(part.start for part in parts)
    if not len(thresholds):
        return Curve([], None)
    tp, fp, fn = counts.T
    f1 = 2 * tp / np.maximum(2 * tp + fp + fn, 1)
    best = len(f1) - 1 - int(np.argmax(f1[::-1]))  # Of equals, the one that keeps most.
    spread = np.linspace(0, len(f1) - 1, min(len(f1), MAX_POINTS)).round().astype(np.int64)
    points = {
        row: Point(float(thresholds[row]), prf(*counts[row].tolist(), recipe=recipe))
        for row in sorted({*spread.tolist(), best})
    }
    return Curve(list(points.values()), points[best])


def _scores(cases: Cases) -> Floats:
    """A span that hedges has the score on which its entities tie."""
    predictions = cases.alignment.predictions
    scores = np.array([mention.score for mention in predictions.mention.tolist()], np.float64)
    hedges = np.flatnonzero(np.isnan(scores))
    highest: dict[object, float] = {}
    for at in np.unique(predictions.document[hedges]).tolist():
        for mention in cases.batch.pairs[at].predictions:
            if mention.entity and mention.parent is None and mention.score is not None:
                highest[at, mention.span] = max(
                    mention.score, highest.get((at, mention.span), -inf)
                )
    scores[hedges] = [highest[predictions.document[r], predictions.mention[r].span] for r in hedges]
    return scores
