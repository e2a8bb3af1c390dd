"""GERBIL's experiment types: greedy one-to-one matching, in which all NILs agree."""

import numpy as np

from eleval.align.columns import Bools, Ints, marked
from eleval.measures.arrays import (
    Floats,
    best_of_each,
    places_in_runs,
    ranks,
    uncontested,
    value_ranks,
)
from eleval.measures.mentions import Mentions
from eleval.measures.names import Gerbil
from eleval.measures.sweep import Steps, chains, sweep

# What two mentions must agree in. Under the weak types they must overlap as well.
_KEYS = {
    "a2kb-strong": ("place", "kbid"),
    "a2kb-weak": ("kbid",),
    "d2kb": ("place", "kbid"),
    "erec-strong": ("place",),
    "erec-weak": (),
    "c2kb": ("document", "kbid"),
}


class GerbilCounts:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        mention = ranks(mentions.items("place", "eid"), mentions.gold)
        self._distinct = marked(best_of_each(mention, mentions.score), len(mentions))

    def __call__(self, measure: Gerbil) -> tuple[Ints, float | None]:
        """tp, fp and fn for each document, and the highest score that tuning has dropped."""
        mentions = self._mentions
        kept = self._kept(measure.experiment, measure.subset)
        threshold = self._tune(measure.experiment) if measure.tuned else None
        if threshold is not None:
            kept &= mentions.gold | (mentions.score > threshold)
        hits = self._hits(measure.experiment, np.flatnonzero(kept))
        tp, predicted, gold = (
            np.bincount(mentions.document[rows], minlength=mentions.documents)
            for rows in (hits, kept & ~mentions.gold, kept & mentions.gold)
        )
        return np.column_stack([tp, predicted - tp, gold - tp]), threshold

    def _kept(self, experiment: str, subset: str) -> Bools:
        mentions, kept = self._mentions, self._distinct.copy()
        if not experiment.startswith("erec"):
            kept &= mentions.gold | mentions.is_linked | mentions.is_nil
        if experiment == "d2kb":
            given = mentions.gold & (mentions.is_linked | (subset != "gsinkb"))
            on_given = marked(mentions.place[given], len(mentions))[mentions.place]
            kept &= np.where(mentions.gold, given, on_given & mentions.placed)
        if subset in ("inkb", "ee"):
            kept &= mentions.is_linked == (subset == "inkb")
        return kept

    def _hits(self, experiment: str, rows: Ints) -> Ints:
        """The predictions among `rows` that get a label."""
        mentions, key = self._mentions, _KEYS[experiment]
        if experiment.endswith("weak"):
            return _greedy(*mentions.overlaps(rows, *key))
        # Equal predictions are interchangeable. Taking the best first serves every threshold.
        item, gold = mentions.items(*key), mentions.gold[rows]
        answers, wanted = rows[~gold], np.bincount(item[rows[gold]], minlength=len(mentions))
        answers = answers[np.argsort(ranks(item[answers], value_ranks(-mentions.score[answers])))]
        hits: Ints = answers[places_in_runs(item[answers]) < wanted[item[answers]]]
        return hits

    def _tune(self, experiment: str) -> float | None:
        """The lowest threshold with the best micro F1 on the whole experiment."""
        mentions = self._mentions
        rows = np.flatnonzero(self._kept(experiment, ""))
        answers = rows[~mentions.gold[rows]]
        if not len(answers):
            return None
        scores, sums = self._hit_steps(experiment, rows, answers).totals()
        predicted = len(answers) - np.searchsorted(np.sort(mentions.score[answers]), scores)
        tp, gold = sums[:, 0], len(rows) - len(answers)
        f1 = gerbil_ratios(np.column_stack([tp, predicted - tp, gold - tp]))[:, 2]
        dropped = int(np.argmax(f1[::-1]))
        return float(scores[-dropped]) if dropped else None

    def _hit_steps(self, experiment: str, rows: Ints, answers: Ints) -> Steps:
        mentions = self._mentions
        if not experiment.endswith("weak"):
            hit = marked(self._hits(experiment, rows), len(mentions))[answers]
            return Steps(mentions.score[answers], hit.astype(np.int64)[:, None])
        chain = np.zeros(len(mentions), np.int64)
        chain[rows] = chains(mentions.spans(rows))
        label, answer = mentions.overlaps(rows, *_KEYS[experiment])

        def count(kept: Bools) -> Ints:
            open_: Bools = marked(answers[kept], len(mentions))[answer]
            hits = _greedy(label[open_], answer[open_])
            return np.bincount(chain[hits], minlength=len(rows))[:, None]

        return sweep(chain[answers], mentions.score[answers], count)[1]


def gerbil_ratios(counts: Ints) -> Floats:
    """Precision, recall and F1 of each row of tp, fp and fn. Nothing on either side scores 1."""
    tp, fp, fn = counts.T
    precision, recall = tp / np.maximum(tp + fp, 1), tp / np.maximum(tp + fn, 1)
    f1 = 2 * precision * recall / np.where(tp > 0, precision + recall, 1)
    empty = counts.sum(axis=1, keepdims=True) == 0
    return np.where(empty, 1.0, np.column_stack([precision, recall, f1]))


def _greedy(label: Ints, answer: Ints) -> Ints:
    """Each label in turn takes the first free prediction among its pairs."""
    alone = uncontested(label, answer)
    label_of: dict[int, int] = {}
    served = None
    for one, other in zip(label[~alone].tolist(), answer[~alone].tolist(), strict=True):
        if one != served and other not in label_of:
            label_of[other] = served = one
    return np.append(answer[alone], np.array(list(label_of), np.int64))
