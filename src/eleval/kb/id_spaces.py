"""Whether a run's ids can be compared with the gold's."""

from collections.abc import Iterator
from typing import NamedTuple

from eleval.corpus.document import Corpus
from eleval.corpus.ids import JOINED, title_language
from eleval.kb.spellings import SAMPLES, Census, Sort
from eleval.problems import InputError, Note, plural, quote


class Side(NamedTuple):
    """The gold or the run, with the census of its ids."""

    name: str
    corpus: Corpus
    census: Census

    def sorts(self, *, main: bool) -> list[Sort]:
        spaces = self.census.main_spaces
        return [sort for sort in self.census.uses if (sort.space in spaces) == main]

    @property
    def mapped_to(self) -> set[str]:
        return {sort.mapped_to for sort in self.sorts(main=True) if sort.mapped_to}

    def fault(self, cause: str, id: str) -> InputError:
        """At the first use of `id`, which is found by reading again."""
        lines = (
            mention.line or document.line
            for document in self.corpus.documents()
            for mention in (*document.mentions, *document.unplaced)
            if (mention.entity or "").strip() == id.strip()
        )
        return InputError(cause, self.corpus.source, next(lines, 0))


def borrowed_language(ours: Side, theirs: Side) -> str | None:
    """Bare titles name no Wikipedia edition, so they take the one that the other file names."""
    sorts, spaces = ours.sorts(main=True), theirs.census.main_spaces
    if ours.corpus.language == "en" and len(spaces) == 1 and sorts and all(s.bare for s in sorts):
        language = title_language(spaces[0])
        return None if language == "en" else language
    return None


def merge_fault(gold: Side) -> InputError | None:
    if joined := _samples(gold, [sort for sort in gold.census.uses if sort.space == JOINED]):
        cause = (
            f"{quote(joined[0])} joins several ids; give each its own mention if all are needed, "
            "list them under `children` if any is right, or pass --ids verbatim if it is one id"
        )
        return gold.fault(cause, joined[0])
    if gold.census.clash is None:
        return None
    first, second = gold.census.clash
    cause = (
        f"the ids {quote(first)} and {quote(second)} are one Wikipedia title; pass --ids titles "
        "if they are one entity, or --ids verbatim if they are two"
    )
    return gold.fault(cause, second)


def space_fault(gold: Side, run: Side) -> InputError | None:
    """Where a score would only measure how ids are spelt."""
    ours, theirs = run.census.main_spaces, gold.census.main_spaces
    if not ours or not theirs or {*ours, *run.mapped_to} & {*theirs, *gold.mapped_to}:
        return None
    our_id, their_id = (_samples(side, side.sorts(main=True))[0] for side in (run, gold))
    cause = (
        f"the run has {' and '.join(ours)} such as {quote(our_id)}, but the gold has "
        f"{' and '.join(theirs)} such as {quote(their_id)}; pass --kb with a knowledge base that "
        "maps one to the other (--kb wikidata for titles and QIDs, or a folder with redirects.tsv)"
    )
    return run.fault(cause, our_id)


def id_notes(side: Side, other: Side) -> Iterator[Note]:
    spaces = side.census.main_spaces
    strays = [sort for sort in side.sorts(main=False) if not sort.mapped_to]
    yield from _note(side, "stray_ids", strays, f"not among its {' and '.join(spaces)}")
    if side.mapped_to - set(spaces) and set(spaces).isdisjoint(other.census.main_spaces):
        missed = [sort for sort in side.sorts(main=True) if not sort.mapped_to]
        yield from _note(side, "unmapped_ids", missed, "that the knowledge base does not map")


def _note(side: Side, kind: str, sorts: list[Sort], what: str) -> Iterator[Note]:
    if count := sum(side.census.uses[sort] for sort in sorts):
        samples = _samples(side, sorts)
        shown = ", ".join(map(quote, samples[: SAMPLES - 1])) + ", …" * (len(samples) >= SAMPLES)
        message = f"{plural(count, f'{side.name} id')} {what}, scored as written: {shown}"
        yield Note(f"{side.name}_{kind}", count, message)


def _samples(side: Side, sorts: list[Sort]) -> list[str]:
    return sorted(id for sort in sorts for id in side.census.samples[sort])
