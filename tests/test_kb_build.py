"""`eleval kb build`, `info`, `lookup` and `export`."""

import bz2
import gzip
import json
import math
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import duckdb
import polars as pl
import pytest

from eleval.api.knowledge import build_kb, kb_lookup
from eleval.kb import database
from tests.documents import counts, doc, score
from tests.wikimedia import item

LOCATION = "Q27096213"


def wikidata(*items):
    return "[\n" + ",\n".join(map(json.dumps, items)) + "\n]\n"


def wikipedia(pages):
    body = "".join(
        f"<page><title>{title}</title><ns>0</ns><id>{number}</id>"
        f"<revision><id>99</id><text>{text}</text></revision></page>\n"
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    return f'<mediawiki xml:lang="en">\n{body}</mediawiki>\n'


WIKIDATA = wikidata(
    item("Q90", "Paris", ["Q515"], title="Paris"),
    item("Q515", "city", parents=["Q486972"]),
    item("Q486972", "human settlement", parents=[LOCATION, "Q515"]),
    item("Q1994", "2011", ["Q186408"]),
)
WIKIPEDIA = wikipedia(
    {
        "Paris": "In [[France]].",
        "Paris (film)": "Set in [[Paris]].",
        "France": "[[Paris]], [[paris#Art|Paris]], the [[Lutetia|capital]], [[Paris (film)|Paris]]",
        "Lutetia": "#redirect [[Paris]]",
        "PAR": "{{disambiguation}}\n* [[Lutetia]], in [[France]]\n* [[Paris (film)]]",
        "Noise": "&lt;!-- [[Paris]] --&gt; [[File:Paris.png|Paris]] [[de:Paris]]",
    }
)
TRIPLE = (
    "<http://dbpedia.org/resource/A> <http://dbpedia.org/ontology/wikiPageRedirects> "
    "<http://dbpedia.org/resource/B> .\n"
)


@pytest.fixture
def both(write):
    build_kb([write("items.json", WIKIDATA), write("pages.xml", WIKIPEDIA)], "both.kb")
    return "both.kb"


@pytest.fixture
def sample(data, tmp_path):
    """Builds from the samples, and gives a function that looks one thing up."""

    def build(*patterns):
        paths = [path for pattern in patterns for path in data.glob(f"samples/kb/{pattern}")]
        assert len(paths) >= len(patterns)
        build_kb(paths, tmp_path / "sample.kb")
        return lambda query: kb_lookup(tmp_path / "sample.kb", query)[0]

    return build


def candidates(answer):
    return {candidate["entity"]: candidate["count"] for candidate in answer["candidates"]}


def test_wikidata_sample(sample, write):
    found = sample("wikidata-json/*.bz2")
    assert (found("China")["entity"], found("Q148")["name"]) == (
        "Q148",
        "People's Republic of China",
    )
    assert candidates(found("Christiania")) == {"Q585": None}
    assert (found("Belgian")["demonym"], found("Belgium")["demonym"]) == (True, False)


def test_wikidata_sample_of_2015_has_numeric_ids_and_properties(data, write):
    classes = write("classes.json", wikidata(item("Q5", parents=["Q215627"])))
    build_kb([data / "samples/kb/wikidata-json/sample-dump-20150815.json.gz", classes], "old.kb")
    washington, universe, property = kb_lookup("old.kb", ["Q23", "Q1", "P31"])
    assert (washington["types"], universe["types"]) == (["Q215627"], [])
    assert (universe["known"], property["known"]) == (True, False)


def test_wikipedia_sample_of_2009(sample):
    found = sample("mediawiki-xml/*2009*")
    assert found("AfghanistanHistory")["entity"] == "History of Afghanistan"
    assert candidates(found("Proudhon")) == {
        "Pierre-Joseph Proudhon": 2,
        "Pierre Joseph Proudhon": 1,
    }
    assert candidates(found("Pierre-Joseph Proudhon")) == {"Pierre-Joseph Proudhon": 3}
    assert found("Pierre-Joseph Proudhon")["inlinks"] == 1


def test_later_wikipedia_samples(sample):
    found = sample("mediawiki-xml/*.bz2")
    assert candidates(found("Plato"))["Plato"] >= 13
    assert found("https://en.wikipedia.org/wiki?curid=3354")["entity"] == "Berlin"
    assert [found(title)["disambiguation_page"] for title in ("Ada", "Asda")] == [True, False]
    assert [found(title)["known"] for title in ("Ranma_½", "Category:Pininfarina")] == [True, False]


def test_dbpedia_samples(sample):
    found = sample("dbpedia/*.nt", "dbpedia/*.owl")
    berlin = found("http://dbpedia.org/resource/DEBER")
    assert (berlin["entity"], berlin["inlinks"]) == ("Berlin", 100)
    assert {"dbo:City", "dbo:Place"} <= set(berlin["types"])
    assert candidates(found("Beirut")).keys() == {"Beirut", "Beirut (band)"}
    assert found("!!!")["types"] == ["dbo:Agent", "dbo:Band", "dbo:Group", "dbo:Organisation"]


@pytest.mark.parametrize("classes", ["ontology.owl", "ontology_classes.csv"])
def test_one_dbpedia_class_gets_its_ancestors(sample, classes):
    found = sample("dbpedia/*_es_*", f"dbpedia/{classes}")
    album = found("http://es.dbpedia.org/resource/!!!_(%C3%A1lbum)")
    assert album["types"] == ["dbo:Album", "dbo:MusicalWork", "dbo:Work"]


def test_lists_of_redirects_titles_and_demonyms(sample):
    found = sample("redirects/*", "title_to_qid*", "demonyms/*")
    assert found("Zuberbuhler")["entity"] == "Pascal Zuberbühler"
    assert (found("2006")["entity"], found("AT&T Corporation")["entity"]) == ("Q2021", "Q2843047")
    assert found("Norwegian")["demonym"]


def test_sources_are_joined(both, cli):
    paris, year = cli("kb", "lookup", both, "Lutetia", "Q1994", "--format", "json").json["results"]
    assert (paris["entity"], paris["types"], paris["inlinks"]) == ("Q90", [LOCATION], 3)
    assert year["types"] == ["DATETIME"]
    assert "Q90 (3), Paris (film) (1)" in cli("kb", "lookup", both, "Paris").out
    held = cli("kb", "info", both, "--format", "json").json["counts"]
    assert (held["entities"], held["disambiguation_pages"], held["links"]) == (8, 1, 9)


def test_titles_score_against_qids_with_redirects_on_both_sides(both):
    run = "[a|Lutetia] [b|Q90] [Paris|Paris] [d|Nowhere]"
    result = score(run, "[a|Q90] [b|Lutetia] [Paris|Q1994] [d|Q515]", kb=both)
    assert counts(result.linking) == (2, 2, 2)
    assert result.cases["gold_name"].to_list() == ["Paris", "Paris", "2011", "city"]
    assert result.errors.disambiguation.metonymy.errors == 1
    assert any("'Nowhere'" in note.message for note in result.notes)


def test_rdm(both, cli):
    assert cli("kb", "export", both, "--dictionary", "rdm", "-o", "rdm.tsv").status == 0
    assert Path("rdm.tsv").read_text("utf-8").splitlines() == [
        "surface\tentity",
        "2011\tQ1994",
        "France\tFrance",
        "Lutetia\tQ90",
        "Noise\tNoise",
        "PAR\tParis (film)",
        "PAR\tQ90",
        "Paris\tParis (film)",
        "Paris\tQ90",
        "city\tQ515",
        "human settlement\tQ486972",
    ]


def test_anchors(both, cli):
    export = "kb", "export", both, "--dictionary", "anchors"
    assert cli(*export, "--min-count", 3, "-o", "anchors.parquet").status == 0
    # Of nine links, four have the text "Paris", five lead to the city, and three do both.
    assert pl.read_parquet("anchors.parquet").rows() == [
        ("Paris", "Q90", 3, 3 / 4, 3 / 5, pytest.approx(math.log(3 * 9 / (4 * 5))))
    ]
    assert "must end in" in cli(*export, "-o", "anchors.xlsx").error
    assert "an input of the job" in cli(*export, "-o", both).error


def test_a_folder_with_ids_and_types_of_its_own(write):
    write("kb/entities.tsv", "id\tname\ttypes\nc_1\tAspirin\tnsaid\nc_2\tHeadache\t\n")
    write("kb/types.csv", "ID;Name;Parent\nnsaid;NSAID;drug\ndrug;Drug;\n")
    write("kb/redirects.tsv.gz", gzip.compress(b"from\tto\nold_2\told_1\nold_1\tc_1\n"))
    build_kb("kb", "built.kb")
    sides = "[ASA|old_2] [pain|c_1]", "[ASA|c_1] [pain|c_2]"
    folder, built = (score(*sides, kb=kb) for kb in ("kb", "built.kb"))
    assert folder.to_dict() == built.to_dict()
    assert {id: counts(prf) for id, prf in built.entity_types.items()} == {
        "drug": (1, 1, 0),
        "nsaid": (1, 1, 0),
        "OTHER": (0, 0, 1),
    }
    assert built.type_names["nsaid"] == "NSAID"
    assert built.errors.disambiguation.undetermined.errors == 1  # There are no alias counts.


def test_blocks_slices_and_workers_change_nothing(both, monkeypatch):
    whole = build_kb(["items.json", "pages.xml"], "whole.kb")
    monkeypatch.setenv("ELEVAL_WORKERS", "2")
    monkeypatch.setattr("eleval.parallel.workers.MIN_SHARDS", 2)
    monkeypatch.setattr("eleval.kb.sources.blocks.BLOCK_BYTES", 7)
    monkeypatch.setattr("eleval.kb.build.ROWS_PER_BUCKET", 1)
    monkeypatch.setattr("eleval.kb.build.ROWS_PER_SLICE", 10)
    monkeypatch.setattr("eleval.kb.stored.BUCKETS_PER_QUERY", 1)
    parts = build_kb(["pages.xml", "items.json", "pages.xml"], "parts.kb")
    assert (parts["signature"], parts["counts"]) == (whole["signature"], whole["counts"])
    queries = ["Paris", "Lutetia", "PAR", "Q1994", "Nope"]
    assert kb_lookup("parts.kb", queries) == kb_lookup("whole.kb", queries)


@pytest.mark.parametrize("alias", ["Zo\xeb", "Zoe\u0308"])
@pytest.mark.parametrize("text", ["Zo\xeb", "Zoe\u0308"])
def test_an_alias_counts_however_its_accents_are_encoded(write, alias, text):
    write("kb/aliases.tsv", f"surface\tentity\tcount\n{alias}\tQ1\t9\n")
    write("kb/entities.tsv", "id\tname\ttypes\nQ1\tOne\tfirm\nQ2\tTwo\tfirm\n")
    wrong = score(f"[{text}|Q1]", f"[{text}|Q2]", kb="kb").errors.disambiguation
    assert wrong.rare.errors == 1
    assert candidates(kb_lookup("kb", text)[0]) == {"Q1": 9}


def test_the_signature_changes_with_the_facts(write):
    write("a/entities.tsv", "id\tname\nQ1\tOne\n")
    before = score("[a|Q1]", "[a|Q1]", kb="a").signature
    write("a/entities.tsv", "id\tname\nQ1\tUno\n")
    assert score("[a|Q1]", "[a|Q1]", kb="a").signature != before


BAD_SOURCES = [
    ("a.json", WIKIDATA[:-2], "a.json:5: the dump is cut short"),
    ("a.json", WIKIDATA[2:-40], "a.json:4: Input data was truncated"),
    ("a.json.gz", gzip.compress(WIKIDATA.encode())[:-20], "damaged or cut short"),
    ("a.xml", WIKIPEDIA.removesuffix("</mediawiki>\n"), "without its closing </mediawiki>"),
    ("a.xml", WIKIPEDIA.replace("Set in", "<"), "a.xml:3: broken XML"),
    ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]>' + WIKIPEDIA, "declares entities"),
    ("a.xml.bz2", bz2.compress(WIKIPEDIA.encode())[:-20], "damaged or cut short"),
    ("a.xml", wikipedia({"A": "#REDIRECT [[B]]", "B": "#REDIRECT [[A]]"}), "A → B → A"),
    ("a.nt", TRIPLE + TRIPLE[:-20], "a.nt:2: broken RDF"),
    ("a.sql", "CREATE TABLE `pagelinks` (", "use the pages-articles XML dump"),
    ("a.json", "<html>Not found</html>", "this is no Wikidata JSON"),
    ("a.json", "", "this is no Wikidata JSON"),
    ("a/redirects.tsv", "from\tto\nZ\tA\nA\tB\nB\tC\nC\tA\n", "tsv:3: the redirects A → B → C → A"),
    ("a/redirects.tsv", "from\tto\nA\tB\nA\tC\n", "tsv:3: 'A' leads to both B and C"),
    ("a/entities.tsv", "id\tname\nA\tx\nA\ty\n", "tsv:3: the id 'A' stands twice"),
    ("a/entities.tsv", "id\tname\nNIL\tx\n", "tsv:2: 'NIL' is no id"),
    ("a/entities.tsv", "key\tname\nA\tx\n", "no header row with the columns id"),
    ("a/aliases.tsv", "surface\tentity\tcount\na\tA\t1,5\n", "tsv:2: the count '1,5'"),
    ("a/redirect.tsv", "from\tto\n", "passed over; save it as redirects.tsv"),
    ("a/aliases.xlsx", "", "passed over; save it as aliases.tsv"),
    ("a/notes.txt", "", "no knowledge-base table here"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD_SOURCES, ids=lambda x: str(x)[:20])
def test_a_bad_source_leaves_the_old_file_whole(cli, write, name, content, cause):
    old, source = Path(write("old.kb", "whole")), write(name, content).partition("/")[0]
    assert cause in cli("kb", "build", source, "-o", old).error
    assert old.read_text() == "whole"
    assert {path.name for path in Path().iterdir()} == {"old.kb", source}


def test_cycles_can_be_left_out(write):
    write("kb/redirects.tsv", "from\tto\nZ\tA\nA\tB\nB\tA\nC\tD\nD\tE\n")
    build_kb("kb", "a.kb", drop_cycles=True)
    assert [answer["entity"] for answer in kb_lookup("a.kb", [*"ZAC"])] == [*"ZAE"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of files")
@pytest.mark.parametrize("room", [500, 50_000], ids=["while reading", "while joining"])
def test_a_full_disk(both, room):
    code = f"""import resource, eleval.cli
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
eleval.cli.main(["kb", "build", "pages.xml", "-o", "both.kb"])"""
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = subprocess.run([sys.executable, "-Bc", code], capture_output=True, text=True)
    assert (done.returncode, "both.kb: cannot be written" in done.stderr) == (2, True), done.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("guard", ["reading", "writing"])
def test_a_signal_within_a_query_is_no_error_of_the_database(guard):
    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with database.connect() as db:
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGUSR1]).start()
        with pytest.raises(KeyboardInterrupt), getattr(database, guard)("a.kb"):
            db.execute("SELECT max(hash(range)) FROM range(20_000_000_000)").fetchall()
    signal.signal(signal.SIGUSR1, before)


def test_files_that_cannot_serve(both, cli, write):
    run = write("run.jsonl", [doc("[a|Q90]")])

    def refusal(kb):
        return cli("score", run, "--gold", run, "--kb", kb).error

    assert "no such file" in refusal("typo.kb")
    assert "make one with `eleval kb build`" in refusal("items.json")
    assert "build it again" in refusal(write("cut.kb", Path(both).read_bytes()[:20_000]))
    with duckdb.connect(both) as db:
        db.execute("UPDATE info SET format = 2")
    assert "its format is 2, and this release reads 1; upgrade" in refusal(both)
