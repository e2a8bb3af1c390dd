"""A plain folder as `--kb`: it is built into a temporary file, which lasts as long as its facts."""

import tempfile
import weakref
from contextlib import ExitStack
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path

from eleval.kb.build import build
from eleval.kb.database import reading, writing
from eleval.kb.sources import folder
from eleval.kb.stored import StoredFacts


def open_folder(path: Path, verbatim: bool) -> StoredFacts:
    sums = []
    with reading(str(path)):
        for source in folder.find_tables(path).values():
            with source.open() as stream:
                sums.append((source.name, file_digest(stream, "sha256").digest()))  # type: ignore[call-overload]
    return _built(path, verbatim, tuple(sums))


@lru_cache(4)  # A training loop scores against one folder many times.
def _built(path: Path, verbatim: bool, _sums: object) -> StoredFacts:
    """The tables' sums are in the cache's key, so that a changed table is read again."""
    with writing(tempfile.gettempdir()), ExitStack() as stack:
        file = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="eleval-")), "kb")
        build(folder.read(path, verbatim), file, [path.name], verbatim, drop_cycles=False)
        facts = StoredFacts(file, str(path))
        stack.callback(facts.connection.close)
        weakref.finalize(facts, stack.pop_all().close)
    return facts
