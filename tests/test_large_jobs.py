"""Jobs of many shards, which worker processes score."""

import random

import pytest

import eleval
from tests.documents import counts, doc, mention, spans

PADDING = " and so on" * 1000


def corpus(size=1000):
    gold = [doc(f"🙂 [Oslo|Q1] and [Rome|Q2] {n}{PADDING}", n) for n in range(size)]
    run = [doc(f"🙂 [Oslo|Q1] and [Rome|Q{2 + n % 2}] {n}{PADDING}", n) for n in range(size)]
    return gold, run


def test_workers_give_the_result_of_one_process_in_any_order(monkeypatch):
    gold, run = corpus()
    monkeypatch.setenv("ELEVAL_WORKERS", "1")
    alone = eleval.score(run, gold)
    monkeypatch.setenv("ELEVAL_WORKERS", "2")
    shared = eleval.score(random.Random(1).sample(run, len(run)), gold)
    assert counts(shared.linking) == (1500, 500, 500)
    assert shared.to_dict() == alone.to_dict()
    assert shared.cases.sort("document", "start").equals(alone.cases.sort("document", "start"))


def test_a_fault_in_a_worker_names_its_line(monkeypatch):
    monkeypatch.setenv("ELEVAL_WORKERS", "2")
    gold, run = corpus()
    run[900]["mentions"][0]["start"] = "two"
    with pytest.raises(eleval.InputError, match=r"<run>:901: Expected `int"):
        eleval.score(run, gold)


def test_a_chain_of_overlaps_in_one_document():
    text = "a " * 20_001
    labels = [mention(2 * n, 2 * n + 3, "Q1") for n in range(20_000)]
    predictions = [mention(2 * n, 2 * n + 1, "Q1") for n in range(20_000)]
    result = eleval.score([spans(text, *predictions)], [spans(text, *labels)], protocol="overlap")
    assert counts(result.linking) == (20_000, 0, 0)


def test_spans_that_all_overlap_are_refused():
    document = spans(None, *(mention(0, n + 1, "Q1") for n in range(4000)))
    with pytest.raises(eleval.InputError, match="pairs of labels and predictions overlap"):
        eleval.score([document], [document])
