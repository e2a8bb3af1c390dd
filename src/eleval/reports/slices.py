"""The scores that a report can switch between, as verdicts on cases.

A slice's score and the list behind it come from the same masks, so they cannot disagree.
"""

from typing import NamedTuple

from eleval.align.cases import Cases
from eleval.align.columns import Bools, Ints, pick
from eleval.align.mention_types import MentionType
from eleval.align.verdicts import N, P, T
from eleval.categories.category import Categories


class Slice(NamedTuple):
    tp: Bools
    fp: Bools
    fn: Bools


def slices(cases: Cases, categories: Categories) -> dict[str, Slice]:
    links = categories["disambiguation.all"]
    found = {
        "linking": Slice(cases.tp, cases.fp, cases.fn),
        "recognition": Slice(*(~cases.coref & (cases.recognition == v) for v in (T, P, N))),
        "disambiguation": _accuracy(cases.tp, cases.fn)
        if cases.settings.protocol == "recipe"
        else _accuracy(links.total & ~links.errors, links.errors),
    }
    if cases.settings.task == "disambiguation":
        for name, nil in (("accuracy", "require"), ("in_kb_accuracy", "ignore")):
            link: Ints = pick(cases.alignment.label_verdicts(nil)[0], cases.label, 0)
            found[name] = _accuracy((link & T) != 0, (link & N) != 0)
    for kind in MentionType:
        found[kind.name] = Slice(*(m & (cases.mention_type == kind) for m in found["linking"]))
    return found


def _accuracy(right: Bools, wrong: Bools) -> Slice:
    """With each error on both sides, precision, recall and F1 all are the accuracy."""
    return Slice(right, wrong, wrong)
