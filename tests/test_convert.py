import json
import tempfile
from pathlib import Path

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

import eleval
from tests.documents import doc, mention, spans
from tests.strategies import NIL_MODES, corpora

NAMES = [
    ("jsonl", "x.jsonl.gz"),
    ("elevant", "x.jsonl"),
    ("nif", "x.ttl"),
    ("neleval", "x.tsv"),
    ("table", "x.csv"),
    ("table", "x.tsv"),
    ("table", "x.parquet"),
]
IDS = st.sampled_from(
    [{}, {"Q1": "AC/DC 100%", "Q2": '"Weird" Zoë?', "Q3": "=Unknown", "Q9": "Unknown"}]
)


def respelt(documents, ids, optional=True):
    def one(m):
        children = {"children": list(map(one, m["children"]))} if "children" in m else {}
        return (
            m
            | children
            | {
                "entity": ids.get(m["entity"], m["entity"]),
                "optional": optional and m.get("optional"),
            }
        )

    return [d | {"mentions": list(map(one, d["mentions"]))} for d in documents]


@pytest.mark.parametrize(("format", "name"), NAMES)
@settings(max_examples=25)
@given(st.data(), IDS, NIL_MODES)
def test_what_is_written_reads_back_to_the_same_scores(format, name, data, ids, nil):
    whole = format in ("jsonl", "elevant")
    gold, run = data.draw(corpora(depth=2 if whole else 0))
    gold, run = respelt(gold, ids, optional=whole), respelt(run, ids)
    # Tables hold no text, so only exact spans can match there.
    options = {"nil": nil, "protocol": "strict" if format in ("table", "neleval") else "fair"}
    expected = eleval.score(run, gold, **options).linking
    with tempfile.TemporaryDirectory() as folder:
        gold_file, run_file = Path(folder, f"gold.{name}"), Path(folder, f"run.{name}")
        eleval.convert(gold, format, gold_file)
        eleval.convert(run, format, run_file)
        assert eleval.score(run, gold_file, **options).linking == expected
        if any(document["mentions"] for document in run):
            assert eleval.score(run_file, gold, **options).linking == expected
        if format == "nif":
            graph = rdflib.Graph().parse(gold_file)
            texts = {str(text) for _, name, text in graph if name.endswith("isString")}
            assert texts == {document["text"] for document in gold}


def test_it_says_what_the_format_cannot_hold(cli, write):
    labels = (
        mention(0, 8, "Q60", children=[mention(4, 8, "Q1")]),
        mention(9, 12, "Q2", optional=True),
    )
    shown = cli(
        "convert",
        write("gold.jsonl", [spans("New York now", *labels)]),
        "--to",
        "neleval",
        "-o",
        "gold.tsv",
    )
    assert Path("gold.tsv").read_text() == "d\t0\t7\tQ60\n"
    for loss in ("1 alternative label", "1 optional label", "1 document text"):
        assert f"neleval cannot hold {loss}; scores can change" in shown.err


def test_with_its_gold_a_run_gets_offsets_and_carries_the_labels(cli, write):
    run, gold = (
        write("run.jsonl", [{"id": 7, "linked": "In [Oslo](Q1)"}]),
        write("gold.jsonl", [doc("In [Oslo|Q1] [now|Q2]", 7)]),
    )
    assert cli("convert", run, "--gold", gold, "--to", "elevant", "-o", "out.jsonl").status == 0
    assert json.loads(Path("out.jsonl").read_text())["entity_mentions"][0]["span"] == [3, 7]
    assert eleval.score("out.jsonl").linking == eleval.score(run, gold).linking


@pytest.mark.parametrize("name", ["wiki-fair", "wiki-fair@2023", "news-fair-v2-no-coref"])
def test_a_real_benchmark_keeps_its_scores(data, tmp_path, name):
    run = f"{name.removesuffix('@2023')}/refined"
    eleval.convert(name, "elevant", tmp_path / "gold.jsonl")
    assert (
        eleval.score(run, tmp_path / "gold.jsonl", nil="require").linking
        == eleval.score(run, name, nil="require", kb="none").linking
    )


