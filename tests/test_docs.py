"""The examples in the README and the docs run, and print what they show."""

import re
import shlex
from pathlib import Path

import pytest

import eleval

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
EXAMPLE = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def shows(output, shown):
    """Whether the lines stand in the output in this order. `…` is anything."""
    rest = iter(output.splitlines())
    patterns = (".*".join(map(re.escape, line.split("…"))) for line in shown if line.strip("… "))
    return all(any(re.fullmatch(pattern, line) for line in rest) for pattern in patterns)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples(page, cli, data):
    Path("data").symlink_to(data)
    names = {}
    for language, code in EXAMPLE.findall(page.read_text("utf-8")):
        if language == "python":
            exec(code, names)
            continue
        for session in re.split(r"^\$ eleval ", code.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, *shown = session.splitlines()
            done = cli(*shlex.split(command))
            assert done.status != 2, done.err
            assert shows(done.err + done.out, shown), done.err + done.out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles], path


def test_the_reference_names_the_whole_api():
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    assert [name for name in eleval.__all__ if f"`{name}`" not in reference] == []
    assert all(getattr(eleval, name) for name in eleval.__all__)
