"""A linker as a NIF web service: a WSGI application."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

from pyoxigraph import NamedNode

from eleval.corpus.document import Document, Mention
from eleval.formats.nif import message_source, read_request
from eleval.formats.writers.nif import nif_message
from eleval.linkers.linker import Linker, LinkError
from eleval.linkers.questions import Question, ask, check_given, needs_linker
from eleval.linkers.secrets import shown
from eleval.problems import InputError, quote
from eleval.settings import Task

_HOW = "POST a NIF document as Turtle: a nif:Context with nif:isString"

logger = logging.getLogger("eleval.serve")


class NifService:
    def __init__(self, linker: Linker, task: Task, offer: Callable[[list[Question]], None]) -> None:
        """`offer` adds candidates to the spans."""
        self._linker, self._task, self._offer = linker, task, offer

    def __call__(self, environment: WSGIEnvironment, start: StartResponse) -> list[bytes]:
        status, body = self._respond(environment)
        kind = "text/turtle" if status == HTTPStatus.OK else "text/plain"
        headers = [("Content-Type", f"{kind}; charset=utf-8"), ("Allow", "POST")]
        start(f"{status.value} {status.phrase}", headers)
        return [body]

    def _respond(self, environment: WSGIEnvironment) -> tuple[HTTPStatus, bytes]:
        if environment["REQUEST_METHOD"] != "POST":
            return HTTPStatus.METHOD_NOT_ALLOWED, f"{_HOW}\n".encode()
        if "HTTP_ORIGIN" in environment:  # Any page in a browser can post to loopback.
            return HTTPStatus.FORBIDDEN, b"requests from web pages are refused\n"
        try:
            questions = self._questions(environment["wsgi.input"].read())
        except InputError as error:
            return HTTPStatus.BAD_REQUEST, f"{error}\n".encode()
        try:
            return HTTPStatus.OK, nif_message(map(self._answer, questions))
        except LinkError as error:  # The cause can tell of files and code, so it stays here.
            logger.error("the linker failed: %s", shown(str(error)))
            return HTTPStatus.BAD_GATEWAY, b"the linker failed; see the server's log\n"

    def _questions(self, body: bytes) -> list[Question]:
        documents = read_request(message_source("request", body))
        if not documents:
            raise InputError(f"the request has no text; {_HOW}")
        for document in documents:
            try:
                NamedNode(document.id or "")
            except ValueError:
                cause = f"the context {quote(document.id or '')} needs an absolute IRI"
                raise InputError(cause) from None
            for given in document.mentions if self._task == "disambiguation" else ():
                check_given(given.span, given.text, document.text or "", "request", 0)
        questions = [ask(document, self._task, "request") for document in documents]
        self._offer(questions)
        return questions

    def _answer(self, question: Question) -> Document:
        document = Document(question.id, question.text, [])
        if needs_linker(question, self._task):
            answer = self._linker.answer(question)
            document.mentions = [
                Mention((m.start, m.end), str(m.entity), score=m.score, type=m.type)
                for m in answer.mentions
                if m.start is not None and m.end is not None and m.entity
            ]
        return document
