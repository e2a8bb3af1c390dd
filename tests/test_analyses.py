"""Thresholds, curves, recall at k, and one run under all protocols."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import eleval
from tests.documents import counts, doc, mention, score, spans
from tests.strategies import PROTOCOLS, corpora

GOLD = doc("[a|Q1] [b|Q2] c")
RUN = spans(
    "a b c",
    mention(0, 1, "Q1", score=0.9),
    mention(2, 3, "Q2", score=0.5),
    mention(4, 5, "Q3", score=0.2),
)


def test_a_threshold_keeps_the_scores_that_reach_it():
    plain, cut = score(RUN, GOLD), score(RUN, GOLD, threshold=0.5)
    assert (counts(plain.linking), counts(cut.linking)) == ((2, 1, 0), (2, 0, 0))
    assert "threshold:0.5" in cut.signature
    assert cut.notes[0].message == "1 prediction below the threshold, left out"


@pytest.mark.parametrize("option", ["--threshold=0.5", "--curve"])
@pytest.mark.parametrize("cell", ["", "nan"])
def test_a_missing_score_is_an_error(cli, write, option, cell):
    run = write("run.csv", f"document,start,end,entity,score\nd,0,1,Q1,0.9\nd,2,3,Q2,{cell}\n")
    message = cli("score", run, "--gold", write("gold.jsonl", [GOLD]), option).error
    assert "run.csv:3: the prediction 'Q2' at [2, 3] has no score" in message


def test_the_curve_calls_its_best_point_an_oracle(cli, write):
    curve = score(RUN, GOLD, curve=True).curve
    points = [(point.threshold, counts(point.linking)) for point in curve.points]
    assert points == [(0.9, (1, 0, 1)), (0.5, (2, 0, 0)), (0.2, (2, 1, 0))]
    assert curve.oracle.threshold == 0.5
    command = "score", write("run.jsonl", [RUN]), "--gold", write("gold.jsonl", [GOLD]), "--curve"
    assert "0.5 (oracle)" in cli(*command).out
    assert len(cli(*command, "--format", "csv").out.splitlines()) == 1 + 3


@given(corpora(), PROTOCOLS, st.randoms())
def test_each_point_is_the_score_under_that_threshold(corpus, protocol, random):
    gold, run = corpus
    for document in run:
        for prediction in document["mentions"]:
            prediction["score"] = random.randint(1, 3)
    for point in eleval.score(run, gold, protocol=protocol, curve=True).curve.points:
        direct = eleval.score(run, gold, protocol=protocol, threshold=point.threshold)
        assert point.linking == direct.linking


def test_recall_at_k_counts_every_known_label():
    gold = "[a|Q1] [b|Q2] [c|Q3] [d|Q4] [e|Q5] [f|NIL]"
    run = spans(
        "a b c d e f",
        mention(0, 1, "Q1"),
        mention(2, 3, "Q9", candidates=["Q9", "http://www.wikidata.org/entity/Q2"]),
        {"start": 4, "end": 5, "candidates": ["Q7", "Q8", "Q3"]},
        mention(6, 7, "Q9", candidates=["Q9"]),
    )
    found = score(run, gold, recall_at=[2, 1]).candidate_recall
    assert (found.gold, found.at, found.any) == (5, {"1": 0.2, "2": 0.4}, 0.6)


def test_unranked_candidates_give_no_recall_at_k(data):
    result = eleval.score("kore50/rel", recall_at=[1])
    assert result.candidate_recall.at == {"1": None}
    assert result.candidate_recall.any >= result.linking.recall


def test_all_protocols_counts_what_each_rule_moves():
    text = 'Bo saw "Oslo", 1999, and Oslo Fjord'
    gold = spans(
        text,
        mention(0, 2, "NIL"),
        mention(8, 12, "Q585"),
        mention(15, 19, "Q2", optional=True),
        mention(25, 35, "Q3", children=[mention(25, 29, "Q585")]),
    )
    run = spans(text, mention(7, 13, "Q585"), mention(25, 29, "Q585"))
    rules = score(run, gold, all_protocols=True).protocols.rules
    assert [(r.rule, counts(r.linking), r.labels, r.predictions) for r in rules] == [
        ("exact", (0, 2, 4), 0, 0),
        ("nil", (0, 2, 3), 1, 0),
        ("optional_labels", (0, 2, 2), 1, 0),
        ("span_tolerance", (1, 1, 1), 1, 1),
        ("alternatives", (2, 0, 0), 1, 1),
    ]


@given(corpora(), PROTOCOLS)
def test_all_protocols_gives_the_scores_of_separate_jobs(corpus, protocol):
    gold, run = corpus
    for found in eleval.score(run, gold, protocol=protocol, all_protocols=True).protocols.scores:
        direct = eleval.score(run, gold, protocol=found.protocol, nil=found.nil)
        assert (found.linking, found.signature) == (direct.linking, direct.signature)


def test_all_protocols_shows_the_other_tools_headlines(cli, data):
    shown = cli("score", "kore50/rel", "--all-protocols").out
    assert all(name in shown for name in ("recipe", "neleval:strong_link_match", "gerbil:d2kb"))


def test_shards_add_up_to_the_same_results(data, monkeypatch):
    def compared():
        options = {"measures": ["neleval:all", "gerbil:all"], "all_protocols": True}
        found = eleval.compare(["msnbc/rel", "msnbc/refined"], resamples=200, **options)
        return found.to_dict()

    whole = compared()
    monkeypatch.setenv("ELEVAL_WORKERS", "1")
    monkeypatch.setattr("eleval.parallel.sharding.SHARD_BYTES", 40_000)
    assert compared() == whole


def test_plain_scoring_loads_none_of_this(write):
    code = (
        "import sys; from eleval.cli.app import app; app(sys.argv[1:])\n"
        "print({m.split('.')[1] for m in sys.modules if m.startswith('eleval.')})"
    )
    arguments = ["score", write("run.jsonl", [RUN]), "--gold", write("gold.jsonl", [GOLD])]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, check=True)
    loaded = done.stdout.decode().splitlines()[-1]
    assert "'scores'" in loaded
    assert not any(n in loaded for n in ("analyses", "measures", "significance", "comparison"))
