"""What `--kb` may be."""

from pathlib import Path

from eleval.files.source import PathLike
from eleval.kb.facts import Facts
from eleval.kb.folder import FolderFacts
from eleval.settings import IdRule


def open_facts(kb: PathLike | None, ids: IdRule | None, catalog_gold: str | None) -> Facts:
    """`catalog_gold` is the benchmark's name if the gold comes from the catalog."""
    if kb is None or kb == "none":
        return Facts()
    return FolderFacts(Path(kb).expanduser(), verbatim=ids == "verbatim")
