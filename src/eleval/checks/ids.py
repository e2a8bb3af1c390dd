"""Ids that are malformed, of another space, or not comparable with the gold's."""

import re

from eleval.checks.report import NO_LABELS, FileReport
from eleval.corpus.document import Corpus, Document
from eleval.corpus.ids import WIKIDATA
from eleval.kb.facts import Facts
from eleval.kb.id_spaces import Side, borrowed_language, merge_fault, space_fault
from eleval.kb.spellings import Spellings
from eleval.problems import InputError, quote
from eleval.settings import IdRule

_MALFORMED = {
    "starts or ends with white space": re.compile(r"^\s|\s$"),
    "looks like a mistyped QID": re.compile(
        r"^[Qq]\d+(?:[,;|]? ?Q\d+)+$|^Q\s\d+$|^Q0\d*$|^Q\d{3,}\S$"
    ),
    "looks like UTF-8 that was read as Latin-1": re.compile(r"[ÃÂ][\x80-\xbf]|â€|\ufffd"),
    "holds an invisible character": re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\ufeff]"),
    "looks like a missing value; write NIL for no entity": re.compile(
        r"^(?:None|null|NULL|nan|NaN|N/A|undefined)$"
    ),
}


class IdCheck:
    def __init__(self, corpus: Corpus, rule: IdRule | None, facts: Facts, *, gold: bool) -> None:
        self._rule, self._facts, self._gold = rule, facts, gold
        self.spellings = Spellings(corpus, rule, facts, gold=gold)
        self._first_uses: dict[str, tuple[str | None, int, str | None]] = {}

    def see(self, document: Document) -> None:
        mentions = [m for m in (*document.mentions, *document.unplaced) if m.entity is not None]
        self.spellings.keys([mention.entity or "" for mention in mentions])
        for mention in mentions:
            place = document.file, mention.line or document.line, document.id
            self._first_uses.setdefault(mention.entity or "", place)

    def finish(self, report: FileReport, benchmark: Corpus | None) -> None:
        ours = Side("run", self.spellings.corpus, self.spellings.census)
        spaces = ours.census.main_spaces
        for written, (file, line, document) in self._first_uses.items():
            if finding := self._inspect(written, spaces):
                fault = InputError(f"the id {quote(written)} {finding[1]}", file, line)
                report.add("warning", finding[0], fault, document)
        if self._gold:
            self._check_as_gold(report)
        if benchmark is not None:
            labelled = IdCheck(benchmark, self._rule, self._facts, gold=True)
            for labels in benchmark.documents():
                labelled.see(labels)
            labelled._check_as_gold(report)
            theirs = Side("gold", benchmark, labelled.spellings.census)
            borrowed = borrowed_language(ours, theirs) or borrowed_language(theirs, ours)
            if not borrowed and (mismatch := space_fault(theirs, ours)):
                report.add("error", "id_space", mismatch)

    def _check_as_gold(self, report: FileReport) -> None:
        corpus = self.spellings.corpus
        if clash := merge_fault(Side("gold", corpus, self.spellings.census)):
            report.add("error", "ambiguous_ids", clash)
        if not self._first_uses:
            cause = "no mention has an entity, so this is no gold; check a run with --role run"
            report.add("error", NO_LABELS, InputError(cause, corpus.source))

    def _inspect(self, written: str, spaces: list[str]) -> tuple[str, str] | None:
        space = self.spellings.id(written).space
        if space != WIKIDATA or written != written.strip():
            for what, pattern in _MALFORMED.items():
                if pattern.search(written):
                    return "malformed_id", what
        if space and space not in spaces:
            return "stray_id", f"is of another id space than the file's {' and '.join(spaces)}"
        return None
