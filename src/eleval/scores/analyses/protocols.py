"""One run under every protocol, and what each rule of the fair protocol does to it."""

from dataclasses import replace

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import Ints, marked
from eleval.align.labels import Labels
from eleval.align.verdicts import N, T
from eleval.scores.analyses.realigning import link_counts, realigned
from eleval.scores.analyses.records import Protocols, ProtocolScore, RuleEffect
from eleval.scores.ratios import prf
from eleval.scores.signature import Signature
from eleval.settings import NilMode, Protocol

HEADLINE_MEASURES = (
    *("neleval:strong_link_match", "neleval:strong_all_match"),
    *("gerbil:a2kb-strong", "gerbil:a2kb-weak", "gerbil:d2kb"),
)

_PROTOCOLS: list[tuple[Protocol, NilMode]] = [
    *(("fair", "ignore"), ("fair", "require"), ("strict", "ignore"), ("strict", "require")),
    *(("overlap", "ignore"), ("overlap", "require")),
    ("recipe", "ignore"),
]
# From exact matching of every root label to the fair protocol, one rule at a time.
_RULES = ("exact", "nil", "optional_labels", "span_tolerance", "alternatives")


def read_protocols(cases: Cases, labels: Labels) -> Ints:
    """For each protocol and then each rule: tp, fp, fn, and the labels and predictions moved."""

    def under(protocol: Protocol, nil: NilMode, labels: Labels) -> Cases:
        return realigned(cases, labels, None, replace(cases.settings, protocol=protocol, nil=nil))

    scored = {(protocol, nil): under(protocol, nil, labels) for protocol, nil in _PROTOCOLS}
    roots = scored["strict", "ignore"].alignment.labels
    required = replace(roots, optional=roots.optional & False, kind=roots.kind * 0)
    ladder = [
        under("strict", "require", required),
        under("strict", "ignore", required),
        scored["strict", "ignore"],
        under("fair", "ignore", roots),
        scored["fair", "ignore"],
    ]
    steps = [*((c, c) for c in scored.values()), *zip([ladder[0], *ladder], ladder, strict=False)]
    return np.array([[*link_counts(new).sum(axis=0), *_moved(old, new)] for old, new in steps])


def protocols(counts: Ints, signature: Signature) -> Protocols:
    rows, scores = counts.tolist(), []
    for (protocol, nil), row in zip(_PROTOCOLS, rows, strict=False):
        settings = replace(signature.settings, protocol=protocol, nil=nil)
        linking = prf(*row[:3], recipe=protocol == "recipe")
        scores.append(
            ProtocolScore(protocol, nil, linking, str(signature._replace(settings=settings)))
        )
    effects = zip(_RULES, rows[len(scores) :], strict=True)
    return Protocols(scores, [RuleEffect(rule, prf(*row[:3]), *row[3:]) for rule, row in effects])


def _moved(old: Cases, new: Cases) -> tuple[int, int]:
    """The root labels whose verdict changes, and the predictions that start or stop being false."""
    labels = [cases.link[cases.root] & (T | N) for cases in (old, new)]
    size = len(old.alignment.predictions)
    false = [marked(cases.prediction[cases.fp], size) for cases in (old, new)]
    return int(np.count_nonzero(labels[0] != labels[1])), int(np.count_nonzero(false[0] ^ false[1]))
