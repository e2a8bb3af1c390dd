"""What changed from one run to another."""

import numpy as np

from eleval.align.columns import Bools
from eleval.align.verdicts import N, P
from eleval.comparison.panel import Panel, entity_at
from eleval.comparison.records import Change, ChangeCount, Changes


def changes(panel: Panel, before: int, after: int, examples: int) -> Changes:
    """`examples` is how many each kind of change gets, from its commonest categories in turn."""
    was_wrong, is_wrong = (panel.link[[before, after]] & (N | P)) != 0
    names, category = panel.cases.category

    def count(mask: Bools, judged: int) -> ChangeCount:
        mentions = np.flatnonzero(mask)
        kinds = category[panel.case[judged, mentions]]
        sizes = np.bincount(kinds)
        commonest = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()
        turns = sorted(
            (turn, place, mention, names[kind])
            for place, kind in enumerate(commonest)
            for turn, mention in enumerate(mentions[kinds == kind][:examples].tolist())
        )
        return ChangeCount(
            len(mentions),
            {names[kind]: int(sizes[kind]) for kind in commonest},
            [example(mention, name) for _, _, mention, name in turns[:examples]],
        )

    def example(mention: int, category: str) -> Change:
        rows = panel.case[[before, after], mention]
        old, new = (entity_at(panel.cases.predicted, row) for row in rows)
        return Change(category, panel.place(mention), old, new)

    return Changes(
        before=panel.systems[before],
        after=panel.systems[after],
        fixed=count(was_wrong & ~is_wrong, before),
        broken=count(~was_wrong & is_wrong, after),
        still_wrong=count(was_wrong & is_wrong, after),
    )
