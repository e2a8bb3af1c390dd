"""Describing benchmarks."""

from dataclasses import replace

from eleval.api.golds import Benchmarks, open_golds
from eleval.api.inputs import Input
from eleval.files.source import PathLike
from eleval.problems import InputError
from eleval.profiles.figures import describe
from eleval.profiles.leakage import leakage
from eleval.profiles.reading import Gold
from eleval.profiles.records import Profile, Profiles
from eleval.profiles.tables import Tables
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
    scheduler: str | None = None,
) -> Profiles:
    """Size, types, mention kinds, difficulty and health of each benchmark; with `train`, leakage.

    `benchmarks` may be one, a list, or a dict from names to them. The options are those of
    `eleval profile`; `gold_format` is --from.
    """
    selection = Selection.of(type, kind)
    golds = open_golds(benchmarks, selection, kb, ids, gold_format, gold_offsets, scheduler)
    if train is None:
        profiles = [describe(gold, gold.read(Tables), None) for gold in golds]
        return _together(profiles, golds)
    training, *others = open_golds(train, Selection(), kb, ids, None, None, scheduler)
    if others:
        raise InputError("there are several training sets; give one, or a folder of its shards")
    # With the benchmark's facts, so that both have the same keys.
    trains = [replace(training, facts=gold.facts) for gold in golds]
    profiles = list(map(_beside, golds, trains))
    return _together(profiles, [*golds, trains[0]])


def _together(profiles: list[Profile], read: list[Gold]) -> Profiles:
    files = [gold.corpus.file for gold in read if gold.corpus.file]
    return Profiles(profiles, [note for gold in read for note in gold.notes], files)


def _beside(gold: Gold, train: Gold) -> Profile:
    ours, theirs = gold.read(Tables), train.read(Tables)
    if revised := gold.in_edition_of([train.side]):
        gold, ours = revised, revised.read(Tables)
    if revised := train.in_edition_of([gold.side]):
        train, theirs = revised, revised.read(Tables)
    return describe(gold, ours, leakage(gold, ours, train, theirs))
