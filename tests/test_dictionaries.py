"""The measures on dictionaries."""

import csv
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

import polars as pl
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import eleval
from eleval.dictionaries import blocks, scan

ANCHORS = """surface\tentity\tcount
Paris\tParis\t8
Paris\tParis_Hilton\t1
Paris\tParis,_Texas\t1
PARIS\tParis_Hilton\t20
Ada\tAda_Lovelace\t2
oslo\tOslo\t5
"""
PAIRS = """mention\tentity
Paris\tParis
Paris\tParis
Paris\tParis, Texas
Ada\tAda (language)
Oslo\tOslo
Rome\tRome
Bob\tNIL
"""


@pytest.fixture
def files(write):
    return write("anchors.tsv", ANCHORS), write("pairs.tsv", PAIRS)


def counts(result):
    return result.pairs, result.mapped, result.candidates, result.reachable


def test_the_reference_table(cli, data):
    folder = data / "steinmetz"
    results = cli(
        "dictionary",
        folder / "aida-train.dictionary.tsv.gz",
        *("--benchmark", folder / "aida-testb.mentions.tsv.gz"),
        *("--inlinks", folder / "inlinks.tsv.gz", "--format", "json"),
    ).json["results"]
    assert [
        [r[name] for name in ("case", "pairs", "mapped", "candidates", "reachable")]
        + [round(r["popularity"][by]["correct"], 4) for by in ("inlinks", "prior")]
        for r in results
    ] == [
        ["sensitive", 1862, 904, 14150, 786, 639, 693.7713],
        ["insensitive", 1862, 954, 15073, 819, 658, 714.2817],
    ]


def test_the_pairs_of_the_papers_benchmarks(files, data):
    nif = data / "samples/benchmarks/nif"
    benchmarks = [nif / "kore50-nif.ttl", nif / "dbpedia-spotlight-nif.ttl"]
    assert [r.pairs for r in eleval.dictionary(files[0], benchmarks)] == [130, 130, 265, 265]
    assert [p.pairs for p in eleval.profile(benchmarks)] == [130, 265]


def test_both_case_modes(files):
    sensitive, insensitive = eleval.dictionary(*files)
    assert counts(sensitive) == (5, 3, 7, 2)
    assert counts(insensitive) == (5, 4, 8, 3)
    assert (sensitive.entries, sensitive.median_candidates, sensitive.max_candidates) == (6, 3, 3)
    prior = sensitive.popularity.prior
    assert (prior.correct, prior.precision, prior.recall) == (1, 1 / 3, 1 / 5)
    assert insensitive.popularity.prior.correct == 1  # Oslo; Paris Hilton now has 21 to 8.
    assert sensitive.popularity.inlinks is None


def test_a_cut_through_a_tie_earns_its_chance(files):
    sensitive, _ = eleval.dictionary(*files, k=[3, 1, 2])
    assert sensitive.popularity.prior.recall_at == {1: 1 / 5, 2: 1.5 / 5, 3: 2 / 5}


def test_weighting_by_labels(files):
    sensitive, _ = eleval.dictionary(*files, unit="labels")
    assert counts(sensitive) == (6, 4, 10, 3)


def test_an_entity_without_in_links_has_none(files, write):
    inlinks = write("inlinks.csv", 'entity,inlinks\n"Paris,_Texas",1\n')
    sensitive, _ = eleval.dictionary(*files, inlinks=inlinks, k=[2])
    assert sensitive.popularity.inlinks.correct == 1
    assert sensitive.popularity.inlinks.recall_at == {2: 1.5 / 5}


def test_probabilities_are_not_merged_across_case(files, write):
    dictionary = write("p.tsv", "surface\tentity\tprobability\nParis\tParis\t0.9\n")
    sensitive, insensitive = eleval.dictionary(dictionary, files[1])
    assert (sensitive.popularity.prior.correct, insensitive.popularity.prior) == (1, None)


