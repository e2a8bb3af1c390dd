"""Spans that can be scored, but look like slips."""

from collections.abc import Iterator

from eleval.corpus.document import Document, Mention, Span
from eleval.corpus.words import on_word_boundaries
from eleval.kb.spellings import Spellings
from eleval.problems import quote


def span_findings(
    document: Document, text: str | None, spellings: Spellings, *, gold: bool
) -> Iterator[tuple[Mention, str, str]]:
    """Each with its kind and its message."""
    seen: dict[Span, set[str]] = {}
    for mention in document.mentions:
        start, end = mention.span
        place, found = f"span [{start},{end})", (text or "")[start:end]
        if not mention.placed:
            yield mention, "unplaced", f"{quote(mention.text or '')} is not in the text"
        elif start == end:
            yield mention, "empty_span", f"{place} is empty"
        elif found != found.strip():
            yield mention, "stray_space", f"{place} {quote(found)} starts or ends with white space"
        elif text is not None and not on_word_boundaries(text, start, end):
            around = f"{text[max(start - 10, 0) : start]}[{found[:30]}]{text[end : end + 10]}"
            yield mention, "cut_word", f"{place} cuts a word: {quote(around)}"

        if gold and not mention.entity:
            yield mention, "no_link", f"{place} has no link, and counts as NIL"

        if mention.parent is None and mention.placed and mention.entity:
            entities, key = seen.setdefault(mention.span, set()), spellings.id(mention.entity).key
            if key in entities:
                yield mention, "duplicate", f"{place} with {quote(mention.entity)} is a duplicate"
            elif entities:
                yield (
                    mention,
                    "several_entities",
                    f"{place} has {quote(mention.entity)} and another id",
                )
            entities.add(key)
