"""Other people's formats."""

import csv
import json
import re
from pathlib import Path

import pytest

import eleval
from tests.documents import counts, doc

NIF = """@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix its: <http://www.w3.org/2005/11/its/rdf#> .
<http://x.org/d#char=5,13> nif:referenceContext <http://x.org/d#char=0,> ;
  nif:beginIndex 5 ; nif:endIndex 13 ; nif:anchorOf "New York" ;
  its:taIdentRef <http://dbpedia.org/resource/New_York> .
<http://x.org/d#char=0,> nif:isString "🙂 in New York" .
"""
HIPE = "TOKEN\tNE-COARSE-LIT\tNEL-LIT\tMISC\n# hipe2022:document_id = d\n🙂\tO\t_\t_\nin\tO\t_\t_\nNew\tB-loc\tNew_York\t_\nYork\tI-loc\tNew_York\t_\n"
INCEPTION = "#FORMAT=WebAnno TSV 3.3\n#T_SP=NamedEntity|identifier\n\n#Text=🙂 in New York\n1-1\t0-2\t🙂\t_\t\n1-2\t3-5\tin\t_\t\n1-3\t6-9\tNew\tNew\\_York[1]\t\n1-4\t10-14\tYork\tNew\\_York[1]\t\n"
TEXT = "🙂 in New York"
DBPEDIA = "http://dbpedia.org/resource/New_York"
GOLD = [doc("🙂 in [New York|New York]")]

# The same document in each format: the file to name, its content, and any files beside it.
EXAMPLES = {
    "nif": {"d.ttl": NIF},
    "aida": {
        "d.tsv": "-DOCSTART- (d)\n🙂\nin\nNew\tB\tNew York\tNew_York\nYork\tI\tNew York\tNew_York\n"
    },
    "hipe": {"d.tsv": HIPE},
    "inception": {"d.tsv": INCEPTION},
    "pubtator": {"d.txt": "d|t|🙂 in\nd|a|New York\nd\t5\t13\tNew York\tCity\tNew_York\n"},
    "brat": {"d.ann": "T1\tCity 5 13\tNew York\nN1\tReference T1 New_York\tname\n", "d.txt": TEXT},
    "wikifier": {
        "Problems/d.txt": "<ReferenceProblem>\n<ReferenceFileName>\nd\n</ReferenceFileName><ReferenceInstance><SurfaceForm>New York</SurfaceForm><Offset>5</Offset><Length>8</Length><ChosenAnnotation>http://en.wikipedia.org/wiki/New_York</ChosenAnnotation></ReferenceInstance></ReferenceProblem>\n",
        "RawTexts/d": TEXT,
    },
    "wned": {
        "d.xml": '<x>\n<document docName="d"><annotation><mention>New York</mention><wikiName>New York</wikiName><offset>5</offset><length>8</length></annotation></document></x>\n',
        "RawText/d": TEXT,
    },
    "tac": {
        "d.tab": "q1\tNew_York\tGPE\n",
        "queries.xml": '<kbpentlink><query id="q1"><name>New York</name><docid>d</docid><beg>5</beg><end>12</end></query></kbpentlink>',
    },
    "tac 2015": {"d.tab": "run\tm1\tNew York\td:5-12\tNew_York\tGPE\tNAM\t1.0\n"},
    "neleval": {"d.tsv": "d\t5\t12\tYork\t0.2\tGPE\tNew_York\t0.8\tGPE\n"},
    "pairs": {"d.csv": "document,mention,entity\nd,New York,New_York\n"},
    "zelda": {
        "d.jsonl": json.dumps(
            {"id": "d", "text": TEXT, "index": [[5, 13]], "wikipedia_titles": ["New York"]}
        )
    },
    "tweeki": {
        "d.jsonl": json.dumps(
            {"id": "d", "sentence": TEXT, "index": [[5, 13]], "link": ["x|New_York"]}
        )
    },
    "kilt": {
        "d.jsonl": json.dumps(
            {
                "id": "d",
                "input": "🙂 in [START_ENT] New York [END_ENT]",
                "output": [{"provenance": [{"title": "New York"}]}],
            }
        )
    },
    "prodigy": {
        "d.jsonl": json.dumps(
            {
                "text": TEXT,
                "spans": [{"start": 5, "end": 13}],
                "accept": ["New_York"],
                "answer": "accept",
            }
        )
    },
    "spotlight": {
        "d.json": json.dumps(
            {
                "@text": TEXT,
                "Resources": [
                    {
                        "@URI": DBPEDIA,
                        "@surfaceForm": "New York",
                        "@offset": "6",
                        "@similarityScore": "0.9",
                    }
                ],
            }
        )
    },
    "tagme": {
        "d.json": json.dumps(
            {
                "annotations": [
                    {"spot": "New York", "start": 6, "end": 14, "rho": 0.4, "title": "New York"}
                ]
            },
            indent=2,
        )
    },
    "babelfy": {
        "d.json": json.dumps(
            [{"charFragment": {"start": 6, "end": 13}, "DBpediaURL": DBPEDIA}], indent=2
        )
    },
}
LINE_FORMATS = "aida", "hipe", "inception", "pubtator", "brat"
SAVED = {
    "clean": lambda text: text,
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank lines": lambda text: f"\n{text}\n\n",
}


