"""`eleval link` with a dictionary, a function or a command."""

import csv
import gzip
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import eleval
from eleval.corpus.words import on_word_boundaries
from eleval.linkers.baseline import Finder
from tests.documents import doc, mention
from tests.runs import files, lines, links

GOLD = [doc("🙂 [Oslo|Q585]\r\nmet [Zoë|NIL].", "a"), doc("[Oslo|Q585]!", "b"), doc("No.", "c")]
DICTIONARY = """surface\tentity\tcount
New York\tQ60\t6
New York\tQ1384\t4
New York Times\tQ9684\t1
York\tQ42462\t1
U.S.\tQ30\t1
Zoë\tQ7\t1
Cafe\tQ8\t1
东京\tQ1490\t1
राम\tQ9\t1
Nobody\tNIL\t1
"""
FIND_OSLO = """
def link(document):
    at = document["text"].find("Oslo")
    return [{"start": at, "end": at + 4, "entity": "Q585"}] if at >= 0 else []
"""


def command(write, body):
    code = f"import json, sys, time\n{FIND_OSLO}\n"
    code += "def say(d): print(json.dumps({'id': d['id'], 'mentions': link(d)}))\n"
    return f"command:{shlex.quote(sys.executable)} {write('system.py', code + body)}"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("🙂 New York\r\nYork", [("New York", "Q60"), ("York", "Q42462")]),
        ("The New York Times", [("New York Times", "Q9684")]),
        ("New York Timeshare", [("New York", "Q60")]),
        ("Yorkshire, york, Renew York's", [("York", "Q42462")]),
        ("\0U.S.\0 York_", [("U.S.", "Q30"), ("York", "Q42462")]),
        ("Zoe\u0308, Cafe\u0301", [("Zoe\u0308", "Q7")]),
        ("在东京的York", [("东京", "Q1490"), ("York", "Q42462")]),
        ("रामायण राम", [("राम", "Q9")]),
        ("Nobody", []),
    ],
)
def test_the_baseline_takes_the_longest_match_on_word_boundaries(write, text, found):
    run = eleval.link(f"dictionary:{write('d.tsv', DICTIONARY)}", [{"text": text}])
    assert links(run[0]) == found


@given(st.text("ab .东🙂", max_size=30), st.sets(st.text("ab .东🙂", min_size=1, max_size=4)))
def test_the_automaton_agrees_with_a_plain_search(text, surfaces):
    expected, start = [], 0
    while start < len(text):
        ends = [start + len(surface) for surface in surfaces if text.startswith(surface, start)]
        end = max((end for end in ends if on_word_boundaries(text, start, end)), default=None)
        expected += [(start, end)] if end else []
        start = end or start + 1
    found = Finder({surface: (surface, None) for surface in surfaces}).find(text)
    assert [(m.start, m.end) for m in found] == expected
    assert all(text[m.start : m.end] == m.entity for m in found)


