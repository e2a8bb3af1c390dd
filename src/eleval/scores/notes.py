"""What a reader of the scores should know of the run and the gold."""

from eleval.problems import Note, plural
from eleval.scores.counts import Counts
from eleval.scores.records import Documents
from eleval.settings import Settings

_COUNTED = {
    "repeated_predictions": ("repeated prediction", "counted once"),
    "outscored_predictions": ("prediction", "left out for one of higher score on the same span"),
    "hedged_spans": ("span", "with several entities and no best score, each one wrong link"),
    "empty_spans": ("prediction", "with an empty span, which fits no label"),
    "outside_given_spans": ("prediction", "outside the given spans, ignored"),
    "below_threshold": ("prediction", "below the threshold, left out"),
    "unsettled_kinds": (
        "link",
        "on a date or quantity taken as wrong, since no facts give the entity's kind; pass --kb",
    ),
    "gold_repeats": ("repeated gold label", "counted once"),
    "gold_rivals": (
        "gold label",
        "on the span of another, so both are required; put alternatives under `children`",
    ),
}

RECIPE = (
    "under `recipe` a wrong link costs precision but not recall; use it only to reproduce numbers"
)


def count_notes(counts: Counts, documents: Documents, settings: Settings) -> list[Note]:
    notes = []
    if missing := documents.gold - documents.answered:
        rest = "only those are scored" if settings.only_answered else "the rest count as missed"
        message = f"answered {documents.answered} of {documents.gold} documents; {rest}"
        notes.append(Note("unanswered_documents", missing, message))
    for kind, (noun, what) in _COUNTED.items():
        if count := counts["notes", kind]:
            notes.append(Note(kind, count, f"{plural(count, noun)} {what}"))
    if settings.protocol == "recipe":
        notes.append(Note("recipe", counts["errors", "disambiguation", "all", "errors"], RECIPE))
    return notes
