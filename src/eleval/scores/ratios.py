"""Scores as ratios of counts."""

import math
from typing import Any

import msgspec
import numpy as np

from eleval.align.columns import Ints
from eleval.align.mention_types import MentionType
from eleval.scores import records
from eleval.scores.counts import NO_TYPE, OUTCOMES, UNDETERMINED, Counts
from eleval.scores.records import PRF, ErrorCount
from eleval.settings import Settings


class Ratios:
    def __init__(self, counts: Counts, settings: Settings) -> None:
        self._counts, self._settings = counts, settings
        self._recipe = settings.protocol == "recipe"
        self._has_text = counts.has_text

    def prf(self, *path: str) -> PRF:
        return prf(*(self._counts[*path, outcome] for outcome in OUTCOMES), recipe=self._recipe)

    def macro(self) -> records.Macro:
        per_document = self._counts.per_document()
        return records.Macro(self._macro(per_document[:, :3]), self._macro(per_document[:, 3:]))

    def disambiguation(self) -> records.Disambiguation:
        if self._recipe:
            correct, wrong = self._counts["linking", "tp"], self._counts["linking", "fn"]
        else:
            links = self._error_count("disambiguation", "all")
            correct, wrong = (links.total or 0) - links.errors, links.errors
        accuracy = self._ratio(correct, correct + wrong)
        return records.Disambiguation(correct, wrong, accuracy, self._ratio(wrong, correct + wrong))

    def given_spans(self) -> records.GivenSpans | None:
        if self._settings.task != "disambiguation":
            return None
        return records.GivenSpans(
            accuracy=self.prf("given_spans", "require").recall,
            in_kb_accuracy=self.prf("given_spans", "ignore").recall,
            ignored=self._counts["notes", "outside_given_spans"],
        )

    def mention_types(self) -> records.MentionTypes | None:
        if not self._has_text:
            return None
        return records.MentionTypes(*(self.prf("mention_types", kind.name) for kind in MentionType))

    def entity_types(self) -> dict[str, PRF]:
        """By falling number of gold mentions."""
        names = {path[1] for path in self._counts.totals if path[0] == "entity_types"}
        if names <= {NO_TYPE, UNDETERMINED} and UNDETERMINED in names:
            # Nothing has a type, so nothing is open.
            merged = Counts()
            for name in names:
                for outcome in OUTCOMES:
                    merged.totals[NO_TYPE, outcome] += self._counts["entity_types", name, outcome]
            return {NO_TYPE: Ratios(merged, self._settings).prf(NO_TYPE)}
        scores = {name: self.prf("entity_types", name) for name in sorted(names)}
        if UNDETERMINED in scores:  # Those false positives may belong to any type.
            scores = {
                n: msgspec.structs.replace(s, precision=None, f1=None) for n, s in scores.items()
            }
        return dict(sorted(scores.items(), key=lambda item: -item[1].tp - item[1].fn))

    def errors(self) -> records.Errors:
        return records.Errors(
            missed=records.Missed(**self._group("missed", records.Missed)),
            false_detection=records.FalseDetection(
                **self._group("false_detection", records.FalseDetection)
            ),
            disambiguation=records.WrongEntity(
                **self._group("disambiguation", records.WrongEntity)
            ),
            hyperlink=records.Hyperlink(self._error_count("hyperlink", "all")),
            coreference=records.Coreference(**self._group("coreference", records.Coreference))
            if self._has_text
            else None,
        )

    def _group(self, group: str, shape: type[records.Record]) -> dict[str, Any]:
        return {
            name: self._error_count(group, name) if self._counts.reports(name) else None
            for name in shape.__struct_fields__
        }

    def _error_count(self, group: str, name: str) -> ErrorCount:
        errors, total = (self._counts["errors", group, name, part] for part in ("errors", "total"))
        if not self._has_text and (group, name) == ("false_detection", "all"):
            return ErrorCount(errors, None)
        return ErrorCount(errors, max(errors, total))  # One word can hold several false spans.

    def _macro(self, counts: Ints) -> records.MacroPRF:
        tp, fp, fn = counts.T
        means, sizes = [], []
        for part, whole in ((tp, tp + fp), (tp, tp + fn), (2 * tp, 2 * tp + fp + fn)):
            defined = (whole > 0) | self._recipe
            ratios = part[defined] / np.maximum(whole[defined], 1)
            means.append(self._ratio(math.fsum(ratios.tolist()), len(ratios)))
            sizes.append(len(ratios))
        return records.MacroPRF(means[0], means[1], means[2], records.Averaged(*sizes))

    def _ratio(self, part: float, whole: int) -> float | None:
        return _ratio(part, whole, self._recipe)


def prf(tp: int, fp: int, fn: int, *, recipe: bool = False) -> PRF:
    shares = (tp, tp + fp), (tp, tp + fn), (2 * tp, 2 * tp + fp + fn)
    return PRF(tp, fp, fn, *(_ratio(part, whole, recipe) for part, whole in shares))


def _ratio(part: float, whole: int, recipe: bool) -> float | None:
    if whole:
        return part / whole
    return 0.0 if recipe else None
