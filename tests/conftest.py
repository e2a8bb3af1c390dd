import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from eleval.cli import main

DATA = Path(os.environ.get("ELEVAL_TEST_DATA", Path(__file__).parents[2] / "shared/data")).resolve()

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of reference data, which is no part of the repository."""
    if not (DATA / "mirror.tsv").is_file():
        pytest.skip("no reference data: set ELEVAL_TEST_DATA to its folder")
    return DATA


@pytest.fixture(scope="session", autouse=True)
def offline(tmp_path_factory):
    """No test reaches the network or the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ELEVAL_MIRROR", str(DATA / "mirror"))
        patch.setenv("ELEVAL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The message of a command that refused its input."""
        assert (self.status, self.out) == (2, "")
        return self.err


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes bytes, text, or a list of documents to a file in that folder, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def to_file(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in content)
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return to_file
