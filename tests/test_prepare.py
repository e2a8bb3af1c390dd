"""`eleval prepare`: spans and candidates that give nothing away."""

import json

import pytest

import eleval
from tests.documents import doc, mention, spans
from tests.runs import lines

DICTIONARY = """surface,entity,count
Paris,Q167646,2
Paris,Q90,5
Paris,Q830149,3
Paris,wd:Q167646,2
Ada,Q9,1
Ada,Q7259,1
"""


def offered(prepared):
    return [given["candidates"] for document in prepared for given in document["mentions"]]


def test_spans_candidates_names_and_recall(cli, write):
    write("kb/entities.tsv", "id\tname\ttypes\nQ90\tParis, France\t\n")
    gold = doc("[Paris|Q830149], [Paris|Q90], [Bo|Q1], [Al|NIL]")
    options = "--dictionary", write("d.csv", DICTIONARY), "--kb", "kb", "-k", "2"
    done = cli("prepare", write("gold.jsonl", [gold]), *options)
    paris = {"candidates": ["Q90", "Q167646"], "candidate_names": ["Paris, France", None]}
    assert json.loads(done.out)["mentions"] == [
        {"start": 0, "end": 5, "mention": "Paris"} | paris,
        {"start": 7, "end": 12, "mention": "Paris"} | paris,
        {"start": 14, "end": 16, "mention": "Bo", "candidates": []},
        {"start": 18, "end": 20, "mention": "Al", "candidates": []},
    ]
    assert "1 document, 4 spans, 2 with candidates\nCandidate recall 33.33% (1 of 3 " in done.err


def test_nothing_depends_on_the_gold_or_on_the_order_of_a_file(write):
    one = [mention(0, 3, "Q9", candidates=["Q9"], name="Nine"), mention(4, 9, "Q5", type="LOC")]
    other = [mention(4, 9, "NIL", optional=True), mention(0, 3, "Q7259")]
    header, *rows = DICTIONARY.splitlines()
    reverse = write("reverse.csv", "\n".join([header, *reversed(rows)]))
    prepared = eleval.prepare([spans("Ada Paris", *one)], dictionary=write("d.csv", DICTIONARY))
    assert list(prepared) == list(eleval.prepare([spans("Ada Paris", *other)], dictionary=reverse))
    assert offered(prepared) == [["Q7259", "Q9"], ["Q90", "Q167646", "Q830149"]]


def test_a_catalog_benchmarks_facts_name_no_candidate(write, data):
    dictionary = write("d.csv", "surface,entity,count\nDavid,Q10520,1\nDavid,Q1,2\n")
    prepared = eleval.prepare("kore50", dictionary=dictionary)
    assert prepared.reachable > 0
    assert "candidate_names" not in str(list(prepared))


def test_in_links_break_ties_and_a_knowledge_base_maps_ids(write):
    gold, dictionary = [doc("[Ada|Q2]")], write("d.csv", "surface,entity\nAda,Ada_A\nAda,Ada_B\n")
    with pytest.raises(eleval.InputError, match="pass --kb"):
        eleval.prepare(gold, dictionary=dictionary)
    write("kb/entities.tsv", "id\tname\ttypes\ttitle\nQ1\tA\t\tAda A\nQ2\tB\t\tAda B\n")
    unranked = eleval.prepare(gold, dictionary=dictionary, kb="kb")
    assert offered(unranked) == [["Q1", "Q2"]]
    assert [note.kind for note in unranked.notes] == ["unranked_candidates"]
    inlinks = write("links.csv", "entity,inlinks\nAda_B,5\n")
    ranked = eleval.prepare(gold, dictionary=dictionary, kb="kb", inlinks=inlinks, k=1)
    assert (offered(ranked), ranked.recall, ranked.notes) == ([["Q2"]], 1, [])


def test_the_recall_is_what_a_perfect_chooser_scores(write):
    labels = [
        mention(0, 5, "https://www.wikidata.org/wiki/Q90"),
        mention(6, 11, "Q1", children=[mention(6, 11, "Q830149")]),
        mention(12, 17, "Q1"),
        mention(18, 21, "Q1", optional=True),
        mention(22, 26, "Q1", type="DATETIME"),
    ]
    gold = [spans("Paris Paris Paris Ada 1990", *labels)]
    prepared = eleval.prepare(gold, dictionary=write("d.csv", DICTIONARY))
    best = [spans(gold[0]["text"], mention(0, 5, "Q90"), mention(6, 11, "Q830149"))]
    ceiling = eleval.score(best, gold, task="disambiguation").given_spans.in_kb_accuracy
    assert prepared.recall == ceiling == 2 / 3


def test_a_prepared_file_goes_to_a_linker_as_it_is(cli, write):
    gold = write("gold.jsonl", [doc("[Paris|Q90], [Al|NIL]")])
    cli("prepare", gold, "--dictionary", write("d.csv", DICTIONARY), "-o", "prepared.jsonl")
    seen = []

    def first(document):
        seen.append(document)
        return [m | {"entity": [*m["candidates"], "NIL"][0]} for m in document["mentions"]]

    run = eleval.link(first, "prepared.jsonl")
    direct = eleval.link(first, gold, task="disambiguation", dictionary="d.csv")
    assert seen == lines("prepared.jsonl") * 2
    assert run[0]["mentions"] == direct[0]["mentions"]
    assert eleval.score(run, gold, task="disambiguation").headline == 1


@pytest.mark.parametrize(
    ("span", "message"),
    [
        ({"start": 0, "end": 9}, "q.jsonl:1: span [0,9) is no part of the text"),
        ({"start": 1, "end": 4, "mention": "Ada"}, "the text there is 'da.'"),
        ({"start": 0}, "missing required field `end`"),
        ({"start": 0, "end": 3, "candidates": ["Q1"], "candidate_names": []}, "differ in length"),
    ],
)
def test_bad_spans_without_answers(cli, write, span, message):
    assert message in cli("prepare", write("q.jsonl", [spans("Ada.", span)])).error


def test_the_output_replaces_no_input(cli, write):
    gold, dictionary = write("gold.jsonl", [doc("[Ada|Q9]")]), write("d.csv", DICTIONARY)
    for output in (gold, dictionary):
        assert "is an input" in cli("prepare", gold, "--dictionary", dictionary, "-o", output).error
    assert "name the file .jsonl" in cli("prepare", gold, "-o", "spans.csv").error


def test_ids_that_only_their_spelling_tells_apart(write):
    aliases = write("kb/aliases.csv", "surface,entity,count\nAcme,acme_inc,3\nAcme,Acme_inc,1\n")
    gold = [doc("[Acme|acme_inc]")]
    merged = eleval.prepare(gold, dictionary=aliases)
    assert offered(merged) == [["acme_inc"]]
    assert "'Acme_inc' and 'acme_inc' are one candidate" in merged.notes[0].message
    eleval.build_kb("kb", "own.kb", ids="verbatim")
    apart = eleval.prepare(gold, dictionary="own.kb", ids="verbatim")
    assert (offered(apart), apart.notes) == ([["acme_inc", "Acme_inc"]], [])
    with pytest.raises(eleval.InputError, match="it was built with --ids verbatim"):
        eleval.prepare(gold, dictionary="own.kb")
