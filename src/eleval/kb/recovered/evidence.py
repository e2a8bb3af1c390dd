"""What ELEVANT's files prove about its knowledge base.

Its rules for wrong links apply in order, so a tag says that one rule holds and that those before
it do not. Top entities can tie: that one entity is top never proves that another is not.
Only its baseline tells them all, since its candidates for a text are that text's top entities.
"""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from eleval.corpus.ids import NIL, NUMERIC_KINDS, is_qid, normalise
from eleval.kb.facts import any_of
from eleval.kb.types import LOCATIONS, NAMED_BY_DEMONYMS, NEVER_METONYMS, has_type

_DEMONYM, _METONYMY, _PARTIAL_NAME, _RARE, _OTHER = range(5)
_LABEL_TAGS = {"DEMONYM": _DEMONYM, "METONYM": _METONYMY, "PARTIAL_NAME": _PARTIAL_NAME}
_LABEL_TAGS |= {"RARE": _RARE}
_CASE_TAGS = {
    f"DISAMBIGUATION_{name}_{outcome}": rule
    for rule, name in enumerate(["DEMONYM", "METONYMY", "PARTIAL_NAME", "RARE", "OTHER"])
    for outcome in ("CORRECT", "WRONG")
} | {"DISAMBIGUATION_WRONG_OTHER": _OTHER}


class Usage(msgspec.Struct, omit_defaults=True):
    """What is known of one mention text."""

    demonym: bool | None = None
    location: bool | None = None  # Whether a top entity is one.
    linked: bool | None = None  # Whether it has a top entity.
    top: dict[str, bool] = {}
    closed: bool = False  # Whether `top` has all top entities.
    # Entities that are top if any is.
    favourites: set[str] = set()
    # For an entity, those that are top if it is.
    no_rarer: dict[str, set[str]] = {}


class Evidence(msgspec.Struct):
    names: dict[str, str] = {}
    types: dict[str, str] = {}
    kinds: dict[str, str] = {}
    texts: dict[str, Usage] = {}


class _Entity(msgspec.Struct):
    entity_id: str | None = None
    name: str | None = None
    type: str | None = None

    @property
    def key(self) -> str:
        return normalise(self.entity_id or "", elevant=True).key


class _Label(msgspec.Struct):
    span: tuple[int, int]
    groundtruth_label: _Entity
    tags: list[str]
    mention_type: str


class _Case(msgspec.Struct):
    text: str
    error_labels: dict[str, list[str]]
    true_entity: _Entity | None = None
    predicted_entity: _Entity | None = None
    candidates: list[_Entity] = []


class _Prediction(msgspec.Struct):
    span: tuple[int, int]
    candidates: list[str] = []


class _Article(msgspec.Struct):
    text: str
    entity_mentions: list[_Prediction] = []


def gather(
    statistics: Iterable[tuple[Path, Path]], cases: Iterable[Path], baselines: Iterable[Path]
) -> Evidence:
    """`statistics` are each with their benchmark, which has the mention texts."""
    evidence = Evidence()
    for path, benchmark in statistics:
        lines = zip(_lines(path)[1:], _lines(benchmark), strict=True)
        for labels, article in lines:
            text = msgspec.json.decode(article, type=_Article).text
            for label in msgspec.json.decode(labels, type=list[_Label]):
                _add_label(evidence, label, text[slice(*label.span)])
    for path in cases:
        for line in _lines(path):
            for case in msgspec.json.decode(line, type=list[_Case]):
                _add_case(evidence, case)
    for path in baselines:
        for line in _lines(path):
            _add_tops(evidence, msgspec.json.decode(line, type=_Article))
    for usage in evidence.texts.values():
        while _infer(usage, evidence.types):
            pass
    return evidence


def _lines(path: Path) -> list[bytes]:
    return path.read_bytes().splitlines()


def _add_label(evidence: Evidence, label: _Label, text: str) -> None:
    gold = label.groundtruth_label
    _add_entity(evidence, gold)
    # Coreference and labels without an entity are never tagged.
    if label.mention_type.startswith("ENTITY") and is_qid(gold.key):
        rule = next((_LABEL_TAGS[tag] for tag in label.tags if tag in _LABEL_TAGS), _OTHER)
        _add_rule(evidence.texts.setdefault(text, Usage()), rule, gold, None)


def _add_case(evidence: Evidence, case: _Case) -> None:
    gold, predicted = case.true_entity, case.predicted_entity
    for entity in filter(None, [gold, predicted, *case.candidates]):
        _add_entity(evidence, entity)
    for tag in {tag for tags in case.error_labels.values() for tag in tags} & _CASE_TAGS.keys():
        if gold and gold.type not in NUMERIC_KINDS:
            usage = evidence.texts.setdefault(case.text, Usage())
            _add_rule(usage, _CASE_TAGS[tag], gold, predicted if "WRONG" in tag else None)


def _add_tops(evidence: Evidence, baseline: _Article) -> None:
    for prediction in baseline.entity_mentions:
        usage = evidence.texts.setdefault(baseline.text[slice(*prediction.span)], Usage())
        usage.top |= dict.fromkeys(prediction.candidates, True)
        usage.closed, usage.linked = True, bool(prediction.candidates)


def _add_entity(evidence: Evidence, entity: _Entity) -> None:
    key = entity.key
    if key == NIL or key in NUMERIC_KINDS:
        return
    if entity.name:
        evidence.names[key] = entity.name
    if entity.type in NUMERIC_KINDS:  # It stands in place of the entity's types.
        evidence.kinds[key] = entity.type
    elif entity.type:
        evidence.types[key] = "" if entity.type == "OTHER" else entity.type


def _add_rule(usage: Usage, rule: int, gold: _Entity, wrong: _Entity | None) -> None:
    """`rule` is the first that holds for this gold entity and, if there is one, this wrong link."""
    if has_type(gold.type, NAMED_BY_DEMONYMS):
        usage.demonym = rule == _DEMONYM
    could_be_metonym = gold.key != NIL and not has_type(gold.type, NEVER_METONYMS)
    if rule >= _METONYMY and could_be_metonym and (not wrong or has_type(wrong.type, LOCATIONS)):
        usage.location = rule == _METONYMY
    if rule == _RARE:
        usage.linked, usage.top[gold.key] = True, False
        if wrong:
            usage.top[wrong.key] = True
    elif rule == _OTHER and wrong:
        usage.no_rarer.setdefault(wrong.key, set()).add(gold.key)
    elif rule == _OTHER:
        usage.favourites.add(gold.key)


def _infer(usage: Usage, types: dict[str, str]) -> bool:
    """One round of conclusions. Tells whether it found anything new."""
    before, top = (usage.linked, usage.location, len(usage.top)), usage.top
    top[NIL] = False
    known = [entity for entity, is_top in top.items() if is_top]
    if known or usage.location:
        usage.linked = True
    located = any_of(has_type(types.get(entity), LOCATIONS) for entity in known)
    if located or (located is False and usage.closed):
        usage.location = located
    if usage.linked:
        top |= dict.fromkeys(usage.favourites, True)
    elif any(top.get(entity) is False for entity in usage.favourites):
        usage.linked = usage.location = False
    for entity, others in usage.no_rarer.items():
        if top.get(entity):
            top |= dict.fromkeys(others, True)
        elif any(top.get(other) is False for other in others):
            top[entity] = False
    return before != (usage.linked, usage.location, len(top))
