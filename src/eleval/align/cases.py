"""The cases of a batch: the one table behind every score, breakdown and view."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from eleval.align.alignment import Alignment, entity_types
from eleval.align.batch import Batch
from eleval.align.columns import NONE, Bools, Ints, Numbered, Objects, ask, numbered, objects, pick
from eleval.align.labels import UNSTATED
from eleval.align.mention_types import MentionType, Shapes, mention_types
from eleval.align.verdicts import N, P, T
from eleval.kb.facts import Facts
from eleval.settings import Settings


class Cases:
    """A row for each root, each active alternative and each spurious prediction, in span order.

    Verdicts are as they count: an alternative keeps only its P, and passes the rest to its root.
    """

    def __init__(
        self, batch: Batch, alignment: Alignment, settings: Settings, facts: Facts
    ) -> None:
        self.batch, self.alignment, self.settings, self.facts = batch, alignment, settings, facts
        labels, predictions = alignment.labels, alignment.predictions
        labelled = np.flatnonzero(labels.root | alignment.active)
        spurious = np.flatnonzero(alignment.spurious & (settings.task == "linking"))
        span = labels.span[labelled] + predictions.span[spurious]
        order = np.argsort(span.key, kind="stable")

        self.span = span[order]
        self.document = np.append(labels.document[labelled], predictions.document[spurious])[order]
        self.label = np.append(labelled, np.full(len(spurious), NONE))[order]
        self.prediction = np.append(alignment.prediction[labelled], spurious)[order]
        self.spurious = self.label == NONE
        self.root = pick(labels.root, self.label, False)
        self.active = pick(alignment.active, self.label, True)

        rules = "recipe" if settings.protocol == "recipe" else settings.nil
        self.link, self.recognition = (
            np.append(of_labels[labelled], of_spurious)[order]
            for of_labels, of_spurious in zip(
                alignment.label_verdicts(rules),
                alignment.spurious_verdicts(spurious, rules),
                strict=True,
            )
        )
        self.tp, self.fp, self.fn = ((self.link & verdict) != 0 for verdict in (T, P, N))
        self.wrong_link = self.fp & (self.recognition == T)

        self.gold = pick(labels.entity, self.label, None)
        self.gold_unknown = pick(labels.unknown, self.label, False)
        self.predicted = pick(predictions.entity, self.prediction, None)
        self.predicted_unknown = pick(predictions.unknown, self.prediction, False)
        self._entities = np.where(self.spurious, self.predicted, self.gold).tolist()
        self.mention = pick(predictions.mention, self.prediction, None)
        self.unplaced = pick(predictions.unplaced, self.prediction, False)
        self.shapes = Shapes(self.span, batch.text)
        if self.unplaced.any():
            self.shapes.overwrite(self.unplaced, self.texts(np.flatnonzero(self.unplaced)).tolist())
        self.mention_type = mention_types(
            self.shapes,
            coref=pick(labels.coref, self.label, UNSTATED),
            unknown=np.where(self.spurious, self.predicted_unknown, self.gold_unknown),
            names=self.name,
        )
        self.coref = self.mention_type >= MentionType.nominal

    def __len__(self) -> int:
        return len(self.label)

    def texts(self, rows: Ints) -> Objects:
        """A prediction that is nowhere in the text has the words that the run gave it."""
        text, unplaced = self.batch.text, self.unplaced[rows]
        texts = np.full(len(rows), None) if text is None else objects(text[self.span[rows]])
        texts[unplaced] = objects(mention.text for mention in self.mention[rows[unplaced]])
        return texts

    @cached_property
    def name(self) -> Objects:
        """Of the gold entity, or of the predicted one where there is no label."""
        stated = pick(self.alignment.labels.name, self.label, None)
        return _overlay(self.facts.names(self._entities), stated)

    @cached_property
    def gold_name(self) -> Objects:
        """As users see it."""
        return _shown(np.where(self.spurious | self.gold_unknown, np.array(None), self.name))

    @cached_property
    def gold_types(self) -> Numbered:
        stated = pick(self.alignment.labels.types, self.label, None)
        types = _overlay(self.facts.types(self._entities), stated)
        types[self.gold_unknown | self.spurious] = ""
        return numbered(types.tolist())

    @cached_property
    def written_gold(self) -> Objects:
        return pick(self.alignment.labels.written, self.label, None)

    @cached_property
    def written_predicted(self) -> Objects:
        return pick(self.alignment.predictions.written, self.prediction, None)

    def predicted_types(self, rows: Bools | Ints) -> Objects:
        return entity_types(self.predicted[rows], self.facts)

    def predicted_names(self, rows: Ints) -> Objects:
        names, answered = np.full(len(rows), None), self.prediction[rows] != NONE
        names[answered] = ask(self.facts.names, self.predicted[rows[answered]])
        return _shown(names)


def _shown(names: Objects) -> Objects:
    # ELEVANT's word for a missing name. The rules keep it, since its mention types go by it.
    names[names == "Unknown"] = None
    return names


def _overlay(known: Sequence[str | None], stated: Objects) -> Objects:
    """What the knowledge base says, and the label's own word where it is silent."""
    if known.count(None) == len(known):
        return stated
    return objects([k or s or k for k, s in zip(known, stated.tolist(), strict=True)])
