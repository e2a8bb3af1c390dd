"""One pass over a file with the checks of scoring, which here collect their faults."""

from collections.abc import Iterator
from dataclasses import replace

from eleval.checks.documents import own_records, paired_records
from eleval.checks.ids import IdCheck
from eleval.checks.report import UNREADABLE, FileReport
from eleval.checks.spans import span_findings
from eleval.corpus.document import Corpus, Document
from eleval.corpus.ids import NIL
from eleval.corpus.offsets import Offsets
from eleval.corpus.tree import label_tree
from eleval.kb.facts import Facts
from eleval.kb.spellings import Spellings
from eleval.problems import InputError
from eleval.settings import IdRule


def check_corpus(
    corpus: Corpus, benchmark: Corpus | None, rule: IdRule | None, facts: Facts, *, gold: bool
) -> FileReport:
    report, ids = FileReport(corpus.source, corpus.format), IdCheck(corpus, rule, facts, gold=gold)
    masked = benchmark is not None and benchmark.is_elevant
    offsets = Offsets(corpus, gold=gold, masked=masked, scored=benchmark is not None)
    for document, text in _documents(corpus, benchmark, report):
        ids.see(document)
        _count(document, report, ids.spellings)
        _repair(document, text, offsets, report)
        text = document.text or text
        _note_first(document, text, report, ids.spellings)
        for mention, kind, cause in span_findings(document, text, ids.spellings, gold=gold):
            fault = InputError(cause, document.file, mention.line or document.line)
            report.add("warning", kind, fault, document.id)
    if convention := offsets.proven_convention():
        corpus = replace(corpus, offsets=convention, proven_offsets=True)
        return check_corpus(corpus, benchmark, rule, facts, gold=gold)
    _finish_offsets(offsets, report)
    ids.finish(report, benchmark)
    return report


def _documents(
    corpus: Corpus, benchmark: Corpus | None, report: FileReport
) -> Iterator[tuple[Document, str | None]]:
    records = (
        paired_records(corpus, benchmark, report) if benchmark else own_records(corpus, report)
    )
    for record, text in records:
        report.documents += 1
        try:
            yield corpus.load(record.packed), text
        except InputError as fault:
            report.add("error", UNREADABLE, fault, record.id)


def _repair(document: Document, text: str | None, offsets: Offsets, report: FileReport) -> None:
    try:
        label_tree(document, report.path)
    except InputError as error:
        report.add("error", "label_tree", error, document.id)
    known = {finding: len(faults) for finding, faults in offsets.faults.items()}
    offsets.repair(document, text)
    for finding, faults in offsets.faults.items():
        for fault in faults[known[finding] :]:
            report.add(
                "error" if finding == "impossible" else "warning",
                f"{finding}_span",
                fault,
                document.id,
            )


def _finish_offsets(offsets: Offsets, report: FileReport) -> None:
    if fault := offsets.convention_fault():
        report.add("error", "offsets", fault)
    if offsets.too_many_misfits:
        cause = "over 2% of the spans miss their text; check which text the offsets refer to"
        report.add("error", "offsets", InputError(cause))
    for note in offsets.notes():
        if not note.kind.endswith(("moved", "misfit", "placed")):  # Those are listed one by one.
            report.add("warning", "reading", InputError(note.message))


def _count(document: Document, report: FileReport, spellings: Spellings) -> None:
    for mention in (*document.mentions, *document.unplaced):
        if mention.parent is None:
            report.mentions += 1
            report.nil += mention.entity is not None and spellings.id(mention.entity).key == NIL
        else:
            report.alternatives += 1


def _note_first(
    document: Document, text: str | None, report: FileReport, spellings: Spellings
) -> None:
    if report.first_entity is None:
        known = [
            m
            for m in (*document.mentions, *document.unplaced)
            if spellings.id(m.entity or "").key != NIL
        ]
        if first := min(known, key=lambda mention: mention.span[0], default=None):
            report.first_entity = first.entity
            report.first_mention = first.text or (text or "")[slice(*first.span)] or None
