"""Clients of NIF web services, DBpedia Spotlight and REL."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote, urlencode
from xml.sax.saxutils import quoteattr

import msgspec

from eleval.corpus.document import Document, Mention
from eleval.corpus.ids import normalise
from eleval.files.records import decode
from eleval.files.source import Source
from eleval.formats import nif
from eleval.formats.replies import parse_spotlight
from eleval.formats.writers.nif import nif_message
from eleval.linkers.linker import Answer, LinkError
from eleval.linkers.questions import Given, Question
from eleval.linkers.replies import checked
from eleval.linkers.service import Connection, Service
from eleval.problems import InputError
from eleval.settings import Task

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Nif(Service):
    protocol = "NIF"

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.headers = {  # As GERBIL sends them.
            "Content-Type": "text/turtle;charset=UTF-8",
            "Accept": "text/turtle, application/x-turtle",
        }

    def request(self, question: Question) -> bytes:
        context = f"http://example.org/0#char=0,{len(question.text)}"
        given = [Mention(given.span) for given in question.mentions]
        return nif_message([Document(context, question.text, given)])

    def read(self, body: bytes, question: Question) -> Answer:
        documents = list(nif.read(nif.message_source("reply", body)))
        if len(documents) != 1:
            raise InputError(f"it has {len(documents)} contexts, not one")
        if self.connection.offsets:  # OpenTapioca cuts its anchors by the wrong unit.
            for mention in documents[0].mentions:
                mention.text = None
        return checked(documents[0], question, self.connection.offsets, omits_nil=True)


class Spotlight(Service):
    protocol = "Spotlight"

    def __init__(self, connection: Connection, task: Task) -> None:
        super().__init__(connection)
        self.headers = {
            "Content-Type": "application/x-www-form-urlencoded; charset=UTF-8",
            "Accept": "application/json",
        }
        given = task == "disambiguation"
        # The filters apply to given spans too, and would turn answers into NIL.
        self.parameters = {"confidence": 0 if given else 0.5} | connection.parameters
        base = re.sub(r"/(?:annotate|disambiguate)$", "", connection.path)
        if base != connection.path or base.endswith("/rest"):
            self.url = connection.at(f"{base}/{'disambiguate' if given else 'annotate'}")

    def request(self, question: Question) -> bytes:
        text = question.text
        if question.mentions:
            forms = "".join(
                f'<surfaceForm name={_attribute(given.mention)} offset="{offset}"/>'
                for offset, given in _by_utf16_start(question)
            )
            text = f"<annotation text={_attribute(text)}>{forms}</annotation>"
        return urlencode(self.parameters | {"text": text}).encode()

    def read(self, body: bytes, question: Question) -> Answer:
        reply = parse_spotlight(Source("reply", body), 0, body)
        if not question.mentions:
            if (reply.text or "").split() != question.text.split():
                raise LinkError("the reply's text differs from the document's")
            reply.text = None  # On its way through XML, white space can change.
            return checked(reply, question, "utf16")
        starting: defaultdict[int, list[Given]] = defaultdict(list)
        for offset, given in _by_utf16_start(question):
            starting[offset].append(given)
        for mention in reply.mentions:  # Names may come back escaped, so they are a last resort.
            names = mention.text, html.unescape(mention.text or "")
            spans = starting[mention.span[0]]
            if not spans:
                raise LinkError(f"the reply links offset {mention.span[0]}, where no span starts")
            mention.span = next((g for g in spans if g.mention in names), spans[0]).span
            mention.text = None
        reply.text = None
        return checked(reply, question, "codepoints", omits_nil=True)


def _by_utf16_start(question: Question) -> Iterator[tuple[int, Given]]:
    read = offset = 0
    for given in sorted(question.mentions, key=lambda given: given.start):
        offset += len(question.text[read : given.start].encode("utf-16-le")) // 2
        read = given.start
        yield offset, given


def _attribute(text: str) -> str:
    return quoteattr(_NOT_XML.sub(" ", text))


class _Row(msgspec.Struct, array_like=True):
    start: int
    length: int
    mention: str
    title: str
    score: float | None = None


class Rel(Service):
    protocol = "REL"

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.headers = {"Content-Type": "application/json"}

    def request(self, question: Question) -> bytes:
        # The server turns `&amp;` into `&`, which would shift the offsets of a text that has one.
        text = question.text.replace("&", "&amp;")
        spans = [(given.start, given.end - given.start) for given in question.mentions]
        return msgspec.json.encode({"text": text, "spans": spans})

    def read(self, body: bytes, question: Question) -> Answer:
        mentions = [
            Mention((row.start, row.start + row.length), _title(row.title), row.mention, row.score)
            for row in decode(body, list[_Row], "reply", 0)
        ]
        return checked(Document(None, None, mentions), question, "codepoints", omits_nil=True)


def _title(title: str) -> str:
    """As a URL, where the bare title would be read as another kind of id: Q1, 2006, NIL."""
    return title if normalise(title).bare else f"https://en.wikipedia.org/wiki/{quote(title)}"
