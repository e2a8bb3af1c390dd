"""What `--kb` may be."""

from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING

from eleval.files.source import PathLike
from eleval.kb.facts import Facts
from eleval.kb.layers import Layers
from eleval.problems import InputError
from eleval.settings import IdRule

if TYPE_CHECKING:
    from eleval.kb.stored import StoredFacts

ONLINE = "wikidata"


def open_facts(kb: PathLike | None, ids: IdRule | None, catalog_gold: str | None) -> Facts:
    """`catalog_gold` is the benchmark's name if the gold comes from the catalog."""
    if kb == "none":
        return Facts()
    own = None if kb is None else _open_kb(kb, ids)
    if catalog_gold is None:
        return own or Facts()
    from eleval.kb.recovered.facts import catalog_facts

    return Layers(own, catalog_facts(catalog_gold)) if own else catalog_facts(catalog_gold)


def _open_kb(kb: PathLike, ids: IdRule | None) -> Facts:
    if kb == ONLINE:
        from eleval.kb.online.facts import OnlineFacts

        return OnlineFacts()
    return open_for_ids(kb, ids)


def open_for_ids(kb: PathLike, ids: IdRule | None) -> "StoredFacts":
    """For a job that reads its own ids by the rule `ids`."""
    facts = open_stored(kb, ids)
    if facts.about.verbatim not in (None, ids == "verbatim"):
        built = "with" if facts.about.verbatim else "without"
        cause = f"it was built {built} --ids verbatim; use it {built} that too, or build it again"
        raise InputError(cause, facts.name)
    return facts


def open_stored(kb: PathLike, ids: IdRule | None = None) -> "StoredFacts":
    """A built file or a plain folder."""
    path = Path(kb).expanduser()
    if kb == ONLINE:
        cause = "this needs a file; save the look-ups with `eleval kb build wikidata -o FILE`"
        raise InputError(cause, ONLINE)
    if not str(kb) or not (path.is_dir() or path.is_file()):
        cause = "no such file or folder; name a built file, a folder of tables or wikidata"
        raise InputError(cause, str(kb))
    if path.is_dir():
        from eleval.kb.plain import open_folder

        return open_folder(path, ids == "verbatim")
    from eleval.kb.stored import StoredFacts

    return StoredFacts(path, str(kb))


def files_behind(name: PathLike) -> list[Path]:
    """What is read of a knowledge base or a dictionary, so that no output replaces it."""
    from eleval.kb.sources.folder import find_tables

    path = Path(name).expanduser()
    if path.is_dir():
        with suppress(InputError):
            return [Path(table.name) for table in find_tables(path).values()]
    return [path] if path.exists() else list(map(Path, glob(str(path), recursive=True)))  # noqa: PTH207 (any root)
