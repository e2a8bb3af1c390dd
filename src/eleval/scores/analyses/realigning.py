"""The cases of a batch once more, under other rules or with other predictions."""

from dataclasses import fields, replace

import numpy as np

from eleval.align.alignment import Alignment
from eleval.align.cases import Cases
from eleval.align.columns import Bools
from eleval.align.labels import Labels
from eleval.align.predictions import Predictions
from eleval.settings import Settings


def realigned(
    cases: Cases,
    labels: Labels | None = None,
    predictions: Predictions | None = None,
    settings: Settings | None = None,
) -> Cases:
    labels = cases.alignment.labels if labels is None else labels
    predictions = cases.alignment.predictions if predictions is None else predictions
    settings = settings or cases.settings
    alignment = Alignment(cases.batch, labels, predictions, settings, cases.facts)
    return Cases(cases.batch, alignment, settings, cases.facts)


def only(predictions: Predictions, kept: Bools) -> Predictions:
    names = (column.name for column in fields(predictions) if column.name != "oddities")
    return replace(predictions, **{name: getattr(predictions, name)[kept] for name in names})


def link_counts(cases: Cases) -> Bools:
    """tp, fp and fn of each case."""
    return np.column_stack([cases.tp, cases.fp, cases.fn])
