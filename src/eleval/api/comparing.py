"""Comparing runs: intervals, significance, and where they differ."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from eleval.api.inputs import Input
from eleval.api.jobs import NoGoldError, Options, Plan, Runs, plan_jobs
from eleval.api.scoring import distinct_cells
from eleval.comparison.consensus import consensus
from eleval.comparison.group import Group, Limits
from eleval.comparison.records import Method
from eleval.comparison.result import Comparison
from eleval.comparison.signatures import named_by_gold, unpaired_notes, why_apart
from eleval.comparison.votes import MIN_VOTERS
from eleval.problems import InputError, Note, plural, quote
from eleval.scores.analyses.request import Analyses
from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result
from eleval.scores.scoring import score_job

TEST = "two-sided paired randomisation"
_NO_GOLD_YET: Input = [{"id": "none", "mentions": []}]
_AGAINST_MAJORITY = (
    "there is no gold: the scores say how far each run agrees with the majority, not who is right"
)


def compare(
    runs: Runs | str | os.PathLike[str] = (),
    gold: Input | None = None,
    *,
    published: bool = False,
    baseline: str | os.PathLike[str] | None = None,
    against_majority: bool = False,
    resamples: int = 10_000,
    confidence: float = 0.95,
    seed: int = 0,
    examples: int = 3,
    suspects: int = 10,
    **options: Unpack[Options],
) -> Comparison:
    """Bootstrap intervals for each run, and a paired test for each pair on the same gold.

    `runs`, `gold` and the options are those of `score_all`. `baseline` is the name or the path of
    the one run that all others are tested against. With `measures`, those are tested in place of
    the headline score. `against_majority` takes the runs' majority vote as the gold.
    """
    base = None if baseline is None else os.fspath(baseline)
    method = Method(resamples, confidence, seed, base, TEST, "Holm")
    if against_majority and (gold is not None or published):
        raise InputError("--against-majority takes the place of a gold; leave out one of them")
    gold = _NO_GOLD_YET if against_majority else gold
    if not isinstance(gold, str | os.PathLike | None) and iter(gold) is gold:
        gold = list(gold)  # The baseline's job may read it once more.
    try:
        runs = [runs] if isinstance(runs, str | os.PathLike) else runs
        plans, unavailable = plan_jobs(runs, gold, published, options)
    except NoGoldError as error:
        raise InputError(f"{error.cause}, or pass --against-majority", error.source) from None
    plans, is_base = _with_baseline(plans, base, gold, options)
    analyses = replace(plans[0].job.analyses or Analyses(), outcomes=len(plans) > 1)
    plans = [plan._replace(job=plan.job._replace(analyses=analyses)) for plan in plans]
    metrics, notes = _metrics(analyses, plans[0].job.settings.task)
    if against_majority:
        plans = _against_majority(plans)
        notes.append(Note("against_majority", len(plans), _AGAINST_MAJORITY))

    scored = [score_job(*plan) for plan in plans]
    results = distinct_cells(named_by_gold(scored))
    comparison = Comparison(Leaderboard(results, unavailable), [], [], metrics, method, notes, {})
    notes += unpaired_notes(scored)
    limits = Limits(max(examples, 0), max(suspects, 0))
    for name in comparison.board.benchmarks:
        places = [at for at, result in enumerate(results) if result.benchmark == name]
        own_base = next((row for row, at in enumerate(places) if is_base[at]), None)
        group = Group([results[at] for at in places], plans[places[0]].job, own_base, method)
        for at, result in zip(places, _add_group(comparison, group, limits), strict=True):
            results[at] = result
    if len(results) > 1 and not comparison.pairs:
        raise _no_pair(scored, is_base)
    return comparison


def _add_group(comparison: Comparison, group: Group, limits: Limits) -> list[Result]:
    runs, pairs, notes = group.tests(comparison.metrics)
    benchmark, majority = group.analysis(limits)
    comparison.pairs.extend(pairs)
    comparison.notes.extend(notes)
    comparison.benchmarks.append(benchmark)
    if majority:
        comparison.majority_runs[benchmark.name] = majority
    return runs


def _with_baseline(
    plans: list[Plan], baseline: str | None, gold: Input | None, options: Options
) -> tuple[list[Plan], list[bool]]:
    """A baseline that is none of the runs is put before them."""
    marks = [baseline is not None and _is_named(plan, baseline) for plan in plans]
    if baseline is not None and not any(marks):
        systems = list(dict.fromkeys(plan.system for plan in plans))
        try:
            added, _ = plan_jobs([baseline], gold, False, options)
        except InputError as error:
            if Path(baseline).exists():
                raise
            cure = f"name a file, or one of {', '.join(systems)}"
            raise InputError(f"the baseline {quote(baseline)} is no run; {cure}") from error
        added = [p._replace(system=p.job.run.source) if p.system in systems else p for p in added]
        plans, marks = added + plans, [True] * len(added) + marks
    bases = [plan.benchmark for plan, marked in zip(plans, marks, strict=True) if marked]
    if len(set(bases)) < len(bases):
        raise InputError(f"the baseline stands for {len(bases)} runs; name one for each benchmark")
    if bases and all(marks):
        raise InputError("there is only the baseline; name a run to compare with it")
    return plans, marks


def _is_named(plan: Plan, name: str) -> bool:
    run, path = plan.job.run, Path(name).expanduser()
    return name in (plan.system, run.source) or bool(
        run.file and path.exists() and path.samefile(run.file)
    )


def _metrics(analyses: Analyses, task: str) -> tuple[list[str], list[Note]]:
    if not analyses.measures:
        return ["f1" if task == "linking" else "accuracy"], []
    metrics = [name for name, measure in analyses.measures.items() if measure.additive]
    rest = [name for name in analyses.measures if name not in metrics]
    message = f"no interval or test for {', '.join(rest)}: the counts do not add up over documents"
    if not metrics:
        raise InputError(f"{message}; choose another measure, or use eleval score")
    return metrics, [Note("untested_measures", len(rest), message)] * bool(rest)


def _against_majority(plans: list[Plan]) -> list[Plan]:
    if len(plans) < MIN_VOTERS:
        cause = f"a majority needs {MIN_VOTERS} runs, not {plural(len(plans), 'run')}; name more"
        raise InputError(cause)
    gold = consensus([plan.job for plan in plans])
    return [p._replace(job=p.job._replace(gold=gold), benchmark=gold.source) for p in plans]


def _no_pair(runs: list[Result], is_base: list[bool]) -> InputError:
    first = is_base.index(True) if any(is_base) else 0
    other = is_base.index(False) if any(is_base) else 1
    cure = "leave out --only-answered" if runs[0].settings.only_answered else "give one --gold"
    return InputError(f"{why_apart(runs[first], runs[other])}. No pair is left; {cure}")
