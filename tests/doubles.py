"""Stand-ins for linking services on loopback. Each links the names in `KNOWN`, by its protocol."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import rdflib

NIF = rdflib.Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
ITS = rdflib.Namespace("http://www.w3.org/2005/11/its/rdf#")
DBPEDIA = "http://dbpedia.org/resource/"
KNOWN = {"Oslo": "Oslo", "AT&T": "AT&T", "New York": "New_York_City"}
_TURTLE = threading.Lock()  # rdflib loads its plug-ins on first use.


class Request(NamedTuple):
    path: str
    headers: dict
    body: bytes


class Reply(NamedTuple):
    body: str
    status: int = 200
    headers: tuple = ()


class Double(ThreadingHTTPServer):
    """`respond` takes a request. `trouble`, if it gives a reply, comes first."""

    request_queue_size = 64

    def __init__(self, respond):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.trouble, self.requests = respond, lambda request: None, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.stopped = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stall(self):
        self.stopped.wait()
        return Reply("")

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        pass  # Clients that give up break the pipe.


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.path, dict(self.headers), body)
        self.server.requests.append(request)
        reply = self.server.trouble(request) or self.server.respond(request)
        content = reply.body.encode()
        self.send_response(reply.status)
        for header in {"Content-Length": len(content), **dict(reply.headers)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_CONNECT = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


def found(text):
    return [match.span() for match in re.finditer("|".join(KNOWN), text)]


def utf16(text, offset):
    return len(text[:offset].encode("utf-16-le")) // 2


def nif(request, unit=lambda text, offset: offset):
    assert request.headers["Content-Type"] == "text/turtle;charset=UTF-8"
    with _TURTLE:
        graph = rdflib.Graph().parse(data=request.body, format="turtle")
        context = graph.value(None, rdflib.RDF.type, NIF.Context)
        text = str(graph.value(context, NIF.isString))
        given = [
            (int(graph.value(phrase, NIF.beginIndex)), int(graph.value(phrase, NIF.endIndex)))
            for phrase in graph.subjects(NIF.referenceContext, context)
        ]
        for start, end in given or found(text):
            if text[start:end] not in KNOWN:
                continue
            phrase = rdflib.URIRef(f"{context.defrag()}#char={start},{end}")
            graph.set((phrase, NIF.referenceContext, context))
            graph.set((phrase, NIF.anchorOf, rdflib.Literal(text[start:end])))
            graph.set((phrase, NIF.beginIndex, rdflib.Literal(unit(text, start))))
            graph.set((phrase, NIF.endIndex, rdflib.Literal(unit(text, end))))
            graph.set((phrase, ITS.taIdentRef, rdflib.URIRef(DBPEDIA + KNOWN[text[start:end]])))
        return Reply(graph.serialize(format="nt"))


def spotlight(request):
    assert request.headers["Accept"] == "application/json"
    form = {name: value for name, (value,) in parse_qs(request.body.decode()).items()}
    text = form["text"]
    if request.path == "/rest/disambiguate":
        assert form["confidence"] == "0"
        annotation = ElementTree.fromstring(text)
        units = annotation.get("text").encode("utf-16-le")
        spots = [(spot.get("name"), int(spot.get("offset"))) for spot in annotation]
        assert all(units[2 * at :].startswith(name.encode("utf-16-le")) for name, at in spots)
        spots = [(escape(name), at, KNOWN[name]) for name, at in spots if name in KNOWN]
    else:
        assert request.path == "/rest/annotate"
        spots = [(text[a:b], utf16(text, a), KNOWN[text[a:b]]) for a, b in found(text)]
    resources = [
        {"@URI": DBPEDIA + id, "@surfaceForm": name, "@offset": str(at), "@similarityScore": "0.9"}
        for name, at, id in spots
    ]
    return Reply(json.dumps({"@text": text} | ({"Resources": resources} if resources else {})))


def rel(request):
    asked = json.loads(request.body)
    text = asked["text"].replace("&amp;", "&")
    spans = [(start, start + length) for start, length in asked["spans"]] or found(text)
    rows = [
        [start, end - start, text[start:end], KNOWN[text[start:end]], 0.9, 0.0, "NULL"]
        for start, end in spans
        if text[start:end] in KNOWN
    ]
    return Reply(json.dumps(rows))


def chat(request):
    assert request.path == "/v1/chat/completions"
    asked = json.loads(request.body)
    text, _, listed = prompt(request).partition("Text:\n")[2].partition("\nMentions:\n")
    if "answers" in asked["response_format"]["json_schema"]["schema"]["required"]:
        spans = map(json.loads, listed.splitlines())
        answers = [{"number": s["number"], "entity": KNOWN.get(s["mention"], "NIL")} for s in spans]
        return said({"answers": answers})
    names = [text[start:end] for start, end in found(text)]
    return said({"mentions": [{"mention": name, "title": KNOWN[name]} for name in names]})


def prompt(request):
    return json.loads(request.body)["messages"][0]["content"]


def said(content, reason="stop", refusal=None):
    content = json.dumps(content) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": content, "refusal": refusal}
    return Reply(json.dumps({"choices": [{"finish_reason": reason, "message": message}]}))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


# Each protocol's double, and the path that its users give.
PROTOCOLS = {
    "nif": (nif, "/api/nif"),
    "spotlight": (spotlight, "/rest/annotate"),
    "rel": (rel, "/api"),
    "chat": (chat, "/v1"),
}
