"""Keeping keys out of runs and messages."""

import os
import re
from collections.abc import Mapping
from typing import Any

HIDDEN = "***"

_KEY_NAME = r"(?i:key|token|secret|passw(?:or)?d|auth|authorization|credentials?|sig|signature)"
_NAMED_KEY = re.compile(rf"({_KEY_NAME}=|\s--[\w-]{{0,40}}{_KEY_NAME} )[^&\s]+")
_is_key_name = re.compile(rf"{_KEY_NAME}$").search
_SHORTEST = 8  # Local servers take any word for a key, and hiding that would garble the text.


def without_keys(text: str) -> str:
    """Hides the values of environment variables that are named like keys."""
    values = (value.strip() for name, value in os.environ.items() if _is_key_name(name))
    for value in sorted(values, key=len, reverse=True):
        if len(value) >= _SHORTEST:
            text = text.replace(value, HIDDEN)
    return text


def shown(text: str) -> str:
    """A linker's name or a message on one line, also without `key=…` and `--key …`."""
    hidden = _NAMED_KEY.sub(rf"\1{HIDDEN}", without_keys(text))
    return "".join(character if character.isprintable() else " " for character in hidden)


def shown_parameters(parameters: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: HIDDEN if _is_key_name(name) else shown(value) if isinstance(value, str) else value
        for name, value in parameters.items()
    }
