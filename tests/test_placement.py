"""Predictions without offsets."""

import pytest
from hypothesis import given

import eleval
from tests.documents import counts, doc
from tests.strategies import corpora

GOLD = [doc("Parisians love Paris, and [Paris|Q1] loved [Helen (of Troy)|Q2].")]


def starts(run, gold=GOLD):
    cases = eleval.score([{"id": "d", **run}], gold, protocol="strict").cases
    return cases.drop_nulls("prediction").select("prediction", "prediction_start").rows()


def listed(*pairs):
    return {"mentions": [{"mention": text, "entity": entity} for text, entity in pairs]}


def test_a_list_takes_whole_words_in_order_whatever_the_gold_says():
    assert starts(listed(("Paris", "Q1"))) == [("Q1", 15)]
    assert starts(listed(("Paris", "Q9"), ("Paris", "Q1"))) == [("Q9", 15), ("Q1", 26)]
    assert starts(listed(("and", "Q9"), ("Paris", "Q1"))) == [("Q9", 22), ("Q1", 26)]


def test_a_list_out_of_order_starts_again():
    assert starts(listed(("Helen", "Q2"), ("Paris", "Q1"))) == [("Q1", 15), ("Q2", 38)]


@pytest.mark.parametrize(
    "linked",
    [
        "Parisians love Paris, and [Paris](Q1) loved [Helen (of Troy)](Q2).",
        "Parisians love Paris, and [[Q1|Paris]] loved [[Q2|Helen (of Troy)]].",
        "Parisians love Paris , and { Paris } [ Q1 ] loved { Helen ( of Troy ) } [ Q2 ] .",
        "Sure! Here it is: and [Paris](Q1) loved [Helen (of Troy)](Q2)",
    ],
)
def test_inline_links(linked):
    assert starts({"linked": linked}) == [("Q1", 26), ("Q2", 38)]


def test_titles_with_brackets():
    run = [{"id": "d", "linked": "[Troy](Troy_(film)) and [[Oslo]]"}]
    assert eleval.score(run, [doc("[Troy|Troy (film)] and [Oslo|Oslo]")]).linking.f1 == 1


def test_each_that_is_not_in_the_text_is_a_false_positive_and_counted():
    gold = [doc("In [Oslo|Q1] today", evaluation_span=[3, 7])]
    result = eleval.score(
        [{"id": "d", **listed(("Oslo", "Q1"), ("Rome", "Q2"), ("Os", "Q2"), ("Oslo", "Q1"))}], gold
    )
    assert counts(result.linking) == (1, 3, 0)
    assert {note.kind: note.count for note in result.notes} == {"run_placed": 1, "run_unplaced": 3}


def test_gold_without_text_cannot_place():
    with pytest.raises(eleval.InputError, match="<run>:1: mentions without offsets"):
        eleval.score([{"id": "d", **listed(("Paris", "Q1"))}], [GOLD[0] | {"text": None}])


@given(corpora(depth=0))
def test_links_in_an_unchanged_text_land_on_their_spans(corpus):
    for document in corpus[0]:
        text, linked, end, kept = document["text"], "", 0, []
        for mention in document["mentions"]:
            words = text[mention["start"] : mention["end"]]
            if mention["start"] >= end and words == words.strip():
                linked += f"{text[end : mention['start']]}[{words}]({mention['entity']})"
                end = mention["end"]
                kept.append(mention)
        run, gold = (
            {"id": "d", "linked": linked + text[end:]},
            {"id": "d", "text": text, "mentions": kept},
        )
        assert eleval.score([run], [gold], protocol="strict").linking.f1 == 1


def test_what_is_not_in_the_text_goes_by_its_own_words():
    run = [{"id": "d", **listed(("Rome", "Q2"), ("rome", "Q2"), ("she", "Q2"))}]
    result = eleval.score(run, [doc("In [Oslo|Q1] today")])
    assert result.cases.filter("fp").select("mention", "mention_type", "errors").rows() == [
        ("Rome", "named", ["false_detection.all", "false_detection.other"]),
        ("rome", "non_named", ["false_detection.all", "false_detection.lowercased"]),
        ("she", "pronominal", ["coreference.false_detection"]),
    ]


def test_a_span_with_offsets_is_not_taken_again():
    mentions = [{"start": 0, "end": 4, "entity": "Q1"}, {"mention": "Oslo", "entity": "Q1"}]
    result = eleval.score([{"id": "d", "mentions": mentions}], [doc("[Oslo|Q1] today")])
    assert counts(result.linking) == (1, 1, 0)
