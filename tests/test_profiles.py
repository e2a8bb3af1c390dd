"""Profiles of benchmarks, and sub-benchmarks."""

import json
from collections import Counter
from pathlib import Path

import pytest

import eleval
from eleval.catalog.entries import load_catalog
from tests.conftest import DATA

STATISTICS = sorted(DATA.glob("mirror/**/*.benchmark_statistics.jsonl"))


def document(text, *labels, id=None):
    """Each label is (words, entity), and perhaps a dict of further keys."""
    mentions = [
        {"start": text.index(words), "end": text.index(words) + len(words), "entity": entity}
        | dict(*more)
        for words, entity, *more in labels
    ]
    return {"id": id, "text": text, "mentions": mentions}


GOLD = [
    document(
        "Ada met Bob in New York; she likes jazz.",
        ("Ada", "Q1"),
        ("Bob", "NIL"),
        ("New York", "Q2"),
        ("she", "Q1"),
        ("jazz", "Q3", {"optional": True}),
    ),
    document("Ada is a town.", ("Ada", "Q4")),
]


@pytest.fixture
def kb(write):
    write("kb/types.tsv", "id\tname\tparent\nagent\tAgent\t\nperson\tPerson\tagent\n")
    entities = "Q1\tAda Lovelace\tperson\nQ2\tNew York\tplace\nQ3\tjazz\t\nQ4\tAda\tplace\n"
    write("kb/entities.tsv", "id\tname\ttypes\n" + entities)
    write("kb/aliases.tsv", "surface\tentity\tcount\nAda\tQ1\t3\n")
    write("kb/demonyms.tsv", "surface\nIrish\n")
    return "kb"


def test_size_and_kinds():
    (found,) = eleval.profile(GOLD)
    size = found.documents, found.words, found.labels, found.roots, found.entities, found.pairs
    assert size == (2, 13, 6, 6, 4, 5)
    assert (found.labels_per_100_words, found.document_words.max) == (600 / 13, 9)
    assert list(found.mention_types.values()) == [3, 1, 1, 0, 1]
    assert found.initials == {"capitalised": 4, "lowercased": 2, "no_letter": 0}
    assert (found.mention_words, found.optional, found.nil) == ({1: 5, 2: 1}, 1, 1)
    assert (found.difficulty.ambiguous_mentions, found.difficulty.ambiguous_labels) == (1, 2)


def test_what_needs_a_knowledge_base_is_undefined_without_one():
    (found,) = eleval.profile(GOLD)
    assert (found.difficulty.rare, found.difficulty.undetermined) == (None, 4)
    assert (found.health.not_in_kb, found.health.redirects) == (None, None)


def test_types_roll_up(kb):
    (found,) = eleval.profile(GOLD, kb=kb)
    types = {id: (type.labels, type.entities) for id, type in found.types.items()}
    assert types == {"agent": (2, 1), "person": (2, 1), "place": (2, 2), "OTHER": (2, 1)}
    assert found.untyped_share == 2 / 6


def test_dbpedia_classes_roll_up(data, write):
    resource, rdf = "http://dbpedia.org/resource/Ada", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    types = write("types.nt", f"<{resource}> <{rdf}type> <http://dbpedia.org/ontology/Band> .\n")
    eleval.build_kb([types, data / "samples/kb/dbpedia/ontology.owl"], "dbpedia.kb")
    (found,) = eleval.profile([document("Ada", ("Ada", resource))], kb="dbpedia.kb")
    assert {"dbo:Band", "dbo:Organisation", "dbo:Agent"} <= found.types.keys()


def test_bare_pairs_have_no_documents(write):
    (found,) = eleval.profile(write("pairs.csv", "mention,entity\nAda,Q1\nAda,Q1\nAda,Q4\n"))
    assert (found.documents, found.words, found.labels, found.pairs) == (None, None, 3, 2)
    assert found.health.inconsistent_mentions is None


def test_leakage():
    train = [GOLD[1], document("Lovelace in New York", ("Lovelace", "Q1"), ("New York", "Q9"))]
    leakage = eleval.profile(GOLD, train=train)[0].leakage
    assert (leakage.entity, leakage.mention, leakage.pair) == (3 / 5, 3 / 5, 1 / 5)
    assert leakage.documents == 1


