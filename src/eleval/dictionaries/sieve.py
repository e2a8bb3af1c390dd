"""Finding the few entries of a long dictionary that a benchmark's mentions look up."""

import polars as pl

from eleval.dictionaries.blocks import patch

# NFC changes no text that lies wholly below the combining marks.
_MAY_CHANGE = r"[^\x00-\u02ff]"

_BYTES = pl.col("surface").cast(pl.Binary).bin
_ENDS = {
    "head": _BYTES.head(8).bin.reinterpret(dtype=pl.UInt64),
    "tail": _BYTES.tail(8).bin.reinterpret(dtype=pl.UInt64),
}
# The bits of 8 ASCII bytes that NFC and lower-casing leave alone: all but each one's case bit.
# The head's last letter may be joined with a combining mark that follows it.
_STABLE = {"head": 0x00_5F_5F_5F_5F_5F_5F_5F, "tail": 0x5F_5F_5F_5F_5F_5F_5F_5F}
_BEYOND_ASCII = 0x80_80_80_80_80_80_80_80


class Sieve:
    """Lets through each entry that folds to one of the mentions, and next to no other.

    Folding costs more than parsing, so most entries are turned away by their ends first.
    """

    def __init__(self, folded: pl.Series) -> None:
        mentions = folded.to_frame("surface")
        self._tests = []
        for end, bits in _STABLE.items():
            known = mentions.select((_ENDS[end] & bits).unique()).to_series().implode()
            word = pl.col(end)  # Null for a short surface, which must pass.
            may_match = ((word & _BEYOND_ASCII) != 0) | (word & bits).is_in(known)
            self._tests.append((_ENDS[end].alias(end), may_match.fill_null(True)))
        # Polars builds the set anew for each batch, and one of numbers builds faster.
        self._is_match = pl.col("folded").hash().is_in(folded.hash().implode())

    def __call__(self, rows: pl.DataFrame) -> pl.DataFrame:
        """With `surface` in NFC, and `folded` beside it."""
        for word, may_match in self._tests:
            rows = rows.with_columns(word).filter(may_match)
        surfaces = composed(rows["surface"])
        rows = rows.drop(_ENDS).with_columns(surface=surfaces, folded=fold(surfaces))
        return detached(rows.filter(self._is_match))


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
