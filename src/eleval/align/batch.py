"""Paired documents in batches, laid out on one axis."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import msgspec
import numpy as np

from eleval.align.columns import Ints, ints
from eleval.align.spans import Spans
from eleval.align.text import Text
from eleval.corpus.document import Document, Mention

# Documents without text can have any offsets; one more after this many stays within `Spans.key`.
MAX_EXTENT = 2**30


class Pair(msgspec.Struct, gc=False):
    position: int  # Among the gold documents.
    gold: Document
    predictions: list[Mention]


class Batch:
    def __init__(self, pairs: Sequence[Pair], extents: Sequence[int]) -> None:
        self.pairs = pairs
        golds = [pair.gold for pair in pairs]
        sizes = ints(extents)
        self.origin = np.cumsum(sizes + 1) - sizes
        self.text = None if golds[0].text is None else Text([g.text or "" for g in golds])
        self.evaluated = Spans.of(
            (gold.evaluation_span or (0, size) for gold, size in zip(golds, extents, strict=True)),
            self.origin,
        )

    def lay_out(self, mentions: Sequence[list[Mention]]) -> tuple[list[Mention], Ints, Spans]:
        """Each document's mentions in one list, with the document and the span of each."""
        flat = list(chain.from_iterable(mentions))
        document = np.repeat(np.arange(len(mentions)), ints(map(len, mentions)))
        return flat, document, Spans.of([mention.span for mention in flat], self.origin[document])

    def hyperlinks(self) -> Spans:
        links = [pair.gold.hyperlinks for pair in self.pairs]
        return Spans.of(chain.from_iterable(links), np.repeat(self.origin, ints(map(len, links))))

    def document_at(self, position: int) -> Document:
        return self.pairs[int(np.searchsorted(self.origin, position, "right")) - 1].gold


def batches(pairs: Iterable[Pair]) -> Iterator[Batch]:
    """Consecutive pairs. In one batch, all gold documents have a text or none has."""
    waiting: list[Pair] = []
    extents: list[int] = []
    extent = 0
    for pair in pairs:
        textless = pair.gold.text is None
        if waiting and (textless != (waiting[0].gold.text is None) or extent > MAX_EXTENT):
            yield Batch(waiting, extents)
            waiting, extents, extent = [], [], 0
        waiting.append(pair)
        extents.append(_extent(pair))
        extent += extents[-1]
    if waiting:
        yield Batch(waiting, extents)


def _extent(pair: Pair) -> int:
    if pair.gold.text is not None:
        return len(pair.gold.text)
    mentions = pair.gold.mentions + pair.predictions
    ends = [mention.span[1] for mention in mentions]
    return max([*ends, *(pair.gold.evaluation_span or (0,))])
