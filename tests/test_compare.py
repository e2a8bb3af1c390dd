"""`eleval compare`: which runs pair, what changed, and what the runs show together."""

import csv
import io
import random
from pathlib import Path

import pytest
from hypothesis import given

import eleval
from tests.documents import counts, doc
from tests.strategies import PROTOCOLS, corpora


def linker(right, size=30):
    """A run that is right on the first documents, and wrong on the rest."""
    return [doc(f"[Oslo|Q{585 if at < right else 1}] {at}", at) for at in range(size)]


GOLD = linker(30)


@pytest.fixture
def compare(cli, write):
    """The command on runs with this many right documents. `next` is nearly as good as `best`."""
    for name, right in {"gold": 30, "best": 28, "next": 26, "poor": 10}.items():
        write(f"{name}.jsonl", linker(right))
    return lambda line: cli("compare", "--gold", "gold.jsonl", *line.split())


def test_all_pairs_in_json(compare):
    found = compare("poor.jsonl best.jsonl next.jsonl --format json").json
    assert [(run["system"], run["standing"]["f1"]) for run in found["runs"]] == [
        *(("poor", "worse"), ("best", "best"), ("next", "tied"))
    ]
    low, high = found["runs"][0]["interval"]["f1"]
    assert low < 1 / 3 < high
    assert [pair["a"] + "-" + pair["b"] for pair in found["pairs"]] == [
        *("poor-best", "poor-next", "best-next")
    ]
    far, _, near = found["pairs"]
    assert (far["benchmark"], far["metric"]) == ("gold", "f1")
    assert far["interval"][0] < far["difference"] == pytest.approx(-0.6)
    assert far["p_adjusted"] == pytest.approx(3 * far["p"])
    assert near["p"] == near["p_adjusted"] == 0.5  # Two documents differ, both for `best`.


@pytest.mark.parametrize("baseline", ["next", "next.jsonl"])
@pytest.mark.parametrize("listed", ["", "next.jsonl"])
def test_each_run_against_the_baseline(compare, baseline, listed):
    done = compare(f"best.jsonl poor.jsonl {listed} --baseline {baseline} --format json")
    if baseline == "next" and not listed:
        assert "name a file, or one of best, poor" in done.error
    else:
        assert [(p["a"], p["b"]) for p in done.json["pairs"]] == [
            ("best", "next"),
            ("poor", "next"),
        ]


def test_identical_runs_give_p_of_one():
    (pair,) = eleval.compare({"a": linker(20), "b": linker(20)}, GOLD).pairs
    assert (pair.difference, pair.interval, pair.p, pair.p_adjusted) == (0, (0, 0), 1, 1)


def test_the_seed_decides_and_the_order_of_documents_does_not():
    runs = {"a": linker(8)[:15] + GOLD[15:], "b": linker(21)}
    mixed = {name: random.Random(name).sample(run, 30) for name, run in runs.items()}
    first = eleval.compare(runs, GOLD).to_dict()
    assert eleval.compare(mixed, GOLD[::-1]).to_dict() == first
    assert eleval.compare(runs, GOLD, seed=1).pairs[0].p != first["pairs"][0]["p"]


def test_latex_and_markdown_mark_the_best_and_name_the_test(compare):
    latex = compare("R&D=best.jsonl next.jsonl poor.jsonl --format latex").out
    assert r"\textbf{93.33}" in latex
    assert r"86.67\rlap{\dag}" in latex
    assert r"33.33\rlap" not in latex
    assert r"R\&D" in latex
    caption = next(line for line in latex.splitlines() if r"\caption" in line)
    assert "paired randomisation" in caption
    assert "Holm" in caption
    markdown = compare("best.jsonl next.jsonl poor.jsonl --format markdown").out
    assert all(part in markdown for part in ("**93.33**", "86.67†", "paired randomisation"))


def test_the_caption_names_the_baseline_and_not_its_path(compare):
    shown = compare(f"next.jsonl --baseline old={Path('best.jsonl').resolve()} --format latex")
    assert "the pairs with old on a benchmark" in shown.out


def test_csv_gives_a_measure_its_own_signature(compare):
    shown = compare("best.jsonl next.jsonl --format csv --measure gerbil:d2kb")
    rows = csv.DictReader(io.StringIO(shown.out))
    assert {row["signature"].partition("|")[0] for row in rows} == {"gerbil:d2kb"}


