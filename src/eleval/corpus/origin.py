"""What a run of `eleval link` records with each document."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from eleval.problems import Note, plural

_UNUSABLE = {
    "not_in_text": ("mention", "not found in the text, each a false positive"),
    "not_a_candidate": ("answer", "outside the span's candidates, taken as no answer"),
    "no_such_span": ("answer", "for no given span, left out"),
    "conflicting": ("span", "with several different answers, taken as no answer"),
    "unanswered": ("given span", "left without an answer"),
}


class Origin(msgspec.Struct, gc=False, omit_defaults=True):
    linker: dict[str, Any]  # Its `name`, its `task` and its settings.
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)]
    unusable: dict[str, int] = {}  # How many answers could not be used, by cause.


def unusable_notes(counts: Mapping[str, int]) -> list[Note]:
    return [
        Note(f"unusable_{cause}", count, f"{plural(count, noun)} {what}")
        for cause, (noun, what) in _UNUSABLE.items()
        if (count := counts.get(cause))
    ]