def test_a_failure_leaves_the_old_output_as_it_was(cli, write):
    write("out.csv", "old")
    source = write("in.jsonl", [doc("[Oslo|Q1]", 1), doc("[Rome|Q2]", None)])
    assert "in.jsonl:2: " in cli("convert", source, "--to", "table", "-o", "out.csv").error
    assert "is an input" in cli("convert", source, "--to", "jsonl", "-o", source).error
    assert (Path("out.csv").read_text(), len(list(Path().iterdir()))) == ("old", 2)


def test_a_spreadsheet_gets_no_formula(tmp_path):
    eleval.convert([doc("[=1+1|Q1]")], "table", tmp_path / "x.csv")
    assert '"\'=1+1"' in (tmp_path / "x.csv").read_text()


def test_the_text_beside_an_input_is_not_replaced(cli, write):
    write("d.txt", "Oslo")
    source = write("d.ann", "T1\tCity 0 4\tOslo\n")
    assert "is an input" in cli("convert", source, "--to", "jsonl", "-o", "d.txt").error
    assert Path("d.txt").read_text() == "Oslo"


def test_nif_keeps_ids_that_are_no_titles(cli, write):
    gold = write("gold.jsonl", [doc("[a|sku_1] [b|Sku_1]")])
    command = "convert", gold, "--to", "nif", "-o", "gold.ttl"
    assert "are one Wikipedia title" in cli(*command).error
    assert cli(*command, "--ids", "verbatim") == (0, "", "")
    assert eleval.score([doc("[a|sku_1] [b|sku_1]")], "gold.ttl", ids="verbatim").linking.f1 == 0.5


def test_nif_says_what_it_makes_of_bare_ids_and_missing_answers(tmp_path):
    run = [spans("Oslo now", mention(0, 4, "Oslo"), mention(5, 8, None))]
    notes = eleval.convert(run, "nif", tmp_path / "run.ttl")
    assert [(note.kind, note.count) for note in notes] == [("bare_ids", 1), ("unanswered_span", 1)]


def test_elevants_candidates_do_not_become_a_ranking(write):
    answer = {"span": [0, 4], "id": "Q585", "candidates": ["Q1", "Q585"]}
    run = write("run.jsonl", [{"id": 1, "text": "Oslo", "entity_mentions": [answer]}])
    (note,) = eleval.convert(run, "jsonl", "plain.jsonl")
    assert note.message == "jsonl cannot hold 1 unranked candidate list"
    assert "candidates" not in Path("plain.jsonl").read_text()


@pytest.mark.parametrize("command", ["check", "convert --to jsonl -o out.jsonl"])
def test_the_golds_offsets_can_be_named_as_the_message_says(cli, write, command):
    write("gold.jsonl", [spans("🙂 Oslo", mention(3, 7, "Q585"))])
    write("run.jsonl", [doc("🙂 [Oslo|Q585]")])
    arguments = *command.split(), "run.jsonl", "--gold", "gold.jsonl"
    assert "--gold-offsets utf16" in cli(*arguments).error
    assert cli(*arguments, "--gold-offsets", "utf16").status == 0


@pytest.mark.parametrize("nil", ["NIL7", "http://aksw.org/notInWiki/Ann"])
def test_lost_nil_clusters_are_counted(tmp_path, nil):
    (note,) = eleval.convert([doc(f"[Ann|{nil}] [Bo|NIL]")], "elevant", tmp_path / "x.jsonl")
    assert note.message == "elevant cannot hold 1 NIL cluster id"


def test_parquet_takes_no_second_compression(tmp_path):
    with pytest.raises(eleval.InputError, match="compressed already"):
        eleval.convert([doc("[Ann|Q1]")], "table", tmp_path / "x.parquet.gz")


@pytest.mark.parametrize("output", ["-", "/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_no_file_to_replace(cli, write, output):
    gold = write("gold.jsonl", [doc("[Oslo|Q1]")])
    assert "it is not a file" in cli("convert", gold, "--to", "jsonl", f"--output={output}").error


def test_masked_text_is_pointed_out(cli, data):
    assert (
        "text is masked" in cli("convert", "aida-conll-test", "--to", "jsonl", "-o", "a.jsonl").err
    )
