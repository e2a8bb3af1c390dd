"""The questions that scoring asks of a knowledge base."""

from collections.abc import Iterable, Mapping, Sequence

Strings = Sequence[str]
Truths = Sequence[bool | None]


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

    def is_top(self, texts: Strings, entities: Strings) -> Truths:
        """Whether the text is linked to no other entity more often."""
        return [None] * len(texts)

    def is_rare(self, texts: Strings, entities: Strings) -> Truths:
        """Whether the text has top entities, and the entity is not among them."""
        return [None] * len(texts)

    def top_is_location(self, texts: Strings) -> Truths:
        return [None] * len(texts)
