"""Checking offsets against the text, and repairing them where the file itself proves how."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal
from unicodedata import normalize

from msgspec.structs import replace

from eleval.corpus.document import NO_SPAN, Corpus, Document, Mention, Span, same_text
from eleval.corpus.placement import place
from eleval.corpus.words import on_word_boundaries
from eleval.problems import InputError, Note, plural, quote
from eleval.settings import Convention

MAX_OFFSET = 2**31 - 1
MAX_MOVE = 3
MAX_MISFIT_SHARE = 0.02

Converter = Callable[[Span], Span]
Finding = Literal["moved", "misfit", "impossible"]

DESCRIPTIONS: dict[Convention, str] = {
    "bytes": "UTF-8 bytes",
    "utf16": "UTF-16 units",
    "inclusive": "inclusive ends",
}
_REMARKS = {
    "placed": ("{} mention", "without offsets placed in the text"),
    "unplaced": ("prediction", "not found in the text, each a false positive"),
    "not_linked": ("{} span", "left out as not meant to be linked"),
    "not_accepted": ("{} line", "left out for want of an accepted answer"),
    "cut_short": ("{} span", "ran past the text, and now ends with it"),
    "only_in_run": ("document", "of the run that the gold file lacks, taken to have no labels"),
}
_ENCODINGS = {"bytes": ("utf-8", 1), "utf16": ("utf-16-le", 2)}


def converter(convention: Convention, text: str) -> Converter | None:
    """From `convention` to code points; None where they agree. Inside a character gives -1."""
    if convention == "inclusive":
        return lambda span: (span[0], span[1] + 1)
    if convention == "codepoints" or text.isascii():
        return None
    encoding, unit = _ENCODINGS[convention]
    if len(text.encode(encoding)) == unit * len(text):
        return None
    widths = {character: len(character.encode(encoding)) // unit for character in set(text)}
    starts = list(accumulate(map(widths.__getitem__, text), initial=0))

    def position(offset: int) -> int:
        index = bisect_left(starts, offset)
        return index if index < len(starts) and starts[index] == offset else -1

    return lambda span: (position(span[0]), position(span[1]))


@dataclass
class _Evidence:
    """What another convention would do to the spans that it changes."""

    changed: int = 0
    broken: int = 0  # Would not fit.
    mended: int = 0  # Would fit, and do not as they are.
    first_line: int = 0
    endings: set[str] = field(default_factory=set)  # The last letters of the mended ones.
    hopeless: bool = False  # Broke so many that the rest went unchecked.

    def add(self, other: "_Evidence") -> None:
        self.changed += other.changed
        self.broken += other.broken
        self.mended += other.mended
        self.first_line = self.first_line or other.first_line
        self.endings |= other.endings
        self.hopeless |= other.hopeless

    @property
    def plausible(self) -> bool:
        # Real annotations cut a word now and then, under the right convention too.
        fits = self.mended > self.changed / 2 and self.broken <= self.changed * 0.05
        return fits and not self.hopeless


class Offsets:
    """The offsets of one file: `repair` each document, then `settle` the whole."""

    def __init__(
        self, corpus: Corpus, *, gold: bool, masked: bool = False, scored: bool = True
    ) -> None:
        """Mentions that are to be `scored` need a place in the text; bare pairs do not."""
        self._scored = scored
        self._convention = corpus.offsets or corpus.usual_offsets
        self._remarks: Counter[str] = Counter()
        self._has_ids = False
        self._file: str | None = None
        self._corpus, self._gold, self._masked = corpus, gold, masked
        self._option = "--gold-offsets" if gold else "--offsets"
        self._rivals = {} if self._convention else {name: _Evidence() for name in DESCRIPTIONS}
        self._open = list(self._rivals)  # Those that are not hopeless yet.
        self._mentions = self._stated = 0
        self.counts: Counter[Finding] = Counter()
        self.faults: dict[Finding, list[InputError]] = {"moved": [], "misfit": [], "impossible": []}

    def add(self, other: "Offsets") -> None:
        """Take in a later part of the file. Of its faults, only the first of each kind is kept."""
        self._mentions += other._mentions
        self._stated += other._stated
        self.counts += other.counts
        self._remarks += other._remarks
        self._has_ids |= other._has_ids
        for finding, faults in self.faults.items():
            faults[:] = faults or other.faults[finding][:1]
        for name, evidence in self._rivals.items():
            evidence.add(other._rivals[name])

    def repair(self, document: Document, text: str | None) -> None:
        """Bring the spans to code points, and drop the impossible ones until `settle`."""
        mentions, size = document.mentions, MAX_OFFSET if text is None else len(text)
        self._mentions += len(mentions)
        self._file = document.file
        self._has_ids = self._has_ids or any(m.entity is not None for m in mentions)
        if document.remarks:
            self._remarks.update(document.remarks)
        if self._convention:
            self._convert(document, text, self._convention)
        elif text is not None:
            for name in self._open:
                if convert := converter(name, text):
                    self._weigh(name, convert, document, text)
        impossible = set()
        for mention in mentions:
            start, end = mention.span
            doubtful = not 0 <= start < end <= size or mention.text is not None
            if doubtful and not self._inspect(mention, text, mention.line or document.line):
                impossible.add(id(mention))
        if (span := document.evaluation_span) and (cause := _impossible(span, size)):
            self._found("impossible", f"evaluation {cause}; correct it", document.line)
            document.evaluation_span = None
        if impossible:  # The rest stay, for `eleval check`; their tree may have lost a part.
            kept = (mention for mention in mentions if id(mention) not in impossible)
            document.mentions = [replace(m, children=()) for m in kept if m.parent is None]
        if document.unplaced:
            self._place(document, text)

    def proven_convention(self) -> Convention | None:
        """The convention under which all stated mention texts fit, if they do not as read."""
        unfit = self.counts.total()
        if self._stated and unfit:
            for name, evidence in self._rivals.items():
                if evidence.mended >= unfit and not evidence.broken:
                    return name
        return None

    def settle(self) -> list[Note]:
        """Stop if the offsets cannot be trusted, or else say what was repaired."""
        suspect = self.suspected_convention()
        if self.counts["impossible"]:
            first = self.faults["impossible"][0]
            hint = f" ({self._cure(suspect)})" if suspect else ""
            raise InputError(first.cause + hint, first.source, first.line)
        if fault := self.convention_fault():
            raise fault
        if self.too_many_misfits:
            first = self.faults["misfit"][0]
            share = f"{self.counts['misfit']:,} of {plural(self._stated, 'mention')}"
            cause = (
                f"{first.cause}; {share} miss their text. "
                "Check that the offsets refer to this very text, counted from 0"
            )
            raise InputError(cause, first.source, first.line)
        if self._gold and self._scored and self._mentions and not self._has_ids:
            raise self._fault(
                "no mention has an entity, so this is no gold; use the file with the answers", 0
            )
        return self.notes()

    @property
    def too_many_misfits(self) -> bool:
        return self.counts["misfit"] > MAX_MISFIT_SHARE * self._stated

    def suspected_convention(self) -> Convention | None:
        return next((name for name, seen in self._rivals.items() if seen.plausible), None)

    def convention_fault(self) -> InputError | None:
        suspect = self.suspected_convention()
        if suspect is None or self._stated:  # Stated texts are better proof than word boundaries.
            return None
        seen = self._rivals[suspect]
        if (
            len(seen.endings) < 2 and seen.mended < 10
        ):  # A few dropped plural endings are no pattern.
            return None
        cause = f"{plural(seen.mended, 'span')} cut words; {self._cure(suspect)}"
        return self._fault(f"{cause}, or {self._option} codepoints if not", seen.first_line)

    def _weigh(self, name: Convention, convert: Converter, document: Document, text: str) -> None:
        evidence = self._rivals[name]
        for mention in document.mentions:
            if (span := convert(mention.span)) == mention.span:
                continue
            evidence.changed += 1
            if not self._fits(mention, span, text):
                evidence.broken += 1
            elif not self._fits(mention, mention.span, text):
                evidence.mended += 1
                evidence.endings.add(text[span[1] - 1])
                evidence.first_line = evidence.first_line or mention.line or document.line
            if evidence.broken >= 10 and evidence.broken > evidence.changed / 4:
                evidence.hopeless = True
                self._open = [other for other in self._open if other != name]
                return

    def _fits(self, mention: Mention, span: Span, text: str) -> bool:
        start, end = span
        if mention.text is None:
            return on_word_boundaries(text, start, end)
        if not 0 <= start < end <= len(text):
            return False
        found = text[start:end]
        # Padding and the form of accents in the stated text say nothing against the offsets.
        return same_text(found, mention.text, self._masked) or (
            normalize("NFC", found) == normalize("NFC", mention.text.strip())
        )

    def _convert(self, document: Document, text: str | None, convention: Convention) -> None:
        if text is None and self._corpus.offsets in _ENCODINGS:
            cause = f"{DESCRIPTIONS[convention]} cannot be converted without the document's text"
            raise self._fault(cause, document.line)
        if convert := converter(convention, text or ""):
            for mention in document.mentions:
                mention.span = convert(mention.span)
            if self._gold and (span := document.evaluation_span) and span != (0, len(text or "")):
                document.evaluation_span = convert(span)

    def _place(self, document: Document, text: str | None) -> None:
        if self._gold and text is None:
            text = document.text = document.linked
        if text is None or any(mention.text is None for mention in document.unplaced):
            if self._scored:
                lacking = "a text" if text is None else "their words"
                cause = (
                    f"mentions without offsets or {lacking} cannot be scored by span; add either"
                )
                self._found("impossible", cause, document.line)
            return
        self._has_ids = True
        self._remarks["placed"] += len(document.unplaced)
        for mention in place(document, text):
            self._remarks.update({"placed": -1, "unplaced": 1})
            if self._gold:
                self._found(
                    "impossible",
                    f"{quote(mention.text or '')} is not in the text; give it offsets",
                    document.line,
                )
            else:
                mention.span, mention.placed = NO_SPAN, False
                document.mentions.append(mention)

    def _inspect(self, mention: Mention, text: str | None, line: int) -> bool:
        """Whether the span is possible, perhaps after a move."""
        start, end = mention.span
        size = MAX_OFFSET if text is None else len(text)
        cause = _impossible(mention.span, size)
        if start == end and self._gold:
            cause = cause or f"span [{start},{end}) is empty"
        if text is not None and mention.text is not None:
            self._stated += 1
            if self._fits(mention, mention.span, text):
                return True
            found = quote(text[max(start, 0) : max(end, 0)])
            stated = f"the mention is {quote(mention.text)}, but the text there is {found}"
            if start <= end <= size + MAX_MOVE and self._move(mention, text):
                self._found("moved", f"span [{start},{end}): {stated}", line)
                return True
            if cause is None:
                self._found("misfit", f"span [{start},{end}): {stated}", line)
                return True
            cause = f"{cause}: {stated}"
        if cause:
            self._found("impossible", f"{cause}; correct the offsets", line)
        return cause is None

    def _move(self, mention: Mention, text: str) -> bool:
        start, length = mention.span[0], len(mention.text or "")
        nearby = ((at, at + length) for at in range(start - MAX_MOVE, start + MAX_MOVE + 1))
        places = [span for span in nearby if self._fits(mention, span, text)]
        if len(places) == 1:
            mention.span = places[0]
        return len(places) == 1

    def notes(self) -> list[Note]:
        side = "gold" if self._gold else "run"
        unit = DESCRIPTIONS.get(self._corpus.offsets or "codepoints")
        converted = self._mentions if self._corpus.proven_offsets else 0
        found = (
            ("converted", converted, f"converted from {unit}, as their texts prove"),
            ("moved", self.counts["moved"], "moved a few characters, to the text that they state"),
            (
                "misfit",
                self.counts["misfit"],
                "kept as they are, though they miss their stated text",
            ),
        )
        return [
            Note(f"{side}_offsets_{kind}", count, f"{plural(count, f'{side} span')} {what}")
            for kind, count, what in found
            if count
        ] + [
            Note(f"{side}_{kind}", count, f"{plural(count, noun.format(side))} {what}")
            for kind, (noun, what) in _REMARKS.items()
            if (count := self._remarks[kind])
        ]

    def _cure(self, suspect: Convention) -> str:
        return f"the offsets look like {DESCRIPTIONS[suspect]}: pass {self._option} {suspect} if so"

    def _found(self, finding: Finding, cause: str, line: int) -> None:
        self.counts[finding] += 1
        self.faults[finding].append(InputError(cause, self._file or self._corpus.source, line))

    def _fault(self, cause: str, line: int) -> InputError:
        return InputError(cause, self._corpus.source, line)


def _impossible(span: Span, size: int) -> str | None:
    start, end = span
    if start < 0 or end < 0:
        return f"span [{start},{end}) lies outside the text or cuts a character"
    if end < start:
        return f"span [{start},{end}) ends before it starts"
    if end > size:
        return f"span [{start},{end}) ends after the text (length {size})"
    return None
