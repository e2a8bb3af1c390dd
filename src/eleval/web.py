"""HTTP requests that go to one URL only, with limits on time, size and retries."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple, TypeVar
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader, ReadTimeoutError

from eleval.version import __version__

T = TypeVar("T")

MAX_WAIT_SECONDS = 300
MAX_REPLY_BYTES = 256 * 2**20
MAX_CONNECTIONS = 256
_BUSY_STATUSES = (408, 409, 429, *range(500, 600))


class WebError(Exception):
    """No usable reply. The message holds no URL, since that may hold a key."""

    def __init__(self, reason: str, body: bytes = b"") -> None:
        super().__init__(reason)
        self.body = body


class BusyError(WebError):
    """Another attempt may succeed; after `wait` seconds, if the service names a time."""

    def __init__(self, reason: str, wait: float | None = None, body: bytes = b"") -> None:
        super().__init__(reason, body)
        self.wait = wait


class Reply(NamedTuple):
    status: int
    body: bytes
    retry_after: float | None


def persist(attempt: Callable[[], T], retries: int, first_wait: float = 0.5) -> T:
    """Repeats `attempt` while it raises `BusyError`, and waits twice as long each time."""
    failed = 0
    while True:
        try:
            return attempt()
        except BusyError as busy:
            wait = min(first_wait * 2**failed, 60) if busy.wait is None else busy.wait
            if wait > MAX_WAIT_SECONDS:
                raise WebError(f"{busy}, and it asks to wait {wait:.0f} s", busy.body) from None
            if failed == retries:
                times = f", {failed + 1} times" if failed else ""
                raise WebError(f"{busy}{times}", busy.body) from None
        time.sleep(wait)
        failed += 1


def send(
    method: str, url: str, headers: Mapping[str, str], timeout: float, body: bytes | None = None
) -> Reply:
    """One attempt. A redirect is a reply like any other, and is not followed."""
    deadline = time.monotonic() + timeout
    late = BusyError(f"no answer within {timeout:g} s")
    try:
        response = _pool(_tunnel(url)).request(
            method,
            url,
            body=body,
            headers={"User-Agent": f"eleval/{__version__}", **headers},
            timeout=timeout,
            retries=False,
            redirect=False,
            preload_content=False,
        )
        content = bytearray()
        with response:
            while block := response.read1(2**20):
                content += block
                if len(content) > MAX_REPLY_BYTES:
                    raise WebError(f"the reply is larger than {MAX_REPLY_BYTES >> 20} MiB")
                if time.monotonic() > deadline:
                    raise late
            response.release_conn()
    except ReadTimeoutError:
        raise late from None
    except HTTPError as error:
        raise BusyError(f"no answer ({error.__cause__ or error.args[-1]})") from None
    wait = None
    with suppress(InvalidHeader):
        wait = urllib3.Retry().get_retry_after(response)
    if response.status in _BUSY_STATUSES:
        raise BusyError(f"status {response.status}", wait, bytes(content))
    return Reply(response.status, bytes(content), wait)


def _tunnel(url: str) -> str | None:
    """Only HTTPS goes through a proxy, which then sees the host's name and nothing else."""
    address = urlsplit(url)
    proxy = getproxies().get("https") if address.scheme == "https" else None
    return None if not proxy or proxy_bypass(address.netloc) else proxy


@cache
def _pool(proxy: str | None) -> urllib3.PoolManager:
    if proxy is None:
        return urllib3.PoolManager(maxsize=MAX_CONNECTIONS)
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    login = urllib3.util.parse_url(proxy).auth
    headers = urllib3.make_headers(proxy_basic_auth=login and unquote(login))
    return urllib3.ProxyManager(proxy, proxy_headers=headers, maxsize=MAX_CONNECTIONS)
