"""The plain formats and ELEVANT's, as people save them."""

import bz2
import gzip
import json
import lzma

import numpy as np
import polars as pl
import pytest

import eleval
from tests.documents import counts, doc

GOLD = [doc("[Zoë|Zoë] saw [Paris|Paris, Texas].", "a"), doc("[Rome|Rome]", "b")]
LINES = "".join(json.dumps(document, ensure_ascii=False) + "\n" for document in GOLD)
TABLE = 'document,start,end,entity\na,0,3,Zoë\nb,0,4,Rome\na,8,13,"Paris, Texas"\n'
ROWS = [("a", 0, 3, "Zoë"), ("b", 0, 4, "Rome"), ("a", 8, 13, "Paris, Texas")]
COLUMNS = ["document", "start", "end", "entity"]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + LINES,
        "\n" + LINES.replace("\n", "\r\n\r\n"),
        LINES.rstrip(),
        LINES.replace('"start": 0', '"start": "0"').replace('"end": 3', '"end": 3.0'),
        "document,start,end,entity,mention\na,0,3,Zoë,Zoe\u0308\nb,0,4,Rome,Rome\n"
        'a,8,13,"Paris, Texas",Paris \n',
        json.dumps(GOLD),
        json.dumps(GOLD, indent=2),
        gzip.compress(LINES.encode()),
        bz2.compress(LINES.encode()),
        lzma.compress(LINES.encode()),
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        "My run\n\n" + TABLE + ",,,\n",
        "sep=;\nEntity;End;Start;Document;Score\n"
        "Zoë;3;0;a;0,5\nRome;4.0;0;b;\nParis, Texas;13;8;a;NaN\n",
        'document\tstart\tend\tentity\na\t0\t3\tZoë\nb\t0\t4\tRome\na\t8\t13\t"Paris, Texas"\n',
        'document, start, end, entity\na, 0, 3, Zoë\nb, 0, 4, Rome\na, 8, 13, "Paris, Texas"\n',
        [dict(zip(COLUMNS, row, strict=True)) for row in ROWS],
    ],
)
def test_a_file_as_people_save_it(write, content):
    assert counts(eleval.score(write("run", content), GOLD).linking) == (3, 0, 0)


def test_parquet(tmp_path):
    pl.DataFrame(ROWS, COLUMNS, orient="row").write_parquet(tmp_path / "run[1].parquet")
    assert eleval.score(tmp_path / "run[1].parquet", GOLD).linking.f1 == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n" + LINES.encode("latin-1"), "run:2: this is not UTF-8"),
        (TABLE.encode("latin-1"), "run:2: this is not UTF-8"),
        (TABLE.encode("utf-16"), "run:1: this is not UTF-8"),
        (LINES[:-20], "run:2: Input data was truncated"),
        (gzip.compress(LINES.encode())[:-12], "damaged or cut short"),
        (b"\xfd7zXZ\x00junk" * 9, "damaged or cut short"),
        (b"\x28\xb5\x2f\xfdjunk" * 9, "damaged or cut short"),
        (b"\x1f\x8b\x08" + b"\x00junk" * 9, "damaged or cut short"),
        (b"PAR1 and nothing", "damaged"),
        (json.dumps(GOLD, indent=1).replace('"start": 0', '"start": 0.5'), "run:2: Expected `int"),
        ('document\tstart\tend\tentity\nb\t0\t4\t"Ro\nme"\n', "run:2: a quoted cell holds a line"),
        (TABLE.replace("\n", "\r"), "run:1: its lines end in a bare carriage return"),
        (LINES.replace('"entity"', '"qid"'), "run:1: no mention has the key `entity`"),
        (LINES.replace('"mentions"', '"spans"'), "run:1: no document has the key `mentions`"),
        (LINES.replace('"start"', '"begin"'), "run:1: a mention needs `start` and `end`"),
        (LINES.replace('"Rome"}', '["Rome", "Roma"]}'), "run:2: Expected `int | str | null`"),
        (
            '{"id": "a", "mentions": [], "x": ' + "[" * 5_000_000 + "]" * 5_000_000 + "}",
            "nested too deeply",
        ),
        (TABLE.replace('"', ""), "run:4: 5 cells under a header of 4"),
        (TABLE[:-5], "run:4: broken CSV"),
        (TABLE.replace("0,4", "0,four"), "run:3: the offset 'four'"),
        (
            TABLE.replace("entity", "link"),
            "no header row with the columns document, start, end, entity",
        ),
        ("Dear reader,", "format is not recognised"),
        ("", "has no documents"),
        ("[]", "has no documents"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_names_file_line_and_cause(cli, write, content, message):
    assert message in cli("score", write("run", content), "--gold", write("gold.jsonl", GOLD)).error


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ([{"children": [7]}], "child 7, which does not exist"),
        ([{"parent": 7}], "parent 7, which does not exist"),
        ([{"parent": 0}], "cycle"),
        ([{"parent": 1}, {"parent": 0}], "cycle"),
        ([{"children": [1]}, {"parent": 0, "children": [0]}], "cycle"),
        ([{"children": [0]}, {"id": 0}], "two labels have the id 0"),
        ([{}, *({"parent": n} for n in range(101))], "nested more than 100 deep"),
    ],
)
def test_broken_label_trees_stop(links, message):
    labels = [{"id": n, "span": [0, 4], "entity_id": "Q1"} | link for n, link in enumerate(links)]
    with pytest.raises(eleval.InputError, match=f"<run>:1: .*{message}"):
        eleval.score([{"id": 0, "text": "Oslo", "labels": labels}])


def test_a_run_that_found_nothing_is_not_taken_for_its_labels(write):
    line = [{"id": 0, "text": "Oslo", "labels": [{"id": 0, "span": [0, 4], "entity_id": "Q1"}]}]
    assert eleval.score(write("run.jsonl", line), write("x.benchmark.jsonl", line)).linking.f1 == 0
    assert eleval.score("x.benchmark.jsonl", "x.benchmark.jsonl").linking.f1 == 1


class Namespace:
    def __init__(self, **attributes):
        self.__dict__.update(attributes)


def as_spacy(document):
    ents = [
        Namespace(start_char=m["start"], end_char=m["end"], kb_id_=m["entity"], label_="")
        for m in document["mentions"]
    ]
    return Namespace(text=document["text"], ents=ents, user_data={})


@pytest.mark.parametrize(
    "run",
    [
        pl.DataFrame(ROWS, COLUMNS, orient="row"),
        pl.DataFrame(GOLD),
        [as_spacy(document) for document in GOLD],
        [d | {"mentions": pl.DataFrame(d["mentions"]).to_dict(as_series=False)} for d in GOLD],
        (d | {"mentions": [m | {"end": np.int64(m["end"])} for m in d["mentions"]]} for d in GOLD),
    ],
)
def test_python_objects(run):
    assert counts(eleval.score(run, GOLD).linking) == (3, 0, 0)