def test_the_prior_of_a_second_dictionary(files, write, cli):
    plain = write("plain.json", '{"Paris": ["Paris Hilton", "Paris", "Paris (band)"]}')
    assert eleval.dictionary(plain, files[1]).results[0].popularity.prior is None
    assert (
        eleval.dictionary(plain, files[1], prior=files[0]).results[0].popularity.prior.correct == 1
    )
    error = cli("dictionary", files[0], "--benchmark", files[1], "--prior", plain).error
    assert "plain.json: it has neither counts nor probabilities" in error


def test_what_each_dictionary_adds(files, write):
    other = write("other.json", '{"Paris": ["Paris"], "Rome": ["Rome"], "Ada": ["Ada (language)"]}')
    analysis = eleval.dictionary([files[0], other], files[1])
    adds = [(r.adds.mapped, r.adds.reachable) for r in analysis if r.case == "sensitive"]
    assert adds == [(0, 1), (1, 2)]
    assert [(t.mapped, t.reachable) for t in analysis.together] == [(4, 4), (5, 5)]


def test_misses_and_their_causes(files, write, cli):
    write("kb/entities.tsv", "id\tname\nMumbai\tMumbai\n")
    write("kb/redirects.tsv", "from\tto\nBombay\tMumbai\n")
    write("pairs.tsv", PAIRS + "Bombay\tMumbai\n=Ada\tAda Lovelace\n")
    done = cli("dictionary", files[0], "--benchmark", files[1], "--kb", "kb", "--misses", "m.csv")
    assert done.status == 0
    rows = csv.DictReader(Path("m.csv").read_text().splitlines())
    assert {r["mention"]: (r["status"], r["cause"]) for r in rows if r["case"] == "sensitive"} == {
        "Ada": ("unreachable", "missing_candidate"),
        "Oslo": ("unmapped", "case"),
        "Rome": ("unmapped", "missing_surface"),
        "Bombay": ("unmapped", "redirect"),
        "'=Ada": ("unmapped", "missing_surface"),
    }


def test_misses_have_ids_as_the_benchmark_writes_them(write):
    pairs = write("p.csv", "mention,entity\nWidget,sku_1\nGadget,sku_2\n")
    analysis = eleval.dictionary(write("d.csv", "surface,entity\nWidget,sku_1\n"), pairs)
    assert analysis.misses["entity"].to_list() == ["sku_2", "sku_2"]


def test_a_missing_folder_for_the_misses_is_found_before_the_scan(cli):
    done = cli("dictionary", "unread.tsv", "--benchmark", "unread.csv", "--misses", "no/m.csv")
    assert "its folder does not exist" in done.error


def test_misses_never_replace_an_input(cli, write):
    pairs = write("pairs.csv", "mention,entity\nOslo,Oslo\n")
    error = cli(
        "dictionary", write("d.tsv", ANCHORS), "--benchmark", pairs, "--misses", pairs
    ).error
    assert "an input of the job" in error


def test_redirects_merge_candidates(write):
    write("kb/redirects.tsv", "from\tto\nBombay\tMumbai\n")
    dictionary = write("d.csv", "surface,entity,count\nB,Bombay,2\nB,Mumbai,2\nB,Bern,3\n")
    sensitive, _ = eleval.dictionary(
        dictionary, write("p.csv", "mention,entity\nB,Bombay"), kb="kb"
    )
    assert (sensitive.candidates, sensitive.popularity.prior.correct) == (2, 1)


def test_other_id_spaces_are_an_error_until_they_are_mapped(files, write, cli):
    qids = write("qids.tsv", "mention\tentity\nParis\tQ90\n")
    error = cli("dictionary", files[0], "--benchmark", qids).error
    assert "Wikipedia titles" in error
    assert "Wikidata ids such as 'Q90'" in error
    write("kb/entities.tsv", "id\tname\ttitle\nQ90\tParis\tParis\n")
    assert eleval.dictionary(files[0], qids, kb="kb").results[0].reachable == 1


