"""Predictions' scores, where `--threshold` or `--curve` needs them."""

from collections.abc import Iterable

from eleval.corpus.document import Document, Mention
from eleval.problems import InputError, quote


def check_scores(answer: Document, source: str) -> None:
    for mention in answer.mentions:
        # NaN is not equal to itself.
        if (mention.score is None or mention.score != mention.score) and mention.entity:
            cause = (
                f"the prediction {quote(mention.entity)} at {list(mention.span)} has no score; "
                "give each prediction a number, or leave out --threshold and --curve"
            )
            raise InputError(cause, answer.file or source, mention.line or answer.line)


def reaching(threshold: float, mentions: Iterable[Mention]) -> list[Mention]:
    return [m for m in mentions if m.score is None or m.score >= threshold]
