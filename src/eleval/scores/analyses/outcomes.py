"""The cases of a run in brief, to set beside those of other runs."""

import pickle
from typing import NamedTuple
from zlib import crc32

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import NONE, Bools, Ints, Numbered, Objects, ints, numbered, pick
from eleval.align.verdicts import N, P, T
from eleval.categories.category import Categories
from eleval.measures.arrays import narrowed
from eleval.scores.analyses.documents import headline_verdicts

# These are extra tags, on errors that have a category already.
_TAGS = (".all", ".wrong_span", "_candidates")


class Outcomes(NamedTuple):
    """Strings are empty where there is none."""

    document: Ints
    start: Ints
    end: Ints
    root: Bools
    unplaced: Ints  # Tells apart the predictions that have no place; 0 for all other cases.
    wording: Numbered  # The run's own words for those.
    gold: Numbered
    gold_name: Numbered
    predicted: Numbered
    written: Numbered
    predicted_start: Ints
    predicted_end: Ints
    link: Ints
    category: Numbered  # Each error has exactly one.

    def packed(self) -> bytes:
        """They wait while other runs are scored, and as objects their strings take much room."""
        return pickle.dumps(narrowed(self))

    @staticmethod
    def unpacked(packed: bytes) -> "Outcomes":
        outcomes: Outcomes = pickle.loads(packed)
        return outcomes


def read_outcomes(cases: Cases, categories: Categories) -> Outcomes:
    batch, predictions = cases.batch, cases.alignment.predictions
    origin, link = batch.origin[cases.document], headline_verdicts(cases)
    rows = np.flatnonzero(cases.unplaced)
    words = [mention.text or "" for mention in cases.mention[rows]]
    unplaced, wording = np.zeros((2, len(cases)), np.int64)
    answers = zip(words, cases.predicted[rows], strict=True)
    unplaced[rows] = [crc32(f"{text}\0{entity}".encode()) >> 1 | 1 for text, entity in answers]
    wording[rows] = 1 + np.arange(len(rows))
    return Outcomes(
        document=ints(pair.position for pair in batch.pairs)[cases.document],
        start=cases.span.start - origin,
        end=cases.span.end - origin,
        root=cases.root,
        unplaced=unplaced,
        wording=Numbered(["", *words], wording),
        gold=_strings(cases.gold),
        gold_name=_strings(cases.gold_name),
        predicted=_strings(cases.predicted),
        written=_strings(cases.written_predicted),
        predicted_start=pick(predictions.span.start, cases.prediction, NONE) - origin,
        predicted_end=pick(predictions.span.end, cases.prediction, NONE) - origin,
        link=link.astype(np.int8),
        category=_categories(cases, categories, link),
    )


def _strings(column: Objects) -> Numbered:
    values, places = numbered(column.tolist())
    return Numbered([value or "" for value in values], places)


def _categories(cases: Cases, categories: Categories, link: Ints) -> Numbered:
    """The first that applies. Without a text, and on optional labels, only the group is known."""
    fine = {
        name: category.errors
        for name, category in categories.items()
        if cases.batch.text and not name.endswith(_TAGS)
    }
    rules = {
        "": (link & (N | P)) == 0,
        **fine,
        "alternative": ~(cases.root & cases.active) & ~cases.spurious,
        "disambiguation": (link == N | P) | ((link == P) & (cases.recognition == T)),
        "missed": link == N,
        "false_detection": np.ones(len(cases), np.bool_),
    }
    return Numbered(list(rules), np.select(list(rules.values()), np.arange(len(rules))))
