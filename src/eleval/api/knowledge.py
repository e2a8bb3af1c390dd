"""Building a knowledge base, looking into it, and exporting its dictionaries."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from eleval.api.facts import ONLINE, files_behind, open_for_ids, open_stored
from eleval.corpus.ids import normalise
from eleval.files.output import refuse_to_replace, whole_file
from eleval.files.source import PathLike, Source
from eleval.kb.build import build
from eleval.kb.database import FORMAT, reading, writing
from eleval.kb.export import export
from eleval.kb.sources import folder
from eleval.kb.sources.rows import Part
from eleval.kb.stored import StoredFacts
from eleval.problems import InputError
from eleval.settings import IdRule, check_choice

if TYPE_CHECKING:
    import polars as pl

Dictionary = Literal["rdm", "anchors"]

ALIASES_PER_FRAME = 500_000
MAX_CANDIDATES = 10


def build_kb(
    sources: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    ids: IdRule | None = None,
    drop_cycles: bool = False,
) -> dict[str, Any]:
    """Make one knowledge-base file from dumps and plain folders. Gives its `kb_info`.

    The source "wikidata" stands for all that `kb="wikidata"` has looked up so far.
    """
    names = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    if not names:
        raise InputError("nothing to build from; name a dump or a folder of tables")
    if ids is not None:
        check_choice("ids", ids, IdRule)
    target = _output(output, [name for name in names if name != ONLINE])
    # A file that is named twice would count its links twice.
    distinct = {_path(name).resolve(): name for name in names}
    parts = [_read(name, ids == "verbatim") for name in distinct.values()]
    has_folder = any(path.is_dir() and name != ONLINE for path, name in distinct.items())
    verbatim = ids == "verbatim" if has_folder else None
    with whole_file(target) as draft, writing(str(output)):
        build(chain(*parts), draft, [path.name for path in distinct], verbatim, drop_cycles)
    return kb_info(target)


def kb_info(kb: PathLike, *, ids: IdRule | None = None) -> dict[str, Any]:
    """What a built file or a plain folder holds."""
    about = open_stored(kb, ids).about
    return {
        "format": FORMAT,
        "signature": about.signature,
        "built_by": about.version,
        "sources": about.sources,
        "complete": about.complete,
        "counts": about.counts,
    }


def kb_lookup(
    kb: PathLike, queries: str | Iterable[str], *, ids: IdRule | None = None
) -> list[dict[str, Any]]:
    """The facts on each query, read as an id or title and as a mention text."""
    facts = open_stored(kb, ids)
    return [_look_up(facts, q) for q in ([queries] if isinstance(queries, str) else queries)]


def export_dictionary(
    kb: PathLike,
    output: PathLike,
    dictionary: Dictionary,
    *,
    min_count: int = 1,
    ids: IdRule | None = None,
) -> int:
    """Write a dictionary of Steinmetz et al. as a plain table. Gives the number of rows."""
    check_choice("dictionary", dictionary, Dictionary)
    if dictionary == "rdm" and min_count != 1:
        raise InputError("RDM has no counts; leave out --min-count")
    facts = open_stored(kb, ids)
    with whole_file(_output(output, [kb])) as draft:
        return export(facts.path, facts.name, dictionary, min_count, draft)


def open_aliases(kb: PathLike, ids: IdRule | None = None) -> Iterator["pl.DataFrame"]:
    """Frames of surface, entity and count. Ids are spelt as in the sources, redirects resolved.

    An alias that no link uses has the count 0, or null if the knowledge base counts no links.
    """
    import polars as pl

    facts = open_for_ids(kb, ids)
    count = "coalesce(count, 0)" if "links" in facts.about.complete else "count"
    for start in range(0, facts.about.counts["aliases"], ALIASES_PER_FRAME):
        query = (
            f"SELECT surface, entity, {count} AS count FROM kb.aliases "
            f"WHERE rowid >= {start} AND rowid < {start + ALIASES_PER_FRAME}"
        )
        with reading(facts.name):
            frame = pl.DataFrame(facts.connection.sql(query))
        yield frame


def _read(name: PathLike, verbatim: bool) -> Iterator[Part]:
    from eleval.kb.sources.registry import read_dump

    if name == ONLINE:
        from eleval.kb.online.facts import OnlineFacts

        return OnlineFacts().saved()
    path = _path(name)
    if path.is_dir():
        folder.find_tables(path)  # So that a wrong folder stops the job before any dump is read.
        return folder.read(path, verbatim)
    if not path.is_file():
        raise InputError("no such file or folder; a pipe cannot be read", str(name))
    return read_dump(Source.of(name))


def _output(output: PathLike, inputs: list[PathLike]) -> Path:
    refuse_to_replace(_path(output), chain.from_iterable(map(files_behind, inputs)))
    return _path(output)


def _path(name: PathLike) -> Path:
    return Path(name).expanduser()


def _look_up(facts: StoredFacts, query: str) -> dict[str, Any]:
    key = normalise(query, bool(facts.about.verbatim)).key
    entity = [facts.resolve([key]).get(key, key)]
    (types,) = facts.types(entity)
    with reading(facts.name):
        candidates = facts.connection.execute(
            "SELECT entity, count FROM kb.aliases WHERE surface = ? "
            "ORDER BY count DESC NULLS LAST, entity LIMIT ?",
            [unicodedata.normalize("NFC", query).encode(errors="replace").decode(), MAX_CANDIDATES],
        ).fetchall()
    return {
        "query": query,
        "entity": entity[0],
        "known": facts.is_known(entity)[0],
        "name": facts.names(entity)[0] or None,
        "types": None if types is None else list(filter(None, types.split("|"))),
        "inlinks": facts.inlinks(entity)[0],
        "disambiguation_page": facts.is_disambiguation_page(entity)[0],
        "demonym": facts.is_demonym([query])[0],
        "candidates": [{"entity": entity, "count": count} for entity, count in candidates],
    }
