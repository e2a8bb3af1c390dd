import csv
import gzip
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

import eleval


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ELEVAL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_every_benchmark_and_run_is_listed_with_checksum_and_citation(cli, data):
    with (data / "mirror.tsv").open() as table:
        rows = [
            row
            for row in csv.DictReader(table, delimiter="\t")
            if row["path"].endswith((".benchmark.jsonl", ".linked_articles.jsonl"))
        ]
    catalog = cli("data", "list", "--format", "json").json
    entries = catalog["benchmarks"] + catalog["runs"]
    assert {entry["sha256"] for entry in entries} == {row["sha256"] for row in rows}
    known = {(f"https://raw.githubusercontent.com/{row['path']}", row["sha256"]) for row in rows}
    assert all(
        (entry["source"], entry["sha256"]) in known and entry["citation"] for entry in entries
    )


def test_every_benchmark_scores_one_against_itself(cli, data):
    names = [entry["name"] for entry in cli("data", "list", "--format", "json").json["benchmarks"]]
    assert len(names) == 31
    assert {eleval.score(name, name, kb="none").linking.f1 for name in names} == {1}


def test_published_runs_are_scored_against_the_chosen_gold(data):
    board = eleval.score_all(gold="kore50", published=True)
    assert {"ReFinED", "WAT", "TagMe (2023)"} <= board.means.keys()
    assert "Oracle" not in board.means
    assert len({run.signature for run in board}) == 1


def test_published_runs_that_cannot_be_fetched_are_named(cli, data):
    shown = cli("score", "--gold", "msnbc-updated", "--published")
    assert (shown.status, "msnbc-updated/refined" in shown.err) == (0, True)


class Mirror(SimpleHTTPRequestHandler):
    def copyfile(self, source, target):
        target.write(gzip.compress(source.read())[: self.server.cut])

    def send_header(self, name, value):
        if name == "Last-Modified":  # Only a file has one.
            assert self.headers["Accept-Encoding"] == "gzip"
            super().send_header("Content-Encoding", "gzip")
        elif name != "Content-Length":
            super().send_header(name, value)


def test_a_download_is_compressed_and_cached(cli, data, empty_cache, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), partial(Mirror, directory=data / "mirror"))
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
    monkeypatch.setenv("ELEVAL_MIRROR", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    try:
        server.cut = 1000
        assert "cannot be fetched" in cli("data", "get", "kore50").error
        server.cut = None
        path = Path(cli("data", "get", "kore50").out.splitlines()[0])
        assert "cannot be fetched" in cli("data", "get", "rss-500/rel").error
    finally:
        server.shutdown()
        server.server_close()
    assert len(path.read_bytes().splitlines()) == 50
    assert cli("data", "get", "kore50").status == 0


def test_a_wrong_checksum_is_never_kept(cli, data, empty_cache, monkeypatch, tmp_path):
    path = Path(cli("data", "get", "kore50/rel").out.strip())
    good = path.read_bytes()
    path.write_bytes(b"damaged")
    assert cli("data", "get", "kore50/rel").status == 0
    assert path.read_bytes() == good

    path.write_bytes(good.upper())
    shutil.move(empty_cache / "catalog", tmp_path / "mirror")
    monkeypatch.setenv("ELEVAL_MIRROR", str(tmp_path / "mirror"))
    assert "checksum" in cli("data", "get", "kore50/rel").error
    assert [path for path in empty_cache.glob("catalog/**/*") if path.is_file()] == []


def test_a_gold_that_lies_in_a_run_converts_to_its_labels(data, tmp_path):
    eleval.convert("kore50@2023", "jsonl", tmp_path / "gold.jsonl")
    assert eleval.score(tmp_path / "gold.jsonl", "kore50@2023").linking.f1 == 1
    assert eleval.check("kore50@2023").mentions == 144


def test_a_list_of_documents_is_one_run_and_not_a_run_each():
    gold = [{"id": at, "mentions": [{"start": 0, "end": 4, "entity": "Q1"}]} for at in range(2)]
    assert [run.linking.f1 for run in eleval.score_all(gold, gold)] == [1]


def test_no_entity_goes_by_elevants_word_for_a_missing_name(data):
    cases = eleval.score("wiki-fair-no-coref@2023/refined").cases
    assert "Q1974" in cases["prediction"]
    assert "Unknown" not in [*cases["gold_name"], *cases["prediction_name"]]
