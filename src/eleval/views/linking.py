"""What `prepare` and `link` say when they are done."""

from collections.abc import Iterable

from eleval.linkers.prepared import Prepared
from eleval.linkers.running import Run
from eleval.problems import Note, plural
from eleval.views.table import duration, one_line, percent


def show_notes(notes: Iterable[Note]) -> str:
    return "".join(f"note: {one_line(note.message)}\n" for note in notes)


def show_prepared(prepared: Prepared) -> str:
    line = f"{plural(len(prepared), 'document')}, {plural(prepared.spans, 'span')}"
    if prepared.with_candidates is not None:
        line += f", {prepared.with_candidates:,} with candidates"
    if prepared.recall is None:
        return line
    return (
        f"{line}\nCandidate recall {percent(prepared.recall)}% ({prepared.reachable:,} of "
        f"{prepared.known:,} spans with a known entity): the ceiling on in-KB accuracy"
    )


def show_run(run: Run) -> str:
    documents = plural(len(run), "document") + f" ({run.resumed:,} from before)" * bool(run.resumed)
    line = f"{documents}, {plural(run.mentions, 'mention')}"
    line += f", {duration(run.seconds / len(run))} a document"
    given = str(run.linker["task"]) == "disambiguation"
    return line + "\nThe spans were given, so score it with --task disambiguation" * given