def test_leakage_across_id_spaces_is_an_error():
    with pytest.raises(eleval.InputError, match="Wikipedia titles"):
        eleval.profile(GOLD, train=[document("Ada", ("Ada", "Ada Lovelace"))])


def test_health(write):
    page = {"P31": [{"mainsnak": {"datavalue": {"value": {"id": "Q4167410"}}}}]}
    items = [{"type": "item", "id": "Q1"}, {"type": "item", "id": "Q2", "claims": page}]
    dump = write("dump.json", "[\n" + ",\n".join(map(json.dumps, items)) + "\n]\n")
    write("kb/redirects.tsv", "from\tto\nQ9\tQ1\n")
    eleval.build_kb([dump, "kb"], "built.kb")
    twice = document("Ada, Bob, Bob", ("Ada", "Q9"), ("Bob", "Q2"), id="a")
    twice["mentions"].append({"start": 10, "end": 13, "entity": "Q7"})
    (found,) = eleval.profile([twice, document("Ada,  Bob, Bob", id="b")], kb="built.kb")
    assert found.health.examples == {
        "redirects": ["Q9"],
        "disambiguation_pages": ["Q2"],
        "not_in_kb": ["Q7"],
        "inconsistent_mentions": ["Bob"],
        "duplicate_documents": ["b"],
    }
    assert "33% of the entities are not in the knowledge base" in found.findings


def test_findings(data):
    findings = eleval.profile("kore50")[0].findings
    assert {"97% named entities", "no lowercased mentions", "53% of type person"} <= set(findings)


@pytest.mark.parametrize("path", STATISTICS, ids=lambda path: path.name.partition(".")[0])
def test_elevants_label_counts(path):
    name = path.name.partition(".")[0]
    assert name in load_catalog().benchmarks
    with path.open(encoding="utf-8") as file:
        theirs = json.loads(file.readline())
    (ours,) = eleval.profile(name)
    size, tags = theirs["text_statistics"], theirs["tags"]
    assert (ours.documents, ours.labels) == (size["articles"], size["labels"])
    assert list(ours.mention_types.values()) == list(theirs["mention_types"].values())
    assert {str(words): n for words, n in ours.mention_words.items()} == theirs[
        "multi_word_statistics"
    ]
    assert {id: type.labels for id, type in ours.types.items()} == theirs["types"]
    assert list(ours.initials.values()) == [
        tags[t] for t in ("capitalized", "lowercased", "non_alpha")
    ]
    figures = ours.optional, ours.roots, ours.alternatives
    assert figures == (tags["optional"], tags["root"], tags["child"])
    # Each of these has one label with an empty id, which ELEVANT does not take for NIL.
    assert ours.nil == tags["unknown"] + (name in ("news-fair-v2", "wiki-fair-v2"))


def test_difficulty_equals_a_plain_version(data):
    def rows(name):
        lines = (data / f"fair/kb/{name}.tsv").read_text("utf-8").splitlines()
        return [line.split("\t") for line in lines[1:]]

    entities = {id: (name, set(types.split("|"))) for id, name, types in rows("entities")}
    place, ethnicity, language, people = "Q27096213", "Q33829", "Q17376908", {"Q215627", "Q95074"}
    demonyms, aliases = rows("demonyms"), rows("aliases")

    def kind(text, entity):
        name, types = entities[entity]
        counts = {target: int(count) for surface, target, count in aliases if surface == text}
        top = [target for target in counts if counts[target] == max(counts.values())]
        if [text] in demonyms and types & {place, ethnicity, language}:
            return "demonym"
        if any(place in entities[t][1] for t in top) and not types & {place, ethnicity, *people}:
            return "metonym"
        if " " in name and text in name and text != name:
            return "partial_name"
        return "rare" if top and entity not in top else None

    gold, expected = [], Counter()
    for line in (data / "fair/cases.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        for label in case["labels"]:
            text, entity = case["text"][slice(*label["span"])], label["entity_id"]
            if entity in entities and entities[entity][1].isdisjoint({"QUANTITY", "DATETIME"}):
                gold.append(document(text, (text, entity, {"coref": False})))
                expected[kind(text, entity)] += 1
    found = eleval.profile(gold, kb=data / "fair/kb")[0].difficulty
    del expected[None]
    assert len(expected) == 4
    assert {name: found[name] for name in expected} == expected
    assert found.undetermined == 0


def test_shards_add_up(data, write, monkeypatch):
    lines = (data / "fair/cases.jsonl").read_text("utf-8").splitlines(keepends=True)
    write("cases/a.jsonl", "".join(lines[:150]))
    write("cases/b.jsonl", "".join(lines[150:]))
    whole = eleval.profile(data / "fair/cases.jsonl", kb=data / "fair/kb")[0]
    monkeypatch.setattr("eleval.parallel.sharding.SHARD_BYTES", 20_000)
    monkeypatch.setenv("ELEVAL_WORKERS", "2")
    assert eleval.profile("cases", kb=data / "fair/kb")[0] == whole


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "csv", "json"])
def test_output_formats(cli, write, format):
    shown = cli("profile", f"50%={write('g.jsonl', GOLD)}", "g.jsonl", "--format", format).out
    assert ("50\\%" if format == "latex" else "50%") in shown
    assert "short documents" in shown


