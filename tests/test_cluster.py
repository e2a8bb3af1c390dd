"""`--scheduler`, on a real Dask cluster of two processes."""

import os
import signal
import threading
import time

import pytest
from distributed import Client, LocalCluster

import eleval
from tests.documents import counts, doc

PADDING = " and so on" * 300
FILES = 12


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with Client(n_workers=2, threads_per_worker=2, set_as_default=False, **options) as client:
        assert isinstance(client.cluster, LocalCluster)
        yield client


@pytest.fixture
def address(client):
    client.wait_for_workers(2)
    return client.scheduler.address


@pytest.fixture
def shards(write):
    """Writes gold/ and run/; `place` says which file of the run a document goes to."""

    def write_both(size=120, place=lambda n: n % FILES):
        gold = [doc(f"[Oslo|Q1] and [Rome|Q2] {n}{PADDING}", n) for n in range(size)]
        run = [doc(f"[Oslo|Q1] and [Rome|Q{2 + n % 2}] {n}{PADDING}", n) for n in range(size)]
        for file in range(FILES):
            write(f"gold/{file:02}.jsonl", gold[file::FILES])
            write(f"run/{file:02}.jsonl", [d for n, d in enumerate(run) if place(n) == file])

    return write_both


def tasks_of(client, job):
    """The result of `job`, and how many tasks the workers ran for it."""

    def executed():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    before = executed()
    return job(), executed() - before


def test_each_worker_reads_its_own_files(shards, client, address):
    shards(place=lambda n: n % FILES if n % FILES else None)  # One file of the run is empty.
    result, tasks = tasks_of(client, lambda: eleval.score("run", "gold", scheduler=address))
    assert counts(result.linking) == (160, 60, 80)
    assert result.to_dict() == eleval.score("run", "gold").to_dict()
    assert tasks == FILES + 1  # One carries the settings.


def test_files_that_are_cut_otherwise_pair_all_the_same(shards, address):
    shards(place=lambda n: n // 10)
    result = eleval.score("run", "gold", scheduler=address)
    assert counts(result.linking) == (180, 60, 60)
    assert result.cases.height == 240


def test_a_document_in_two_files_is_refused(shards, write, cli, address):
    shards()
    for side in ("gold", "run"):
        write(f"{side}/again.jsonl", [doc(f"[Oslo|Q1] and [Rome|Q2] 0{PADDING}", 0)])
    error = cli("score", "run", "--gold", "gold", "--scheduler", address).error
    assert "run/again.jsonl:1: document '0' is repeated from line 1 of run/00.jsonl" in error


def test_one_file_with_a_knowledge_base(data, address):
    job = data / "fair/cases.jsonl"
    options = {"kb": data / "fair/kb", "measures": "neleval:b_cubed"}
    remote = eleval.score(job, scheduler=address, **options)
    assert remote.to_dict() == eleval.score(job, **options).to_dict()


def test_profile_and_dictionary(shards, write, cli, address):
    shards()
    write("words/0.tsv", "surface\tentity\tcount\nOslo\tQ1\t3\n")
    write("words/1.tsv", "surface\tentity\tcount\nOslo\tQ9\t1\nrome\tQ2\t1\n")
    for command in (["profile", "gold"], ["dictionary", "words", "--benchmark", "gold"]):
        local = cli(*command, "--format", "json").json
        assert cli(*command, "--format", "json", "--scheduler", address).json == local
    assert [result["reachable"] for result in local["results"]] == [1, 2]


@pytest.mark.parametrize("run", ["run", "run/*.jsonl"])
def test_a_worker_is_killed_midway(shards, write, client, address, run):
    """With a glob of gold in one file, the documents come from this process."""
    shards(6000)
    gold = "gold" if run == "run" else "all.jsonl"
    eleval.convert("gold", "jsonl", "all.jsonl")
    pids, killed = client.run(os.getpid), []

    def kill_a_busy_one():
        while not killed:
            tasks = client.processing()
            if busy := [worker for worker in tasks if len(tasks[worker]) > 1]:
                os.kill(pids[busy[0]], signal.SIGKILL)
                killed.append(busy[0])
            time.sleep(0.002)

    threading.Thread(target=kill_a_busy_one, daemon=True).start()
    result = eleval.score(run, gold, scheduler=address)
    assert killed
    assert counts(result.linking) == (9000, 3000, 3000)


def test_an_address_that_is_none(shards, cli):
    shards()
    error = cli("score", "run", "--gold", "gold", "--scheduler", "nonsense://").error
    assert "nonsense://: no Dask scheduler answers here" in error
