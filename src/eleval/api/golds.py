"""Benchmarks for the jobs that describe them: each with its facts and a name of its own."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from eleval.api.facts import open_facts
from eleval.api.inputs import Input, find_gold
from eleval.files.source import PathLike
from eleval.formats.reading import as_gold, read_corpus
from eleval.problems import InputError
from eleval.profiles.reading import Gold
from eleval.selection import Selection
from eleval.settings import Convention, IdRule, check_choice

Benchmarks = Input | Iterable[Input] | Mapping[str, Input]

_CATALOG: tuple[str, Convention] = "elevant", "codepoints"


def open_golds(
    benchmarks: Benchmarks,
    selection: Selection,
    kb: PathLike | None,
    ids: IdRule | None,
    format: str | None,
    offsets: Convention | None,
    scheduler: str | None = None,
) -> list[Gold]:
    if ids is not None:
        check_choice("ids", ids, IdRule)
    given = with_names(benchmarks)
    if not given:
        raise InputError("no benchmark; name a file, or one of the catalog such as kore50")
    facts_for = cache(partial(open_facts, kb, ids))
    found = [find_gold(benchmark) for _, benchmark in given]
    names = told_apart([name or f.name for (name, _), f in zip(given, found, strict=True)])
    golds = []
    for name, benchmark in zip(names, found, strict=True):
        facts = facts_for(benchmark.name if benchmark.in_catalog else None)
        # The options speak of users' files.
        form = _CATALOG if benchmark.in_catalog else (format, offsets)
        corpus = as_gold(read_corpus(benchmark.source, *form))
        golds.append(Gold(selection.title(name), corpus, facts, ids, selection, scheduler))
    return golds


def with_names(inputs: Any) -> list[tuple[str | None, Any]]:
    """Of one input, a list of them, or a dict from names to them. A path may be NAME=PATH."""
    if isinstance(inputs, Mapping):
        return list(inputs.items())
    if isinstance(inputs, str | os.PathLike) or hasattr(inputs, "columns"):
        return [_named(inputs)]
    items = list(inputs)
    if all(
        isinstance(item, str | os.PathLike | list) or hasattr(item, "columns") for item in items
    ):
        return [_named(item) for item in items]
    return [(None, items)]  # The documents of one benchmark.


def told_apart(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return distinct


def _named(item: Any) -> tuple[str | None, Any]:
    if isinstance(item, str) and not Path(item).exists():
        name, _, path = item.partition("=")
        if name and path:
            return name, path
    return None, item
