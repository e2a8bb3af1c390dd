"""Jobs of many shards, which worker processes score."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import eleval
from tests.documents import counts, doc, mention, spans

PADDING = " and so on" * 1000


def corpus(size=1000):
    gold = [doc(f"🙂 [Oslo|Q1] and [Rome|Q2] {n}{PADDING}", n) for n in range(size)]
    run = [doc(f"🙂 [Oslo|Q1] and [Rome|Q{2 + n % 2}] {n}{PADDING}", n) for n in range(size)]
    return gold, run


def test_workers_give_the_result_of_one_process_in_any_order(monkeypatch):
    gold, run = corpus()
    monkeypatch.setenv("ELEVAL_WORKERS", "1")
    alone = eleval.score(run, gold)
    monkeypatch.setenv("ELEVAL_WORKERS", "2")
    shared = eleval.score(random.Random(1).sample(run, len(run)), gold)
    assert counts(shared.linking) == (1500, 500, 500)
    assert shared.to_dict() == alone.to_dict()
    assert shared.cases.sort("document", "start").equals(alone.cases.sort("document", "start"))


def test_a_fault_in_a_worker_names_its_line(monkeypatch):
    monkeypatch.setenv("ELEVAL_WORKERS", "2")
    gold, run = corpus()
    run[900]["mentions"][0]["start"] = "two"
    with pytest.raises(eleval.InputError, match=r"<run>:901: Expected `int"):
        eleval.score(run, gold)


def test_a_chain_of_overlaps_in_one_document():
    text = "a " * 20_001
    labels = [mention(2 * n, 2 * n + 3, "Q1") for n in range(20_000)]
    predictions = [mention(2 * n, 2 * n + 1, "Q1") for n in range(20_000)]
    result = eleval.score([spans(text, *predictions)], [spans(text, *labels)], protocol="overlap")
    assert counts(result.linking) == (20_000, 0, 0)


def test_spans_that_all_overlap_are_refused():
    document = spans(None, *(mention(0, n + 1, "Q1") for n in range(4000)))
    with pytest.raises(eleval.InputError, match="pairs of labels and predictions overlap"):
        eleval.score([document], [document])


def processes_in(session):
    listed = subprocess.run(["ps", "-Ao", "pgid=,pid=,stat=,args="], capture_output=True, text=True)
    rows = [line.split(maxsplit=3) for line in listed.stdout.splitlines()]
    return {int(row[1]): row[3] for row in rows if int(row[0]) == session and row[2][0] != "Z"}


def wait_for(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise TimeoutError


@pytest.mark.skipif(not shutil.which("ps"), reason="needs ps")
@pytest.mark.parametrize(
    ("whom", "sent", "status"),
    [
        ("all", signal.SIGINT, 130),
        ("main", signal.SIGTERM, 130),
        ("main", signal.SIGKILL, -9),
        ("worker", signal.SIGKILL, 2),
    ],
)
def test_an_interrupted_job_leaves_nothing_behind(write, whom, sent, status):
    gold = [doc("[Oslo|Q1] " * 200, 0) | {"id": n} for n in range(3000)]
    arguments = ["score", write("gold.jsonl", gold), "--gold", "gold.jsonl", "--cases", "cases.csv"]
    job = subprocess.Popen(
        [sys.executable, "-m", "eleval", *arguments],
        env=os.environ | {"ELEVAL_WORKERS": "2"},
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A background job inherits that Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def busy_workers():
        workers = [pid for pid, line in processes_in(job.pid).items() if "popen_loky" in line]
        return len(workers) == 2 and workers

    worker, _ = wait_for(busy_workers)
    os.kill({"all": -job.pid, "main": job.pid, "worker": worker}[whom], sent)
    _, errors = job.communicate(timeout=60)
    assert job.returncode == status
    assert wait_for(lambda: not processes_in(job.pid))
    assert [path.name for path in Path().iterdir()] == ["gold.jsonl"]
    assert (b"a worker process died" in errors) == (whom == "worker")
