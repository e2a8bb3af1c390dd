"""A benchmark's questions, with the figures on their candidates."""

from eleval.linkers.plain_documents import PlainDocuments
from eleval.linkers.questions import Question
from eleval.problems import Note


class Prepared(PlainDocuments):
    """Plain documents without answers. The counts on candidates are None without a dictionary."""

    def __init__(
        self, questions: list[Question], notes: list[Note], reach: tuple[int, int] | None
    ) -> None:
        super().__init__(questions)
        offers = [given.candidates for question in questions for given in question.mentions]
        self.spans = len(offers)
        self.with_candidates = None if None in offers else sum(map(bool, offers))
        # Of the spans that need a known entity: those that have it as a candidate, and all.
        self.reachable = reach[0] if reach else None
        self.known = reach[1] if reach else None
        self.recall = reach[0] / reach[1] if reach and reach[1] else None
        self.notes = notes
