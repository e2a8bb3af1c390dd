"""`eleval serve`, called as GERBIL, ELEVANT and `eleval link` call it."""

import gzip
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
import rdflib
import urllib3

import eleval
from tests.documents import doc
from tests.doubles import ITS, NIF

DICTIONARY = """surface,entity,count
Oslo,Q585,2
Oslo,Q1,1
New York,New York City,1
AC/DC,AC/DC,1
gene,hgnc:5,1
"""
GOLD = [
    doc('🙂 [Oslo|Q585]\r\n"[New York|Q60]" \\ 👩‍💻\r\n[AC/DC|Q1], [Zoë|NIL], [gene|Q2]\r\n', "a"),
    doc("[Oslo|Q585]", "whole"),
    doc("Nothing.", "c"),
]
PREFIXES = f"@prefix nif: <{NIF}> . @prefix itsrdf: <{ITS}> .\n"
CONTEXT = "http://www.aksw.org/gerbil/NifWebService/request_0#char=0,6"


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "eleval", "serve", *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.send_signal(signal.SIGINT)


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    path = tmp_path_factory.mktemp("serve") / "d.csv"
    path.write_text(DICTIONARY)
    return f"dictionary:{path}"


@pytest.fixture(scope="module")
def urls(baseline):
    with (
        serving(baseline, "--max-bytes", "5000") as linking,
        serving(baseline, "--task", "disambiguation") as disambiguation,
    ):
        yield {"linking": linking, "disambiguation": disambiguation}


def post(url, body, **headers):
    return urllib3.request("POST", url, body=body, headers=headers, retries=False)


def request(context=CONTEXT, text="🙂 Oslo", *spans):
    turtle = f'{PREFIXES}<{context}> a nif:Context ; nif:isString "{text}" .\n'
    for start, end, anchor in spans:
        turtle += (
            f"<{context.split('#')[0]}#char={start},{end}> nif:referenceContext <{context}> ; "
            f'nif:beginIndex {start} ; nif:endIndex {end} ; nif:anchorOf "{anchor}" .\n'
        )
    return turtle.encode()


def phrases(reply, context=CONTEXT):
    assert (reply.status, reply.headers["Content-Type"]) == (200, "text/turtle; charset=utf-8")
    graph, context = rdflib.Graph().parse(data=reply.data, format="turtle"), rdflib.URIRef(context)
    assert (context, rdflib.RDF.type, NIF.Context) in graph
    assert graph.value(context, NIF.isString)
    found = []
    for phrase in graph.subjects(NIF.referenceContext, context):
        start, end = graph.value(phrase, NIF.beginIndex), graph.value(phrase, NIF.endIndex)
        assert start.datatype == end.datatype == rdflib.XSD.nonNegativeInteger
        found.append((int(start), int(end), str(graph.value(phrase, ITS.taIdentRef))))
    return sorted(found)


@pytest.mark.parametrize("task", ["linking", "disambiguation"])
def test_the_served_dictionary_gives_the_same_run(urls, baseline, task):
    direct, served = (
        [(d["id"], d["text"], d["mentions"]) for d in eleval.link(linker, GOLD, task=task)]
        for linker in (baseline, f"nif:{urls[task]}")
    )
    assert served == direct
    assert sum(len(mentions) for *_, mentions in direct) == (5 if task == "linking" else 6)


@pytest.mark.parametrize("context", [CONTEXT, "http://example.org/0"])
def test_the_reply_has_the_requests_context(urls, context):
    assert urls["linking"].startswith("http://127.0.0.1:")
    reply = post(urls["linking"] + "api/nif", request(context))
    assert phrases(reply, context) == [(2, 6, "http://www.wikidata.org/entity/Q585")]
    assert phrases(post(urls["linking"], request(context, "None")), context) == []


def test_given_spans(urls):
    url = urls["disambiguation"]
    assert phrases(post(url, request())) == []
    whole = request(CONTEXT, "🙂 Oslo", (0, 6, "🙂 Oslo"), (2, 6, "Oslo"))
    assert phrases(post(url, whole)) == [
        (0, 6, "http://aksw.org/notInWiki/NIL"),
        (2, 6, "http://www.wikidata.org/entity/Q585"),
    ]
    assert post(url, request(CONTEXT, "🙂 Oslo", (3, 7, "Oslo"))).status == 400


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (b"", {}, 400),
        (b"Oslo", {}, 400),
        (b"\xff\xfe", {}, 400),
        (request(""), {}, 400),
        (gzip.compress(request(), mtime=0), {}, 400),
        (request().ljust(5000), {}, 200),
        (request().ljust(5001), {}, 413),
        (request(), {"Origin": "http://127.0.0.1"}, 403),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_requests_that_are_refused(urls, body, headers, status):
    assert post(urls["linking"], body, **headers).status == status


def test_a_failure_is_no_empty_answer_and_a_command_starts_again(write):
    code = """import json, sys
for document in map(json.loads, sys.stdin):
    assert document["text"] != "Boom"
    print(json.dumps(document | {"mentions": [{"start": 0, "end": 1, "entity": "Q1"}]}))
"""
    with serving(f"command:{shlex.quote(sys.executable)} {write('system.py', code)}") as url:
        statuses = [post(url, request(CONTEXT, text)).status for text in ("A", "B", "Boom", "C")]
    assert statuses == [200, 200, 502, 200]


def test_a_port_that_is_taken(cli, baseline):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen" in cli("serve", baseline, "--port", taken.getsockname()[1]).error
