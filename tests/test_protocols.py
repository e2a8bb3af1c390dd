"""Matching and verdicts. Counts are (tp, fp, fn)."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import eleval
from tests.documents import counts, doc, mention, score, spans


@pytest.mark.parametrize(
    ("gold", "run", "ignore", "require"),
    [
        ("Ann", "[Ann|Q1]", (0, 1, 0), (0, 1, 0)),
        ("Ann", "[Ann|NIL]", (0, 0, 0), (0, 1, 0)),
        ("[Ann|Q1]", "Ann", (0, 0, 1), (0, 0, 1)),
        ("[Ann|Q1]", "[Ann|Q1]", (1, 0, 0), (1, 0, 0)),
        ("[Ann|Q1]", "[Ann|Q2]", (0, 1, 1), (0, 1, 1)),
        ("[Ann|Q1]", "[Ann|NIL]", (0, 0, 1), (0, 1, 1)),
        ("[Ann|NIL]", "Ann", (0, 0, 0), (0, 0, 1)),
        ("[Ann|NIL]", "[Ann|]", (0, 0, 0), (0, 0, 1)),
        ("[Ann|NIL]", "[Ann|Q1]", (0, 1, 0), (0, 1, 1)),
        ("[Ann|NIL7]", "[Ann|--NME--]", (0, 0, 0), (1, 0, 0)),
        ("[1999|DATETIME]", "1999", (0, 0, 0), (0, 0, 0)),
        ("[1999|DATETIME]", "[1999|DATETIME]", (0, 0, 0), (0, 0, 0)),
        ("[1999|DATETIME]", "[1999|Q1]", (0, 1, 0), (0, 1, 0)),
    ],
)
def test_verdicts(gold, run, ignore, require):
    for nil, (tp, fp, fn) in (("ignore", ignore), ("require", require)):
        result = score(f"[Oslo|Q9] {run}", f"[Oslo|Q9] {gold}", nil=nil)
        assert counts(result.linking) == (tp + 1, fp, fn)
        assert f"nil:{nil}" in result.signature


@pytest.mark.parametrize(
    ("gold", "run", "fair", "strict", "overlap"),
    [
        ("[Albert|Q1]'s hat", "[Albert's|Q1] hat", 1, 0, 1),
        ("[German|Q1]s", "[Germans|Q1]", 1, 0, 1),
        ("[Soviet|Q1]-backed", "[Soviet-backed|Q1]", 0, 0, 1),
        ('say "[Oslo|Q1]" now', 'say ["Oslo"|Q1] now', 1, 0, 1),
        ("我在[東京|Q1]住", "我[在東京住|Q1]", 0, 0, 1),
    ],
)
def test_span_tolerance(gold, run, fair, strict, overlap):
    found = [score(run, gold, protocol=p).linking.tp for p in ("fair", "strict", "overlap")]
    assert found == [fair, strict, overlap]


CHATHAM = "Chatham, New Jersey"


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        ("[Chatham, New Jersey|Q1]", (1, 0, 0)),
        ("[Chatham|Q1], [New Jersey|Q2]", (1, 0, 0)),
        ("[Chatham|Q1], New Jersey", (0, 0, 1)),
        ("[Chatham|Q1], [New Jersey|Q3]", (0, 1, 1)),
    ],
)
def test_either_alternative_is_right(run, expected):
    parts = [mention(0, 7, "Q1"), mention(9, 19, "Q2")]
    gold = spans(CHATHAM, mention(0, 19, "Q1", children=parts))
    assert counts(score(run, gold).linking) == expected


def test_predictions_outside_the_evaluated_part_are_left_out():
    gold = doc("[Oslo|Q1] and Rome. Paris", evaluation_span=[0, 14])
    assert counts(score("[Oslo|Q1] and [Rome|Q2]. [Paris|Q3]", gold).linking) == (1, 1, 0)


@pytest.mark.parametrize(
    ("answers", "expected", "note"),
    [
        ([("Q1", None), ("Q1", None)], (1, 0, 0), "repeated_predictions"),
        ([("Q1", None), ("Q2", None)], (0, 1, 1), "hedged_spans"),
        ([("Q1", 0.5), ("Q2", 0.5)], (0, 1, 1), "hedged_spans"),
        ([("Q1", 0.5), ("Q2", None)], (0, 1, 1), "hedged_spans"),
        ([("Q1", 0.9), ("Q2", 0.1)], (1, 0, 0), "outscored_predictions"),
        ([("Q1", 0.1), ("Q2", 0.9)], (0, 1, 1), "outscored_predictions"),
    ],
)
def test_several_answers_on_one_span(answers, expected, note):
    for ordered in permutations(answers):
        run = spans("Oslo", *(mention(0, 4, entity, score=value) for entity, value in ordered))
        result = score(run, "[Oslo|Q1]")
        assert counts(result.linking) == expected
        assert (result.notes[0].kind, result.notes[0].count) == (note, 1)


def test_a_repeated_gold_label_counts_once():
    result = score("[Oslo|Q1]", spans("Oslo", mention(0, 4, "Q1"), mention(0, 4, "Q1")))
    assert counts(result.linking) == (1, 0, 0)
    assert result.signature == score("[Oslo|Q1]", "[Oslo|Q1]").signature


def test_an_empty_prediction_is_spurious_and_counted():
    result = score(spans("Oslo", mention(0, 0, "Q1"), mention(0, 4, "Q1")), "[Oslo|Q1]")
    assert counts(result.linking) == (1, 1, 0)
    assert [(note.kind, note.count) for note in result.notes] == [("empty_spans", 1)]


def test_overlap_pairs_one_to_one():
    assert counts(score("[New|Q60] [York|Q60]", "[New York|Q60]", protocol="overlap").linking) == (
        1,
        1,
        0,
    )
    assert counts(score("[New York|Q2]", "[New|Q1] [York|Q2]", protocol="overlap").linking) == (
        1,
        0,
        1,
    )


SIDE = st.dictionaries(
    st.tuples(st.integers(0, 6), st.integers(1, 4)),
    st.sampled_from(["Q1", "Q2"]),
    min_size=1,
    max_size=5,
)


@given(SIDE, SIDE)
def test_overlap_finds_the_most_links_and_then_the_most_pairs(labels, predictions):
    labels, predictions = (
        [mention(s, s + n, e) for (s, n), e in side.items()] for side in (labels, predictions)
    )

    def value(pairing):
        pairs = [
            (a, b)
            for a, b in zip(labels, pairing, strict=False)
            if b and a["start"] < b["end"] and b["start"] < a["end"]
        ]
        return sum(a["entity"] == b["entity"] for a, b in pairs), len(pairs)

    best = max(map(value, permutations(predictions + [None] * (len(labels) - len(predictions)))))
    result = score(spans(None, *predictions), spans(None, *labels), protocol="overlap")
    assert (result.linking.tp, result.recognition.tp) == best


def test_recipe_does_not_count_a_wrong_link_against_recall():
    result = eleval.score_labels(
        ["Q1", "Q9", "NIL", "Q5"], ["Q1", "Q2", "Q3", "NIL"], protocol="recipe"
    )
    assert counts(result.linking) == (1, 2, 1)
    assert result.disambiguation.accuracy == 1 / 2
    assert "recall" in result.notes[0].message


def test_recipe_gives_zero_for_an_empty_denominator():
    assert eleval.score_labels(["NIL"], ["Q1"], protocol="recipe").linking.precision == 0


def test_given_spans():
    gold, run = "[Ann|NIL] in [Oslo|Q1], [Rome|Q2] today", "[Ann|NIL] in [Oslo|Q1], Rome [today|Q3]"
    result = score(run, gold, task="disambiguation")
    assert result.to_dict()["given_spans"] == {
        "accuracy": 2 / 3,
        "in_kb_accuracy": 1 / 2,
        "ignored": 1,
    }
    assert (result.headline, counts(result.linking)) == (2 / 3, (1, 0, 1))


def test_undefined_ratios_are_none():
    linking = score("Oslo", "[Oslo|Q1]").linking
    assert (linking.precision, linking.recall, linking.f1) == (None, 0, 0)
    assert score("[Oslo|Q1]", "[Oslo|Q1]").mention_types.nominal.f1 is None


def test_macro_is_the_mean_of_f1_over_the_documents_that_have_one():
    gold = [doc("[A|Q1] B", 1), doc("[A|Q1] [B|Q2]", 2), doc("empty", 3)]
    run = [doc("[A|Q1] [B|Q2]", 1), doc("[A|Q1] B", 2), doc("empty", 3)]
    macro = eleval.score(run, gold).macro.linking
    assert (macro.precision, macro.recall, macro.f1, macro.documents.f1) == (0.75, 0.75, 2 / 3, 2)


def test_gold_without_text_is_matched_exactly_and_text_categories_are_null():
    result = score(
        "[Germans|Q1] in [Oslo|Q2]", spans(None, mention(0, 6, "Q1"), mention(11, 15, "Q2"))
    )
    assert counts(result.linking) == (1, 1, 1)
    assert (result.errors.missed.all.errors, result.errors.missed.lowercased) == (1, None)
    assert result.errors.false_detection.all.total is result.mention_types is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She", "pronominal"),
        ("I", "pronominal"),
        ("US", "named"),
        ("the city", "nominal"),
        ("The Who", "named"),
        ("radium", "non_named"),
        ("3M", "named"),
        ("1984", "non_named"),
    ],
)
def test_mention_types(text, expected):
    assert score(f"[{text}|Q1]", f"[{text}|Q1]").cases["mention_type"].to_list() == [expected]


def test_what_needs_facts_is_undetermined_without_them():
    gold = spans("Curie", mention(0, 5, "Q1", name="Marie Curie", type="Q215627"))
    assert score("[Curie|Q2]", gold).errors.disambiguation.partial_name.errors == 1
    links = score("[Curie|Q2]", "[Curie|Q1]").errors.disambiguation
    assert (links.undetermined.errors, links.other.errors) == (1, 0)


def test_precision_by_type_is_undefined_while_false_positives_have_no_known_type():
    gold = spans("Ann Bo", mention(0, 3, "Q1", type="PER"), mention(4, 6, "Q2", type="PER"))
    types = score("[Ann|Q1] [Bo|Q3]", gold).entity_types
    assert (types["PER"].recall, types["PER"].precision, types["undetermined"].fp) == (0.5, None, 1)


def test_word_totals():
    false = score("[Oslo|Q1] is far from 東京", "[Oslo|Q1] is far from 東京").errors.false_detection
    assert (false.all.total, false.lowercased.total, false.other.total) == (6, 5, 1)


def test_score_labels_refuses_lists_of_different_lengths():
    with pytest.raises(eleval.InputError, match="1 predictions for 2"):
        eleval.score_labels(["Q1"], ["Q1", "Q2"])
