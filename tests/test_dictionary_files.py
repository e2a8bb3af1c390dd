"""Reading dictionaries."""

import json

import polars as pl
import pytest
from xopen import xopen

import eleval
from eleval.api.dictionaries import open_dictionary
from eleval.dictionaries import blocks
from eleval.dictionaries.entries import ENTRIES, map_batches

PAIRS = "mention\tentity\nParis\tParis\n"
HEADER = "surface\tentity\tcount\n"
GRAPH = "<http://dbepdia.org/spotlight/id/Paris---Paris>"
LABEL = (
    f'<http://dbpedia.org/resource/Paris> <http://lexvo.org/ontology#label> "Paris"@en {GRAPH} .\n'
)


def score(name, value):
    predicate = f"<http://dbpedia.org/spotlight/score#{name}>"
    number = f'"{value}"^^<http://www.w3.org/2001/XMLSchema#double>'
    return f"{GRAPH} {predicate} {number} <http://dbepdia.org/spotlight/score> .\n"


def entries(path):
    dictionary = open_dictionary(path)
    batches = map_batches(dictionary.source, dictionary.parts(), lambda rows: rows.select(*ENTRIES))
    return [row for rows, _ in batches for row in rows.iter_rows()]


FILES = {
    "table": (HEADER + "Paris\tParis\t3\n", [("Paris", "Paris", 3)]),
    "crosswikis": (
        "Paris\t0.5 Paris KB W:1/2\n New York\t1.4e-05 New_York\nParis\t0 Paris_Hilton W08\n",
        [("Paris", "Paris", 0.5), (" New York", "New_York", 1.4e-05), ("Paris", "Paris_Hilton", 0)],
    ),
    "aida-means": (
        '"Paris"\tParis\n""Weird" Al"\tAT&amp;T\n',
        [("Paris", "Paris", None), ('"Weird" Al', "AT&T", None)],
    ),
    "lexicalizations": (
        LABEL + score("pmi", -2) + LABEL + score("uriGivenSf", 0.75),
        [("Paris", "http://dbpedia.org/resource/Paris", 0.75)],
    ),
    "spotlight-counts": (
        "Paris\thttp://dbpedia.org/resource/Paris\t7\n",
        [("Paris", "http://dbpedia.org/resource/Paris", 7)],
    ),
    "pem": (
        "Paris\t9\t1,0.9,Paris\t2,0.1,Paris,_Texas\t\n",
        [("Paris", "Paris", 0.9), ("Paris", "Paris,_Texas", 0.1)],
    ),
    "json": ('{"Paris": {"Paris": 2, "Troy": 1}}', [("Paris", "Paris", 2), ("Paris", "Troy", 1)]),
    "pprforned": (
        "ENTITY\ttext:Paris, France\torigText:Paris\turl:NIL\nCANDIDATE\tid:1\turl:Paris\n",
        [("Paris", "Paris", None)],
    ),
}


@pytest.mark.parametrize("suffix", ["", ".gz", ".bz2", ".xz"])
@pytest.mark.parametrize("format", FILES)
def test_the_content_gives_the_format_away(write, format, suffix):
    content, expected = FILES[format]
    with xopen(f"d{suffix}", "wb") as file:
        file.write(content.encode())
    assert open_dictionary(f"d{suffix}").format == format
    assert entries(f"d{suffix}") == expected


@pytest.mark.parametrize("format", FILES)
def test_each_format_as_windows_saves_it(write, format):
    content, expected = FILES[format]
    assert entries(write("d", "\ufeff" + content.replace("\n", "\r\n") + "\r\n")) == expected
    assert eleval.dictionary("d", write("p.tsv", PAIRS)).results[0].reachable == 1


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("spotlight/pairCounts_2020_top50", 50),
        ("pem/knowbert-priors.txt", 4811),
        ("spel/aida_testb_context_agnostic_mentions.json", 16669),
    ],
)
def test_real_files(data, name, size):
    assert len(entries(data / "samples/dictionaries" / name)) == size


@pytest.mark.parametrize("name", ["uriCounts_2020_top50", "sfAndTotalCounts_2020_top50"])
def test_spotlights_other_files_are_refused(data, name):
    with pytest.raises(eleval.InputError, match="give `pairCounts`"):
        open_dictionary(data / "samples/dictionaries/spotlight" / name)


def test_the_reverse_table_of_crosswikis_is_refused(write):
    with pytest.raises(eleval.InputError, match="reverse table"):
        open_dictionary(write("inv.dict", "Paris\t0.5 the city\tW:1/2\n"))


def test_ids_in_a_json_map_stay_as_written(write):
    assert [id for _, id, _ in entries(write("d", '{"Bond": ["007", 7]}'))] == ["007", "7"]


def test_a_knowledge_bases_aliases(write):
    write("kb/aliases.tsv", "surface\tentity\tcount\nParis\tParis\t3\n")
    eleval.build_kb(["kb"], "built.kb")
    assert entries("kb") == entries("built.kb") == [("Paris", "Paris", 3)]


ODD = ['"', '"Heroes"', 'say "no', "C:\\", "\\N", "NA", "null", "NaN", "None", "#1", "a,b", "007"]


