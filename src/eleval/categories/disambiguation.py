"""Mentions that were found and linked to the wrong entity.

Facts may be missing, so a condition is NO, MAYBE or YES: `and` is the minimum of two such values.
A case goes to `undetermined` as soon as a rule that comes first may apply.
"""

from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import Bools, Ints, Numbered, Objects, ints, marked, numbered
from eleval.categories.category import Categories, Category
from eleval.kb.facts import Truths
from eleval.kb.spellings import Spellings
from eleval.kb.types import LOCATIONS, NAMED_BY_DEMONYMS, NEVER_METONYMS, has_type

NO, MAYBE, YES = range(3)
_TRUTH = {False: NO, None: MAYBE, True: YES}


def disambiguation(cases: Cases, eligible: Bools) -> Categories:
    wrong = eligible & ~cases.coref & cases.wrong_link
    judged = wrong | (eligible & ~cases.coref & cases.tp)
    categories = {"all": Category(wrong, judged)}
    rules = _Rules(cases, wrong)
    rows, unsure = np.flatnonzero(judged), np.zeros_like(judged)
    for rule in (rules.demonym, rules.metonymy, rules.partial_name, rules.rare):
        truth = rule(rows) if cases.batch.text else np.full(len(rows), MAYBE)
        applies = marked(rows[truth == YES], len(cases))
        categories[rule.__name__] = Category(applies & wrong, applies)
        unsure[rows[truth == MAYBE]] = True
        rows = rows[truth == NO]
    other = marked(rows, len(cases))
    categories["other"] = Category(other & wrong, other)
    categories["undetermined"] = Category(unsure & wrong, unsure)
    return categories


def candidates(cases: Cases, links: Category, spellings: Spellings) -> Categories:
    """Whether the fault lies with the list of candidates, or with the choice among them."""
    wrong, judged = links.errors, links.total
    rows = np.flatnonzero(judged)
    lists = [() if mention is None else mention.candidates for mention in cases.mention[rows]]
    gold = cases.gold[rows].tolist()
    listed = np.array([entity in ids for entity, ids in zip(gold, lists, strict=True)], np.bool_)
    # Only where the key itself is not listed can another spelling of it matter.
    lengths = ints(map(len, lists))
    doubtful = np.flatnonzero(~listed & (lengths > 0)).tolist()
    key = spellings.changed(set(filter(None, chain(*(lists[at] for at in doubtful)))))
    listed[doubtful] = [gold[at] in map(key.get, lists[at], lists[at]) for at in doubtful]

    among_several = marked(rows[listed & (lengths > 1)], len(cases))
    return {
        "wrong_candidates": Category(wrong & ~marked(rows[listed], len(cases)), judged),
        "multiple_candidates": Category(wrong & among_several, among_several),
    }


class _Rules:
    def __init__(self, cases: Cases, wrong: Bools) -> None:
        self._cases, self._facts, self._wrong = cases, cases.facts, wrong

    def demonym(self, rows: Ints) -> Ints:
        truth = _has_type(self._cases.gold_types, NAMED_BY_DEMONYMS)[rows]
        return _and(truth, rows, lambda r: _ask(self._facts.is_demonym, self._cases.texts(r)))

    def metonymy(self, rows: Ints) -> Ints:
        cases = self._cases
        truth = YES - _has_type(cases.gold_types, NEVER_METONYMS)
        truth = np.where(cases.gold_unknown, NO, truth)[rows]
        truth = _and(truth, rows, lambda r: _ask(self._facts.top_is_location, cases.texts(r)))
        return self._and_if_wrong(
            truth, rows, lambda r: _has_type(numbered(cases.predicted_types(r).tolist()), LOCATIONS)
        )

    def partial_name(self, rows: Ints) -> Ints:
        cases = self._cases
        truth = np.where(cases.gold_unknown[rows], NO, YES)
        return _and(truth, rows, lambda r: _ask(_is_part_of_name, cases.texts(r), cases.name[r]))

    def rare(self, rows: Ints) -> Ints:
        cases, facts = self._cases, self._facts
        truth = _ask(facts.is_rare, cases.texts(rows), cases.gold[rows])
        return self._and_if_wrong(
            truth,
            rows,
            lambda r: _ask(facts.outranks, cases.texts(r), cases.predicted[r], cases.gold[r]),
        )

    def _and_if_wrong(self, truth: Ints, rows: Ints, condition: Callable[[Ints], Ints]) -> Ints:
        wrong = self._wrong[rows]
        truth[wrong] = _and(truth[wrong], rows[wrong], condition)
        return truth


def _and(truth: Ints, rows: Ints, condition: Callable[[Ints], Ints]) -> Ints:
    """`truth` and `condition`, which is asked only about the rows that are still open."""
    open_ = truth != NO
    truth[open_] = np.minimum(truth[open_], condition(rows[open_]))
    return truth


def _ask(question: Callable[..., Truths], *columns: Objects) -> Ints:
    return _truths(question(*(column.tolist() for column in columns)))


def _truths(answers: Iterable[bool | None]) -> Ints:
    return ints(map(_TRUTH.__getitem__, answers))


def _has_type(types: Numbered, wanted: frozenset[str]) -> Ints:
    distinct, places = types
    return _truths(has_type(joined, wanted) for joined in distinct)[places]


def _is_part_of_name(texts: list[str], names: list[str | None]) -> Truths:
    return [
        None if name is None else text in name and text != name and " " in name
        for text, name in zip(texts, names, strict=True)
    ]
