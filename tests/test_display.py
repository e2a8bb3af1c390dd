"""Tables in notebooks, and figures."""

from html.parser import HTMLParser
from pathlib import Path

import pytest

import eleval
from eleval.cli.demo import SAMPLE
from tests.documents import doc

RUNS, GOLD, KB = SAMPLE / "runs", SAMPLE / "sample.benchmark.jsonl", SAMPLE / "kb"
ODD_NAME = r"_<b>$\frac$&"


class Parsed(HTMLParser):
    def __init__(self, result):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(result._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.texts.append(text)


def test_results_are_tables_in_a_notebook():
    assert {"80.00", "partial_name"} <= {
        text.strip() for text in Parsed(eleval.score(RUNS / "context.jsonl", GOLD, kb=KB)).texts
    }
    assert "39.02" in Parsed(eleval.score_all(RUNS, GOLD, kb=KB)).texts
    assert "39.02†" in Parsed(eleval.compare(RUNS, GOLD, kb=KB)).texts
    assert "distinct entities" in Parsed(eleval.profile(GOLD)).texts
    assert "20.83" in Parsed(eleval.dictionary(KB, GOLD)).texts


def test_names_stay_text_and_missing_documents_are_named():
    gold = [doc("[Ada|Q1]", id=1), doc("[Bo|Q2]", id=2)]
    half = [gold[0] | {"mentions": [gold[0]["mentions"][0] | {"score": 0.5}]}]
    board = eleval.score_all({ODD_NAME: half}, gold, curve=True)
    table = Parsed(board)
    assert ODD_NAME in table.texts
    assert "b" not in table.tags
    assert any("answered 1 of 2" in text for text in table.texts)
    for kind in ("scores", "errors", "curve"):
        figure = board.plot(kind)
        assert figure._repr_png_().startswith(b"\x89PNG")  # As mathematics, the name would fail.
        assert "answered 1 of 2" in figure.get_supxlabel()


def test_a_figure_of_scores_has_each_score_and_interval():
    comparison = eleval.compare(RUNS, GOLD, kb=KB)
    (axes,) = comparison.plot().axes
    drawn = [list(line.get_xdata()) for line in axes.lines]
    for run in comparison.runs:
        assert [100 * run.linking.f1] in drawn
        assert [100 * end for end in run.interval["f1"]] in drawn
    assert [label.get_text() for label in axes.get_yticklabels()] == ["context", "popularity"]


def test_long_names_do_not_run_into_each_other():
    name = "a few-shot prompt with candidates, at temperature"
    runs = {f"{name} 0.{at}": RUNS / "context.jsonl" for at in range(3)}
    figure = eleval.score_all(runs, GOLD).plot("errors")
    figure.draw_without_rendering()
    titles = figure.findobj(lambda found: "few-shot" in getattr(found, "get_text", str)())
    edges = [x for title in titles for x in title.get_window_extent().intervalx]
    assert len(edges) == 6
    assert edges == sorted(edges)


def test_the_figure_of_one_run_has_a_bar_for_each_category():
    result = eleval.score(RUNS / "popularity.jsonl", GOLD, kb=KB)
    (axes,) = result.plot().axes
    lengths = [bar.get_width() for bar in axes.patches]
    assert lengths[1:5] == [count.errors for _, count in result.errors.missed.items()][1:]


@pytest.mark.parametrize(
    ("command", "name", "start"), [("score", "f.pdf", b"%PDF"), ("compare", "f.PNG", b"\x89PNG")]
)
def test_the_plot_option(cli, command, name, start):
    assert cli(command, RUNS, "--gold", GOLD, "--plot", name).status == 0
    assert Path(name).read_bytes().startswith(start)
    assert b"/Type3" not in Path(name).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--plot", "f.doc"], "must end in .pdf"),
        (["--plot-kind", "errors"], "add --plot"),
        (["--plot", "f.pdf", "--plot-kind", "curve"], "score with --curve"),
        (["--plot", "f.pdf", "--plot-kind", "types"], "no entity has a type"),
    ],
)
def test_a_plot_that_cannot_be_made(cli, arguments, message):
    assert message in cli("score", RUNS, "--gold", GOLD, *arguments).error
    assert list(Path().iterdir()) == []


def test_without_matplotlib_the_message_names_the_extra(cli, monkeypatch):
    monkeypatch.setattr("eleval.problems.find_spec", lambda module: None)
    assert "[plot]" in cli("score", RUNS, "--gold", GOLD, "--plot", "f.pdf").error
