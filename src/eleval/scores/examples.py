"""An error of each category, in its context."""

import numpy as np

from eleval.align.cases import Cases
from eleval.categories.category import Categories
from eleval.scores.records import Record

CONTEXT = 40


class Example(Record, frozen=True):
    before: str
    text: str
    after: str
    gold: str | None
    gold_name: str | None
    predicted: str | None
    predicted_name: str | None


def collect_examples(examples: dict[str, Example], cases: Cases, categories: Categories) -> None:
    for name, category in categories.items():
        if name not in examples and category.errors.any():
            examples[name] = _example(cases, int(np.argmax(category.errors)))


def in_context(text: str, start: int, end: int) -> tuple[str, str, str]:
    """A few whole words before a span, its text, and a few after it."""
    before, after = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
    return (
        "…" + before.split(" ", 1)[-1] if start > CONTEXT else before,
        text[start:end],
        after.rsplit(" ", 1)[0] + "…" if end + CONTEXT < len(text) else after,
    )


def _example(cases: Cases, row: int) -> Example:
    at = cases.document[row]
    text, origin = cases.batch.pairs[at].gold.text or "", cases.batch.origin[at]
    start, end = int(cases.span.start[row] - origin), int(cases.span.end[row] - origin)
    before, own, after = in_context(text, start, end)
    if cases.unplaced[row]:
        before, own, after = "", cases.mention[row].text or "", ""
    return Example(
        before,
        own,
        after,
        gold=cases.written_gold[row],
        gold_name=cases.gold_name[row],
        predicted=cases.written_predicted[row],
        predicted_name=cases.predicted_names(np.array([row]))[0],
    )