def test_the_baseline_on_given_spans_agrees_with_the_dictionarys_prior(data):
    with gzip.open(data / "steinmetz/aida-testb.mentions.tsv.gz", "rt", encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    pairs = sorted({(text, entity) for text, entity in rows if entity != "NIL"})
    gold = [
        {"id": id, "text": text, "mentions": [mention(0, len(text), entity)]}
        for id, (text, entity) in enumerate(pairs)
    ]
    path = data / "steinmetz/aida-train.dictionary.tsv.gz"
    counts = {}
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for text, entity, count in list(csv.reader(file, "excel-tab", quoting=csv.QUOTE_NONE))[1:]:
            counts.setdefault(text, {})[entity] = int(count)
    best = {
        text: [entity for entity, count in found.items() if count == max(found.values())]
        for text, found in counts.items()
    }
    untied = [document for document in gold if len(best.get(document["text"], ())) <= 1]
    assert len(gold) == 1862
    assert len(untied) > 1700

    run = eleval.link(f"dictionary:{path}", untied, task="disambiguation")
    linking = eleval.score(run, untied, task="disambiguation").linking
    measures = eleval.dictionary(path, untied).results[0]
    assert measures.case == "sensitive"
    assert (linking.tp, linking.tp + linking.fp) == (
        measures.popularity.prior.correct,
        measures.mapped,
    )


def test_a_run_is_read_by_every_command(cli, write):
    linker = f"dictionary:{write('d.tsv', DICTIONARY)}"
    gold = write("gold.jsonl", [doc("[New York|Q60]")])
    assert cli("link", linker, gold, "-o", "run.jsonl").out.startswith("1 document, 1 mention, ")
    (line,) = lines("run.jsonl")
    assert line["mentions"] == [mention(0, 8, "Q60", score=0.6)]
    assert (line["linker"]["name"], line["linker"]["task"]) == (linker, "linking")
    assert cli("check", "run.jsonl", "--gold", gold).status == 0
    assert cli("convert", "run.jsonl", "--to", "jsonl", "-o", "copy.jsonl").err == ""
    (copy,) = lines("copy.jsonl")
    assert (copy["linker"], copy["seconds"]) == (line["linker"], line["seconds"])
    assert "1 linker record" in cli("convert", "run.jsonl", "--to", "nif", "-o", "run.ttl").err
    assert cli("link", linker, gold, "-o", "run.jsonl.gz").status == 0
    assert eleval.score("run.jsonl.gz", gold).linking.f1 == 1


def test_score_shows_the_speed_beside_the_quality(cli, write):
    gold, linker = write("gold.jsonl", GOLD), {"name": "rel:URL", "task": "linking"}
    timed = [d | {"linker": linker, "seconds": s} for d, s in zip(GOLD, (1, 0.5, 0), strict=True)]
    write("timed.jsonl", timed)
    write("other.jsonl", [d | {"linker": "mine", "seconds": "few"} for d in GOLD])
    assert "Speed 500 ms a document, by rel:URL" in cli("score", "timed.jsonl", "--gold", gold).out
    both = "score", "timed.jsonl", "other.jsonl", "--gold", gold
    ends = {line.split()[0]: line[-6:] for line in cli(*both).out.splitlines() if line}
    assert (ends["timed"], ends["other"].strip()) == ("500 ms", "–")
    first, second = cli(*both, "--format", "json").json["runs"]
    speed = {"linker": "rel:URL", "documents": 3, "seconds": 1.5, "seconds_per_document": 0.5}
    assert (first["speed"], "speed" in second) == (speed, False)


def test_score_tells_what_the_linker_was_given_and_left_open(cli, write):
    eleval.link(lambda document: [], GOLD, "run.jsonl", task="disambiguation")
    command = "score", "run.jsonl", "--gold", write("gold.jsonl", GOLD)
    assert "run was given the spans" in cli(*command).out
    done = cli(*command, "--task", "disambiguation")
    assert "was given" not in done.out
    assert "3 given spans left without an answer" in done.err


@pytest.mark.parametrize("task", ["linking", "disambiguation"])
def test_a_linker_never_sees_the_gold(task):
    labels = [
        mention(5, 9, "Q2", name="Two", type="LOC", candidates=["Q2"], optional=True),
        mention(0, 4, "Q1", children=[mention(0, 2, "Q3")]),
        mention(0, 4, "Q4"),
    ]
    seen = []
    gold = [{"id": "d", "text": "Oslo Rome", "mentions": labels, "evaluation_span": [0, 9]}]
    eleval.link(lambda document: seen.append(document) or [], gold, task=task)
    spans = [{"start": 0, "end": 4, "mention": "Oslo"}, {"start": 5, "end": 9, "mention": "Rome"}]
    assert seen == [{"id": "d", "text": "Oslo Rome", "mentions": spans * (task != "linking")}]


@pytest.mark.parametrize("target", ["my_linker:link", "systems/other_linker.py:link"])
def test_a_function_by_name(cli, write, target, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    write(target.split(":")[0].removesuffix(".py") + ".py", FIND_OSLO)
    assert cli("link", f"python:{target}", write("gold.jsonl", GOLD), "-o", "run.jsonl").status == 0
    assert eleval.score("run.jsonl", GOLD).linking.f1 == 1


@pytest.mark.parametrize(
    "answer",
    [
        [mention(2, 6, "Q585")],
        iter([mention(2, 6, "Q585")]),
        [mention(3, 7, "Q585", mention="Oslo")],
        [mention(5, 9, "Q585", mention="Oslo")],
        [{"mention": "Oslo", "entity": "Q585"}],
        {"linked": "🙂 [Oslo](Q585)"},
    ],
)
def test_the_forms_of_an_answer(answer):
    run = eleval.link(lambda document: answer, GOLD[:1])
    assert run[0]["mentions"] == [mention(2, 6, "Q585")]


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda document: 1 / 0, r"ZeroDivisionError: division by zero \(test_link.py:\d+\)"),
        (lambda document: sys.exit(0), "SystemExit"),
        (lambda document: None, "returned None"),
        (lambda document: "Oslo", "Expected `object`"),
        (lambda document: {"entities": []}, "mentions|list of documents"),
        (lambda document: [{"start": 2, "end": 6, "id": "Q585"}], "no mention has the key"),
        (lambda document: [mention(2, 99, "Q585")], "ends after the text"),
        (lambda document: [mention(2, 6, "Q585", mention="Rome")], "the text there is 'Oslo'"),
        (lambda document: [mention(2, 6, "Q585", score="NaN")], "score"),
        (lambda document: {"text": "Oslo", "mentions": []}, "text differs"),
    ],
)
def test_a_function_that_fails(function, cause):
    with pytest.raises(eleval.InputError, match=f"document 'a': .*({cause})") as raised:
        eleval.link(function, GOLD[:1])
    assert [name for name, _ in raised.value.failures] == ["'a'"]