@pytest.mark.parametrize("name", ["d.tsv", "d.csv", "d.parquet", "d.json"])
def test_odd_surfaces_are_ordinary(write, name):
    table = pl.DataFrame({"surface": ODD, "entity": "Q1"})
    table.write_csv("d.tsv", separator="\t", quote_style="never")
    table.write_csv("d.csv")
    table.write_parquet("d.parquet")
    write("d.json", json.dumps({surface: ["Q1"] for surface in ODD}))
    assert [surface for surface, *_ in entries(name)] == ODD
    pairs = write("p.tsv", "mention\tentity\n" + "".join(f"{text}\tQ1\n" for text in ODD))
    assert eleval.dictionary(name, pairs).results[0].reachable == len(ODD)


@pytest.mark.parametrize(
    "content",
    [
        "My anchors\n\nCount;Entity;Surface;note\n3;Paris;Paris;x\n;;;\n",
        "surface,entity,count\nParis,Paris,0.3E+01\n",
        '{"Paris": {"Paris": "3"}}',
        "surface, entity, count\nParis , Paris, 3.0\n",
        '"surface"\t"entity"\t"count"\n"Paris"\t"Paris"\t"3"\n',
        "surface\tentity\tcount\t\n\nParis\tParis\t3\t",
    ],
)
def test_tables_as_people_save_them(write, content):
    assert entries(write("d.csv", content)) == [("Paris", "Paris", 3)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"Paris", "has no entity"),
        (b"Paris\t \t1", "has no entity"),
        (b"\tParis\t1", "has no surface"),
        (b"Paris\tParis\tmany", "has no count"),
        (b"Paris\tParis\t0.5", "has no count"),
        (b"Paris\tParis\tinf", "has no count"),
        (b"Paris\tParis\t-1", "has no count"),
        (b"Paris\tParis\t1.000", "has no count"),
        (b"Paris\tParis\t1\t2", "has over 3 cells"),
        (b"Caf\xe9\tParis\t1", "not UTF-8"),
    ],
)
def test_a_malformed_line_stops_the_scan_or_is_counted(cli, write, monkeypatch, line, cause):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 200)
    half = b"Paris\tParis\t1\n" * 30 + b"\n" + line + b"\n"
    command = "dictionary", write("d.tsv", HEADER.encode() + 2 * half), "--benchmark"
    error = cli(*command, write("p.tsv", PAIRS)).error
    assert "d.tsv:33: " in error
    assert cause in error
    done = cli(*command, "p.tsv", "--skip-malformed", "--format", "json")
    assert [(r["entries"], r["skipped"]) for r in done.json["results"]] == [(60, 2)] * 2
    assert "d.tsv: 2 malformed lines skipped" in done.err


@pytest.mark.parametrize("format", FILES.keys() - {"json"})
def test_each_format_names_the_malformed_line(write, format):
    lines = FILES[format][0].splitlines(keepends=True)
    lines += [lines[-1], "broken\n"]
    with pytest.raises(eleval.InputError, match=f"d:{len(lines)}: 'broken'"):
        entries(write("d", "".join(lines)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no entries"),
        (HEADER, "no entries"),
        ("surface,entity\rParis,Paris\r", "carriage return"),
        ('"Paris"\t"Paris"\n', "not recognised"),
        ("a few words\n", "not recognised"),
        ('{"Paris": 3}', "write one JSON object"),
        ('surface,entity\n"Paris,Paris\n', "close each quote"),
        ("surface,entity,entity\na,b,c\n", "two columns are named entity"),
    ],
)
def test_unusable_files(cli, write, content, cause):
    assert cause in cli("dictionary", write("d", content), "--benchmark", write("p", PAIRS)).error


@pytest.mark.parametrize(("name", "shards"), [("d", 2), ("d/part-*", 2), ("d", 9)])
def test_shards_are_one_dictionary(write, monkeypatch, name, shards):
    monkeypatch.setenv("ELEVAL_WORKERS", "2")
    for at in range(shards):
        write(f"d/part-{at}", f"{HEADER}Paris\tParis\t2\nParis\tTown {at}\t3\n")
    write("d/part-empty", "")
    write("d/_SUCCESS", "done")
    result = eleval.dictionary(name, write("p.tsv", PAIRS)).results[0]
    assert (result.dictionary, result.entries, result.candidates) == ("d", 2 * shards, 1 + shards)
    assert result.popularity.prior.correct == 1
    assert len(entries(name)) == 2 * shards


def test_a_missing_file(cli, write):
    assert (
        "d/*.tsv: No such file"
        in cli("dictionary", "d/*.tsv", "--benchmark", write("p", PAIRS)).error
    )


def test_shards_must_agree_on_their_weights(write):
    write("d/a.tsv", FILES["table"][0])
    write("d/b.tsv", "surface\tentity\nParis\tParis\n")
    with pytest.raises(eleval.InputError, match=r"b\.tsv: its weights are of another kind"):
        open_dictionary("d")


def test_a_header_of_other_names_is_not_skipped_as_a_malformed_line(cli, write):
    swapped = write("d.tsv", "title\talias\tcount\nParis\tCity of Light\t3\nRome\tRoma\t2\n")
    done = cli("dictionary", swapped, "--benchmark", write("p.tsv", PAIRS), "--skip-malformed")
    assert "not recognised from 'title" in done.error


def test_counts_under_another_name_are_pointed_out(write):
    dictionary = write("d.csv", "surface,entity,freq\nParis,Paris,3\n")
    (note,) = eleval.dictionary(dictionary, write("p.tsv", PAIRS)).notes
    assert "(freq)" in note.message


def test_entries_in_memory_are_refused(write):
    with pytest.raises(eleval.InputError, match="must be a path"):
        eleval.dictionary({"Paris": ["Paris"]}, write("p.tsv", PAIRS))
