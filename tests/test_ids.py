import pytest

import eleval
from tests.documents import counts

SPELLINGS = [
    [
        "Q60",
        "q60",
        "Wikidata:Q60",
        " Q60",
        "http://www.wikidata.org/entity/Q60",
        "https://www.wikidata.org/wiki/Q60",
    ],
    [
        "AT&T Corporation",
        "AT&T_Corporation",
        "http://en.wikipedia.org/wiki/AT&T_Corporation",
        "https://dbpedia.org/resource/AT%26T_Corporation",
        "http://dbpedia.org/page/AT%26T_Corporation",
        r"AT\u0026T_Corporation",
    ],
    ["AC/DC", "https://en.wikipedia.org/wiki/AC/DC"],
    ["São Paulo", "Sa\u0303o_Paulo", "são Paulo", "https://en.wikipedia.org/wiki/S%C3%A3o_Paulo"],
    ["100%", "https://en.wikipedia.org/wiki/100%25"],
    ["C++", "http://dbpedia.org/resource/C++"],
    ["Köln", "http://de.dbpedia.org/resource/Köln", "https://de.wikipedia.org/wiki/K%C3%B6ln"],
    ["D001260", "MESH:D001260", "MeSH:D001260"],
]


@pytest.mark.parametrize("spellings", SPELLINGS)
def test_spellings_of_one_id_are_equal(spellings):
    for gold in spellings:
        assert [eleval.score_labels([run], [gold]).linking.tp for run in spellings] == [1] * len(
            spellings
        )


@pytest.mark.parametrize(
    ("run", "gold"),
    [
        ("DC", "AC/DC"),
        ("PARIS", "Paris"),
        ("A%26B", "A&B"),
        ("Nile", "NIL"),
        ("Unknown", "NIL"),
        ("No_such_page", "NIL"),
    ],
)
def test_different_ids_stay_different(run, gold):
    assert eleval.score_labels([run], [gold], nil="require").linking.tp == 0


@pytest.mark.parametrize(
    ("run", "gold"),
    [
        ("Oslo", "Q585"),
        ("Q1 Tower", "Q1"),
        ("736", "Oslo"),
        ("http://de.dbpedia.org/resource/Oslo", "http://dbpedia.org/resource/Oslo"),
    ],
)
def test_different_spaces_stop(run, gold):
    with pytest.raises(
        eleval.InputError, match=r"<run>:1: the run has .* but the gold has .* --kb"
    ):
        eleval.score_labels([run], [gold])


def test_a_declared_kind_beats_the_guess():
    assert (
        eleval.score_labels(["Q1"], ["https://en.wikipedia.org/wiki/Q1"], ids="titles").linking.f1
        == 1
    )
    with pytest.raises(eleval.InputError, match="the run has"):
        eleval.score_labels(["Oslo"], ["Q585"], ids="titles")


def test_strays_are_scored_and_reported():
    result = eleval.score_labels(["Q1", "Q2", "Oslo"], ["Q1", "Q2", "Q3"])
    assert counts(result.linking) == (2, 1, 1)
    assert "'Oslo'" in result.notes[0].message


def test_gold_ids_that_the_title_rules_would_merge_stop():
    run, gold = ["kb_a", "kb_a"], ["kb_a", "Kb_a"]
    with pytest.raises(eleval.InputError, match="--ids verbatim"):
        eleval.score_labels(run, gold)
    assert [
        eleval.score_labels(run, gold, ids=ids).linking.tp for ids in ("titles", "verbatim")
    ] == [2, 1]


def test_a_joined_gold_id_is_never_compared_as_a_string():
    with pytest.raises(eleval.InputError, match="joins several ids"):
        eleval.score_labels(["D1|D2"], ["D1|D2"])


def test_a_knowledge_base_maps_titles_and_shows_what_it_misses(write):
    write("kb/entities.tsv", "id\tname\ttypes\ttitle\nQ1156\tMumbai\t\tMumbai\n")
    write("kb/redirects.tsv", "from\tto\nBombay\tMumbai\n")
    result = eleval.score_labels(
        ["Bombay", "No_such_page"], ["Q1156", "NIL"], kb="kb", nil="require"
    )
    assert counts(result.linking) == (1, 1, 1)
    assert [(note.kind, note.count) for note in result.notes] == [("run_unmapped_ids", 1)]
    assert "kb:none" not in result.signature


def test_a_cycle_of_redirects_stops(write):
    write("kb/redirects.tsv", "from\tto\nA\tB\nB\tA\n")
    with pytest.raises(eleval.InputError, match="cycle"):
        eleval.score_labels(["A"], ["B"], kb="kb")