def lay_out(write, name, change=SAVED["clean"]):
    (path, content), *others = EXAMPLES[name].items()
    for other in others:
        write(*other)
    return write(path, change(content))


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", EXAMPLES)
def test_each_format_is_recognised_and_read(write, name, saved):
    path = lay_out(write, name, SAVED[saved])
    assert eleval.check(path).format == name.split()[0]
    assert counts(eleval.score(path, GOLD, protocol="strict").linking) == (1, 0, 0)


@pytest.mark.parametrize("name", EXAMPLES.keys() - {"inception"})
def test_a_truncated_file_never_gives_a_traceback(cli, write, name):
    write("gold.jsonl", GOLD)
    for length in range(0, len(next(iter(EXAMPLES[name].values()))), 11):
        path = lay_out(write, name, lambda text, length=length: text[:length])
        try:
            assert eleval.score(path, "gold.jsonl").linking.tp <= 1
        except eleval.InputError as error:
            assert error.source


def expected_samples(data):
    with (data / "samples.expected.tsv").open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def test_check_gives_the_counts_of_every_sample(cli, data):
    samples = expected_samples(data)
    assert len(samples) == 32
    for expected in samples:
        (found,) = cli("check", data / "samples" / expected["path"], "--format", "json").json[
            "files"
        ]
        keys = expected.keys() - {"path", "role"}
        assert {k: "" if found[k] is None else str(found[k]) for k in keys} == {
            k: expected[k] for k in keys
        }


def test_each_gold_sample_is_perfect_against_itself_until_an_id_changes(data, tmp_path):
    for sample in expected_samples(data):
        if sample["role"] == "gold" and sample["format"] != "aida-annotations":
            gold, run = data / "samples" / sample["path"], tmp_path / "run.jsonl"
            assert eleval.score(gold, gold).linking.f1 == 1, gold
            eleval.convert(gold, "jsonl", run)
            assert eleval.score(run, gold).linking.f1 == 1, gold
            entity = json.dumps(sample["first_entity"], ensure_ascii=False)
            changed = run.read_text("utf-8").replace(
                f'"entity":{entity}', f'"entity":{entity[:-1]}1"', 1
            )
            run.write_text(changed, "utf-8")
            assert eleval.score(run, gold).linking.f1 < 1, gold


@pytest.mark.parametrize("prefix", ["https://en.wikipedia.org/wiki/", ""])
def test_a_run_in_another_spelling_scores_alike(data, tmp_path, prefix):
    folder, path = data / "samples/system-outputs/nif", tmp_path / "run.jsonl"
    gold, (run,) = folder / "gold-oke-example-task1.ttl", folder.glob("DBpedia*")
    eleval.convert(run, "jsonl", path)
    path.write_text(
        path.read_text("utf-8").replace("http://dbpedia.org/resource/", prefix), "utf-8"
    )
    assert eleval.score(path, gold).linking == eleval.score(run, gold).linking
    assert 0 < eleval.score(path, gold).linking.f1 < 1


def test_n_triples_without_text(write):
    core = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"
    facts = [
        f"<{core}referenceContext> <http://x.org/d#char=0,>",
        f'<{core}beginIndex> "5"',
        f'<{core}endIndex> "13"',
        f"<http://www.w3.org/2005/11/its/rdf#taIdentRef> <{DBPEDIA}>",
    ]
    gold = write("d.nt", "".join(f"<http://x.org/d#char=5,13> {fact} .\n" for fact in facts))
    assert eleval.score([GOLD[0] | {"id": "http://x.org/d"}], gold).linking.f1 == 1


def test_wikilinks_gives_pairs_that_cannot_be_scored_by_span(write):
    path = write("data", f"URL\thttp://x.org\nMENTION\tNYC\t70\t{DBPEDIA}\nTOKEN\tzebra\t9\n\n\n")
    report = eleval.check(path)
    assert (report.format, report.mentions, report.first_mention) == ("wikilinks", 1, "NYC")
    with pytest.raises(eleval.InputError, match="cannot be scored by span"):
        eleval.score(path, path)


def test_adjacent_mentions_with_one_link_stay_two(write):
    path = write("d.tsv", HIPE.replace("I-loc", "B-loc").replace("New_York", "NIL"))
    assert eleval.check(path).nil == 2


@pytest.mark.parametrize("entity", ["D000001", "MESH:D000002"])
def test_any_of_joined_ids_is_right(write, entity):
    gold = write("d.txt", "d|t|Two tumours\nd\t0\t11\tTwo tumours\tDisease\tD000002|D000001\n")
    assert eleval.score([doc(f"[Two tumours|{entity}]")], gold).linking.f1 == 1


