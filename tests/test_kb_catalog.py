"""The facts that are recovered from the catalog, against ELEVANT's own results."""

import json
import shutil
from collections import Counter

import pytest

import eleval
from eleval.catalog.entries import fact_files, load_catalog
from tests.test_parity import MODES, flatten, ours, prf_counts, published

CATEGORIES = ["demonym", "metonymy", "partial_name", "rare", "other"]
MENTION_TYPES = {
    "named": "entity_named",
    "non_named": "entity_non_named",
    "unknown": "entity_unknown",
    "nominal": "coref_nominal",
    "pronominal": "coref_pronominal",
}
EVENT_FP, OTHER_FP = "entity_types.Q1656682.fp", "entity_types.OTHER.fp"


def benchmark_of(run):
    return run.name.split(".")[-3]


def their_categories(cases, mode):
    """Of each wrong link, by document and span."""
    return {
        (document, *case["span"]): category
        for document, line in enumerate(cases.read_bytes().splitlines())
        for case in json.loads(line)
        for category in CATEGORIES
        if case["factor"]
        and {f"DISAMBIGUATION_{category.upper()}_WRONG", f"DISAMBIGUATION_WRONG_{category.upper()}"}
        & set(case["error_labels"][mode])
    }


def our_categories(result, run):
    lines = run.read_bytes().splitlines()
    numbers = {str(json.loads(line)["id"]): number for number, line in enumerate(lines)}
    return {
        (numbers[str(document)], start, end): category
        for document, start, end, errors in result.cases[
            "document", "start", "end", "errors"
        ].rows()
        for category in [*CATEGORIES, "undetermined"]
        if f"disambiguation.{category}" in errors
    }


@pytest.mark.parametrize("nil", MODES)
def test_published_runs_have_elevants_types_and_categories(data, nil):
    moved = []
    for run, results in published(data, "evaluation-results"):
        theirs, result = results[MODES[nil]], eleval.score(run, benchmark_of(run), nil=nil)
        links = theirs["error_categories"]["wrong_disambiguation"]
        expected = dict(
            flatten({name: links[name] for name in CATEGORIES}, "errors.disambiguation.")
        )
        for name, their_name in MENTION_TYPES.items():
            expected |= prf_counts(f"mention_types.{name}", theirs["mention_types"][their_name])
        for id, prf in theirs["entity_types"].items():
            expected |= prf_counts(f"entity_types.{id}", prf)
        found = ours(result, expected)
        # ELEVANT's files give a predicted date no types, though it counts a holiday as an event.
        moved.append(expected[EVENT_FP] - found[EVENT_FP])
        expected[EVENT_FP] -= moved[-1]
        expected[OTHER_FP] += moved[-1]
        assert found == expected, run.name
        assert result.entity_types.keys() <= theirs["entity_types"].keys()
    assert Counter(moved) == {0: 65, 1: 10, 2: 3}


def test_a_run_whose_cases_are_hidden_gets_elevants_category_or_none(data, monkeypatch):
    outcomes = Counter()
    for run, _ in published(data, "evaluation-results"):
        cases = run.with_name(run.name.replace("linked_articles", "eval_cases"))
        every = fact_files(benchmark_of(run))
        files = [file for file in every if not file.path.endswith((cases.name, run.name))]
        assert len(files) < len(every)
        monkeypatch.setattr("eleval.kb.recovered.facts.fact_files", lambda _, files=files: files)
        theirs = their_categories(cases, "IGNORED")
        found = our_categories(eleval.score(run, benchmark_of(run)), run)
        assert found.keys() == theirs.keys(), run.name
        assert all(found[case] in (theirs[case], "undetermined") for case in theirs), run.name
        outcomes.update(found.values())
    assert (outcomes["undetermined"], outcomes.total()) == (136, 2809)  # As in the docs.


def test_every_file_of_facts_is_in_the_mirror(data):
    for name in load_catalog().benchmarks:
        files = fact_files(name)
        assert files, name
        assert all((data / "mirror" / file.path).stat().st_size == file.size for file in files)


def test_facts_come_only_with_the_catalogs_gold(data):
    (gold,) = data.glob("mirror/*/*/8df*/benchmarks/kore50.benchmark.jsonl")
    for options in {"gold": gold}, {"gold": "kore50", "kb": "none"}:
        result = eleval.score("kore50/refined", **options)
        assert "|kb:none|" in result.signature
        assert result.errors.disambiguation.rare.errors == 0
        assert result.errors.disambiguation.undetermined.errors > 0


def test_a_knowledge_base_lies_over_the_catalogs_facts(data, write):
    write("kb/aliases.tsv", "surface\tentity\tcount\nNo such text\tQ1\t1\n")
    alone, under = (eleval.score("kore50/refined", kb=kb) for kb in (None, "kb"))
    assert [result.errors.disambiguation.rare.errors for result in (alone, under)] == [2, 0]
    assert under.entity_types == alone.entity_types


def test_the_cache_has_no_part_in_a_score(data, cli, tmp_path, monkeypatch):
    job = "score", "kore50/refined", "--format", "json"
    assert cli("data", "get", "spotlight", "kore50").status == 0
    warm = cli(*job).json
    monkeypatch.setenv("ELEVAL_CACHE", str(tmp_path / "cache"))
    assert cli(*job).json == warm
    (facts,) = tmp_path.glob("cache/facts/*")
    facts.write_bytes(facts.read_bytes().replace(b"Q27096213", b"Q27096214"))
    assert cli(*job).json == warm

    monkeypatch.setenv("ELEVAL_MIRROR", str(shutil.move(tmp_path / "cache/catalog", "mirror")))
    facts.unlink()
    next(tmp_path.glob("mirror/**/wat.kore50.eval_cases.jsonl")).unlink()
    assert "or pass --kb none" in cli(*job).error
    assert cli(*job, "--kb", "none").status == 0


def test_data_get_fetches_all_that_scoring_needs(data, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("ELEVAL_CACHE", str(tmp_path / "cache"))
    assert "cite: Hoffart" in cli("data", "get", "kore50", "kore50/refined").err
    monkeypatch.setenv("ELEVAL_MIRROR", str(tmp_path / "nothing"))
    assert eleval.score("kore50/refined").errors.disambiguation.rare.errors == 2
