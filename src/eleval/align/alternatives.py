"""Which of a label's alternative annotations counts."""

from collections.abc import Callable

import numpy as np

from eleval.align.columns import NONE, Bools, pick
from eleval.align.labels import Labels
from eleval.align.text import Text


def active_labels(labels: Labels, answered: Bools, hit: Bools, words: Text | None) -> Bools:
    children = labels.children
    own_span = _has_own_span(labels, words)
    engaged = spread(hit | (answered & own_span), children.up)
    child_engaged = children.up(engaged)
    sibling_engaged = pick(child_engaged, labels.parent, False)
    reached = spread(labels.root, lambda mask: children.down(mask & ~hit))
    stands = labels.root | (answered & own_span) | (~answered & sibling_engaged)
    return reached & (hit | (~child_engaged & stands))


def with_descendant(labels: Labels, mask: Bools) -> Bools:
    """The labels that have a descendant in `mask`."""
    return spread(labels.children.up(mask), labels.children.up)


def spread(mask: Bools, step: Callable[[Bools], Bools]) -> Bools:
    """`mask` and all that repeated steps lead to."""
    while not np.array_equal(grown := mask | step(mask), mask):
        mask = grown
    return mask


def _has_own_span(labels: Labels, words: Text | None) -> Bools:
    rows = np.flatnonzero(labels.parent != NONE)
    ours, parents = labels.span[rows], labels.span[labels.parent[rows]]
    if words is not None:
        ours, parents = words.word_spans(ours), words.word_spans(parents)
    own = np.zeros(len(labels), np.bool_)
    own[rows] = ~ours.equal(parents)
    return own
