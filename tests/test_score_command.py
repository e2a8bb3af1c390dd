import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import eleval
from tests.documents import doc

GOLD = [doc("[Ada|Q1] saw [Paris|Q90] and [Rome|Q220].")]
RUN = [doc("[Ada|Q1] [saw|Q7] [Paris|Q91] and Rome.")]


@pytest.fixture
def score(cli, write):
    write("gold.jsonl", GOLD)
    write("run.jsonl", RUN)
    return lambda *arguments: cli("score", *arguments, "--gold", "gold.jsonl")


def article(label, prediction):
    return {
        "id": 0,
        "text": "Oslo",
        "labels": [{"id": 0, "span": [0, 4], "entity_id": label}],
        "entity_mentions": [{"span": [0, 4], "id": prediction}],
    }


def test_the_terminal_shows_scores_errors_examples_and_the_signature(score):
    shown = score("run.jsonl").out
    assert ["linking", "33.33", "33.33", "33.33", "1", "2", "2"] in [
        line.split()[:7] for line in shown.splitlines()
    ]
    assert "gold Q90, predicted Q91\n    Ada saw [Paris] and Rome." in shown
    assert "Signature: fair|nil:ignore|task:linking|gold:" in shown


def test_json_is_the_result_of_the_api(score):
    assert score("run.jsonl", "--format", "json").json == {
        "runs": [eleval.score("run.jsonl", "gold.jsonl").to_dict()]
    }


def test_systems_by_benchmarks_with_the_mean(cli, write):
    write("runs/a.one.linked_articles.jsonl", [article("Q1", "Q1")])
    write("runs/a.two.linked_articles.jsonl", [article("Q2", "Q1")])
    write("runs/b.one.linked_articles.jsonl", [article("Q1", "Q1")])
    write("runs/b.one.eval_results.json", "{}")
    rows = [
        line.replace("|", " ").split()
        for line in cli("score", "runs", "--format", "markdown").out.splitlines()
    ]
    assert [rows[0], *rows[2:4]] == [
        ["System", "one", "two", "Mean"],
        ["a", "100.00", "0.00", "50.00"],
        ["b", "100.00", "–", "–"],
    ]


def test_different_golds_never_share_a_column(cli, write):
    runs = write("a.jsonl", [article("Q1", "Q1")]), write("b.jsonl", [article("Q2", "Q1")])
    assert [run["benchmark"] for run in cli("score", *runs, "--format", "json").json["runs"]] == [
        "gold",
        "gold #2",
    ]


def test_names_stay_text_in_every_format(score):
    def shown(name, format):
        return score(f"{name}=run.jsonl", "--format", format).out

    assert r"R\&D\_1 50\% &" in shown("R&D_1 50%", "latex")
    assert json.loads(shown("R&D_1 50%", "json"))["runs"][0]["system"] == "R&D_1 50%"
    assert r"| a\|b \<i\> " in shown("a|b <i>", "markdown")
    assert (
        next(csv.DictReader(io.StringIO(shown('@SUM(1),"x"', "csv"))))["system"] == '\'@SUM(1),"x"'
    )
    assert "\x1b" not in shown("\x1b[2J[/b]", "table")


@pytest.mark.parametrize(
    ("name", "read"),
    [("c.parquet", pl.read_parquet), ("c.csv", pl.read_csv), ("c.jsonl", pl.read_ndjson)],
)
def test_the_case_table_is_saved(score, name, read):
    assert score("run.jsonl", "--cases", name).status == 0
    assert read(name).select("system", "mention", "gold", "prediction", "link").rows() == [
        ("run", "Ada", "Q1", "Q1", "T"),
        ("run", "saw", None, "Q7", "P"),
        ("run", "Paris", "Q90", "Q91", "NP"),
        ("run", "Rome", "Q220", None, "N"),
    ]


@pytest.mark.parametrize("name", ["run.jsonl", "no/such/folder.csv", "cases.xlsx"])
def test_the_case_table_replaces_no_input_and_leaves_no_trace(score, name):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert name in score("run.jsonl", "--cases", name).error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_cases_of_a_changed_file_are_refused(score, write):
    result = eleval.score("run.jsonl", "gold.jsonl")
    write("run.jsonl", GOLD)
    with pytest.raises(eleval.InputError, match="changed"):
        _ = result.cases


@pytest.mark.parametrize(("threshold", "status"), [("0.3", 0), ("0.34", 1), ("70", 2), ("nan", 2)])
def test_fail_under(score, threshold, status):
    assert score("run.jsonl", "--fail-under", threshold).status == status


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run.jsonl"], "carries no gold"),
        (["run.jsonl", "--gold", "kore5"], "did you mean kore50?"),
        (["run.jsonl", "--gold", "gold.jsonl", "--published"], "needs a benchmark of the catalog"),
        (["run.jsonl", "--protocol", "kind"], "fair"),
        ([], "nothing to score"),
    ],
)
def test_bad_usage(score, cli, arguments, message):
    assert message in cli("score", *arguments).error


def test_the_demo_has_every_error_category():
    sample = Path(eleval.__file__).with_name("sample")
    board = eleval.score_all(sample / "runs", sample / "sample.benchmark.jsonl", kb=sample / "kb")
    counts = [
        (f"{g}.{name}", c.errors)
        for run in board
        for g, group in run.errors.items()
        for name, c in group.items()
    ]
    assert {name for name, _ in counts} - {name for name, errors in counts if errors} == {
        "disambiguation.undetermined"
    }


def test_the_demo_runs(cli):
    assert "Wrong entity" in cli("demo").out


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], "numpy"), (["score", "run.jsonl", "--gold", "gold.jsonl"], "polars")],
)
def test_heavy_libraries_stay_unloaded(score, arguments, unwanted):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "eleval", *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    modules = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "cyclopts" in modules
    assert modules.isdisjoint({unwanted, "duckdb", "pyoxigraph"})
