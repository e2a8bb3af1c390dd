import pytest

import eleval
from tests.documents import counts, doc

GOLD = [doc("[Oslo|Q1]", 1), doc("In [Rome|Q2]", 2)]


def without(documents, *keys):
    return [{key: value for key, value in d.items() if key not in keys} for d in documents]


@pytest.mark.parametrize(
    "run",
    [
        GOLD[::-1],
        without(GOLD[::-1], "text"),
        without(GOLD[::-1], "id"),
        [d | {"id": str(d["id"])} for d in GOLD],
        [d | {"id": f"doc-{d['id']}"} for d in GOLD[::-1]],
    ],
)
def test_documents_pair_by_id_or_else_by_text(run):
    assert eleval.score(run, GOLD).linking.f1 == 1


def test_by_position_only_where_neither_side_has_anything_else():
    bare = without(GOLD, "id", "text")
    assert eleval.score(bare, bare).linking.f1 == 1
    with pytest.raises(eleval.InputError, match="cannot pair by position"):
        eleval.score(bare[:1], bare)
    with pytest.raises(eleval.InputError, match="neither id nor text"):
        eleval.score(bare, GOLD)


def test_a_missing_document_counts_as_unanswered():
    whole, part = eleval.score(GOLD[:1], GOLD), eleval.score(GOLD[:1], GOLD, only_answered=True)
    assert (counts(whole.linking), counts(part.linking)) == ((1, 0, 1), (1, 0, 0))
    assert (whole.documents.answered, whole.documents.gold) == (1, 2)
    assert whole.signature == eleval.score(GOLD, GOLD).signature != part.signature


@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown", "latex"])
def test_every_format_says_how_many_were_answered(cli, write, format):
    shown = cli(
        "score",
        write("run.jsonl", GOLD[:1]),
        "--gold",
        write("gold.jsonl", GOLD),
        "--format",
        format,
    )
    assert "answered 1 of 2" in shown.out


@pytest.mark.parametrize(
    ("run", "gold", "message"),
    [
        (
            without([doc("[Oslo|Q1]", "001")], "text"),
            GOLD,
            "<run>:1: document '001' is not in <gold>",
        ),
        ([*GOLD, GOLD[0]], GOLD, "<run>:3: document '1' is repeated from line 1"),
        (GOLD, [*GOLD, GOLD[0]], "<gold>:3: document '1' is repeated from line 1"),
        ([doc("In [Roma|Q2]", 2)], GOLD, "<run>:1: .* differs from the gold's at character 6"),
        ([GOLD[0] | {"id": 2}, GOLD[1] | {"id": 3}], GOLD, "differs from the gold's"),
        (without(GOLD[:1], "text"), [d | {"id": 1} for d in GOLD], "<gold>:2: .* no texts to tell"),
        (without(GOLD[:1], "id"), [GOLD[0], doc("Oslo", 2)], "the gold has this text twice"),
        ([], GOLD, "<run>: the file has no documents"),
        (GOLD, [doc("Oslo", 1), doc("In Rome", 2)], "no mention in the gold"),
    ],
)
def test_what_does_not_pair_stops(run, gold, message):
    with pytest.raises(eleval.InputError, match=message):
        eleval.score(run, gold)


def test_texts_tell_repeated_ids_apart():
    twins = [d | {"id": 1} for d in GOLD]
    assert eleval.score(twins[::-1], twins).linking.f1 == 1


def test_a_line_that_carries_its_gold_is_not_counted_twice():
    line = {"id": 1, "text": "Oslo", "labels": [{"id": 0, "span": [0, 4], "entity_id": "Q1"}]}
    with pytest.raises(eleval.InputError, match="repeated from line 1"):
        eleval.score([line, line])


@pytest.mark.parametrize("id", [1162, "1163testb", "1163testb SOCCER", "other", None])
def test_masked_text_matches_the_real_one(id):
    gold = [
        {
            "id": 1162,
            "text": "Japan *** won",
            "labels": [{"id": 0, "span": [0, 5], "entity_id": "Q17"}],
        }
    ]
    assert eleval.score([doc("[Japan|Q17] has won", id)], gold).linking.f1 == 1
    with pytest.raises(eleval.InputError):
        eleval.score([doc("[Japan|Q17] has one", id)], gold)
