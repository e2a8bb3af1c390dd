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
        ends = folded.to_frame("surface").select(**_ENDS)
        self._known = {end: (ends[end] & bits).unique().implode() for end, bits in _STABLE.items()}
        # Polars builds the set anew for each batch, and one of numbers builds faster.
        self._hashes = folded.hash().implode()

    def __call__(self, rows: pl.DataFrame) -> pl.DataFrame:
        """With `surface` in NFC, and `folded` beside it."""
        for end, known in self._known.items():
            word = rows.select(_ENDS[end]).to_series()  # Null for a short surface.
            may_match = ((word & _BEYOND_ASCII) != 0) | (word & _STABLE[end]).is_in(known)
            rows = rows.filter(may_match.fill_null(True))
        surfaces = composed(rows["surface"])
        rows = rows.with_columns(surface=surfaces, folded=fold(surfaces))
        return detached(rows.filter(pl.col("folded").hash().is_in(self._hashes)))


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
