"""Output files that appear whole or not at all."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

from eleval.problems import InputError

_STREAMS = {("dev", "stdout"), ("dev", "stderr"), ("dev", "stdin"), ("dev", "fd"), ("proc", "self")}


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A draft in a scratch folder beside `path`, which takes its place if the block succeeds."""
    target = path.resolve()
    # These lead to whatever standard output goes to, which may be a file that must stay.
    stream = str(path) == "-" or path.absolute().parts[1:3] in _STREAMS
    if stream or (target.exists() and not target.is_file()):
        raise InputError("cannot be written: it is not a file; name a file", str(path))
    try:
        with tempfile.TemporaryDirectory(prefix=".eleval-", dir=target.parent) as scratch:
            draft = Path(scratch, target.name)
            yield draft
            if target.exists():
                draft.chmod(target.stat().st_mode)  # A private file stays private.
            draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", str(path)) from None


def open_draft(draft: Path) -> IO[bytes]:
    """For writing, compressed as its name says."""
    return xopen(draft, "wb", threads=0)


def refuse_to_replace(path: Path, inputs: Iterable[Path | None]) -> None:
    for source in filter(None, inputs) if path.exists() else ():
        if path.samefile(source) or source.resolve() in path.resolve().parents:
            raise InputError("this is an input of the job; write to another name", str(path))
