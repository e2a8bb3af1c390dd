"""The questions that scoring asks of a knowledge base."""

from collections.abc import Collection, Mapping


class Facts:
    """Facts about entities, by the keys of `corpus.ids`. None means that they are not at hand.

    This base class knows nothing, and serves where there is no knowledge base.
    """

    signature = "none"

    def resolve(self, ids: Collection[str]) -> Mapping[str, str]:
        """The final id of each title or redirect among `ids`."""
        return {}

    def name(self, entity: str) -> str | None:
        return None

    def types(self, entity: str) -> str | None:
        """Its types and their ancestors, joined by "|"; empty if it has none."""
        return None

    def type_name(self, type_id: str) -> str | None:
        return None

    def is_demonym(self, text: str) -> bool | None:
        return None

    def is_top(self, text: str, entity: str) -> bool | None:
        """Whether no other entity is linked from `text` more often."""
        return None

    def is_rare(self, text: str, entity: str) -> bool | None:
        """Whether `text` has top entities, and `entity` is not among them."""
        return None

    def top_is_location(self, text: str) -> bool | None:
        return None
