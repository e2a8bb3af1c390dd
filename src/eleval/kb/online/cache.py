"""Answers that were looked up, and the times of recent requests. All processes share one file."""

import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

import msgspec

from eleval.problems import InputError

REQUESTS_PER_MINUTE = 180  # Wikimedia allows 200.
_WAIT_FOR_TURN_SECONDS = 3600

_SCHEMA = """
CREATE TABLE IF NOT EXISTS answers (kind, key, value, PRIMARY KEY (kind, key)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS requests (time);
"""


class Cache:
    """An answer never changes once it is stored, so `stamp` names one state of the facts."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._open() as db:
            db.executescript(_SCHEMA)
        if not self.get("cache", ["stamp"]):
            with self.turn() as turn:
                turn.put("cache", {"stamp": f"{date.today()}.{secrets.token_hex(2)}"})
        self.stamp = msgspec.json.decode(self.get("cache", ["stamp"])["stamp"], type=str)

    def get(self, kind: str, keys: Iterable[str]) -> dict[str, bytes]:
        query = """SELECT key, value FROM answers
            WHERE kind = ? AND key IN (SELECT value FROM json_each(?))"""
        with self._open() as db:
            return dict(db.execute(query, [kind, msgspec.json.encode(list(keys)).decode()]))

    def keys(self, kind: str) -> list[str]:
        with self._open() as db:
            return [key for (key,) in db.execute("SELECT key FROM answers WHERE kind = ?", [kind])]

    @contextmanager
    def turn(self) -> Iterator["Turn"]:
        """Only one process has the turn, so together they send one request at a time."""
        with self._open() as db:
            db.execute("BEGIN IMMEDIATE")
            try:
                yield Turn(db)
            finally:
                db.commit()  # A request that failed counts towards the limit too.

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            db = sqlite3.connect(self._path, timeout=_WAIT_FOR_TURN_SECONDS, isolation_level=None)
            with closing(db):
                yield db
        except (OSError, sqlite3.Error) as error:
            cause = f"the cache cannot be used ({error}); delete it, or set ELEVAL_CACHE elsewhere"
            raise InputError(cause, str(self._path)) from None


class Turn:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def put(self, kind: str, answers: Mapping[str, object]) -> None:
        rows = [(kind, key, msgspec.json.encode(value)) for key, value in answers.items()]
        self._db.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", rows)

    def pace(self) -> None:
        """Waits until one more request keeps to the limit, and counts it."""
        now = time.time()
        self._db.execute("DELETE FROM requests WHERE time NOT BETWEEN ? AND ?", [now - 60, now])
        count, first = self._db.execute("SELECT count(*), min(time) FROM requests").fetchone()
        if count >= REQUESTS_PER_MINUTE:
            time.sleep(first + 60 - now)
        self._db.execute("INSERT INTO requests VALUES (?)", [time.time()])
