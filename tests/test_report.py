"""Writing the report. What the page does with it is in test_report_page.py."""

import gzip
import re
from base64 import b64decode
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import eleval
from eleval.align.columns import ints
from eleval.reports.room import fitting
from tests.documents import doc, mention, spans

GOLD = [doc("[Ada|Q1] met [Bo|Q2] in [Paris|Q90].")]
RUN = [doc("[Ada|Q1] met Bo in [Paris|Q167646].")]


def contents(path):
    """All that the file holds, with its data unpacked."""
    page = Path(path).read_text("utf-8")
    blocks = re.findall(r'<script type="application/gzip" id="[^"]+">([^<]+)<', page)
    return page + "".join(gzip.decompress(b64decode(block)).decode() for block in blocks)


@pytest.fixture
def files(write):
    return write("run.jsonl", RUN), "--gold", write("gold.jsonl", GOLD)


def test_the_command_says_where_the_report_is_and_that_it_holds_text(cli, files):
    done = cli("report", *files)
    assert Path("eleval-report.html").resolve().as_uri() in done.out
    assert "holds the text of 1 document" in done.out
    assert "Ada met Bo in Paris." in contents("eleval-report.html")


def test_no_text_leaves_out_every_word_of_the_documents(cli, write):
    labels = (
        mention(0, 7, "Q1", name="Zebulon"),
        mention(12, 19, "http://aksw.org/notInWiki/Quixote"),
    )
    gold = spans("Zebulon met Quixote at Xanadu.", *labels)
    answers = [("Zebulon", "Q2"), ("Xanadu", "Q3"), ("Ozymandias", "Q4")]
    run = {"id": "d", "mentions": [{"mention": text, "entity": id} for text, id in answers]}
    runs = write("a.jsonl", [run]), write("b.jsonl", [run])
    arguments = "report", *runs, "--gold", write("gold.jsonl", [gold])
    assert cli(*arguments, "-o", "all.html").status == 0
    assert "holds no text" in cli(*arguments, "--no-text", "-o", "bare.html").out
    words = ["Zebulon", "Quixote", "Xanadu", "Ozymandias"]
    assert [word for word in words if word in contents("all.html")] == words
    assert [word for word in words if word in contents("bare.html")] == []


def test_a_report_holds_no_path_and_is_the_same_each_time(cli, files, tmp_path):
    cli("report", tmp_path / files[0], "--gold", tmp_path / files[2], "-o", "a.html")
    cli("report", *files, "-o", "b.html")
    assert str(tmp_path) not in contents("a.html")
    assert Path("a.html").read_bytes() == Path("b.html").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "run.jsonl"], "must end in .html"),
        (["-o", "nowhere/report.html"], "its folder does not exist"),
        (["--room", "-1"], "from 0 up"),
        (["--resamples", "0"], "--resamples is 0"),
        (["--dictionary", "nowhere.tsv"], "nowhere.tsv"),
    ],
)
def test_bad_usage_writes_nothing(cli, files, arguments, message):
    assert message in cli("report", *files, *arguments).error
    assert sorted(path.name for path in Path().iterdir()) == ["gold.jsonl", "run.jsonl"]


def test_a_report_never_replaces_an_input(cli, write):
    run, gold = write("run.html", RUN), write("gold.jsonl", GOLD)
    before = Path(run).read_bytes()
    assert "this is an input" in cli("report", run, "--gold", gold, "-o", run).error
    assert Path(run).read_bytes() == before


def test_the_notes_on_a_dictionary_hold_no_path(cli, files, tmp_path):
    path = tmp_path / "names.tsv"
    path.write_text("surface\tentity\tfrequency_2020\nAda\tQ1\t1\nBo\tQ2\t1\nBo\tBo\t1\nbroken\n")
    cli("dictionary", path, "--benchmark", files[2], "--skip-malformed", "--html", "page.html")
    assert contents("page.html").count("names.tsv") == 3
    assert str(tmp_path) not in contents("page.html")


def test_a_report_never_replaces_a_dictionary(cli, files):
    Path("names.html").write_text("surface\tentity\nAda\tQ1\n")
    done = cli("report", *files, "--dictionary", "names.html", "-o", "names.html")
    assert "this is an input" in done.error


def test_the_api_gives_the_scores_and_what_is_left_out(tmp_path):
    gold = [doc("[Ada|Q1]" + " and so on" * size, id=at) for at, size in enumerate([1, 500, 1, 80])]
    report = eleval.report([gold], gold, output=tmp_path / "report.html", room=0.001)
    assert report.board.runs[0].linking == eleval.score(gold, gold).linking
    assert (report.documents, report.has_text) == (2, True)
    assert report.left_out == {"gold": [(2, 2, "1", "1"), (4, 4, "3", "3")]}
    assert "leave out 2 for lack of --room: number 2 (id 1), number 4" in report.notes[-1].message


def test_runs_on_different_answered_documents_are_said_not_to_be_paired(tmp_path):
    gold = [doc("[Ada|Q1]", id=1), doc("[Bo|Q2]", id=2)]
    runs = {"all": gold, "half": gold[:1]}
    report = eleval.report(runs, gold, output=tmp_path / "report.html", only_answered=True)
    assert report.board.benchmarks == ["gold", "gold #2"]
    assert "unpaired" in [note.kind for note in report.notes]


@given(st.lists(st.lists(st.integers(1, 50), min_size=1), min_size=1), st.integers(0, 500))
def test_documents_fit_the_room_and_all_do_if_they_can(benchmarks, room):
    sizes = list(map(ints, benchmarks))
    kept = fitting(sizes, room)
    assert sum(own[mask].sum() for own, mask in zip(sizes, kept, strict=True)) <= room
    if sum(map(sum, benchmarks)) <= room:
        assert all(mask.all() for mask in kept)


def test_the_demo_ends_with_its_report(cli):
    assert cli("demo").out.splitlines()[-1] == Path("eleval-demo.html").resolve().as_uri()
    assert "Marie Curie left Warsaw" in contents("eleval-demo.html")
