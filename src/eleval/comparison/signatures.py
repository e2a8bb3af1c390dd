"""Which runs may be paired: those whose signatures are equal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from eleval.problems import Note
from eleval.scores.result import Result

_MEANINGS = {
    "gold": "the gold's texts or labels",
    "kb": "the knowledge base",
    "types": "the gold's types",
    "clusters": "the gold's NIL clusters",
}


def named_by_gold(runs: Sequence[Result]) -> list[Result]:
    """Runs that may be paired get one benchmark name, and no other run gets it."""
    names: dict[frozenset[str], str] = {}
    uses: Counter[str] = Counter()
    for run in runs:
        if _parts(run) not in names:
            uses[run.benchmark] += 1
            number = uses[run.benchmark]
            names[_parts(run)] = run.benchmark + f" #{number}" * (number > 1)
    return [replace(run, benchmark=names[_parts(run)]) for run in runs]


def unpaired_notes(runs: Sequence[Result]) -> list[Note]:
    """For each run that has no partner, and each gold that has another's name."""
    groups: dict[frozenset[str], list[Result]] = {}
    for run in runs:
        groups.setdefault(_parts(run), []).append(run)
    notes = []
    for first, *partners in groups.values():
        others = [group[0] for group in groups.values() if group[0] is not first]
        namesakes = [other for other in others if other.benchmark == first.benchmark]
        if apart := namesakes or ([] if partners else others):
            notes.append(Note("unpaired", 1 + len(partners), why_apart(first, apart[0])))
    return notes


def why_apart(one: Result, other: Result) -> str:
    ours, theirs = _parts(one) - _parts(other), _parts(other) - _parts(one)
    kinds = sorted({part.partition(":")[0] for part in ours | theirs})
    what = " and ".join(_MEANINGS.get(kind, kind) for kind in kinds)
    if one.settings.only_answered and "gold" in kinds:
        what += ", or the documents that they answer"
    return (
        f"{one.system} on {one.benchmark} is not paired with {other.system} on {other.benchmark}: "
        f"their signatures differ in {what} "
        f"({'|'.join(sorted(ours))} against {'|'.join(sorted(theirs))})"
    )


def _parts(run: Result) -> frozenset[str]:
    signatures = [run.signature, *(score.signature or "" for score in run.measures.values())]
    return frozenset("|".join(signatures).split("|"))
