"""Numbers in text cells."""

import math
import re

from eleval.files.source import Source
from eleval.problems import InputError, quote

_WHOLE_DECIMAL = re.compile(r"\s*(\d+)[.,]00?\s*")


def read_offset(cell: str, source: Source, line: int) -> int:
    try:
        return int(cell)
    except ValueError:
        if whole := _WHOLE_DECIMAL.fullmatch(cell[:20]):  # Data frames write 3 as 3.0.
            return int(whole[1])
        cause = f"the offset {quote(cell)} is no whole number; write it in plain digits"
        raise InputError(cause, source.name, line) from None


def read_score(cell: str, source: Source, line: int) -> float | None:
    try:
        score = float(cell.replace(",", ".") or "nan")
    except ValueError:
        if cell.strip().lower() in ("", "na", "n/a", "null", "none", "-"):
            return None
        cause = f"the score {quote(cell)} is no number; write it like 0.75, or leave it empty"
        raise InputError(cause, source.name, line) from None
    return None if math.isnan(score) else score


def wrong_shape(expected: str, source: Source, line: int) -> InputError:
    return InputError(f"this line is not {expected}; correct or remove it", source.name, line)
