"""Scoring one run, several runs, or two lists of ids."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Unpack

from eleval.api.inputs import Input
from eleval.api.jobs import Options, Runs, plan_jobs
from eleval.corpus.ids import NIL
from eleval.problems import InputError
from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result
from eleval.scores.scoring import score_job


def score(run: Input, gold: Input | None = None, **options: Unpack[Options]) -> Result:
    """Score one run. `run` and `gold` are paths, catalog names, or lists of plain documents.

    A run that carries its own gold, as ELEVANT's do, needs no `gold`. Bad input raises
    `InputError`; what was repaired or left out stands in the result's `notes`.
    """
    plans, _ = plan_jobs([run], gold, False, options)
    if len(plans) > 1:
        raise InputError(f"{run} holds {len(plans)} runs; score them with eleval.score_all")
    return score_job(*plans[0])


def score_all(
    runs: Runs | str | os.PathLike[str] = (),
    gold: Input | None = None,
    *,
    published: bool = False,
    **options: Unpack[Options],
) -> Leaderboard:
    """Score several runs: a folder, a collection, a list of runs, or a dict from names to runs.

    `published` adds the catalog's runs on the texts of `gold`.
    """
    runs = [runs] if isinstance(runs, str | os.PathLike) else runs
    plans, unavailable = plan_jobs(runs, gold, published, options)
    return Leaderboard(distinct_cells([score_job(*plan) for plan in plans]), unavailable)


def score_labels(
    predictions: Iterable[Any], gold: Iterable[Any], **options: Unpack[Options]
) -> Result:
    """Score one predicted id for each gold id. None is no answer, or in the gold NIL."""
    if isinstance(predictions, str) or isinstance(gold, str):
        raise InputError("give two lists of ids, not strings; for files, use eleval.score")
    predictions, gold = list(predictions), [NIL if id is None else id for id in gold]
    if len(predictions) != len(gold):
        cause = (
            f"{len(predictions)} predictions for {len(gold)} gold ids; give one for each, or None"
        )
        raise InputError(cause)

    def document(ids: list[Any]) -> list[dict[str, Any]]:
        slots = [{"start": at, "end": at + 1, "entity": id} for at, id in enumerate(ids)]
        return [{"id": "labels", "mentions": slots}]

    return score(document(predictions), document(gold), **options)


def distinct_cells(results: list[Result]) -> list[Result]:
    """A column for each gold, even if two have one name, and a cell for each run."""
    golds: defaultdict[str, dict[str, int]] = defaultdict(dict)
    cells: Counter[tuple[str, str]] = Counter()
    distinct = []
    for result in results:
        system, benchmark = result.system, result.benchmark
        if not result.settings.only_answered:
            known = golds[benchmark]
            number = known.setdefault(result.signature, len(known) + 1)
            benchmark = benchmark if number == 1 else f"{benchmark} #{number}"
        cells[system, benchmark] += 1
        if cells[system, benchmark] > 1:
            system = f"{system} #{cells[system, benchmark]}"
        distinct.append(replace(result, system=system, benchmark=benchmark))
    return distinct
