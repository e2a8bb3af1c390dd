"""Documents that are repeated, or that do not pair with the gold's."""

from collections.abc import Iterator

from eleval.checks.report import FileReport
from eleval.corpus.document import Corpus, Record
from eleval.corpus.pairing import pair_documents
from eleval.problems import InputError, quote


def own_records(corpus: Corpus, report: FileReport) -> Iterator[tuple[Record, str | None]]:
    """Each document with its text."""
    wholes: dict[int, int] = {}
    ids: dict[str | None, int] = {}
    texts: dict[int, int] = {}
    for record in corpus.records():
        id, line, name = record.id, record.line, quote(record.id or "")
        whole, text = hash((id, record.text, record.gold_hash)), hash(record.text)
        if id is not None and whole in wholes:
            cause = f"document {name} is repeated from line {wholes[whole]}; keep one"
            report.add("error", "repeated_document", InputError(cause, line=line), id)
        elif id is not None and id in ids:
            cause = f"the id {name} is repeated from line {ids[id]}, with other content"
            report.add("warning", "repeated_id", InputError(cause, line=line), id)
        elif record.text and text in texts:
            cause = f"the text is a duplicate of that on line {texts[text]}"
            report.add("warning", "repeated_text", InputError(cause, line=line), id)
        wholes.setdefault(whole, line)
        ids.setdefault(id, line)
        texts.setdefault(text, line)
        yield record, record.text


def paired_records(
    run: Corpus, gold: Corpus, report: FileReport
) -> Iterator[tuple[Record, str | None]]:
    """Each document of the run with its own text, or else the gold's."""
    faults: list[InputError] = []
    paired, unanswered = set(), []
    for _, labelled, answer in pair_documents(gold, run, faults.append):
        assert labelled is not None
        if answer is None:
            unanswered.append((labelled.id, labelled.line))
        else:
            paired.add((answer.id, answer.line))
            yield answer, labelled.text if answer.text is None else answer.text
    ids: dict[int, str | None] = {}
    for record in run.records() if faults else ():
        ids[record.line] = record.id
        if (record.id, record.line) not in paired:
            yield record, record.text
    for fault in faults:
        report.add("error", "pairing", fault, ids.get(fault.line))
    refused = {ids.get(fault.line) for fault in faults}
    for id, line in unanswered:
        if id is None or id not in refused:
            name = f"on line {line}" if id is None else quote(id)
            cause = f"the gold's document {name} has no answer, so its mentions count as missed"
            report.add("warning", "unanswered", InputError(cause), id)
