"""The data of each kind of page."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from eleval.dictionaries.records import DictionaryAnalysis
from eleval.problems import Note, plural
from eleval.profiles.records import Profile, Profiles
from eleval.reports.chapter import Chapter, Mode
from eleval.reports.contents import Contents
from eleval.scores.analyses.records import Curve, Point
from eleval.views import glossary
from eleval.views.benchmark_grids import dictionary_grids, profile_grids
from eleval.views.html.boards import boards
from eleval.views.html.page import save_page
from eleval.views.score_grids import entity_type_grid, error_grid, mention_type_grid
from eleval.views.table import percent

MAX_POINTS = 150
MAX_NAMES = 3


def save_report(
    path: Path,
    contents: Contents,
    profiles: Sequence[Profile],
    dictionaries: DictionaryAnalysis | None,
) -> None:
    board, method, chapters = contents.board, contents.method, contents.chapters
    title = (
        f"{_listed(list(board.by_system), 'system')} on {_listed(board.benchmarks, 'benchmark')}"
    )
    notes = [f"{run.system} on {run.benchmark}: {n.message}" for run in board for n in run.notes]
    summary = {
        "title": title,
        "modes": list(chapters[0].modes),
        "boards": list(boards(contents)),
        "benchmarks": list(map(_benchmark, chapters)),
        "warnings": [note.message for note in contents.notes],
        "notes": notes + [f"{name} could not be fetched" for name in board.unavailable],
        "confidence": f"{100 * method.confidence:g}%",
        "method": (
            f"Intervals: {100 * method.confidence:g}% percentile bootstrap over documents. "
            f"Test: {method.test}, at {method.alpha:g} after {method.correction}'s correction for "
            "all pairs on a benchmark; precision and recall are not tested. "
            f"{method.resamples:,} resamples, seed {method.seed}."
        ),
        "groups": glossary.GROUPS,
        "categories": glossary.CATEGORIES,
        "extraCategories": sorted(glossary.EXTRA),
        "mentionTypes": glossary.MENTION_TYPES,
        "profiles": _profiles(profiles, []),
        "dictionaries": dictionaries and _dictionaries(dictionaries),
    }
    books = {f"book-{at}": chapter.casebook for at, chapter in enumerate(chapters)}
    inputs = [file for run in board for file in run.files]
    inputs += dictionaries.files if dictionaries else []
    save_page(path, title, {"summary": summary} | books, inputs)


def save_figures(path: Path, figures: object) -> None:
    if isinstance(figures, Profiles):
        title = f"Profile of {_listed([profile.name for profile in figures], 'benchmark')}"
        views = {"profiles": _profiles(figures.benchmarks, figures.notes)}
    else:
        assert isinstance(figures, DictionaryAnalysis)
        ours, theirs = ([m[part] for m in figures] for part in ("dictionary", "benchmark"))
        title = f"{_listed(ours, 'dictionary')} on {_listed(theirs, 'benchmark')}"
        views = {"dictionaries": _dictionaries(figures)}
    save_page(path, title, {"summary": {"title": title, **views}}, figures.files)


def _listed(names: Sequence[str], noun: str) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > MAX_NAMES:
        return plural(len(names), noun).replace("dictionarys", "dictionaries")
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _profiles(profiles: Sequence[Profile], notes: Sequence[Note]) -> dict[str, Any]:
    return {
        "grids": profile_grids(profiles),
        "findings": [[profile.name, profile.findings] for profile in profiles],
        "notes": [note.message for note in notes],
    }


def _dictionaries(analysis: DictionaryAnalysis) -> dict[str, Any]:
    return {"grids": list(dictionary_grids(analysis)), "notes": [n.message for n in analysis.notes]}


def _benchmark(chapter: Chapter) -> dict[str, Any]:
    return {
        "name": chapter.name,
        "systems": [run.system for run in chapter.runs],
        "documents": chapter.documents,
        "held": chapter.held,
        "leftOut": chapter.left_out,
        "hasText": chapter.has_text,
        "typeNames": list(
            {k: v for run in chapter.runs for k, v in run.type_names.items()}.items()
        ),
        "modes": {nil: _mode(mode) for nil, mode in chapter.modes.items()},
    }


def _mode(mode: Mode) -> dict[str, Any]:
    grids = (make(mode.runs) for make in (error_grid, mention_type_grid, entity_type_grid))
    return {
        "signature": mode.runs[0].signature,
        "grids": [grid for grid in grids if grid.rows],
        "confusions": mode.confusions,
        "curves": [run.curve and _curve(run.curve) for run in mode.runs],
        "suspects": mode.suspected_gold_errors,
    }


def _curve(curve: Curve) -> dict[str, Any]:
    step = len(curve.points) // MAX_POINTS + 1
    chosen = (p for at, p in enumerate(curve.points) if at % step == 0 or p in _kept(curve))
    points = [_point(point) for point in chosen if point.linking.precision is not None]
    return {"points": points, "oracle": curve.oracle and _point(curve.oracle)}


def _kept(curve: Curve) -> tuple[Point | None, Point]:
    return curve.oracle, curve.points[-1]


def _point(point: Point) -> dict[str, Any]:
    score = point.linking
    return {
        "threshold": repr(point.threshold),
        "precision": score.precision,
        "recall": score.recall,
        "texts": list(map(percent, (score.precision, score.recall, score.f1))),
    }
