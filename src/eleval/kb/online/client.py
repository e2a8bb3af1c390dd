"""One call of MediaWiki's Action API, repeated while the service is busy."""

import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from urllib.parse import quote as percent_encode
from urllib.parse import urlencode

import msgspec

from eleval.problems import InputError, quote
from eleval.version import __version__
from eleval.web import BusyError, WebError, persist, send

Shape = TypeVar("Shape")
Pace = Callable[[], None]

RETRIES = 4
TIMEOUT_SECONDS = 120
_BUSY_CODES = ("maxlag", "ratelimited")


class _Fault(msgspec.Struct):
    code: str
    info: str = ""


class _Outcome(msgspec.Struct):
    error: _Fault | None = None


def call(url: str, fields: dict[str, str], shape: type[Shape], pace: Pace) -> Shape:
    query = urlencode(fields | {"format": "json", "formatversion": "2", "maxlag": "5"})
    try:
        return persist(partial(_attempt, f"{url}?{query}", shape, pace), RETRIES, first_wait=1)
    except WebError as error:
        unwelcome = str(error).startswith(("status 403", "status 429")) and not _contact()
        hint = "; set ELEVAL_CONTACT to your e-mail address" * unwelcome
        raise failure(url, f"{error}{hint}") from None


def failure(url: str, reason: str) -> InputError:
    cause = f"the look-up failed ({reason}); earlier answers are cached, so run it again later"
    return InputError(cause, url)


def _attempt(url: str, shape: type[Shape], pace: Pace) -> Shape:
    pace()
    agent = f"eleval/{__version__}" + (f" ({contact})" if (contact := _contact()) else "")
    reply = send("GET", url, {"User-Agent": agent, "Accept-Encoding": "gzip"}, TIMEOUT_SECONDS)
    if reply.status != 200:
        raise WebError(f"status {reply.status}")
    try:
        fault = msgspec.json.decode(reply.body, type=_Outcome).error
        if fault is None:
            return msgspec.json.decode(reply.body, type=shape)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        start = quote(reply.body[:100].decode(errors="replace"))
        raise WebError(f"the answer is not the API's JSON: {start}") from None
    if fault.code in _BUSY_CODES:
        raise BusyError(fault.code, reply.retry_after)
    raise WebError(f"{quote(fault.code)}: {quote(fault.info, 200)}")


def _contact() -> str:
    return percent_encode(os.environ.get("ELEVAL_CONTACT", "").strip(), safe=" @:/+;,=?&%")