@pytest.mark.parametrize(
    "body",
    [
        "for line in sys.stdin: say(json.loads(line))",
        "for line in reversed(sys.stdin.readlines()): say(json.loads(line)); print()",
    ],
)
def test_a_command_may_stream_or_work_in_batches(write, body):
    gold = [*GOLD, *(doc("[Oslo|Q585]" + " x" * 500, id) for id in range(200))]  # Fills a pipe.
    run = eleval.link(command(write, body), gold)
    assert [document["id"] for document in run] == [str(document["id"]) for document in gold]
    assert eleval.score(run, gold).linking.f1 == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("sys.exit(3)", "the command ended without this answer (exit status 3)"),
        ("continue", "the command ended without this answer (exit status 0)"),
        ("time.sleep(99)", "no answer within 1.5 s"),
        ("print('Loading')", "'Loading' is no JSON document with an `id`"),
        ("d['id'] = 'x'", "the command answered 'x', which is no open document's id"),
        ('print(\'{"id": "b"}\'); continue', "the answer has no key `mentions`"),
    ],
)
def test_a_command_that_fails_on_one_document(cli, write, fault, cause):
    body = f"for d in map(json.loads, sys.stdin):\n  if d['id'] == 'b': {fault}\n  say(d)"
    timeout = ["--timeout", "1.5"] * ("sleep" in fault)
    done = cli("link", command(write, body), write("gold.jsonl", GOLD), "-o", "run.jsonl", *timeout)
    assert f"failed on 1 of 3 documents\n  document 'b': {cause}" in done.error
    assert [line["id"] for line in lines("run.jsonl.partial")] == ["a", "c"]


@pytest.mark.parametrize("end", ["timeout", "SIGINT", "SIGTERM", "SIGHUP"])
def test_no_process_behind_a_command_outlives_the_job(write, end):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)
        body = f"import socket\nline = socket.create_connection({server.getsockname()})\n"
        model = command(write, body + "time.sleep(40)").removeprefix("command:")
        arguments = [f"command:sh {write('run.sh', model + '; true')}", write("g.jsonl", GOLD[:1])]
        arguments += ["-o", "run.jsonl", "--timeout", "2" if end == "timeout" else "20"]
        with subprocess.Popen([sys.executable, "-m", "eleval", "link", *arguments]) as job:
            line, _ = server.accept()
            if end != "timeout":
                job.send_signal(getattr(signal, end))
        with line:
            line.settimeout(10)
            assert line.recv(1) == b""  # The model's end of it is closed.
    assert job.returncode == (2 if end == "timeout" else 130)
    assert files() == ["g.jsonl", "run.sh", "system.py"]


