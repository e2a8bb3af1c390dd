"""From inputs and options to scoring jobs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypedDict

from eleval.api.facts import open_facts
from eleval.api.inputs import Input, Named, find_gold, find_published, find_runs
from eleval.corpus.document import Corpus
from eleval.files.source import PathLike
from eleval.formats.reading import as_gold, read_corpus
from eleval.kb.facts import Facts
from eleval.problems import InputError
from eleval.scores.shards import Job
from eleval.selection import Names, Selection
from eleval.settings import Convention, Grouping, IdRule, NilMode, Protocol, Settings, Task

Runs = Iterable[Input] | Mapping[str, Input]


class Options(TypedDict, total=False):
    """The options of `eleval score`. `run_format` and `gold_format` are --from and --gold-from."""

    protocol: Protocol
    nil: NilMode
    task: Task
    kb: PathLike | None
    type: Names
    kind: Names
    only_answered: bool
    ids: IdRule | None
    offsets: Convention | None
    gold_offsets: Convention | None
    run_format: str | None
    gold_format: str | None
    threshold: float | None
    measures: Sequence[str] | str
    type_weights: PathLike | None
    by: Grouping | None
    curve: bool
    recall_at: Sequence[int]
    all_protocols: bool
    scheduler: str | None


_ANALYSES = ("measures", "type_weights", "by", "curve", "recall_at", "all_protocols")


class NoGoldError(InputError):
    """A run that carries no gold was given none."""


class Plan(NamedTuple):
    job: Job
    system: str
    benchmark: str
    published: bool


def _is_document(item: object) -> bool:
    return isinstance(item, Mapping) or hasattr(item, "ents")


def plan_jobs(
    runs: Runs, gold: Input | None, published: bool, options: Options
) -> tuple[list[Plan], list[str]]:
    """The jobs in the order given, and the published runs that are not to be had."""
    if strange := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {min(strange)!r}; see eleval.Options")
    settings = Settings(
        options.get("protocol", "fair"),
        options.get("nil", "ignore"),
        options.get("task", "linking"),
        options.get("only_answered", False),
        options.get("ids"),
        options.get("threshold"),
    )
    selection = Selection.of(options.get("type"), options.get("kind"))
    if selection and (options.get("measures") or options.get("all_protocols")):
        cause = "other tools' measures know no optional labels, so they take no --type or --kind"
        raise InputError(f"{cause}; `convert --to neleval` with these writes only the kept labels")
    analyses = None
    if any(map(options.get, _ANALYSES)):
        from eleval.api.analyses import plan_analyses

        analyses = plan_analyses(options)
    benchmark = None if gold is None else find_gold(gold)
    if isinstance(runs, list) and runs and _is_document(runs[0]):
        runs = [runs]
    if isinstance(runs, Mapping):
        found = [
            replace(r, name=name) for name, run in runs.items() for r in find_runs(run, benchmark)
        ]
    else:
        found = [named for run in runs for named in find_runs(run, benchmark)]
    others, unavailable = find_published(benchmark) if published else ([], [])
    if not found and not others:
        if unavailable:
            raise InputError(f"no published run can be fetched: {', '.join(unavailable)}")
        if published:
            raise InputError("the catalog has no run on this benchmark; name one of your own")
        raise InputError("nothing to score; name a run, or pass --gold NAME --published")

    facts_for = cache(partial(open_facts, options.get("kb"), settings.ids))
    plans = []
    for at, run in enumerate(_told_apart(found + others)):
        name = benchmark.name if benchmark else run.benchmark or "gold"
        facts = facts_for(name if (benchmark or run).in_catalog else None)
        job = _job(run, benchmark, settings, facts, options)
        job = job._replace(analyses=analyses, scheduler=options.get("scheduler"))
        job = _narrowed(job, selection) if selection else job
        plans.append(Plan(job, run.name, selection.title(name), published=at >= len(found)))
    return plans, unavailable


def _job(run: Named, gold: Named | None, settings: Settings, facts: Facts, options: Options) -> Job:
    answers = _corpus(run, options.get("run_format"), options.get("offsets"))
    is_benchmark = answers.is_elevant and _is_benchmark(run, gold)
    if gold is not None:
        labels = _corpus(gold, options.get("gold_format"), options.get("gold_offsets"))
        answers = as_gold(answers) if is_benchmark else answers
        return Job(answers, as_gold(labels), False, settings, facts)
    if is_benchmark:
        raise InputError("this is a benchmark, not a run; pass it with --gold", answers.source)
    if not answers.is_elevant:
        cause = (
            "this run carries no gold; name the benchmark with --gold, as a path or a catalog name"
        )
        raise NoGoldError(cause, answers.source)
    own = _corpus(run, answers.format, options.get("gold_offsets") or options.get("offsets"))
    return Job(answers, as_gold(own), True, settings, facts)


def _narrowed(job: Job, selection: Selection) -> Job:
    """The other labels become optional, which changes the gold's hash in the signature."""
    from eleval.profiles.subsets import SubBenchmark

    subset = SubBenchmark(selection, job.facts, job.settings.ids)
    subset.check(job.gold)
    return job._replace(narrow=subset.narrow)


def _corpus(named: Named, format: str | None, offsets: Convention | None) -> Corpus:
    if named.in_catalog:  # The options speak of users' files.
        return read_corpus(named.source, "elevant", "codepoints")
    return read_corpus(named.source, format, offsets)


def _is_benchmark(run: Named, gold: Named | None) -> bool:
    """ELEVANT's benchmarks look just like its runs that found nothing, so the name must tell."""
    if run.benchmark is not None:
        return False
    named_so = run.in_catalog or ".benchmark." in Path(run.source.name).name
    same_file = gold is not None and run.source.content == gold.source.content
    if not (named_so or same_file):
        return False
    return run.in_catalog or not any(d.mentions for d in read_corpus(run.source).documents())


def _told_apart(runs: list[Named]) -> list[Named]:
    """Where two runs would share a row and a column, their paths tell them apart."""
    uses = Counter((run.name, run.benchmark) for run in runs)
    return [
        replace(run, name=run.source.name) if uses[run.name, run.benchmark] > 1 else run
        for run in runs
    ]
