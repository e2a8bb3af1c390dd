"""The documents of a single file, checked and with their offsets in code points."""

from collections.abc import Iterator
from dataclasses import replace

from eleval.corpus.document import Corpus, Document
from eleval.corpus.offsets import Offsets
from eleval.corpus.tree import label_tree
from eleval.problems import Note


def settle(corpus: Corpus, *, gold: bool) -> tuple[Corpus, list[Note]]:
    """Reads the whole file: stops at bad input, or gives the corpus to pass to `repaired`."""
    offsets = Offsets(corpus, gold=gold, scored=False)
    for document in corpus.documents():
        label_tree(document, corpus.source)
        offsets.repair(document, document.text)
    if convention := offsets.proven_convention():
        return settle(replace(corpus, offsets=convention, proven_offsets=True), gold=gold)
    return corpus, offsets.settle()


def repaired(corpus: Corpus, *, gold: bool = True) -> Iterator[Document]:
    offsets = Offsets(corpus, gold=gold, scored=False)
    for document in corpus.documents():
        offsets.repair(document, document.text)
        yield document