def test_csv_has_scores_and_then_tests(compare):
    rows = list(csv.DictReader(io.StringIO(compare("best.jsonl next.jsonl --format csv").out)))
    assert [(row["a"], row["b"], row["p"]) for row in rows] == [
        *(("best", "", ""), ("next", "", ""), ("best", "next", "0.5"))
    ]


@pytest.mark.parametrize(
    ("run", "baseline", "status"), [("poor", "best", 1), ("next", "best", 0), ("best", "poor", 0)]
)
def test_fail_if_worse_fails_on_a_significant_drop(compare, run, baseline, status):
    done = compare(f"{run}.jsonl --baseline {baseline}.jsonl --fail-if-worse")
    assert done.status == status
    assert ("failed: poor is worse than best" in done.err) == bool(status)


def test_too_few_documents_are_said_and_pass_no_check(cli, write):
    files = [write(f"{name}.jsonl", linker(n, 5)) for name, n in {"old": 5, "new": 0}.items()]
    arguments = ["compare", *files, "--gold", write("gold.jsonl", linker(5, 5))]
    assert "5 documents, too few for 1 test" in cli(*arguments).out
    assert "too few documents" in cli(*arguments, "--baseline", "old", "--fail-if-worse").error


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--fail-if-worse", "name it with --baseline"),
        ("--resamples 0", "from 1 to 1,000,000"),
        ("--confidence 95", "such as 0.95"),
        ("--seed -1", "from 0 up"),
        ("--measure neleval:b_cubed", "do not add up"),
        ("--against-majority", "takes the place of a gold"),
        ("--save-majority out.jsonl", "three or more runs"),
        ("poor.jsonl --save-majority gold.jsonl", "input"),
    ],
)
def test_bad_usage_names_the_cure(compare, options, message):
    assert message in compare(f"best.jsonl next.jsonl {options}").error


def test_runs_on_different_gold_are_never_paired(cli, data):
    message = cli("compare", "kore50/rel", "msnbc/rel").error
    assert "differ in the gold's texts or labels" in message


def test_runs_on_different_subsets_are_never_paired():
    with pytest.raises(eleval.InputError, match="documents that they answer"):
        eleval.compare({"a": GOLD[:20], "b": GOLD[10:]}, GOLD, only_answered=True)


def test_pairs_and_the_correction_stay_within_a_benchmark(data):
    runs = [f"{name}/{system}" for name in ("kore50", "msnbc") for system in ("rel", "refined")]
    pairs = eleval.compare(runs, resamples=500).pairs
    assert [(pair.benchmark, pair.p_adjusted / pair.p) for pair in pairs] == [
        *(("kore50", 1), ("msnbc", 1))
    ]


def test_documents_that_only_one_run_has_pair_by_id(write):
    def lines(name, ids):
        return write(name, "".join(f"{id}\t0\t3\tQ1\t1\tLOC\n" for id in ids))

    runs = [lines("a.tsv", "xgyh"), lines("b.tsv", "ghzy"), lines("c.tsv", "hg")]
    found = eleval.compare(runs, lines("gold.tsv", "gh"), measures="neleval:strong_all_match")
    assert len({(run.signature, run.documents.gold) for run in found.runs}) == 1
    assert [pair.documents_differing for pair in found.pairs] == [2, 2, 2]
    assert [pair.p for pair in found.pairs] == [1, 0.5, 0.5]
    (benchmark,) = found.benchmarks
    changes = benchmark.changes[0]
    kinds = changes.fixed, changes.broken, changes.still_wrong
    assert [[c.place.document for c in kind.examples] for kind in kinds] == [["x"], ["z"], ["y"]]
    assert (benchmark.documents, counts(benchmark.majority.linking)) == (5, (2, 1, 0))


def test_measures_and_given_spans_are_tested_in_place_of_f1():
    runs = {"a": linker(28), "b": linker(10)}
    found = eleval.compare(runs, GOLD, measures=["gerbil:d2kb", "neleval:muc"])
    assert [(pair.metric, pair.significant) for pair in found.pairs] == [("gerbil:d2kb", True)]
    assert "no interval or test for neleval:muc" in found.notes[0].message
    (pair,) = eleval.compare(runs, GOLD, task="disambiguation").pairs
    assert (pair.metric, pair.difference) == ("accuracy", pytest.approx(0.6))