def test_two_files_of_one_name_are_not_taken_for_one_linker(write, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    eleval.link(f"python:{write('old/twin.py', FIND_OSLO)}:link", GOLD)
    with pytest.raises(eleval.InputError, match="the name twin leads to another module"):
        eleval.link(f"python:{write('new/twin.py', FIND_OSLO)}:link", GOLD)


@pytest.mark.parametrize(
    ("linker", "output"),
    [
        ("python:mine.system:link", "mine/system.py"),
        ("command:cat --settings=settings.json", "settings.json"),
        ("dictionary:shard-*", "shard-1"),
    ],
)
def test_a_run_replaces_no_file_of_its_linker(cli, write, linker, output):
    done = cli("link", linker, write("gold.jsonl", GOLD), "-o", write(output, DICTIONARY))
    assert "this is an input of the job" in done.error


def test_a_run_may_lie_beside_the_tables_and_shards_that_it_reads(cli, write):
    write("aliases.tsv", DICTIONARY.replace("NIL", "Q1"))
    write("gold-1.jsonl", GOLD)
    assert cli("link", "dictionary:.", "gold-*", "-o", write("run.jsonl", "old")).status == 0


def test_an_unfinished_run_of_a_later_release_is_refused(cli, write):
    arguments = f"dictionary:{write('d.tsv', DICTIONARY)}", write("g.jsonl", [doc("[York|Q1]")])
    cli("link", *arguments, "-o", "run.jsonl")
    (line,) = lines("run.jsonl")
    assert line["linker"]["format"] == 1
    write("run.jsonl.partial", [line | {"linker": line["linker"] | {"format": 2}}])
    assert "upgrade eleval" in cli("link", *arguments, "-o", "run.jsonl").error


def test_a_folder_may_have_the_name_of_a_kind_of_linker(cli, write):
    linker, gold = f"dictionary:{write('d.tsv', DICTIONARY)}", write("gold.jsonl", GOLD)
    assert cli("link", linker, gold, "-o", write("dictionary/run.jsonl", "old")).status == 0


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("hf_0123456789 --api-key hush KEY=hush --top 3", "*** --api-key *** KEY=*** --top 3"),
        ("--token  'hush hush' --langcode=de", "--token  *** --langcode=de"),
        ("-H 'Authorization: Bearer hush'", "-H 'Authorization: Bearer ***"),
        ("-H 'X-Api-Key: hush'", "-H 'X-Api-Key: ***"),
        ("--db postgres://me:hush@db/terms", "--db postgres://***@db/terms"),
    ],
)
def test_a_commands_keys_stay_out_of_the_run(write, monkeypatch, written, shown):
    monkeypatch.setenv("HF_TOKEN", "hf_0123456789")
    linker = command(write, "for line in sys.stdin: say(json.loads(line))")
    assert eleval.link(f"{linker} {written}", GOLD).linker["name"] == f"{linker} {shown}"


def test_a_changed_dictionary_does_not_join_an_unfinished_run(cli, write):
    arguments = f"dictionary:{write('d.tsv', DICTIONARY)}", write("g.jsonl", [doc("[York|Q1]")])
    cli("link", *arguments, "-o", "run.jsonl.partial")
    write("d.tsv", DICTIONARY.replace("Q42462", "Q1"))
    assert "other settings: its entries" in cli("link", *arguments, "-o", "run.jsonl").error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("d.tsv gold.jsonl", "the linker must be one of dictionary:PATH, python:"),
        ("dictionary:none.tsv gold.jsonl", "none.tsv: No such file"),
        ("dictionary:d.tsv aida-conll-test", "the text is masked"),
        ("dictionary:d.tsv table.csv", "has no text for a linker to read"),
        ("dictionary:d.tsv gold.jsonl --model m", "--model has no effect"),
        ("dictionary:d.tsv gold.jsonl -o gold.jsonl", "this is an input of the job"),
        ("dictionary:d.tsv gold.jsonl -o d.tsv", "d.tsv: "),
        ("dictionary:d.tsv gold.jsonl -o none/run.jsonl", "cannot be written"),
        ("dictionary:d.tsv gold.jsonl -o .", "it is not a file"),
        ("python:json gold.jsonl", "write python:MODULE:FUNCTION"),
        ("python:json:link gold.jsonl", "has no attribute 'link'"),
        ("python:json:loads gold.jsonl -k 3", "--k has no effect without --dictionary"),
        ("python:json:loads gold.jsonl --dictionary d.tsv", "add --task disambiguation"),
        ("python:json:loads gold.jsonl --concurrency 0", "give a number from 1 to 256"),
        ("python:json:loads gold.jsonl --dictionary=", "--dictionary is empty"),
        ("dictionary:d.tsv gold.jsonl -o run.csv", "name the file .jsonl"),
        ("command:./none gold.jsonl", "no program that can be run"),
        ("nif:no-scheme gold.jsonl", "not of the form http://"),
    ],
)
def test_bad_usage(cli, write, data, arguments, message, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    write("d.tsv", DICTIONARY)
    write("gold.jsonl", GOLD)
    write("table.csv", "document,start,end,entity\nd,0,4,Q1\n")
    output = [] if " -o " in arguments else ["-o", "run.jsonl"]
    assert message in cli("link", *arguments.split(), *output).error
    assert files() == ["d.tsv", "gold.jsonl", "table.csv"]
    assert Path("d.tsv").read_text("utf-8") == DICTIONARY


def test_asterisks_of_markup_are_no_mask():
    text = "***\n* [Oslo|Q585]\n* Rome\n*****\n** and"
    assert len(eleval.link(lambda document: [], [doc(text)])) == 1
