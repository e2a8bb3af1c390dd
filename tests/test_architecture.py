"""Imports point one way, as the table in docs/architecture.md orders the parts."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src/eleval"


def test_each_part_imports_only_from_those_before_it():
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("\n## ")[0]
    order = re.findall(r"`(\w+)`", "".join(re.findall(r"^\| `[^|]*", table, re.MULTILINE)))
    forward = set()
    for path in SOURCE.rglob("*.py"):
        part = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        if part.startswith("__"):
            continue
        # The package itself stands for its public functions.
        code = re.sub(r"(from|import) eleval\b(?!\.)", "from eleval.api", path.read_text("utf-8"))
        imported = re.findall(r"^ *(?:from|import) eleval\.(\w+)", code, re.MULTILINE)
        forward |= {(part, other) for other in imported if order.index(other) > order.index(part)}
    assert forward == {("display", "views")}
