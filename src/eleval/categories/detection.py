"""Mentions that were missed, and mentions that are none."""

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import Bools, each, ints, marked
from eleval.align.labels import numeric_kind
from eleval.align.spans import overlapping
from eleval.align.verdicts import N, P, T
from eleval.categories.category import Categories, Category, first_that_applies
from eleval.corpus.ids import UNMAPPED


def missed(cases: Cases, eligible: Bools) -> Categories:
    errors = eligible & ~cases.coref & (cases.recognition == N)
    chances = errors | (eligible & ~cases.coref & (cases.recognition == T))
    rows = np.flatnonzero(errors)
    false_spans = cases.span[eligible & (cases.recognition == P)]
    at, false = overlapping(cases.span[rows], false_spans)
    gold, other = cases.span[rows[at]], false_spans[false]

    lowercased = cases.shapes.lowercased
    parts = first_that_applies(
        errors,
        lowercased=lowercased,
        partially_included=marked(rows[at][other.inside(gold) & ~other.equal(gold)], len(cases)),
        partial_overlap=marked(rows[at], len(cases)),
    )
    capitalised = chances & ~lowercased
    return {
        "all": Category(errors, chances),
        "lowercased": Category(parts["lowercased"], chances & lowercased),
        "partially_included": Category(
            parts["partially_included"], capitalised & cases.shapes.has_space
        ),
        "partial_overlap": Category(parts["partial_overlap"], capitalised),
        "other": Category(parts["other"], capitalised),
    }


def false_detection(cases: Cases, eligible: Bools) -> Categories:
    false = eligible & (cases.recognition == P)
    near_gold, wrong_span = _against_gold(cases, false)
    errors = false & ~cases.coref
    lowercased = cases.shapes.lowercased
    parts = first_that_applies(
        errors,
        lowercased=lowercased & ~near_gold,
        groundtruth_unknown=~lowercased & cases.gold_unknown,
    )
    text = cases.batch.text
    lower_words, other_words = text.count_words(cases.batch.evaluated) if text else (0, 0)
    entities = eligible & ~cases.coref
    return {
        "all": Category(errors, errors, lower_words + other_words),
        "lowercased": Category(parts["lowercased"], parts["lowercased"], lower_words),
        "groundtruth_unknown": Category(
            parts["groundtruth_unknown"], entities & cases.gold_unknown & ~lowercased
        ),
        "other": Category(parts["other"], parts["other"], other_words),
        "wrong_span": Category(wrong_span, entities & ((cases.recognition & (T | P)) != 0)),
    }


def _against_gold(cases: Cases, false: Bools) -> tuple[Bools, Bools]:
    """The false detections that overlap relevant gold, and those that differ only in span."""
    labels = cases.alignment.labels
    known = ~labels.unknown & ~labels.optional
    relevant = np.flatnonzero(labels.root & (known | (cases.settings.nil == "require")))
    rows = np.flatnonzero(false)
    at, gold = overlapping(cases.span[rows], labels.span[relevant])
    case, label = rows[at], relevant[gold]

    same = cases.predicted[case] == labels.entity[label]
    # An entity that could not be mapped is unknown, but it is not the one that NIL stands for.
    same &= (cases.written_predicted[case] == UNMAPPED) == (labels.written[label] == UNMAPPED)
    numeric = np.flatnonzero(labels.kind[label])
    kinds = ints(each(numeric_kind, cases.predicted_types(case[numeric])))
    same[numeric] |= (kinds & labels.kind[label[numeric]]) != 0
    other_span = ~cases.span[case].equal(labels.span[label])
    return marked(case, len(cases)), marked(case[same & other_span], len(cases))
