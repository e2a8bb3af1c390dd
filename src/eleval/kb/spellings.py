"""The ids of one file as keys, and whether a run's keys can be compared with the gold's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from eleval.corpus.document import Corpus
from eleval.corpus.ids import NIL, Id, normalise, title_language
from eleval.kb.facts import Facts
from eleval.problems import InputError, Note, plural, quote
from eleval.settings import IdRule


class Spellings:
    """Turns ids into keys, through the knowledge base's titles and redirects, and counts them."""

    def __init__(self, corpus: Corpus, rule: IdRule | None, facts: Facts) -> None:
        self.corpus, self.rule, self._facts = corpus, rule, facts
        self.uses: Counter[str | None] = Counter()
        self.ids: dict[str, Id] = {}
        self.key: dict[str | None, str] = {None: NIL}

    def keys(self, written: Sequence[str | None], count: bool = True) -> list[str]:
        if count:
            self.uses.update(written)
        new = {
            id: self._normalise(id) for id in set(written).difference(self.key) if id is not None
        }
        targets = self._facts.resolve({id.key for id in new.values() if id.space})
        self.ids.update(new)
        self.key.update({spelling: targets.get(id.key, id.key) for spelling, id in new.items()})
        return list(map(self.key.__getitem__, written))

    def used(self) -> Iterable[tuple[str, Id, int]]:
        """The ids of entities: as written, normalised, and how often they occur."""
        for written, count in self.uses.items():
            if written is not None and (id := self.ids[written]).space:
                yield written, id, count

    @cached_property
    def main_spaces(self) -> list[str]:
        """The space of most ids, once the whole file is read; several on a tie."""
        counts: Counter[str] = Counter()
        for _, id, count in self.used():
            counts[id.space or ""] += count
        return sorted(space for space, count in counts.items() if count == max(counts.values()))

    def line_of(self, written: str) -> int:
        """Found by reading again: only messages need it."""
        for document in self.corpus.documents():
            for mention in document.mentions:
                if mention.entity == written:
                    return mention.line or document.line
        return 0

    def _normalise(self, written: str) -> Id:
        corpus, verbatim = self.corpus, self.rule == "verbatim"
        return normalise(
            written, verbatim=verbatim, language=corpus.language, elevant=corpus.is_elevant
        )


def borrowed_language(ours: Spellings, theirs: Spellings) -> str | None:
    """Bare titles name no Wikipedia edition, so they take the one that the other file names."""
    our_spaces, their_spaces = ours.main_spaces, theirs.main_spaces
    if len(their_spaces) != 1 or their_spaces[0] in our_spaces or ours.corpus.language != "en":
        return None
    if all(id.bare for _, id, _ in ours.used() if id.space in our_spaces) and our_spaces:
        language = title_language(their_spaces[0])
        return None if language == "en" else language
    return None


def compare_ids(gold: Spellings, run: Spellings) -> list[Note]:
    """Stop where a score would only measure how ids are spelt; else report the odd ones."""
    if fault := merge_fault(gold) or space_fault(gold, run):
        raise fault
    gold_spaces, run_spaces = gold.main_spaces, run.main_spaces
    mapped = bool(gold_spaces and run_spaces) and set(gold_spaces).isdisjoint(run_spaces)
    notes = []
    for side, spellings, spaces in (("gold", gold, gold_spaces), ("run", run, run_spaces)):
        unchanged = [(w, id, n) for w, id, n in spellings.used() if spellings.key[w] == id.key]
        strays = {w: n for w, id, n in unchanged if id.space not in spaces}
        notes += _note(f"{side}_stray_ids", strays, f"{side} id", f"among {' and '.join(spaces)}")
        if mapped and _is_mapped(spellings, other=run if spellings is gold else gold):
            missed = {w: n for w, id, n in unchanged if id.space in spaces}
            what = "that the knowledge base does not map"
            notes += _note(f"{side}_unmapped_ids", missed, f"{side} id", what, odd=False)
    if gold_spaces and run_spaces and not _share_an_entity(gold, run):
        message = "no predicted entity occurs in the gold; check that both use one knowledge base"
        notes.append(Note("no_shared_entity", sum(n for _, _, n in run.used()), message))
    return notes


def merge_fault(gold: Spellings) -> InputError | None:
    if gold.rule is not None or gold.corpus.titles:
        return None
    first_spelling: dict[str, str] = {}
    for written, id, _ in gold.used():
        if (
            id.bare
            and (other := first_spelling.setdefault(id.key, written)).strip() != written.strip()
        ):
            cause = (
                f"the ids {quote(other)} and {quote(written)} are one Wikipedia title; pass "
                "--ids titles if they are one entity, or --ids verbatim if they are two"
            )
            return InputError(cause, gold.corpus.source, gold.line_of(written))
    return None


def space_fault(gold: Spellings, run: Spellings) -> InputError | None:
    gold_spaces, run_spaces = gold.main_spaces, run.main_spaces
    if not gold_spaces or not run_spaces or set(gold_spaces) & set(run_spaces):
        return None
    if _is_mapped(gold, other=run) or _is_mapped(run, other=gold):
        return None
    if _meet_through_mapping(gold, run):
        return None
    # A declared kind of id beats the guess from its shape: "Q1" can be a title.
    declared = run.rule or gold.corpus.titles or run.corpus.titles
    if declared and _share_an_entity(gold, run):
        return None
    ours, theirs = _example(run, run_spaces[0]), _example(gold, gold_spaces[0])
    cause = (
        f"the run has {run_spaces[0]} such as {quote(ours)}, but the gold has {gold_spaces[0]} "
        f"such as {quote(theirs)}; pass --kb with a knowledge base that maps one to the other "
        "(a `title` column in entities.tsv, or redirects.tsv)"
    )
    return InputError(cause, run.corpus.source, run.line_of(ours))


def _is_mapped(spellings: Spellings, other: Spellings) -> bool:
    """Whether the knowledge base takes some of the main ids into the other file's space."""
    ours, theirs = spellings.main_spaces, other.main_spaces
    return any(normalise(target).space in theirs for target in _targets(spellings, ours))


def _meet_through_mapping(gold: Spellings, run: Spellings) -> bool:
    """Whether both sides are mapped into a third space."""
    gold_spaces, run_spaces = (
        {normalise(target).space for target in _targets(side, side.main_spaces)}
        for side in (gold, run)
    )
    return bool(gold_spaces & run_spaces)


def _targets(spellings: Spellings, spaces: list[str]) -> Iterable[str]:
    for written, id, _ in spellings.used():
        if id.space in spaces and spellings.key[written] != id.key:
            yield spellings.key[written]


def _share_an_entity(gold: Spellings, run: Spellings) -> bool:
    gold_keys = {gold.key[written] for written, _, _ in gold.used()}
    return any(run.key[written] in gold_keys for written, _, _ in run.used())


def _example(spellings: Spellings, space: str) -> str:
    return next(written for written, id, _ in spellings.used() if id.space == space)


def _note(kind: str, uses: dict[str, int], noun: str, what: str, odd: bool = True) -> list[Note]:
    if not uses:
        return []
    count = sum(uses.values())
    shown = ", ".join(map(quote, sorted(uses)[:3])) + (", …" if len(uses) > 3 else "")
    subject = plural(count, f"stray {noun}" if odd else noun)
    return [Note(kind, count, f"{subject} {what}, scored as written: {shown}")]
