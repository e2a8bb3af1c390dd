"""Scripts, styles and data in one file that loads nothing."""

import gzip
import hashlib
import html
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from pathlib import Path
from string import Template

import msgspec

from eleval.files.output import refuse_to_replace, whole_file
from eleval.problems import InputError
from eleval.version import __version__

ASSETS = Path(__file__).with_name("assets")

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


def check_page_path(path: Path) -> None:
    """Before the work, so that a slip of the pen costs no time."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError("the name of a report must end in .html", str(path))
    if not path.resolve().parent.is_dir():
        raise InputError("cannot be written: its folder does not exist; make it first", str(path))


def save_page(
    path: Path, title: str, blocks: Mapping[str, object], inputs: Iterable[Path | None]
) -> None:
    """`blocks` are the page's data, by the ids under which its script finds them."""
    check_page_path(path)
    refuse_to_replace(path, inputs)
    script = _script()
    style = "".join(_read(file) for file in sorted(ASSETS.glob("*.css")))
    page = Template(_read(ASSETS / "page.html")).substitute(
        title=html.escape(title),
        version=__version__,
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        data="\n".join(_block(id, content) for id, content in blocks.items()),
    )
    with whole_file(path) as draft:
        draft.write_bytes(page.encode(errors="replace"))


def _script() -> str:
    """The modules as one, each after those it imports. A file:// page cannot import files."""
    sources = {file.name: _read(file) for file in sorted(ASSETS.glob("*.js"))}
    order = TopologicalSorter({name: _IMPORT.findall(code) for name, code in sources.items()})
    return "\n".join(_IMPORT.sub("", sources[name]) for name in order.static_order())


def _block(id: str, content: object) -> str:
    """In base 64, no text of a user's can end the element or be read as markup."""
    packed = gzip.compress(msgspec.json.encode(content), compresslevel=6, mtime=0)
    return f'<script type="application/gzip" id="{id}">{b64encode(packed).decode()}</script>'


def _hash(source: str) -> str:
    return b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _read(file: Path) -> str:
    return file.read_text("utf-8")
