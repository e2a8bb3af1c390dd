"""Pronouns and descriptions that refer back to a name."""

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import Bools
from eleval.align.mention_types import MentionType
from eleval.align.verdicts import N, P
from eleval.categories.category import Categories, Category


def coreference(cases: Cases, eligible: Bools) -> Categories:
    coref = eligible & cases.coref
    undetected = coref & (cases.recognition == N)
    gold = cases.root & cases.coref & (cases.tp | cases.fn | cases.wrong_link)
    wrong_referent, wrong_mention = _by_antecedent(cases, coref & cases.wrong_link)
    detected = gold & ~undetected
    false = coref & (cases.recognition == P)
    return {
        "false_detection": Category(false, coref & (cases.tp | cases.fp)),
        "undetected": Category(undetected, gold),
        "wrong_mention_referenced": Category(wrong_mention, detected),
        "reference_wrongly_disambiguated": Category(wrong_referent, detected & ~wrong_mention),
    }


def _by_antecedent(cases: Cases, wrong: Bools) -> tuple[Bools, Bools]:
    """Wrong links that repeat the error on the name before them, and those that do not."""
    repeats, differs = np.zeros_like(wrong), np.zeros_like(wrong)
    named = cases.root & (cases.mention_type == MentionType.named)
    rows = np.flatnonzero((named | wrong) & np.isin(cases.document, cases.document[wrong]))
    latest: dict[tuple[int, str], int] = {}
    for row, document in zip(rows.tolist(), cases.document[rows].tolist(), strict=True):
        entity = document, cases.gold[row]
        if named[row]:
            latest[entity] = row
        elif entity in latest:
            same = cases.predicted[latest[entity]] == cases.predicted[row]
            repeats[row] = same and not cases.predicted_unknown[row]
            differs[row] = not repeats[row]
    return repeats, differs
