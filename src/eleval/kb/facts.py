"""The questions that scoring asks of a knowledge base."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from eleval.corpus.ids import NIL, is_qid
from eleval.kb.types import LOCATIONS, has_type

Strings = Sequence[str]
Truths = Sequence[bool | None]
# What a knowledge base holds in full, so that a missing row means "no".
Topic = Literal["entities", "names", "types", "links", "inlinks", "disambiguations", "demonyms"]


class Facts:
    """Facts about entities, by the keys of `corpus.ids`. None means that they are not at hand.

    Each question is about many entities or mention texts at once, and gets an answer for each.
    This base class knows nothing, and serves where there is no knowledge base.
    """

    signature = "none"

    def resolve(self, ids: Iterable[str]) -> Mapping[str, str]:
        """The final id of each title or redirect among `ids`."""
        return {}

    def is_known(self, entities: Strings) -> Truths:
        """Whether the knowledge base lists the entity. Resolve redirects first."""
        return [None] * len(entities)

    def is_disambiguation_page(self, entities: Strings) -> Truths:
        return [None] * len(entities)

    def inlinks(self, entities: Strings) -> Sequence[int | None]:
        """How many pages link to each; 0 for an entity that the table of in-links lacks."""
        return [None] * len(entities)

    def names(self, entities: Strings) -> Sequence[str | None]:
        return [None] * len(entities)

    def types(self, entities: Strings) -> Sequence[str | None]:
        """Each one's types and their ancestors, joined by "|"; empty if it has none."""
        return [None] * len(entities)

    def type_names(self, types: Strings) -> Sequence[str | None]:
        return [None] * len(types)

    def is_demonym(self, texts: Strings) -> Truths:
        return [None] * len(texts)

    def tops(self, texts: Strings) -> Sequence[Strings | None]:
        """All entities that each text is linked to most often."""
        return [None] * len(texts)

    def is_top(self, texts: Strings, entities: Strings) -> Truths:
        """Whether the text is linked to no other entity more often."""
        pairs = zip(self.tops(texts), entities, strict=True)
        return [None if top is None else self._is_among(entity, top) for top, entity in pairs]

    def is_rare(self, texts: Strings, entities: Strings) -> Truths:
        """Whether the text has top entities, and the entity is not among them."""
        pairs = zip(self.tops(texts), self.is_top(texts, entities), strict=True)
        return [None if among is None else bool(top) and not among for top, among in pairs]

    def outranks(self, texts: Strings, entities: Strings, others: Strings) -> Truths:
        """Whether the entity is a top entity of the text, and the other is none."""
        pairs = zip(self.is_top(texts, entities), self.is_rare(texts, others), strict=True)
        return [False if False in pair else None if None in pair else True for pair in pairs]

    def top_is_location(self, texts: Strings) -> Truths:
        tops = self.tops(texts)
        entities = list({entity for top in tops if top for entity in top})
        kinds = (has_type(types, LOCATIONS) for types in self.types(entities))
        located = dict(zip(entities, kinds, strict=True))
        return [None if top is None else any_of(map(located.__getitem__, top)) for top in tops]

    def _is_among(self, entity: str, top: Strings) -> bool | None:
        # Counts in titles say nothing about a QID that nothing maps, and the other way round.
        alike = not top or entity == NIL or bool(is_qid(entity)) == bool(is_qid(top[0]))
        return entity in top if alike or entity in top or self.is_known([entity])[0] else None


def any_of(truths: Iterable[bool | None]) -> bool | None:
    found = set(truths)
    return True if True in found else None if None in found else False
