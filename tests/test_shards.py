"""A benchmark or a run in several files."""

from pathlib import Path

import pytest

import eleval
from tests.documents import counts, doc

GOLD = [doc(f"[Oslo|Q1] and [Rome|Q2] {n}", n) for n in range(4)]
RUN = [doc(f"[Oslo|Q1] and [Rome|Q{2 + n % 2}] {n}", n) for n in range(4)]


@pytest.fixture
def shards(write):
    write("gold/a.jsonl", GOLD[:2])
    write("gold/b.jsonl", GOLD[2:])
    write("gold/c.jsonl", "")
    write("gold/_SUCCESS", "")
    return write


@pytest.mark.parametrize(
    ("names", "run", "gold"),
    [
        (["a", "b"], "run", "gold"),
        (["part-0", "part-1"], "run", "gold/*"),
        (["x", "y"], "run/*.jsonl", "gold"),
    ],
)
def test_shards_score_as_one_file(shards, names, run, gold):
    shards(f"run/{names[0]}.jsonl", RUN[1:])
    shards(f"run/{names[1]}.jsonl", RUN[:1])
    result = eleval.score(run, gold)
    assert counts(result.linking) == (6, 2, 2)
    assert (result.system, result.benchmark) == ("run", "gold")
    assert result.signature == eleval.score(RUN, GOLD).signature


def test_other_folders_hold_several_runs(shards):
    shards("runs/epoch1.jsonl", RUN)
    shards("runs/epoch2.jsonl", GOLD)
    assert [run.linking.f1 for run in eleval.score_all(["runs"], "gold").runs] == [0.75, 1]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ([RUN[3], RUN[0]], "run/b.jsonl:2: document '0' is repeated from line 1 of run/a.jsonl"),
        ([RUN[3], {"id": 9, "mentions": []}], "run/b.jsonl:2: document '9' is not in gold"),
        ([{"id": 3, "mentions": [{"start": 0, "end": 99, "entity": "Q1"}]}], "run/b.jsonl:1: span"),
        ([{"id": 3, "mentions": [{"start": [], "entity": "Q1"}]}], "run/b.jsonl:1: Expected"),
        ([{"id": 3, "entity_mentions": []}], "run/b.jsonl: this shard is not jsonl"),
    ],
)
def test_a_fault_names_its_shard(shards, cli, second, message):
    shards("run/a.jsonl", RUN[:3])
    shards("run/b.jsonl", second)
    assert message in cli("score", "run", "--gold", "gold").error


def test_other_commands_take_shards(shards, cli):
    assert cli("check", "gold", "--format", "json").json["files"][0]["documents"] == 4
    assert cli("convert", "gold/*.jsonl", "--to", "jsonl", "-o", "one.jsonl").status == 0
    assert eleval.score("one.jsonl", GOLD).linking.f1 == 1


@pytest.mark.parametrize("shard", ["run/a.jsonl", "gold/b.jsonl"])
def test_an_output_never_replaces_a_shard(shards, cli, shard):
    shards("run/a.jsonl", RUN)
    before = Path(shard).read_bytes()
    assert "this is an input" in cli("score", "run", "--gold", "gold", "--cases", shard).error
    assert Path(shard).read_bytes() == before


def test_an_output_may_replace_another_file_beside_the_shards(shards, cli):
    shards("run/a.jsonl", RUN)
    old = shards("run/cases.csv", "old")
    assert cli("score", "run/*.jsonl", "--gold", "gold", "--cases", old).status == 0
