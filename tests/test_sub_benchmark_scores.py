"""`--type` and `--kind` on scores."""

import pytest

import eleval
from tests.documents import counts, doc, score

GOLD = "[Ada|Q1] likes [jazz|Q2] and [tea|Q3] in [Oslo|Q4]."


@pytest.mark.parametrize("protocol", ["fair", "strict", "overlap"])
def test_other_labels_are_neither_missed_nor_punished(protocol):
    run = "[Ada|Q1] likes [jazz|Q2] and tea in Oslo."
    whole = score(run, GOLD, protocol=protocol)
    part = score(run, GOLD, protocol=protocol, kind="lowercased")
    assert (counts(whole.linking), counts(part.linking)) == ((2, 0, 2), (1, 0, 1))
    assert part.signature != whole.signature
    assert part.benchmark == "gold (lowercased)"


def test_the_score_is_that_of_the_converted_sub_benchmark(cli, data):
    cases, kb = data / "fair/cases.jsonl", data / "fair/kb"
    eleval.convert(cases, "elevant", "people.jsonl", type="person", kb=kb)
    converted = eleval.score(cases, "people.jsonl", kb=kb)
    (run,) = cli("score", cases, "--kb", kb, "--type", "person", "--format", "json").json["runs"]
    assert (run["linking"]["f1"], run["signature"]) == (converted.linking.f1, converted.signature)


def test_other_tools_measures_are_refused():
    with pytest.raises(eleval.InputError, match="no optional labels"):
        eleval.score([doc(GOLD)], [doc(GOLD)], kind="named", measures="gerbil:d2kb")
