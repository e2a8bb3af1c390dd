"""What all linkers behind a URL share."""

import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from msgspec.structs import replace

from eleval.linkers.linker import Answer, Linker, LinkError
from eleval.linkers.questions import Question
from eleval.linkers.secrets import keys_among, shown_parameter, without_keys
from eleval.problems import InputError, quote
from eleval.settings import Convention
from eleval.web import WebError, persist, send

# These replies are not shown. One to a wrong key often quotes a part of it.
_CURES = {
    **dict.fromkeys(range(300, 400), "text goes only to the given URL, so give the final one"),
    **dict.fromkeys((401, 403), "the service wants another key"),
}


@dataclass(frozen=True)
class Connection:
    url: str
    timeout: float
    retries: int
    parameters: dict[str, Any]
    offsets: Convention | None

    def __post_init__(self) -> None:
        try:
            address = urlsplit(self.url)
            sound = address.scheme in ("http", "https") and address.hostname and address.port != 0
        except ValueError:
            sound = False
        if not sound or not self.url.isprintable():
            raise InputError("the linker's URL is not of the form http://HOST:PORT/PATH")
        if "@" in address.netloc:
            raise InputError("the linker's URL holds a login, which would end up in the run")

    def at(self, path: str) -> str:
        return urlsplit(self.url)._replace(path=path).geturl()

    @property
    def path(self) -> str:
        return urlsplit(self.url).path.rstrip("/")


class Service(Linker):
    """A subclass says how a question is sent, and how the reply is read."""

    protocol: str
    headers: dict[str, str]
    key = ""  # The one among the headers.

    def __init__(self, connection: Connection) -> None:
        self.connection, self.url = connection, connection.url
        self.parameters = connection.parameters

    def settings(self) -> dict[str, Any]:
        return {"parameters": shown_parameter(self.parameters)} if self.parameters else {}

    def request(self, question: Question) -> bytes:
        raise NotImplementedError

    def read(self, body: bytes, question: Question) -> Answer:
        """Raises `InputError` on a reply that does not follow the protocol."""
        raise NotImplementedError

    def answer(self, question: Question) -> Answer:
        request = self.request(question)

        def attempt() -> tuple[int, bytes, float]:
            started = time.perf_counter()
            reply = send("POST", self.url, self.headers, self.connection.timeout, request)
            return reply.status, reply.body, time.perf_counter() - started

        try:
            status, body, seconds = persist(attempt, self.connection.retries)
        except WebError as error:
            said = f": {self.excerpt(error.body)}" if error.body else ""
            raise LinkError(f"{error}{said}") from None
        if not 200 <= status < 300:
            hint = "; check the URL" * (status in (404, 405))
            raise LinkError(f"status {status}: {_CURES.get(status) or self.excerpt(body)}{hint}")
        try:
            return replace(self.read(body, question), seconds=seconds)
        except InputError as error:
            cause = error.cause.rpartition("; ")[0] or error.cause  # Its cure is for a file.
            what = f"this is no {self.protocol} reply: {self.excerpt(body)}"
            raise LinkError(f"{what} ({cause})") from None

    def excerpt(self, body: bytes) -> str:
        """Error pages echo the request, with whatever key it holds."""
        in_query = [value for _, value in parse_qsl(urlsplit(self.url).query) if len(value) > 5]
        keys = self.key, *in_query, *keys_among(self.parameters)
        text = without_keys(body[:10_000].decode(errors="replace"), keys)
        return quote(" ".join(text.split()), 200)
