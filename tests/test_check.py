import json

import pytest

import eleval
from tests.documents import doc, mention, spans


def found(report):
    return [(problem.line, problem.severity, problem.kind) for problem in report.problems]


def test_every_fault_in_one_go(write):
    documents = [
        doc("[Oslo |Q1]now", 1),
        doc("[Os|Q1]lo", 2),
        spans("In Rome", mention(3, 7, "Q2"), mention(3, 7, "Q2"), mention(3, 70, "Q3"), id=3),
        spans("Far from Bern", mention(0, 3, "Q4", mention="Bern"), id=4),
        doc("[Riga|Q5Q6] and [Kyiv|Kyiv]", 5),
        doc("[Oslo |Q1]now", 1),
    ]
    report = eleval.check(write("gold.jsonl", documents))
    assert (report.documents, report.mentions) == (6, 9)
    assert found(report) == [
        (None, "error", "offsets"),
        (1, "warning", "stray_space"),
        (2, "warning", "cut_word"),
        (3, "error", "impossible_span"),
        (3, "warning", "duplicate"),
        (4, "warning", "misfit_span"),
        (5, "warning", "malformed_id"),
        (5, "warning", "stray_id"),
        (6, "error", "repeated_document"),
        (6, "warning", "stray_space"),
    ]


def test_documents_that_do_not_pair():
    gold = [doc("[Oslo|Q1]", 1), doc("[Rome|Q2]", 2), doc("[Bern|Q3]", 3)]
    report = eleval.check([doc("[Oslo|Oslo]", 1), doc("[Roma|Rome]", 2), doc("Riga", 9)], gold)
    assert report.documents == 3
    assert found(report) == [
        (None, "warning", "unanswered"),
        (1, "error", "id_space"),
        (2, "error", "pairing"),
        (3, "error", "pairing"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        '{"mentions": [}\n{"mentions": []}\n{"mentions": [{"start": "x"}]}\n',
        "a\t0\t1\tQ1\t?\nb\t0\t1\tQ1\nc\tx\t1\tQ1\n",
    ],
)
def test_it_reads_on_after_a_line_that_cannot_be_read(cli, write, content):
    shown = cli("check", write("run", content), "--format", "json")
    assert shown.status == 2
    assert [problem["line"] for problem in json.loads(shown.out)["files"][0]["problems"]] == [1, 3]


@pytest.mark.parametrize(
    ("gold", "kind"),
    [
        (doc("a b"), "no_labels"),
        (spans("a b", mention(0, 1, None)), "no_labels"),
        (doc("[a|x] [b|X]"), "ambiguous_ids"),
    ],
)
def test_a_gold_that_stops_scoring_is_an_error(gold, kind):
    run = [doc("[a|x] b")]
    with pytest.raises(eleval.InputError):
        eleval.score(run, [gold])
    for report in eleval.check([gold]), eleval.check(run, [gold]):
        assert [p.kind for p in report.problems if p.severity == "error"] == [kind]


def test_each_span_without_a_link_is_listed(write):
    write("d.txt", "Ann and Bo")
    report = eleval.check(write("d.ann", "T1\tPER 0 3\tAnn\nT2\tPER 8 10\tBo\n"))
    assert found(report) == [(1, "warning", "no_link"), (2, "warning", "no_link")]


def test_a_folder_of_runs_is_checked_run_by_run(cli, write):
    gold, *runs = (write(f"{n}.jsonl", [doc("[Oslo|Q1]")]) for n in ("gold", "runs/a", "runs/b"))
    files = cli("check", "runs", "--gold", gold, "--format", "json").json["files"]
    assert [(file["path"], file["problems"]) for file in files] == [(run, []) for run in runs]


def test_exit_codes(cli, write):
    clean, odd = write("clean.jsonl", [doc("[Oslo|Q1]")]), write("odd.jsonl", [doc("[Os|Q1]lo")])
    wrong = write("wrong.jsonl", [spans("Oslo", mention(0, 9, "Q1"))])
    calls = [clean], [odd], [odd, "--strict"], [clean, wrong]
    assert [cli("check", *arguments).status for arguments in calls] == [0, 0, 1, 1]
    assert "odd.jsonl:1: warning: span [0,2) cuts a word: '[Os]lo'" in cli("check", odd).out


def test_the_mistyped_ids_of_a_real_benchmark_are_listed(data):
    names = "wiki-fair-v2", "news-fair-v2"
    messages = " ".join(
        problem.message for name in names for problem in eleval.check(name).problems
    )
    assert all(id in messages for id in ("QANTITY", "Cummings", "Q1134486Q4850082"))
