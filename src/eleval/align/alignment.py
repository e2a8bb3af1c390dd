"""A verdict for each label and each spurious prediction of a batch."""

from dataclasses import fields, replace

import numpy as np

from eleval.align.alternatives import active_labels, with_descendant
from eleval.align.batch import Batch
from eleval.align.columns import NONE, Bools, Ints, Objects, ask, each, ints, pick
from eleval.align.labels import Edges, Labels, numeric_kind
from eleval.align.matching import match_fitting, match_overlapping
from eleval.align.predictions import Predictions
from eleval.align.verdicts import Answer, Gold, N, P, T, look_up
from eleval.corpus.ids import NIL, NUMERIC_KINDS
from eleval.kb.facts import Facts
from eleval.settings import Settings


class Alignment:
    """Labels and predictions, matched. It holds for either NIL mode."""

    def __init__(
        self,
        batch: Batch,
        labels: Labels,
        predictions: Predictions,
        settings: Settings,
        facts: Facts,
    ) -> None:
        self.repeated_labels, self.rival_labels = int(labels.repeated.sum()), labels.rivals
        fair = settings.protocol == "fair"
        self.labels = labels = labels if fair else _roots_only(labels)
        self.predictions = predictions
        words = batch.text if fair else None
        if settings.protocol == "overlap":
            nil = "require" if settings.task == "disambiguation" else settings.nil
            self.prediction, stray = match_overlapping(labels, predictions, nil)
        else:
            self.prediction, stray = match_fitting(labels, predictions, words)
        evaluated = predictions.span.inside(batch.evaluated[predictions.document])
        self.spurious = stray & evaluated

        answered = self.prediction != NONE
        predicted = pick(predictions.entity, self.prediction, None)
        predicted_nil = pick(predictions.unknown, self.prediction, False)
        hit = predicted == labels.entity
        self.active = active_labels(labels, answered, hit, words)

        numeric = np.flatnonzero(
            self.active & answered & ~hit & ~predicted_nil & (labels.kind != 0)
        )
        types = entity_types(predicted[numeric], facts)
        self.unsettled_kinds = types.tolist().count(None)
        self.hits = int(np.count_nonzero(hit & ~labels.unknown))
        right = hit.copy()
        right[numeric] = ints(each(numeric_kind, types)) & labels.kind[numeric]
        self._answer = np.select(
            [~answered, predicted_nil, right], [Answer.NONE, Answer.NIL, Answer.RIGHT], Answer.OTHER
        )
        self._gold = _gold_rows(labels, answered)

    def label_verdicts(self, rules: str) -> tuple[Ints, Ints]:
        link, recognition = look_up(self._gold, self._answer, rules)
        return self._counted(link), self._counted(recognition)

    def spurious_verdicts(self, rows: Ints, rules: str) -> tuple[Ints, Ints]:
        answer = np.where(self.predictions.unknown[rows], Answer.NIL, Answer.OTHER)
        return look_up(np.full(len(rows), Gold.NONE), answer, rules)

    def _counted(self, verdict: Ints) -> Ints:
        """T and N count on roots, P on all active labels. An inactive root asks its descendants."""
        verdict = verdict * self.active
        has_t, has_p, has_n = (with_descendant(self.labels, (verdict & v) != 0) for v in (T, P, N))
        inherited = np.select([has_n, has_t & ~has_p], [N, T], 0)
        return np.where(self.labels.root, np.where(self.active, verdict, inherited), verdict & P)


def entity_types(entities: Objects, facts: Facts) -> Objects:
    types = ask(facts.types, entities)
    for entity, own_type in ((NIL, ""), *((kind, kind) for kind in NUMERIC_KINDS)):
        types[entities == entity] = own_type
    return types


def _gold_rows(labels: Labels, answered: Bools) -> Ints:
    # Leaving out an optional root is no way around the labels under it.
    owed = labels.root & ~answered & with_descendant(labels, ~labels.optional)
    optional, numeric = labels.optional & ~owed, labels.kind != 0
    return np.select(
        [optional & labels.unknown & ~numeric, optional, labels.unknown | numeric],
        [Gold.OPTIONAL_UNKNOWN, Gold.OPTIONAL, Gold.UNKNOWN],
        Gold.KNOWN,
    )


def _roots_only(labels: Labels) -> Labels:
    columns = (
        column.name for column in fields(labels) if column.name not in ("children", "rivals")
    )
    roots = replace(labels, **{name: getattr(labels, name)[labels.root] for name in columns})
    return replace(roots, children=Edges(ints(()), ints(())))
