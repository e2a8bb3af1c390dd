"""Paired documents in batches, laid out on one axis."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from eleval.align.columns import Ints, field, ints
from eleval.align.spans import Spans
from eleval.align.text import Text
from eleval.corpus.document import Document, Mention
from eleval.corpus.pairing import Pair

# Large enough to pay for the array calls, small enough to stay in the processor's cache.
MAX_CHARACTERS = 1_000_000
MAX_MENTIONS = 12_000
MAX_DOCUMENTS = 5_000
MAX_EXTENT = 2**30


class Batch:
    def __init__(self, pairs: Sequence[Pair], extents: Sequence[int]) -> None:
        self.pairs = pairs
        golds = [pair.gold for pair in pairs]
        sizes = ints(extents)
        self.origin = np.cumsum(sizes + 1) - sizes
        self.text = None if golds[0].text is None else Text(field(golds, "text"))
        self.evaluated = Spans.of(
            (gold.evaluation_span or (0, size) for gold, size in zip(golds, extents, strict=True)),
            self.origin,
        )

    def lay_out(self, mentions: Sequence[list[Mention]]) -> tuple[list[Mention], Ints, Spans]:
        """Each document's mentions in one list, with the document and the span of each."""
        flat = list(chain.from_iterable(mentions))
        document = np.repeat(np.arange(len(mentions)), ints(map(len, mentions)))
        return flat, document, Spans.of(field(flat, "span"), self.origin[document])

    def hyperlinks(self) -> Spans:
        links = [pair.gold.hyperlinks for pair in self.pairs]
        return Spans.of(chain.from_iterable(links), np.repeat(self.origin, ints(map(len, links))))

    def document_at(self, position: int) -> Document:
        return self.pairs[int(np.searchsorted(self.origin, position, "right")) - 1].gold


def batches(pairs: Iterable[Pair]) -> Iterator[Batch]:
    """Consecutive pairs. In one batch, all gold documents have a text or none has."""
    waiting: list[Pair] = []
    extents: list[int] = []
    extent = mentions = 0
    for pair in pairs:
        textless = pair.gold.text is None
        if waiting and (
            textless != (waiting[0].gold.text is None)
            or extent > (MAX_EXTENT if textless else MAX_CHARACTERS)
            or mentions > MAX_MENTIONS
            or len(waiting) == MAX_DOCUMENTS
        ):
            yield Batch(waiting, extents)
            waiting, extents, extent, mentions = [], [], 0, 0
        waiting.append(pair)
        extents.append(_extent(pair))
        extent += extents[-1]
        mentions += len(pair.gold.mentions) + (len(pair.answer.mentions) if pair.answer else 0)
    if waiting:
        yield Batch(waiting, extents)


def _extent(pair: Pair) -> int:
    if pair.gold.text is not None:
        return len(pair.gold.text)
    mentions = pair.gold.mentions + (pair.answer.mentions if pair.answer else [])
    ends = [mention.span[1] for mention in mentions]
    return max([*ends, *(pair.gold.evaluation_span or (0,))])
