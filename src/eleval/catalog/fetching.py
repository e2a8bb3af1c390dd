"""Catalog files, downloaded on first use and checked against their sums at every use."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from eleval.catalog.entries import GITHUB, File
from eleval.files.output import whole_file
from eleval.problems import InputError
from eleval.progress import progress_bar

TIMEOUT_SECONDS = 30


class UnavailableError(InputError):
    """A catalog file that is neither in the cache nor to be had."""


def cache_folder() -> Path:
    return Path(os.environ.get("ELEVAL_CACHE") or user_cache_path("eleval")).expanduser()


def cached_path(file: File) -> Path:
    return cache_folder() / "catalog" / file.path


def fetch(file: File) -> Path:
    path = cached_path(file)
    if path.is_file() and _sha256(path) == file.sha256:
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = (
            f"the cache cannot be written ({error.strerror}); set ELEVAL_CACHE to another folder"
        )
        raise InputError(cause, str(cache_folder())) from None
    with whole_file(path) as draft:
        _download(file, draft)
        if _sha256(draft) != file.sha256:
            cause = "the download has a wrong checksum; try again, or check ELEVAL_MIRROR"
            raise InputError(cause, file.path)
    return path


def _download(file: File, draft: Path) -> None:
    with draft.open("wb") as target, progress_bar(f"Fetching {draft.name}", file.size) as advance:
        for block in _blocks(file):
            advance(target.write(block))
            if target.tell() > file.size:  # Enough to fail the checksum.
                break


def _blocks(file: File) -> Iterator[bytes]:
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    base = os.environ.get("ELEVAL_MIRROR") or GITHUB
    url = base if "://" in base else Path(base).expanduser().resolve().as_uri()
    try:
        request = Request(f"{url.rstrip('/')}/{file.path}", headers={"Accept-Encoding": "gzip"})
        with urlopen(request, timeout=TIMEOUT_SECONDS) as reply:
            zipped = reply.headers["Content-Encoding"] == "gzip"
            stream = gzip.GzipFile(fileobj=reply) if zipped else reply
            yield from iter(partial(stream.read, 2**16), b"")
    except (OSError, HTTPException, ValueError, EOFError, zlib.error) as error:
        reason = getattr(error, "reason", error)
        where = "GitHub" if base == GITHUB else "ELEVAL_MIRROR"
        cause = (
            f"cannot be fetched from {where} ({getattr(reason, 'strerror', None) or reason}); "
            "check the connection, or set ELEVAL_MIRROR to a copy that has it"
        )
        raise UnavailableError(cause, file.path) from None


def _sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
