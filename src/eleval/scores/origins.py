"""What a run of `eleval link` says of its linker: how fast it was, and what it was given."""

from collections import Counter
from dataclasses import dataclass, field

from eleval.corpus.origin import Origin, unusable_notes
from eleval.problems import Note
from eleval.scores.records import Speed
from eleval.settings import Task


@dataclass
class Origins:
    documents: int = 0
    microseconds: int = 0  # Whole numbers have the same sum however the shards are cut.
    given_spans: int = 0
    linkers: set[str] = field(default_factory=set)
    unusable: Counter[str] = field(default_factory=Counter)

    def count(self, origin: Origin) -> None:
        self.documents += 1
        self.microseconds += round(origin.seconds * 1e6)
        self.given_spans += origin.linker.get("task") == "disambiguation"
        self.linkers.add(str(origin.linker.get("name")))
        if origin.unusable:
            self.unusable.update(origin.unusable)

    def add(self, other: "Origins") -> None:
        self.documents += other.documents
        self.microseconds += other.microseconds
        self.given_spans += other.given_spans
        self.linkers |= other.linkers
        self.unusable += other.unusable

    def speed(self) -> Speed | None:
        if not self.documents:
            return None
        linker, seconds = ", ".join(sorted(self.linkers)), self.microseconds / 1e6
        return Speed(linker, self.documents, seconds, seconds / self.documents)

    def notes(self, system: str, task: Task) -> list[Note]:
        notes = unusable_notes(self.unusable)
        if self.given_spans and task == "linking":
            message = f"{system} was given the spans, so score it with --task disambiguation"
            notes.append(Note("spans_were_given", self.given_spans, message))
        return notes
