"""Where a benchmark stands out, in plain words. docs/profiles.md lists the thresholds."""

from collections.abc import Iterator

from eleval.problems import plural
from eleval.profiles.labels import UNTYPED
from eleval.profiles.records import Profile
from eleval.selection import Selection

SHORT_DOCUMENT = 50  # Words.
# With few entities, ten of them take a large share in any benchmark.
MANY_ENTITIES = 100


def findings(profile: Profile, selection: Selection) -> Iterator[str]:
    """A sub-benchmark is not said to stand out by the type that it was cut for."""
    for what, count, threshold in _shares(profile):
        if count and count / profile.labels >= threshold:
            yield f"{_percent(count / profile.labels)} {what}"
    if not selection.types:
        yield from _dominant_type(profile)
    yield from _absences(profile)
    top_ten = profile.difficulty.top_ten_share or 0
    if top_ten >= 0.2 and profile.entities >= MANY_ENTITIES:
        yield f"ten entities take {_percent(top_ten)} of the links"
    if profile.document_words and profile.document_words.median < SHORT_DOCUMENT:
        yield f"short documents ({profile.document_words.median:.0f} words)"
    if leakage := profile.leakage:
        if leakage.pair and leakage.pair >= 0.5:
            yield f"{_percent(leakage.pair)} of the links are in the training set"
        if leakage.documents:
            yield f"{plural(leakage.documents, 'document')} also in the training set"
    if (absent := profile.health.not_in_kb) and absent / profile.entities >= 0.1:
        yield f"{_percent(absent / profile.entities)} of the entities are not in the knowledge base"
    if duplicates := profile.health.duplicate_documents:
        yield plural(duplicates, "duplicate document")


def _shares(profile: Profile) -> list[tuple[str, int | None, float]]:
    """What is counted, its labels, and the share of all labels from which it stands out."""
    kinds, difficulty = profile.mention_types or {}, profile.difficulty
    return [
        ("named entities", kinds.get("named"), 0.9),
        ("non-named entities", kinds.get("non_named"), 0.3),
        ("coreference", kinds.get("nominal", 0) + kinds.get("pronominal", 0), 0.1),
        ("NIL", profile.nil, 0.2),
        ("lowercased mentions", (profile.initials or {}).get("lowercased"), 0.5),
        ("one-word mentions", (profile.mention_words or {}).get(1), 0.8),
        ("demonyms", difficulty.demonym, 0.05),
        ("metonyms", difficulty.metonym, 0.05),
        ("partial names", difficulty.partial_name, 0.3),
        ("rare meanings", difficulty.rare, 0.1),
    ]


def _dominant_type(profile: Profile) -> Iterator[str]:
    """The rarest of those above a half, which in a hierarchy is the most specific."""
    types = [
        t for id, t in profile.types.items() if id != UNTYPED and t.labels > profile.labels / 2
    ]
    if types:
        yield f"{_percent(types[-1].labels / profile.labels)} of type {types[-1].name}"


def _absences(profile: Profile) -> Iterator[str]:
    if profile.initials and not profile.initials["lowercased"]:
        yield "no lowercased mentions"
    if not profile.nil:
        yield "no NIL labels"
    if not profile.optional and not profile.alternatives:
        yield "no optional labels or alternatives"


def _percent(share: float) -> str:
    """100% is said only of all."""
    return f"{min(round(100 * share), 100 if share == 1 else 99)}%"
