"""A language model behind an OpenAI-compatible endpoint."""

import hashlib
import os
from collections import Counter, defaultdict
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec

from eleval.corpus.document import NO_SPAN, Document, Mention
from eleval.corpus.ids import NIL, normalise
from eleval.files.records import decode
from eleval.formats.plain import PlainMention
from eleval.linkers.linker import Answer, LinkError
from eleval.linkers.prompts import fill
from eleval.linkers.questions import Given, Question
from eleval.linkers.replies import checked
from eleval.linkers.secrets import HIDDEN, SHORTEST_KEY
from eleval.linkers.service import Connection, Service
from eleval.problems import InputError, quote
from eleval.settings import Task

T = TypeVar("T")

_PATH = "/chat/completions"


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class _Named(msgspec.Struct):
    mention: str
    title: str | None


class _Mentions(msgspec.Struct):
    mentions: list[_Named]


class _Chosen(msgspec.Struct):
    number: int
    entity: str | int | None


class _Answers(msgspec.Struct):
    answers: list[_Chosen]


def _object(**properties: Any) -> dict[str, Any]:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties} | closed


_STRING = {"type": "string"}
_SCHEMAS = {
    "linking": _object(
        mentions={"type": "array", "items": _object(mention=_STRING, title=_STRING)}
    ),
    "disambiguation": _object(
        answers={"type": "array", "items": _object(number={"type": "integer"}, entity=_STRING)}
    ),
}


class Chat(Service):
    protocol = "chat"

    def __init__(
        self, connection: Connection, task: Task, model: str | None, template: str
    ) -> None:
        super().__init__(connection)
        self.url = connection.at(connection.path.removesuffix(_PATH) + _PATH)
        self.key = _key_for(self.url)
        self.headers = {"Content-Type": "application/json"}
        if self.key:
            self.headers["Authorization"] = f"Bearer {self.key}"
        self._model, self._template = model, template
        schema = {"name": "links", "strict": True, "schema": _SCHEMAS[task]}
        fields = {"model": model, "response_format": {"type": "json_schema", "json_schema": schema}}
        self._fields = {k: v for k, v in (fields | connection.parameters).items() if v is not None}

    def settings(self) -> dict[str, Any]:
        prompt = hashlib.sha256(self._template.encode()).hexdigest()[:12]
        return {"model": self._model, "prompt": prompt} | super().settings()

    def request(self, question: Question) -> bytes:
        message = {"role": "user", "content": fill(self._template, question)}
        return msgspec.json.encode(self._fields | {"messages": [message]})

    def read(self, body: bytes, question: Question) -> Answer:
        # No other secret is hidden here: a password such as "postgres" may well be an answer.
        if len(self.key) >= SHORTEST_KEY and self.key not in question.text:
            body = body.replace(self.key.encode(), HIDDEN.encode())
        if question.mentions:
            return _choices(self._said(body, _Answers).answers, question)
        named = self._said(body, _Mentions).mentions
        unplaced = [Mention(NO_SPAN, (n.title or "").strip() or NIL, n.mention) for n in named]
        return checked(Document(None, None, [], unplaced=unplaced), question, "codepoints")

    def _said(self, body: bytes, shape: type[T]) -> T:
        choices = decode(body, _Completion, "reply", 0).choices
        if not choices:
            raise InputError("it has no choices")
        message, reason = choices[0].message, choices[0].finish_reason
        if message.refusal:
            raise LinkError(f"the model refused: {self.excerpt(message.refusal.encode())}")
        if reason in ("length", "content_filter"):
            cure = "; allow more tokens with --param" * (reason == "length")
            raise LinkError(f"the answer was cut off, with the reason {quote(reason)}{cure}")
        # Servers that ignore the schema let thoughts, prose and code fences through.
        content = (message.content or "").rpartition("</think>")[2]
        try:
            found = content[content.find("{") : content.rfind("}") + 1]
            return msgspec.json.decode(found, type=shape, strict=False)
        except (msgspec.MsgspecError, RecursionError) as error:
            said = self.excerpt(content.encode())
            raise LinkError(
                f"the model did not write the JSON asked for: {said} ({error})"
            ) from None


def _choices(answers: list[_Chosen], question: Question) -> Answer:
    said: defaultdict[int, list[str]] = defaultdict(list)
    for answer in answers:
        said[answer.number].append(NIL if answer.entity is None else str(answer.entity).strip())
    mentions, unusable = [], Counter[str]()
    for number, given in enumerate(question.mentions, 1):
        entities = {_meant(written, given) for written in said.pop(number, ()) if written}
        entity = None
        if given.candidates == [] and not entities:
            entity = NIL
        elif len(entities) != 1:
            unusable["conflicting" if entities else "unanswered"] += 1
        elif (entity := entities.pop()) is None:
            unusable["not_a_candidate"] += 1
        candidates = tuple(given.candidates or ()) or None
        mentions.append(PlainMention(given.start, given.end, entity, candidates=candidates))
    unusable["no_such_span"] = sum(map(len, said.values()))
    return Answer(mentions, dict(+unusable))


def _meant(written: str, given: Given) -> str | None:
    """A candidate counts under any spelling of its id, or by a name that it alone has."""
    if written in (given.candidates or ()):
        return written
    key = normalise(written).key
    if key == NIL or given.candidates is None:
        return NIL if key == NIL else written
    named = zip(given.candidates, given.candidate_names or (), strict=False)
    found = [id for id in given.candidates if normalise(id).key == key]
    found = found or [id for id, name in named if name == written]
    return found[0] if len(found) == 1 else None


def _key_for(url: str) -> str:
    """OpenAI's key is often set for other work, so it goes to no other host."""
    names = ["ELEVAL_API_KEY"]
    if urlsplit(url)[:2] == ("https", "api.openai.com"):
        names.append("OPENAI_API_KEY")
    for name in names:
        if key := os.environ.get(name, "").strip():
            if not (key.isascii() and key.isprintable()):
                raise InputError(f"{name} holds characters that no key has; set it again")
            return key
    return ""
