"""Describing benchmarks."""

from dataclasses import replace

from eleval.api.golds import Benchmarks, open_golds
from eleval.api.inputs import Input
from eleval.files.source import PathLike
from eleval.profiles.figures import describe
from eleval.profiles.leakage import leakage
from eleval.profiles.reading import Gold
from eleval.profiles.records import Profile, Profiles
from eleval.profiles.tables import tabulate
from eleval.selection import Names, Selection
from eleval.settings import Convention, IdRule


def profile(
    benchmarks: Benchmarks,
    *,
    train: Input | None = None,
    kb: PathLike | None = None,
    type: Names = None,
    kind: Names = None,
    ids: IdRule | None = None,
    gold_format: str | None = None,
    gold_offsets: Convention | None = None,
) -> Profiles:
    """Size, types, mention kinds, difficulty and health of each benchmark; with `train`, leakage.

    `benchmarks` may be one, a list, or a dict from names to them. The options are those of
    `eleval profile`; `gold_format` is --from.
    """
    golds, notes = open_golds(
        benchmarks, Selection.of(type, kind), kb, ids, gold_format, gold_offsets
    )
    if train is None:
        return Profiles([describe(gold, tabulate(gold), None) for gold in golds], notes)
    (training,), on_train = open_golds(train, Selection(), kb, ids, None, None)
    return Profiles([_beside(gold, training) for gold in golds], notes + on_train)


def _beside(gold: Gold, train: Gold) -> Profile:
    """The training set is read with the benchmark's facts, so that both have the same keys."""
    train = replace(train, facts=gold.facts)
    ours, theirs = tabulate(gold), tabulate(train)
    if revised := gold.in_edition_of([train.side]):
        gold, ours = revised, tabulate(revised)
    if revised := train.in_edition_of([gold.side]):
        train, theirs = revised, tabulate(revised)
    return describe(gold, ours, leakage(gold, ours, train, theirs))
