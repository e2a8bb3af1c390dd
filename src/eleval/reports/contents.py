"""From jobs to the contents of a report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from eleval.comparison.records import Method
from eleval.problems import Note
from eleval.reports.chapter import Chapter, Scored, chapter, sizes
from eleval.reports.room import fitting
from eleval.reports.survey import Survey, Surveying
from eleval.scores.analyses.request import Analyses
from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result
from eleval.scores.scoring import score_job
from eleval.scores.shards import Job
from eleval.settings import NilMode, Settings


@dataclass(frozen=True)
class Contents:
    board: Leaderboard  # In the NIL mode that was asked for.
    chapters: list[Chapter]
    method: Method
    notes: list[Note]


def survey_job(job: Job, nil: NilMode, several: bool) -> tuple[Job, Survey]:
    """The job in this NIL mode, and the survey that scoring it will fill."""
    analyses = Surveying(**vars(job.analyses or Analyses()))
    analyses = replace(analyses, outcomes=several, survey=Survey())
    return job._replace(settings=replace(job.settings, nil=nil), analyses=analyses), analyses.survey


def chapters(
    runs: Sequence[Result], surveys: Sequence[Survey], method: Method, text: bool, room: float
) -> list[Chapter]:
    """`runs` were scored as survey jobs. Those with one benchmark name share a gold."""
    groups: dict[str, Scored] = {}
    for run, survey in zip(runs, surveys, strict=True):
        group = groups.setdefault(run.benchmark, Scored([], []))
        group.runs.append(run)
        group.surveys.append(survey)
    kept = fitting([sizes(group, text) for group in groups.values()], room)
    modes = _modes(runs[0].settings)
    return [
        chapter({nil: _in_mode(group, nil) for nil in modes}, own, method, text)
        for group, own in zip(groups.values(), kept, strict=True)
    ]


def _modes(settings: Settings) -> list[NilMode]:
    if settings.protocol == "recipe":  # It never rewards NIL.
        return ["ignore"]
    return ["ignore", "require"] if settings.nil == "ignore" else ["require", "ignore"]


def _in_mode(group: Scored, nil: NilMode) -> Scored:
    if nil == group.runs[0].settings.nil:
        return group
    again = Scored([], [])
    for run in group.runs:
        job, survey = survey_job(run.job, nil, len(group.runs) > 1)
        again.runs.append(score_job(job, run.system, run.benchmark, run.published))
        again.surveys.append(survey)
    return again
