"""One call of MediaWiki's Action API, repeated while the service is busy."""

import os
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar
from urllib.parse import quote as percent_encode
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import msgspec
import urllib3
from urllib3.exceptions import HTTPError

from eleval.problems import InputError, quote
from eleval.version import __version__

Shape = TypeVar("Shape")

ATTEMPTS = 5
MAX_WAIT_SECONDS = 300
MAX_REPLY_BYTES = 256 * 2**20
_TIMEOUT = urllib3.Timeout(connect=10, read=60)
_BUSY_STATUSES = (429, 500, 502, 503, 504)
_BUSY_CODES = ("maxlag", "ratelimited")


class _Fault(msgspec.Struct):
    code: str
    info: str = ""


class _Outcome(msgspec.Struct):
    error: _Fault | None = None


class _BusyError(Exception):
    def __init__(self, reason: str, wait: float | None = None) -> None:
        self.reason, self.wait = reason, wait


def call(url: str, fields: dict[str, str], shape: type[Shape], pace: Callable[[], None]) -> Shape:
    fields = {**fields, "format": "json", "formatversion": "2", "maxlag": "5"}
    attempt = 1
    while True:
        pace()
        try:
            return _attempt(url, fields, shape)
        except _BusyError as busy:
            wait = 2 ** (attempt - 1) if busy.wait is None else busy.wait
            if wait > MAX_WAIT_SECONDS:
                raise failure(url, f"{busy.reason}, and it asks to wait {wait:.0f} s") from None
            if attempt == ATTEMPTS:
                raise failure(url, f"{busy.reason}, {ATTEMPTS} times") from None
        time.sleep(wait)
        attempt += 1


def failure(url: str, reason: str) -> InputError:
    cause = f"the look-up failed ({reason}); earlier answers are cached, so run it again later"
    return InputError(cause, url)


def _attempt(url: str, fields: dict[str, str], shape: type[Shape]) -> Shape:
    try:
        reply = _pool(url).request(
            "GET", url, fields=fields, headers=_headers(), preload_content=False
        )
        body = reply.read(MAX_REPLY_BYTES)
        wait = urllib3.Retry().get_retry_after(reply)
    except (HTTPError, ValueError) as error:
        raise _BusyError(f"no answer: {error.__cause__ or error}") from None
    if reply.status in _BUSY_STATUSES:
        raise _BusyError(f"status {reply.status}", wait)
    if reply.status != 200:
        hint = "; set ELEVAL_CONTACT to your e-mail address" * (reply.status == 403)
        raise failure(url, f"status {reply.status}{hint}")
    try:
        fault = msgspec.json.decode(body, type=_Outcome).error
        if fault is None:
            return msgspec.json.decode(body, type=shape)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        start = quote(body[:100].decode(errors="replace"))
        raise failure(url, f"the answer is not the API's JSON: {start}") from None
    if fault.code in _BUSY_CODES:
        raise _BusyError(fault.code, wait)
    raise failure(url, f"{quote(fault.code)}: {quote(fault.info, 200)}")


def _headers() -> dict[str, str]:
    contact = percent_encode(os.environ.get("ELEVAL_CONTACT", "").strip(), safe=" @:/+;,=?&%")
    agent = f"eleval/{__version__}" + (f" ({contact})" if contact else "")
    return {"User-Agent": agent, "Accept-Encoding": "gzip"}


@cache
def _pool(url: str) -> urllib3.PoolManager:
    address = urlsplit(url)
    proxy = getproxies().get(address.scheme)
    if proxy and not proxy_bypass(address.netloc):
        return urllib3.ProxyManager(proxy, retries=False, timeout=_TIMEOUT)
    return urllib3.PoolManager(retries=False, timeout=_TIMEOUT)
