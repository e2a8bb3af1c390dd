"""What all linkers have in common."""

from collections.abc import Generator, Sequence
from typing import Any

import msgspec

from eleval.formats.plain import PlainMention
from eleval.linkers.questions import Question
from eleval.linkers.threads import in_threads


class LinkError(Exception):
    """A document got no answer. That is never the same as an answer without mentions."""


class Answer(msgspec.Struct, gc=False):
    """Offsets are checked, and in code points. A mention that is not in the text has none."""

    mentions: list[PlainMention]
    unusable: dict[str, int] = {}  # See `corpus.origin`.
    seconds: float = 0


Outcome = tuple[Question, Answer | LinkError]


class Linker:
    concurrency = 1

    def settings(self) -> dict[str, Any]:
        """What its answers depend on, for the run's record."""
        return {}

    def answer(self, question: Question) -> Answer:
        """Raises `LinkError`. Up to `concurrency` threads call it at once."""
        raise NotImplementedError

    def answers(self, questions: Sequence[Question]) -> Generator[Outcome, None, None]:
        """In the order in which they are ready."""
        if self.concurrency == 1:
            yield from map(self._outcome, questions)
        else:
            yield from in_threads(self._outcome, questions, self.concurrency)

    def close(self) -> None:
        """Ends what `answer` has started."""

    def _outcome(self, question: Question) -> Outcome:
        try:
            return question, self.answer(question)
        except LinkError as error:
            return question, error
