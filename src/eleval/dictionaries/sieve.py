"""Finding the few entries of a long dictionary that a benchmark's mentions look up."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from eleval.dictionaries.blocks import patch

# NFC changes no text that lies wholly below the combining marks.
_MAY_CHANGE = r"[^\x00-\u02ff]"

_BEYOND_ASCII = np.uint64(0x80_80_80_80_80_80_80_80)
# Multiplying by it mixes all bits of a number into the top ones (Fibonacci hashing).
_GOLDEN = np.uint64(0x9E37_79B9_7F4A_7C15)
_SLOTS_PER_MENTION = 32


class _End:
    """The mentions' first or last 8 bytes, as marks in a hash table."""

    def __init__(self, folded: pl.Series, start: int, stable_bits: int) -> None:
        end = pl.first().cast(pl.Binary).bin.slice(start, 8)
        self._word = end.bin.reinterpret(dtype=pl.UInt64).fill_null(0x80)
        self._stable = np.uint64(stable_bits)
        bits = (_SLOTS_PER_MENTION * len(folded)).bit_length()
        self._shift, self._marks = np.uint64(64 - bits), np.zeros(2**bits, np.bool_)
        self._marks[self._slots(self._words(folded))] = True

    def may_match(self, surfaces: pl.Series) -> NDArray[np.bool_]:
        """Only ASCII tells. Other surfaces pass, and short ones count as such."""
        words = self._words(surfaces)
        return self._marks[self._slots(words)] | (words & _BEYOND_ASCII).astype(np.bool_)

    def _words(self, surfaces: pl.Series) -> NDArray[np.uint64]:
        return surfaces.to_frame().select(self._word).to_series().to_numpy()

    def _slots(self, words: NDArray[np.uint64]) -> NDArray[np.int64]:
        return ((words & self._stable) * _GOLDEN >> self._shift).view(np.int64)


class Sieve:
    """Lets through each entry that folds to one of the mentions, and next to no other.

    Folding costs more than parsing, so most entries are turned away by their ends first.
    """

    def __init__(self, folded: pl.Series) -> None:
        # NFC and lower-casing leave all bits of ASCII alone but the case bit. The last letter
        # of the head may be joined with a combining mark that follows it.
        self._ends = (
            _End(folded, 0, 0x00_5F_5F_5F_5F_5F_5F_5F),
            _End(folded, -8, 0x5F_5F_5F_5F_5F_5F_5F_5F),
        )
        # Polars builds the set anew for each batch, and one of numbers builds faster.
        self._hashes = folded.hash().implode()

    def __call__(self, rows: pl.DataFrame) -> pl.DataFrame:
        """With `surface` in NFC, and `folded` beside it."""
        for end in self._ends:
            passed = pl.Series(end.may_match(rows["surface"]))
            # A frame's own filter would first copy its columns into chunks of one size.
            rows = pl.DataFrame([column.filter(passed) for column in rows])
        surfaces = composed(rows["surface"])
        folded = fold(surfaces)
        rows = rows.with_columns(surface=surfaces, folded=folded)
        return detached(rows.filter(folded.hash().is_in(self._hashes)))


def fold(surfaces: pl.Series) -> pl.Series:
    """The one function that both sides go through for a case-insensitive look-up."""
    return surfaces.str.to_lowercase()


def composed(surfaces: pl.Series) -> pl.Series:
    """In NFC. That costs more than all other steps together, so two cheap tests come first."""

    def of_beyond_ascii(texts: pl.Series) -> pl.Series:
        return patch(texts, texts.str.contains(_MAY_CHANGE), lambda t: t.str.normalize("NFC"))

    return patch(surfaces, surfaces.str.len_bytes() != surfaces.str.len_chars(), of_beyond_ascii)


def detached(rows: pl.DataFrame) -> pl.DataFrame:
    """Filtered strings still point into their whole block, and would keep it in memory."""
    return rows.with_columns(pl.col(pl.String) + "")
