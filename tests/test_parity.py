"""Agreement with ELEVANT's own counts."""

import json
from collections import Counter

import pytest

import eleval

OUTCOMES = {"tp": "true_positives", "fp": "false_positives", "fn": "false_negatives"}
MODES = {"ignore": "IGNORED", "require": "REQUIRED"}


def flatten(record, prefix=""):
    for key, value in record.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def ours(result, paths):
    found = dict(flatten(result.to_dict()))
    return {path: found.get(path, 0) for path in paths}


def published(data, folder):
    for run in sorted(data.glob(f"mirror/*/elevant/*/{folder}/*/*.linked_articles.jsonl")):
        results = run.with_name(run.name.replace("linked_articles.jsonl", "eval_results.json"))
        yield run, json.loads(results.read_text())


def prf_counts(name, theirs):
    return {f"{name}.{outcome}": theirs[key] for outcome, key in OUTCOMES.items()}


@pytest.mark.parametrize("nil", MODES)
def test_generated_documents(data, nil):
    lines = (data / "fair/cases.jsonl").read_text("utf-8").splitlines()
    documents = [json.loads(line) for line in lines]
    paths = {
        path for document in documents for mode in MODES for path in document["expected"][mode]
    }
    assert len(documents) == 400
    # In small groups, so that two errors are unlikely to cancel out.
    for group in (documents, *(documents[at : at + 4] for at in range(0, 400, 4))):
        expected = sum((Counter(document["expected"][nil]) for document in group), Counter())
        result = eleval.score(group, nil=nil, kb=data / "fair/kb")
        assert ours(result, paths) == {path: expected[path] for path in paths}, group[0]["id"]


@pytest.mark.parametrize("nil", MODES)
def test_published_runs(data, nil):
    runs = list(published(data, "evaluation-results"))
    assert len(runs) == 78
    for run, results in runs:
        theirs, categories = results[MODES[nil]], results[MODES[nil]]["error_categories"]
        links, coreference = categories["wrong_disambiguation"], categories["wrong_coreference"]
        errors = {
            "missed": categories["ner_fn"],
            "false_detection": categories["ner_fp"],
            "disambiguation": {
                n: links[n] for n in links if links[n] and (n == "all" or "candidates" in n)
            },
            "hyperlink": {"all": categories["other_errors"]["hyperlink"]},
            "coreference": {n: coreference[n] for n in coreference if n != "false_detection"},
        }
        expected = dict(flatten(errors, "errors."))
        for by_spacy in ("all", "lowercased", "other"):
            del expected[f"errors.false_detection.{by_spacy}.total"]
        expected |= prf_counts("linking", theirs["mention_types"]["all"])
        expected |= prf_counts("recognition", categories["ner"])
        assert ours(eleval.score(run, nil=nil), expected) == expected, run.name


def test_runs_of_the_paper(data):
    runs = list(published(data, "evaluation-results-emnlp2023"))
    assert len(runs) == 45
    for run, results in runs:
        expected = prf_counts("linking", results["IGNORED"]["mention_types"]["all"])
        assert ours(eleval.score(run), expected) == expected, run.name


def test_headline_of_the_paper(data, cli):
    means = cli("score", "bast2023", "--format", "json").json["means"]
    assert [(system, round(100 * f1, 2)) for system, f1 in means.items()] == [
        ("ReFinED", 73.27),
        ("REL", 67.68),
        ("GENRE", 64.59),
        ("Ambiverse", 58.97),
        ("Neural EL", 50.56),
        ("Baseline", 46.31),
        ("TagMe", 43.04),
        ("Efficient EL", 40.07),
        ("DBpedia Spotlight", 39.57),
    ]
