"""What the names after `--measure` stand for."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from eleval.problems import InputError, quote


class Neleval(NamedTuple):
    aggregator: str
    filter: str
    key: tuple[str, ...]  # Attributes of `Mentions`.

    @property
    def additive(self) -> bool:
        """Whether its counts add up over documents. Clusters span documents."""
        return self.aggregator not in CLUSTERING


class Gerbil(NamedTuple):
    experiment: str
    subset: str
    tuned: bool

    @property
    def additive(self) -> bool:
        """A tuned threshold depends on all documents."""
        return not self.tuned


Measure = Neleval | Gerbil

CLUSTERING = (
    *("muc", "b_cubed", "mention_ceaf", "entity_ceaf", "pairwise", "pairwise_negative"),
    *("cs_b_cubed", "mention_cs_ceaf", "entity_cs_ceaf"),
)
_OVERLAP = tuple(f"overlap-{modes}" for modes in ("maxmax", "maxsum", "summax", "sumsum"))
_FILTERS = ("is_linked", "is_nil", "is_first")
_FIELDS = {"span": "place", "docid": "document"} | {
    name: name for name in ("start", "end", "eid", "kbid", "type", *_FILTERS)
}

_TAGGING = {
    "strong_mention_match": "sets::span",
    "strong_typed_mention_match": "sets::span+type",
    "strong_linked_mention_match": "sets:is_linked:span",
    "strong_link_match": "sets:is_linked:span+kbid",
    "strong_nil_match": "sets:is_nil:span",
    "strong_all_match": "sets::span+kbid",
    "strong_typed_link_match": "sets:is_linked:span+type+kbid",
    "strong_typed_nil_match": "sets:is_nil:span+type",
    "strong_typed_all_match": "sets::span+type+kbid",
    "entity_match": "sets:is_linked:docid+kbid",
}
_COREF = {
    "muc": "muc::span",
    "b_cubed": "b_cubed::span",
    "b_cubed_plus": "b_cubed::span+kbid",
    "entity_ceaf": "entity_ceaf::span",
    "mention_ceaf": "mention_ceaf::span",
    "mention_ceaf_plus": "mention_ceaf::span+kbid",
    "typed_mention_ceaf": "mention_ceaf::span+type",
    "typed_mention_ceaf_plus": "mention_ceaf::span+type+kbid",
    "pairwise": "pairwise::span",
}
_NELEVAL = _TAGGING | _COREF
_CORNOLTI = ["strong_linked_mention_match", "strong_link_match", "entity_match"]
_TAC09 = ["strong_link_match", "strong_nil_match", "strong_all_match"]
_TAC11 = [*_TAC09, "b_cubed", "b_cubed_plus"]
_NELEVAL_GROUPS = {
    "all": list(_NELEVAL),
    "all-tagging": list(_TAGGING),
    "all-coref": list(_COREF),
    "cornolti": _CORNOLTI,
    "hachey": [*_CORNOLTI, "strong_mention_match"],
    "luo": ["muc", "b_cubed", "mention_ceaf", "entity_ceaf"],
    "tac09": _TAC09,
    "tac11": _TAC11,
    "tac14": [
        *(*_TAC11, "strong_mention_match", "strong_typed_mention_match"),
        *("strong_typed_all_match", "mention_ceaf", "typed_mention_ceaf"),
    ],
    "tmp": ["mention_ceaf", "entity_ceaf", "pairwise"],
}

_SUBSETS = {
    "a2kb-strong": ("", "inkb", "ee"),
    "a2kb-weak": ("", "inkb", "ee"),
    "d2kb": ("", "inkb", "ee", "gsinkb"),
    "erec-strong": ("",),
    "erec-weak": ("",),
    "c2kb": ("", "inkb", "ee"),
}
_GERBIL = {
    "-".join(filter(None, [f"gerbil:{experiment}", subset, "tuned" * tuned])): Gerbil(
        experiment, subset, tuned
    )
    for experiment, subsets in _SUBSETS.items()
    for subset in subsets
    for tuned in (False, True)
}
_GROUPS = {
    f"neleval:{group}": [f"neleval:{name}" for name in names]
    for group, names in _NELEVAL_GROUPS.items()
} | {"gerbil:all": [name for name, measure in _GERBIL.items() if not measure.tuned]}


def find_measures(names: Iterable[str]) -> dict[str, Measure]:
    """By full name, with groups spelt out."""
    return {name: _measure(name) for given in names for name in _GROUPS.get(given, [given])}


def _measure(name: str) -> Measure:
    if name in _GERBIL:
        return _GERBIL[name]
    tool, _, rest = name.partition(":")
    parts = _NELEVAL.get(rest, rest).split(":")
    if tool == "neleval" and len(parts) == 3:
        return _spelt_out(name, *parts)
    known = [*_GROUPS, *_GERBIL, *(f"neleval:{short}" for short in _NELEVAL)]
    close = [k for k in known if k.endswith(f":{name}")] or get_close_matches(name, known)
    cure = (
        f"did you mean {' or '.join(close)}?"
        if close
        else "name one such as neleval:all or gerbil:a2kb-weak, and put the runs before --measure"
    )
    raise InputError(f"{quote(name)} is no measure; {cure}")


def _spelt_out(name: str, aggregator: str, filter: str, key: str) -> Neleval:
    fields, filter = key.split("+"), "" if filter == "None" else filter
    for kind, given, choices in (
        ("aggregator", [aggregator], ("sets", *_OVERLAP, *CLUSTERING)),
        ("filter", [filter] if filter else [], _FILTERS),
        ("key field", fields, tuple(_FIELDS)),
    ):
        if strange := [word for word in given if word not in choices]:
            cure = f"choose one of {', '.join(choices)}"
            raise InputError(f"{quote(strange[0])} in {quote(name)} is no {kind}; {cure}")
    anchors = ["span"] if aggregator in _OVERLAP else ["span", "docid"]
    if set(anchors).isdisjoint(fields):
        raise InputError(f"the key of {quote(name)} needs {' or '.join(anchors)}; add it")
    return Neleval(aggregator, filter, tuple(_FIELDS[f] for f in _FIELDS if f in fields))