@pytest.mark.parametrize(
    ("reference", "entity"),
    [("Wikidata:Q60", "Q60"), ("Wikipedia:645042", "https://en.wikipedia.org/wiki?curid=645042")],
)
def test_brat_names_a_database_before_the_id(write, reference, entity):
    gold = lay_out(write, "brat", lambda text: text.replace("New_York", reference))
    assert eleval.score([doc(f"🙂 in [New York|{entity}]")], gold).linking.f1 == 1


def test_a_label_without_a_link_is_nil_in_every_measure(write):
    gold = lay_out(write, "brat", lambda text: text.partition("N1")[0])
    eleval.convert(gold, "neleval", "gold.tsv")
    for file in gold, "gold.tsv":
        name = "neleval:strong_nil_match"
        result = eleval.score([doc("🙂 in [New York|NIL]")], file, nil="require", measures=[name])
        assert (result.linking.f1, result.measures[name].f1) == (1, 1)


def test_an_inception_document_without_annotations_is_empty(write):
    write("export/d.tsv", INCEPTION)
    write("export/e.tsv", "#FORMAT=WebAnno TSV 3.3\n\n\n#Text=Hi\n1-1\t0-2\tHi\t\n")
    assert counts(eleval.score([*GOLD, doc("[Hi|Hello]", "e")], "export").linking) == (1, 1, 0)


def test_a_tac_link_without_a_score_passes_no_threshold(write):
    with pytest.raises(eleval.InputError, match="has no score"):
        eleval.score(lay_out(write, "tac"), GOLD, threshold=0.5)


def test_columns_of_unequal_length_are_refused():
    with pytest.raises(eleval.InputError, match="not plain documents"):
        eleval.score([{"id": "d", "mentions": {"start": [5], "end": []}}], GOLD)


def test_a_folder_of_replies_is_one_run(write):
    write("replies/d.json", EXAMPLES["babelfy"]["d.json"])
    write("replies/e.json", "[]")
    result = eleval.score("replies", [*GOLD, doc("[Oslo|Oslo]", "e")])
    assert (counts(result.linking), result.documents.answered) == ((1, 0, 1), 2)


def test_a_gold_that_cannot_hold_empty_documents_takes_the_runs(write):
    gold, run = write("gold.tsv", "a\t0\t3\tQ1\n"), write("run.tsv", "a\t0\t3\tQ1\nb\t0\t3\tQ1\n")
    assert counts(eleval.score(run, gold).linking) == (1, 1, 0)
    with pytest.raises(eleval.InputError, match="'b' is not in"):
        eleval.score(write("other.tsv", "b\t0\t3\tQ1\n"), gold)


def test_a_file_without_answers_is_no_gold(data):
    path = data / "samples/benchmarks/kilt/wned-test_without_answers-kilt.jsonl"
    with pytest.raises(eleval.InputError, match="no gold"):
        eleval.score(path, path)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("wned", "<x>", '<!DOCTYPE x [<!ENTITY a "b">]><x>', "d.xml:1: XML that declares entities"),
        ("wned", "</x>", "", "broken XML"),
        ("wned", "</x>", "<a>" * 200, "nested more than 100 deep"),
        ("wned", '"d"', '"../d.xml"', "its text '../d.xml' is missing"),
        ("nif", "nif:endIndex 13", "nif:endIndex", "d.ttl:4: broken Turtle"),
        ("nif", "13 ;", "99 ;", "d.ttl:3: span [5,99) ends after the text"),
        (
            "hipe",
            "B-loc\tNew_York",
            "O\t_",
            "d.tsv:6: this line is not tagged O, B-, or I- after a B-",
        ),
        ("hipe", "I-loc", "I-pers", "d.tsv:6: this line is not tagged"),
        ("hipe", "in\tO\t_", "in\tO\tQ1", "d.tsv:4: the link 'Q1' is on no span"),
        ("aida", "New\tB", "New\tI", "d.tsv:4: "),
        *(("aida", "\t", separator, "d.tsv:4: this line is not") for separator in " ,;"),
        *((name, "\n", "\r", "bare carriage return") for name in LINE_FORMATS),
        ("brat", "N1", "T1\tCity 2 4\tin\nN1", "d.ann:2: T1 is taken by line 1"),
        ("prodigy", "13}", '13}, {"start": 2, "end": 4}', "d.jsonl:1: one answer stands for 2"),
        ("tac", "q1", "q2", "d.tab:1: "),
        ("neleval", "\tGPE\n", "\n", "d.tsv:1: "),
    ],
)
def test_bad_input(cli, write, name, old, new, message):
    path = lay_out(write, name, lambda text: text.replace(old, new))
    assert message in cli("score", path, "--gold", write("gold.jsonl", GOLD)).error


def test_the_docs_name_every_format(cli, write):
    names = (
        cli("check", write("x", "x"), "--from", "?").error.split("one of ")[1].strip().split(", ")
    )
    page = (Path(__file__).parents[1] / "docs/formats.md").read_text("utf-8")
    assert set(names) <= set(re.findall(r"`([a-z-]+)`", page))
