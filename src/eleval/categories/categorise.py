"""All categories of a batch, by their paths in the JSON output."""

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import Bools
from eleval.categories.category import Categories, Category
from eleval.categories.coreference import coreference
from eleval.categories.detection import false_detection, missed
from eleval.categories.disambiguation import candidates, disambiguation
from eleval.kb.spellings import Spellings


def categorise(cases: Cases, run_ids: Spellings) -> Categories:
    eligible = (cases.root & cases.active) | cases.spurious
    links = disambiguation(cases, eligible)
    groups = {
        "missed": missed(cases, eligible),
        "false_detection": false_detection(cases, eligible),
        "disambiguation": links | candidates(cases, links["all"], run_ids),
        "hyperlink": _hyperlink(cases, eligible),
        "coreference": coreference(cases, eligible),
    }
    return {
        f"{group}.{name}": c for group, members in groups.items() for name, c in members.items()
    }


def _hyperlink(cases: Cases, eligible: Bools) -> Categories:
    linked = eligible & np.isin(cases.span.key, cases.batch.hyperlinks().key)
    return {"all": Category(linked & (cases.fp | cases.fn), linked & cases.tp)}
