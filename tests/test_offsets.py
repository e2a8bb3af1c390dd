import pytest

import eleval
from tests.documents import counts, doc, mention, score, spans


@pytest.mark.parametrize(
    "marked", ["🙂 [Oslo|Q1]", "Hi.\r\n[Oslo|Q1]", "Cafe\u0301 [Oslo|Q1]", "  \u2028[Oslo|Q1]"]
)
def test_text_is_never_altered(marked, write):
    path = write("gold.jsonl", [doc(marked)])
    assert eleval.score(path, path).cases["mention"].to_list() == ["Oslo"]


@pytest.mark.parametrize(
    ("start", "end", "name"), [(3, 7, "UTF-16"), (5, 9, "UTF-8 bytes"), (2, 5, "inclusive")]
)
def test_stated_texts_prove_another_convention(start, end, name):
    run = spans("🙂 Oslo", mention(start, end, "Q1", mention="Oslo"))
    result = score(run, "🙂 [Oslo|Q1]", protocol="strict")
    assert result.linking.f1 == 1
    assert name in result.notes[0].message


@pytest.mark.parametrize(
    ("offsets", "shift", "shorter"), [("utf16", 1, 0), ("bytes", 3, 0), ("inclusive", 0, 1)]
)
def test_without_stated_texts_another_convention_stops_until_it_is_declared(
    offsets, shift, shorter
):
    gold = doc("🙂 [Oslo|Q1] before [Paris|Q2] before [Rome|Q3] already")
    moved = [
        mention(m["start"] + shift, m["end"] + shift - shorter, m["entity"])
        for m in gold["mentions"]
    ]
    with pytest.raises(eleval.InputError, match=f"<run>:1: .* --offsets {offsets}"):
        score(spans(None, *moved), gold)
    assert score(spans(None, *moved), gold, offsets=offsets, protocol="strict").linking.f1 == 1


def test_a_mention_close_to_its_text_is_moved():
    run = spans(None, mention(0, 3, "Q2", mention="Ann"), mention(5, 9, "Q1", mention="Oslo"))
    result = score(run, "[Ann|Q2] in [Oslo|Q1]", protocol="strict")
    assert counts(result.linking) == (2, 0, 0)
    assert [(note.kind, note.count) for note in result.notes] == [("run_offsets_moved", 1)]


def test_up_to_two_percent_may_miss_their_text():
    gold = doc("[Oslo|Q1] " * 100)

    def run(misfits):
        return spans(
            None,
            *(
                m | {"mention": "Rome" if n < misfits else "Oslo"}
                for n, m in enumerate(gold["mentions"])
            ),
        )

    assert score(run(2), gold).notes[0].count == 2
    with pytest.raises(eleval.InputError, match="3 of 100 mentions miss"):
        score(run(3), gold)


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        (0, 4, "the text there is 'Hi. '"),
        (6, 2, "ends before it starts"),
        (4, 99, "ends after the text (length 8)"),
        (-9, 2, "outside the text"),
        (4, 10**30, ""),
    ],
)
def test_bad_spans_stop_with_file_line_and_cause(cli, write, start, end, cause):
    gold = write("gold.jsonl", [doc("Fine", 1), doc("Hi. [Oslo|Q1]", 2)])
    run = write(
        "run.jsonl", [doc("Fine", 1), spans(None, mention(start, end, "Q1", mention="Oslo"), id=2)]
    )
    message = cli("score", run, "--gold", gold).error
    assert "run.jsonl:2: " in message
    assert cause in message


def test_an_empty_gold_span_stops():
    with pytest.raises(eleval.InputError, match="is empty"):
        score("Oslo", spans("Oslo", mention(2, 2, "Q1")))
