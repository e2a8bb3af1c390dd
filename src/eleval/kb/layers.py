"""A knowledge base that lies over the catalog's facts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from eleval.kb.facts import Facts, Strings, Truths

Answer = TypeVar("Answer")


class Layers(Facts):
    """`lower` answers what `upper` has no table for."""

    def __init__(self, upper: Facts, lower: Facts) -> None:
        self._upper, self._lower = upper, lower
        self.signature = f"{upper.signature}+{lower.signature}"

    def resolve(self, ids: Iterable[str]) -> Mapping[str, str]:
        return self._upper.resolve(ids)

    def is_known(self, entities: Strings) -> Truths:
        return self._upper.is_known(entities)

    def is_disambiguation_page(self, entities: Strings) -> Truths:
        return self._upper.is_disambiguation_page(entities)

    def inlinks(self, entities: Strings) -> Sequence[int | None]:
        return self._upper.inlinks(entities)

    def type_names(self, types: Strings) -> Sequence[str | None]:
        return self._upper.type_names(types)

    def tops(self, texts: Strings) -> Sequence[Strings | None]:
        return self._upper.tops(texts)

    def names(self, entities: Strings) -> Sequence[str | None]:
        return _over(self._upper.names(entities), self._lower.names(entities))

    def types(self, entities: Strings) -> Sequence[str | None]:
        return _over(self._upper.types(entities), self._lower.types(entities))

    def is_demonym(self, texts: Strings) -> Truths:
        return _over(self._upper.is_demonym(texts), self._lower.is_demonym(texts))

    def is_top(self, texts: Strings, entities: Strings) -> Truths:
        return _over(self._upper.is_top(texts, entities), self._lower.is_top(texts, entities))

    def is_rare(self, texts: Strings, entities: Strings) -> Truths:
        return _over(self._upper.is_rare(texts, entities), self._lower.is_rare(texts, entities))

    def outranks(self, texts: Strings, entities: Strings, others: Strings) -> Truths:
        asked = texts, entities, others
        return _over(self._upper.outranks(*asked), self._lower.outranks(*asked))

    def top_is_location(self, texts: Strings) -> Truths:
        # The upper layer's top entities may have their types in the lower one.
        return _over(super().top_is_location(texts), self._lower.top_is_location(texts))


def _over(upper: Sequence[Answer | None], lower: Sequence[Answer | None]) -> list[Answer | None]:
    return [low if up is None else up for up, low in zip(upper, lower, strict=True)]
