"""GERBIL's measures: the numbers of its own tests, and none of its faults."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import eleval
from tests.documents import counts, doc, mention, score, spans
from tests.strategies import corpora


def gerbil(name, run, gold, **options):
    return score(run, gold, measures=f"gerbil:{name}", **options).measures[f"gerbil:{name}"]


def test_gives_the_numbers_of_gerbils_tests(data):
    cases = json.loads((data / "gerbil_cases.json").read_text())["cases"]
    assert cases
    for case in cases:
        wanted = [*case["expected"].items(), *case["derived"].items()]
        result = eleval.score(case["run"], case["gold"], measures=[name for name, _ in wanted])
        measures = result.to_dict()["measures"]
        for name, values in wanted:
            found = {key: measures[name][key] for key in values}
            assert found == pytest.approx(values, abs=1e-6), (case["name"], name)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a2kb-strong", (1, 4, 3)),
        ("a2kb-weak", (2, 3, 2)),
        ("d2kb", (1, 2, 3)),
        ("d2kb-inkb", (1, 1, 2)),
        ("d2kb-ee", (0, 1, 1)),
        ("d2kb-gsinkb", (1, 1, 2)),
        ("erec-strong", (3, 2, 1)),
        ("erec-weak", (4, 1, 0)),
        ("c2kb", (3, 2, 1)),
    ],
)
def test_each_experiment_type(name, expected):
    gold = "[Ada|Q1] met [Bo|NIL] and [Cy|Q3] in [New York|Q60] today"
    run = "[Ada|Q1] met [Bo|Q2] and [Cy|NIL] in New [York|Q60] [today|Q9]"
    assert counts(gerbil(name, run, gold)) == expected


def test_the_threshold_is_tuned_only_on_request_and_called_an_oracle(cli, write):
    run = spans("a b", mention(0, 1, "Q1", score=0.9), mention(2, 3, "NIL", score=0.2))
    gold = doc("[a|Q1] b")
    assert gerbil("a2kb-strong", run, gold).precision == 0.5
    for name in ("a2kb-strong-tuned", "a2kb-strong-inkb-tuned"):
        assert (gerbil(name, run, gold).f1, gerbil(name, run, gold).threshold) == (1, 0.2)
    files = write("run.jsonl", [run]), "--gold", write("gold.jsonl", [gold])
    shown = cli("score", *files, "--measure", "gerbil:a2kb-strong-tuned", "--format", "latex").out
    assert "(oracle: scores above 0.2)" in shown


@pytest.mark.parametrize("confidence", [0, -3.5])
def test_tuning_can_keep_everything(confidence):
    found = gerbil("d2kb-tuned", spans("a", mention(0, 1, "Q1", score=confidence)), "[a|Q1]")
    assert (found.f1, found.threshold) == (1, None)


def test_the_order_of_predictions_does_not_decide():
    gold = spans("x" * 14, mention(0, 10, "Q1"), mention(12, 14, "Q1"))
    answers = [mention(5, 13, "Q1"), mention(0, 3, "Q1")]
    for order in (answers, answers[::-1], answers * 2):
        assert counts(gerbil("erec-weak", spans("x" * 14, *order), gold)) == (2, 0, 0)


def test_ids_of_a_private_knowledge_base_are_links():
    run, gold = "[a|acme:1] [b|acme:2]", "[a|acme:1] [b|acme:3]"
    assert counts(gerbil("a2kb-strong", run, gold)) == (1, 1, 1)
    assert gerbil("a2kb-strong-ee", run, gold).f1 is None


def test_a_prediction_without_a_place_counts_where_no_span_is_needed():
    run = {"id": "d", "mentions": [{"mention": "Kristiania", "entity": "Q585"}]}
    found = [counts(gerbil(name, run, "[Oslo|Q585]")) for name in ("c2kb", "a2kb-weak", "d2kb")]
    assert found == [(1, 0, 0), (0, 1, 1), (0, 0, 1)]


def test_the_protocol_has_no_part_in_a_measure():
    run, gold = "[Ada|Q1] met Bo", "[Ada|Q1] met [Bo|NIL]"
    plain = gerbil("a2kb-strong", run, gold)
    assert plain.recall == 0.5
    for options in ({"protocol": "recipe"}, {"nil": "require"}, {"task": "disambiguation"}):
        assert gerbil("a2kb-strong", run, gold, **options) == plain


@given(corpora(), st.sampled_from(["a2kb-strong", "a2kb-weak", "erec-weak", "c2kb"]), st.randoms())
def test_tuning_finds_the_best_of_all_thresholds(corpus, name, random):
    gold, run = corpus
    for document in run:
        for prediction in document["mentions"]:
            prediction["score"] = random.randint(1, 3)

    def f1(name, **options):
        return eleval.score(run, gold, measures=name, **options).measures[name].f1

    best = max(f1(f"gerbil:{name}", threshold=threshold) for threshold in (1, 2, 3))
    assert f1(f"gerbil:{name}-tuned") == pytest.approx(best)
