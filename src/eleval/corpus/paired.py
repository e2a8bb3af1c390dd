"""A run's documents with the gold's texts, outside scoring."""

from collections.abc import Iterator
from dataclasses import replace

from eleval.corpus.document import Corpus, Record
from eleval.corpus.pairing import pair_documents
from eleval.problems import OnFault, stop


def with_gold_texts(run: Corpus, gold: Corpus, on_fault: OnFault = stop) -> Corpus:
    """The run, each document under the gold's id and with its text, so that offsets can be
    checked and mentions placed. It carries the gold's labels."""

    def records() -> Iterator[Record]:
        for _, gold_record, answer in pair_documents(gold, run, on_fault):
            if gold_record is not None and answer is not None:
                document, labelled = run.load(answer.packed), gold.load(gold_record.packed)
                document.id = labelled.id
                document.text = labelled.text if document.text is None else document.text
                document.evaluation_span = labelled.evaluation_span
                document.labels, document.hyperlinks = labelled.mentions, labelled.hyperlinks
                yield Record.of(document)

    return replace(run, records=records, labels_only=False, parts=())
