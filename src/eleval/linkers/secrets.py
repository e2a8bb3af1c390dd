"""Keeping keys out of runs and messages."""

import os
import re
from collections.abc import Iterable
from typing import Any

import msgspec

HIDDEN = "***"
SHORTEST_KEY = 8  # Local servers take any word for a key, and hiding that would garble the text.

_KEY_NAME = r"(?i:key|token|secret|passw(?:or)?d|auth|authorization|credentials?|sig|signature)"
_BEFORE_KEY = (
    rf"{_KEY_NAME}=",
    rf"\s--[\w-]{{0,40}}{_KEY_NAME}\s+",
    rf"-{_KEY_NAME}: ?",  # A header such as X-Api-Key.
    r"\bBearer ",
    r"[?&]code=",  # Azure's name for it.
)
_NAMED_KEY = re.compile(rf"""({"|".join(_BEFORE_KEY)})(?:'[^']*'|"[^"]*"|[^&\s]+)""")
_LOGIN = re.compile(r"(?<=://)[^/\s]+(?=@)")
_is_key_name = re.compile(rf"{_KEY_NAME}$").search


def without_keys(text: str, known: Iterable[str] = ()) -> str:
    """Hides the `known` keys, and the values of environment variables that are named like keys."""
    values = (value.strip() for name, value in os.environ.items() if _is_key_name(name))
    keys = [*filter(None, known), *(value for value in values if len(value) >= SHORTEST_KEY)]
    for key in sorted(keys, key=len, reverse=True):
        text = text.replace(key, HIDDEN)
    return text


def shown(text: str) -> str:
    """A linker's name or a message on one line, also without `key=…`, `--key …` and logins."""
    hidden = _NAMED_KEY.sub(rf"\1{HIDDEN}", _LOGIN.sub(HIDDEN, without_keys(text)))
    return "".join(character if character.isprintable() else " " for character in hidden)


def shown_parameter(value: Any) -> Any:
    """Any JSON value, without the keys at any depth of it."""
    if isinstance(value, dict):
        return {k: HIDDEN if _is_key_name(str(k)) else shown_parameter(v) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return list(map(shown_parameter, value))
    return shown(value) if isinstance(value, str) else value


def keys_among(parameters: dict[str, Any]) -> list[str]:
    return re.findall(rf'{_KEY_NAME}":"([^"]+)"', msgspec.json.encode(parameters).decode())
