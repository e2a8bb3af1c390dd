"""The types of Wikidata items: what they reach by P31, and then by any number of P279 steps."""

from collections.abc import Iterable, Mapping

from eleval.kb.online.wikimedia import Summary
from eleval.kb.types import NUMERIC_CLASSES, TYPE_NAMES

Items = Mapping[str, Summary | None]


def climb(classes: Iterable[str], items: Items) -> set[str]:
    """These classes and all above them, as far as `items` tells."""
    reached, level = set[str](), set(classes)
    while level := level - reached:
        reached |= level
        level = {up for item in map(items.get, level) if item for up in (item.id, *item.parents)}
    return reached


def types_of(classes: Iterable[str], items: Items) -> str | None:
    """None if `items` lacks a class on the way."""
    reached = climb(classes, items)
    if not all(id in items for id in reached):
        return None
    kinds = [kind for id, kind in NUMERIC_CLASSES.items() if id in reached]
    return "|".join(sorted([*TYPE_NAMES.keys() & reached, *kinds]))