def test_the_id_space_shows_even_if_no_mention_is_mapped(files, write):
    with pytest.raises(eleval.InputError, match="Wikidata ids"):
        eleval.dictionary(files[0], write("qids.tsv", "mention\tentity\nBern\tQ70\n"))


def test_a_dictionary_is_read_once(files, write, monkeypatch):
    starts, cut = [], blocks.Block.of
    monkeypatch.setattr(blocks.Block, "of", lambda *given: starts.append(given[:2]) or cut(*given))
    eleval.dictionary(files[0], [files[1], write("more.tsv", PAIRS)], prior=files[0])
    assert starts == [("anchors.tsv", 2)]


def test_blocks_and_shares_do_not_change_the_figures(data, monkeypatch):
    inputs = [
        data / f"steinmetz/aida-{name}.tsv.gz" for name in ("train.dictionary", "testb.mentions")
    ]
    whole = eleval.dictionary(*inputs)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 100_000)
    monkeypatch.setattr(scan, "ROWS_AT_ONCE", 3000)
    in_pieces = eleval.dictionary(*inputs)
    assert in_pieces.to_dict() == whole.to_dict()
    assert in_pieces.misses.equals(whole.misses)


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "csv"])
def test_output_formats(files, cli, format):
    shown = cli("dictionary", f"R&D={files[0]}", "--benchmark", files[1], "--format", format).out
    assert ("R\\&D" if format in ("latex", "markdown") else "R&D") in shown
    assert (",0.6," if format == "csv" else "60.00") in shown


def plain_measures(entries, pairs, fold):
    weights = defaultdict(Counter)
    for surface, entity, count in entries:
        weights[fold(unicodedata.normalize("NFC", surface))][entity] += count
    pairs = {(unicodedata.normalize("NFC", mention), entity) for mention, entity in pairs}
    mapped = [(weights[fold(mention)], gold) for mention, gold in pairs if fold(mention) in weights]
    best = [([e for e in found if found[e] == max(found.values())], gold) for found, gold in mapped]
    reachable = sum(gold in found for found, gold in mapped)
    correct = sum((gold in top) / len(top) for top, gold in best)
    return (
        len(pairs),
        len(mapped),
        sum(len(f) for f, _ in mapped),
        reachable,
        pytest.approx(correct),
    )


# The long pieces put the odd letters before, at and after the 8th byte from either end.
PIECES = [
    *"İiIıßẞΣσςÉé\u0301\u0307\u212ak",
    "ss",
    "E",
    "Abcdefg",
    "abcdefg",
    "ABCDEFGH",
    "abcdefgh",
]
SPELLINGS = [str, str.lower, str.upper, lambda text: unicodedata.normalize("NFD", text)]


@st.composite
def entries_and_pairs(draw):
    words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)
    known = st.sampled_from(draw(st.lists(words, min_size=1, max_size=4)))
    surfaces = st.builds(lambda word, spell: spell(word), known, st.sampled_from(SPELLINGS))
    entities = st.sampled_from(["Q1", "Q2", "Q3"])
    return (
        draw(st.lists(st.tuples(surfaces, entities, st.integers(0, 3)), min_size=1, max_size=20)),
        draw(st.lists(st.tuples(surfaces, entities), min_size=1, max_size=10)),
    )


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(entries_and_pairs())
@example(drawn=([("Abcdefge\u0301", "Q1", 1)], [("Abcdefgé", "Q1")]))
def test_the_measures_equal_a_plain_version(write, drawn):
    entries, pairs = drawn
    pl.DataFrame(entries, ["surface", "entity", "count"], orient="row").write_csv("d.csv")
    pl.DataFrame(pairs, ["mention", "entity"], orient="row").write_csv("p.csv")
    for result, fold in zip(eleval.dictionary("d.csv", "p.csv"), (str, str.lower), strict=True):
        correct = result.popularity.prior.correct if result.mapped else 0
        assert (*counts(result), correct) == plain_measures(entries, pairs, fold)
