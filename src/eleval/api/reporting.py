"""Writing the HTML report."""

import gc
import math
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from eleval.api.comparing import TEST
from eleval.api.dictionaries import Dictionaries, open_dictionary
from eleval.api.golds import told_apart, with_names
from eleval.api.inputs import Input
from eleval.api.jobs import Options, Runs, plan_jobs
from eleval.api.scoring import distinct_cells
from eleval.comparison.records import Method
from eleval.comparison.signatures import named_by_gold, unpaired_notes
from eleval.dictionaries.analysis import Job, analyse
from eleval.dictionaries.records import DictionaryAnalysis
from eleval.files.source import PathLike, uncompressed
from eleval.problems import InputError, Note, plural
from eleval.profiles.figures import describe
from eleval.profiles.reading import Gold
from eleval.profiles.tables import Tables
from eleval.reports.chapter import Chapter
from eleval.reports.contents import Contents, chapters, survey_job
from eleval.reports.room import Gap
from eleval.scores.leaderboard import Leaderboard
from eleval.scores.scoring import score_job
from eleval.selection import Selection
from eleval.settings import DEFAULT_CUTS
from eleval.views.html.page import check_page_path
from eleval.views.html.summary import save_report


@dataclass(frozen=True)
class Report:
    path: Path
    board: Leaderboard
    documents: int  # How many it holds, of all benchmarks.
    has_text: bool
    left_out: dict[str, list[Gap]]  # By benchmark: the documents that there was no room for.
    notes: list[Note]

    def _repr_html_(self) -> str:
        return self.board._repr_html_()


@contextmanager
def _few_collections() -> Iterator[None]:
    """A report keeps many objects alive, and the collector would walk them over and over."""
    before = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@_few_collections()
def report(
    runs: Runs | str | os.PathLike[str] = (),
    gold: Input | None = None,
    *,
    output: PathLike = "eleval-report.html",
    published: bool = False,
    text: bool = True,
    dictionaries: Dictionaries = (),
    room: float = 12,
    resamples: int = 10_000,
    confidence: float = 0.95,
    seed: int = 0,
    **options: Unpack[Options],
) -> Report:
    """Write one HTML file with the runs' scores, their errors and the documents.

    `runs`, `gold` and the options are those of `compare`. Without `text`, the file holds no word
    of the documents. `room` is for documents and cases, in megabytes before compression; scores
    are always those of all documents.
    """
    path, method = (
        Path(output).expanduser(),
        Method(resamples, confidence, seed, None, TEST, "Holm"),
    )
    check_page_path(path)
    if not 0 <= room < math.inf:
        raise InputError(f"--room is {room:g}; give a number of megabytes from 0 up")
    runs = [runs] if isinstance(runs, str | os.PathLike) else runs
    plans, unavailable = plan_jobs(runs, gold, published, options)
    scored, surveys = [], []
    for plan in plans:
        job, survey = survey_job(plan.job, plan.job.settings.nil, len(plans) > 1)
        scored.append(score_job(*plan._replace(job=job)))
        surveys.append(survey)
    found = chapters(distinct_cells(named_by_gold(scored)), surveys, method, text, room * 1e6)

    board = Leaderboard([run for chapter in found for run in chapter.runs], unavailable)
    notes = [note for chapter in found for note in _notes(chapter)]
    if len(found) > len({run.benchmark for run in scored}):  # Two golds go by one name.
        notes += unpaired_notes(scored)
    selection = Selection.of(options.get("type"), options.get("kind"))
    golds = [_gold(chapter, selection) for chapter in found]
    profiles = [describe(gold, gold.read(Tables), None) for gold in golds]
    save_report(
        path, Contents(board, found, method, notes), profiles, _measure(dictionaries, golds)
    )
    return Report(
        path,
        board,
        documents=sum(chapter.held for chapter in found),
        has_text=any(chapter.has_text for chapter in found),
        left_out={chapter.name: chapter.left_out for chapter in found if chapter.left_out},
        notes=notes,
    )


def _gold(chapter: Chapter, selection: Selection) -> Gold:
    job = chapter.runs[0].job
    return Gold(chapter.name, job.gold, job.facts, job.settings.ids, selection, job.scheduler)


def _notes(chapter: Chapter) -> list[Note]:
    notes = list(next(iter(chapter.modes.values())).rankings["linking"].notes)
    if chapter.left_out:
        missing = chapter.documents - chapter.held
        stretches = [
            f"number {first:,} (id {first_id})"
            if first == last
            else f"numbers {first:,} to {last:,} (ids {first_id} to {last_id})"
            for first, last, first_id, last_id in chapter.left_out
        ]
        message = (
            f"{chapter.name}: the scores are those of all {plural(chapter.documents, 'document')}, "
            f"but the lists and texts leave out {missing:,} for lack of --room: "
            f"{', '.join(stretches)}"
        )
        notes.append(Note("documents_left_out", missing, message))
    return notes


def _measure(dictionaries: Dictionaries, golds: Sequence[Gold]) -> DictionaryAnalysis | None:
    given = with_names(dictionaries)
    if not given:
        return None
    names = told_apart([name or uncompressed(Path(path).absolute()).stem for name, path in given])
    opened = [open_dictionary(path, ids=golds[0].ids) for _, path in given]
    named, scheduler = dict(zip(names, opened, strict=True)), golds[0].scheduler
    analysis = analyse(Job(named, golds, None, None, DEFAULT_CUTS, "pairs", False, scheduler))
    files = [Path(path).expanduser() for _, path in given]  # A glob is none.
    return replace(analysis, files=[file for file in files if file.exists()])
