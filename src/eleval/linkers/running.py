"""One linker on all questions."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

from eleval.corpus.origin import unusable_notes
from eleval.linkers.journal import Journal, Line, digest
from eleval.linkers.linker import Answer, Linker, LinkError
from eleval.linkers.plain_documents import PlainDocuments
from eleval.linkers.questions import Question, needs_linker
from eleval.linkers.secrets import shown
from eleval.problems import InputError, plural, quote
from eleval.progress import progress_bar

FAILURES_IN_A_ROW = 5
_FAILURES_SHOWN = 20


class Run(PlainDocuments):
    """A linker's answers, as a sequence of plain documents that `eleval.score` takes."""

    def __init__(self, lines: list[Line], resumed: int) -> None:
        super().__init__(lines)
        self.linker = lines[0].linker
        self.mentions = sum(len(line.mentions) for line in lines)
        self.seconds = sum(line.seconds for line in lines)
        self.resumed = resumed  # Documents that an earlier call had answered.
        unusable = Counter[str]()
        for line in lines:
            if line.unusable:
                unusable.update(line.unusable)
        self.notes = unusable_notes(unusable)


class UnfinishedError(InputError):
    """Some documents got no answer. `failures` pairs the name of each with its cause."""

    failures: list[tuple[str, str]]


def run_linker(
    linker: Linker,
    record: dict[str, Any],
    questions: list[Question],
    output: Path | None,
    keep_going: bool,
) -> Run:
    """The run has the order of the questions, however the answers come."""
    keyed = [(digest(question), question) for question in questions]
    with closing(Journal(output, record, {key for key, _ in keyed})) as journal:
        resumed = sum(key in journal.lines for key, _ in keyed)
        # The others stay out of the journal, or a job that fails at once would leave one behind.
        open_questions = {
            key: question
            for key, question in keyed
            if key not in journal.lines and needs_linker(question, record["task"])
        }
        failures = _ask(linker, open_questions, journal, keep_going)
    if failures:
        left = len(open_questions.keys() - journal.lines.keys() - failures.keys())
        raise _unfinished(record["name"], keyed, failures, left, journal)
    lines = [journal.lines.get(key) or journal.line(key, q, Answer([])) for key, q in keyed]
    run = Run(lines, resumed)
    if output:
        run.save(output)
    journal.discard()
    return run


def _ask(
    linker: Linker, questions: dict[str, Question], journal: Journal, keep_going: bool
) -> dict[str, LinkError]:
    keys = {id(question): key for key, question in questions.items()}
    failures, in_a_row = {}, 0
    outcomes = closing(linker.answers(list(questions.values())))
    with progress_bar("Linking", len(questions)) as advance, outcomes as ready:
        for question, outcome in ready:
            advance(1)
            if isinstance(outcome, Answer):
                journal.add(keys[id(question)], question, outcome)
                in_a_row = 0
                continue
            failures[keys[id(question)]] = outcome
            in_a_row += 1
            if in_a_row == FAILURES_IN_A_ROW and not keep_going:
                break
    return failures


def _unfinished(
    linker: str,
    keyed: list[tuple[str, Question]],
    failures: dict[str, LinkError],
    left: int,
    journal: Journal,
) -> UnfinishedError:
    named = [
        (f"number {at}" if question.id is None else quote(question.id), shown(str(failures[key])))
        for at, (key, question) in enumerate(keyed, 1)
        if key in failures
    ]
    lines = [f"{linker} failed on {len(named):,} of {plural(len(keyed), 'document')}"]
    lines += [f"  document {name}: {cause}" for name, cause in named[:_FAILURES_SHOWN]]
    if len(named) > _FAILURES_SHOWN:
        lines.append(f"  and {len(named) - _FAILURES_SHOWN:,} more")
    if left:
        lines.append(
            f"After {FAILURES_IN_A_ROW} failures in a row, {left:,} more were left open; "
            "--keep-going tries them all."
        )
    if journal.lines and journal.path:
        lines.append(
            f"{journal.path} keeps {plural(len(journal.lines), 'answered document')}; "
            "the same command goes on from there."
        )
    error = UnfinishedError("\n".join(lines))
    error.failures = named
    error.__cause__ = next(iter(failures.values())).__cause__  # A function's own traceback.
    return error
