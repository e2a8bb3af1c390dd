"""Imports point one way, as the table in docs/architecture.md orders the parts."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src/eleval"
IMPORT = re.compile(r"^ *(?:from|import) eleval\b(?:\.| import )?(\w*)", re.MULTILINE)


def test_each_part_imports_only_from_those_before_it():
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("\n## ")[0]
    order = re.findall(r"`(\w+)`", "".join(re.findall(r"^\| `[^|]*", table, re.MULTILINE)))
    forward = set()
    for path in SOURCE.rglob("*.py"):
        part = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        if part.startswith("__"):
            continue
        names = IMPORT.findall(path.read_text("utf-8"))
        imported = {name if name in order else "api" for name in names}  # Or a public name.
        assert part in order
        forward |= {(part, other) for other in imported if order.index(other) > order.index(part)}
    assert forward == {("display", "views")}