def test_what_was_fixed_broken_and_is_still_wrong():
    gold = [doc("[Ada|Q1] met [Bo|Q2], [Cy|Q3] and [Di|Q4] at home")]
    old = [doc("Ada met [Bo|Q2], [Cy|Q8] and [Di|Q4] at [home|Q5]")]
    new = [doc("[Ada|Q1] met [Bo|Q7], [Cy|Q9] and [Di|Q4] at home")]
    (changes,) = (
        eleval.compare({"new": new, "old": old}, gold, baseline="old").benchmarks[0].changes
    )

    def shown(kind):
        return {(c.category.split(".")[0], c.place.text, c.before, c.after) for c in kind.examples}

    assert (changes.before, changes.after) == ("old", "new")
    assert shown(changes.fixed) == {
        ("missed", "Ada", None, "Q1"),
        ("false_detection", "home", "Q5", None),
    }
    assert shown(changes.broken) == {("disambiguation", "Bo", "Q2", "Q7")}
    assert shown(changes.still_wrong) == {("disambiguation", "Cy", "Q8", "Q9")}


def test_a_prediction_that_is_not_in_the_text_is_shown_in_its_own_words():
    gold = [doc("[Oslo|Q585] is cold")]
    invented = [{"mention": "Oslo", "entity": "Q585"}, {"mention": "Bergen", "entity": "Q26793"}]
    run = [{"id": "d", "mentions": invented}]
    (change,) = eleval.compare({"a": gold, "b": run}, gold).benchmarks[0].changes[0].broken.examples
    assert (change.place.before, change.place.text, change.place.after) == ("", "Bergen", "")
    assert {example.text for example in eleval.score(run, gold).examples.values()} == {"Bergen"}


@given(corpora(), PROTOCOLS)
def test_changes_account_for_every_error(corpus, protocol):
    gold, run = corpus
    runs = {"run": run, "silent": [document | {"mentions": []} for document in run]}
    found = eleval.compare(runs, gold, protocol=protocol, resamples=10)
    (changes,) = found.benchmarks[0].changes
    for result, kind in zip(found.runs, (changes.fixed, changes.broken), strict=True):
        errors = (result.cases["fp"] | result.cases["fn"]).sum()
        assert kind.mentions + changes.still_wrong.mentions == errors
        assert sum(kind.categories.values()) == kind.mentions


THREE = {
    "a": [doc("[Ada|Q1] met [Bo|Q7], [Cy|Q3] and Di at [home|Q5]")],
    "b": [doc("[Ada|Q1] met [Bo|Q7], Cy and Di at [home|Q5]")],
    "c": [doc("[Ada|Q9] met [Bo|Q7], Cy and Di at home")],
}


def test_what_the_runs_show_together():
    gold = [doc("[Ada|Q1] met [Bo|Q2], [Cy|Q3] and [Di|Q4] at home")]
    (found,) = eleval.compare(THREE, gold).benchmarks
    assert [pair.f1 for pair in found.agreement] == [6 / 7, 2 / 6, 2 / 5]
    assert counts(found.majority.linking) == (1, 2, 3)
    assert (found.union.found, found.union.recall) == (2, 0.5)
    assert [(s.place.text, s.place.gold, s.answer, s.systems) for s in found.suspects] == [
        ("Bo", "Q2", "Q7", ["a", "b", "c"]),
        ("home", None, "Q5", ["a", "b"]),
    ]


def test_the_majority_stands_in_for_a_gold(cli, write):
    files = [write(f"{name}.jsonl", run) for name, run in THREE.items()]
    assert "--against-majority" in cli("compare", *files).error
    done = cli("compare", *files, "--against-majority", "--save-majority", "vote.jsonl")
    assert "not who is right" in done.out
    assert eleval.score(Path("vote.jsonl"), THREE["b"]).linking.f1 == 1
    found = eleval.compare(THREE, against_majority=True)
    assert [run.linking.f1 for run in found.runs] == [6 / 7, 1, 2 / 5]


def test_all_runs_of_the_paper(cli, data):
    found = cli("compare", "bast2023", "--resamples", 1000, "--format", "json").json
    assert (len(found["runs"]), len(found["pairs"])) == (45, 5 * 36)
    for run in found["runs"]:
        low, high = run["interval"]["f1"]
        assert low < run["linking"]["f1"] < high


def test_two_strings_are_no_lists_of_labels():
    with pytest.raises(eleval.InputError, match="lists of ids"):
        eleval.score_labels("Q1", "Q2")
