"""Which prediction belongs to which label, under each protocol."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from eleval.align.assignment import best_pairing
from eleval.align.columns import NONE, Bools, Ints, first_of_each, marked
from eleval.align.labels import Labels
from eleval.align.predictions import Predictions
from eleval.align.spans import overlapping
from eleval.align.text import Text
from eleval.settings import NilMode


class Matching(NamedTuple):
    prediction: Ints  # For each label.
    stray: Bools  # For each prediction: it belongs to no label.


def match_fitting(labels: Labels, predictions: Predictions, words: Text | None) -> Matching:
    """Each label takes its best fit. Without `words`, only the exact span fits."""
    label, prediction = overlapping(labels.span, predictions.span)
    gold, guess = labels.span[label], predictions.span[prediction]
    fits = gold.equal(guess)
    if words is not None:
        near = np.flatnonzero(~fits)
        gold_word, guess_word = words.word_spans(gold[near]), words.word_spans(guess[near])
        fits[near] = (
            gold_word.equal(guess_word)
            | gold_word.equal(guess[near])
            | guess_word.equal(gold[near])
        )
    label, prediction, gold, guess = label[fits], prediction[fits], gold[fits], guess[fits]

    # The largest overlap, then the shortest, then the earliest. An exact span wins by these.
    rival = np.flatnonzero(np.bincount(label)[label] > 1)
    shared, length = gold[rival].shared(guess[rival]), guess.length[rival]
    ranked = rival[np.lexsort((prediction[rival], length, -shared, label[rival]))]
    best = ranked[first_of_each(label[ranked])]
    taken = np.full(len(labels), NONE)
    taken[label] = prediction
    taken[label[best]] = prediction[best]
    return Matching(taken, ~marked(prediction, len(predictions)))


def match_overlapping(labels: Labels, predictions: Predictions, nil: NilMode) -> Matching:
    """One prediction to one label: as many right links as possible, and then as many pairs."""
    label, prediction = overlapping(labels.span, predictions.span)
    taken = np.full(len(labels), NONE)
    alone = (np.bincount(label)[label] == 1) & (np.bincount(prediction)[prediction] == 1)
    taken[label[alone]] = prediction[alone]

    label, prediction = label[~alone], prediction[~alone]
    same = labels.entity[label] == predictions.entity[prediction]
    counted = ~labels.optional[label] & (~labels.unknown[label] | (nil == "require"))
    exact = labels.span[label].equal(predictions.span[prediction])
    # Each aim outweighs all later ones together. The last three only break ties.
    aims = np.column_stack([same & counted, np.ones_like(same), same, counted, exact])
    weights: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for row, column, met in zip(label.tolist(), prediction.tolist(), aims.tolist(), strict=True):
        weights[row][column] = sum(aim << 32 * place for place, aim in enumerate(reversed(met)))
    keys = labels.span.key

    def content(row: int) -> tuple[object, ...]:
        """An order that the file's order has no part in."""
        return keys[row], labels.entity[row], labels.optional[row], labels.coref[row]

    for row, column in best_pairing({r: weights[r] for r in sorted(weights, key=content)}).items():
        taken[row] = column
    return Matching(taken, ~marked(taken[taken != NONE], len(predictions)))