@pytest.mark.parametrize(
    ("gold", "cause"),
    [
        ([document("Ada")], "g.jsonl: the benchmark has no label"),
        ([{"text": "A", "mentions": [{"start": 0, "end": 9, "entity": "Q1"}]}], "g.jsonl:1: span"),
    ],
)
def test_bad_benchmarks(cli, write, gold, cause):
    assert cause in cli("profile", write("g.jsonl", gold)).error


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({"type": "agent"}, 2),
        ({"type": ["PERSON", "place"]}, 4),
        ({"kind": "lowercased"}, 2),
        ({"type": "person", "kind": "named"}, 1),
        ({"kind": "partial_name"}, 1),
    ],
)
def test_sub_benchmarks(kb, write, options, labels):
    assert eleval.profile(GOLD, kb=kb, **options)[0].labels == labels
    dictionary = write("d.json", '{"Ada": ["Q1"]}')
    assert eleval.dictionary(dictionary, GOLD, kb=kb, **options).results[0].pairs == labels


def test_a_converted_sub_benchmark_keeps_the_other_labels_as_optional(cli, write, kb):
    gold = write("gold.jsonl", GOLD)
    cli("convert", gold, "--to", "jsonl", "-o", "places.jsonl", "--type", "place", "--kb", kb)
    first, _ = map(json.loads, Path("places.jsonl").read_text().splitlines())
    assert [m["entity"] for m in first["mentions"] if not m.get("optional")] == ["Q2"]
    linking = eleval.score(gold, gold="places.jsonl").linking
    assert (linking.tp, linking.fp, linking.fn) == (2, 0, 0)


def test_an_alternative_goes_with_its_root():
    city = {"start": 0, "end": 4, "entity": "Q2", "type": "place"}
    club = document("Oslo Bears", ("Oslo Bears", "Q1", {"type": "club", "children": [city]}))
    assert eleval.profile([club], type="club")[0].labels == 2
    with pytest.raises(eleval.InputError, match="no label is in the sub-benchmark"):
        eleval.profile([club], type="place")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--type", "person"], "pass --kb for the types"),
        (["--type", "persn", "--kb", "kb"], "the commonest are Agent, Person"),
        (["--kind", "partial_name"], "do not tell which labels are of the kind partial_name"),
        (["--kind", "nominal"], "no label is in the sub-benchmark (nominal)"),
    ],
)
def test_an_empty_sub_benchmark_is_an_error(cli, write, kb, options, cause):
    gold = write("gold.jsonl", GOLD)
    assert cause in cli("profile", gold, *options).error
    assert cause in cli("convert", gold, "--to", "jsonl", "-o", "out.jsonl", *options).error


def test_health_names_ids_as_the_file_writes_them(write):
    write("kb/entities.tsv", "id\tname\nsku_2\tWidget\n")
    write("kb/redirects.tsv", "from\tto\nold_2\tsku_2\n")
    (profile,) = eleval.profile(write("p.csv", "mention,entity\nW,old_2\nG,gone_9\n"), kb="kb")
    assert profile.health.examples == {"redirects": ["old_2"], "not_in_kb": ["gone_9"]}
