"""`eleval link` against web services that work, fail, stall, throttle and answer with HTML."""

import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import eleval
from tests import doubles
from tests.documents import doc
from tests.doubles import PROTOCOLS, Double, Reply, prompt, said
from tests.runs import files, lines, links

GOLD = [
    doc("🙂 [Oslo|Oslo] &amp; <b>\r\n[AT&T|AT&T] met [Zoë|NIL] in [New York|New_York_City].", "a"),
    doc('"Second" is [Oslo|Oslo].', "b"),
    doc("Nothing here.", "c"),
    doc(" ", "blank"),
]
KEY = "sk-0123456789abcdef"
each_protocol = pytest.mark.parametrize("kind", PROTOCOLS)


@pytest.fixture
def start(write):
    """Starts a double; its `linker` is the argument that calls it."""
    write("gold.jsonl", GOLD)
    started = []

    def start(kind, respond=None):
        default, path = PROTOCOLS[kind]
        started.append(Double(respond or default))
        started[-1].linker = f"{kind}:{started[-1].url}{path}"
        return started[-1]

    yield start
    for double in started:
        double.stop()


def on_second(reply):
    return lambda request: reply() if b"Second" in request.body else None


def without_times(path):
    return [line | {"seconds": None} for line in lines(path)]


@each_protocol
@pytest.mark.parametrize("task", ["linking", "disambiguation"])
def test_a_perfect_service_scores_perfectly(cli, start, kind, task):
    double = start(kind)
    done = cli("link", double.linker, "gold.jsonl", "-o", "run.jsonl", "--task", task)
    assert (done.status, done.err) == (0, "")
    result = eleval.score("run.jsonl", "gold.jsonl", task=task)
    assert (result.headline, result.linking.tp, result.documents.answered) == (1, 4, 4)
    assert len(double.requests) == (3 if task == "linking" else 2)
    assert not any(b"New_York_City" in request.body for request in double.requests)
    assert files() == ["gold.jsonl", "run.jsonl"]


@each_protocol
@pytest.mark.parametrize(
    ("trouble", "attempts", "cause"),
    [
        (Reply("Oops", 500, [("Retry-After", "0")]), 2, "status 500, 2 times: 'Oops'"),
        (Reply("Slow down", 429, [("Retry-After", "9999")]), 1, "asks to wait 9999 s"),
        (Reply("Text too long", 400), 1, "status 400: 'Text too long'"),
        (Reply("<html><body>Log in</body></html>"), 1, "reply: '<html><body>Log in"),
        (Reply("HTTP/1.0 400 Bad Request\r\n\r\n[]"), 1, "reply: 'HTTP/1.0 400"),
        (Reply(""), 1, "reply: ''"),
        (Reply("{}"), 1, "reply: '{}'"),
    ],
)
def test_a_failure_is_named_and_tried_again_later(cli, start, kind, trouble, attempts, cause):
    double = start(kind)
    double.trouble = on_second(lambda: trouble)
    command = "link", double.linker, "gold.jsonl", "-o", "run.jsonl", "--retries", "1"
    error = cli(*command).error
    assert f"{double.linker} failed on 1 of 4 documents\n  document 'b': " in error
    assert cause in error
    assert len(double.requests) == 2 + attempts
    assert not Path("run.jsonl").exists()
    assert eleval.score("run.jsonl.partial", "gold.jsonl").documents.answered == 2

    double.trouble, double.requests = lambda request: None, []
    assert "4 documents (2 from before)" in cli(*command).out
    assert len(double.requests) == 1
    assert eleval.score("run.jsonl", "gold.jsonl").linking.f1 == 1


@each_protocol
def test_a_stalled_service_times_out(cli, start, kind):
    double = start(kind)
    double.trouble = on_second(double.stall)
    options = "--timeout", "0.3", "--retries", "0"
    error = cli("link", double.linker, "gold.jsonl", "-o", "run.jsonl", *options).error
    assert "document 'b': no answer within 0.3 s" in error


@each_protocol
def test_a_throttled_request_waits_as_told(start, kind, monkeypatch):
    double, waits = start(kind), []
    monkeypatch.setattr("time.sleep", waits.append)
    busy = [Reply("", 429, [("Retry-After", "7")]), Reply("", 503), Reply("", 503)]
    double.trouble = on_second(lambda: busy and busy.pop(0))
    assert eleval.score(eleval.link(double.linker, GOLD), GOLD).linking.f1 == 1
    assert waits == [7, 1, 2]


def test_a_reply_that_is_cut_short_is_a_failure(start):
    headers = [("Content-Length", "99"), ("Connection", "close")]
    double = start("rel", lambda request: Reply("[]", 200, headers))
    with pytest.raises(eleval.InputError, match="no answer"):
        eleval.link(double.linker, GOLD, retries=0)


def test_a_dead_service_ends_the_job_early(cli, start, write):
    double = start("rel")
    double.stop()
    write("gold.jsonl", [doc("[Oslo|Oslo]", id) for id in range(30)])
    command = "link", double.linker, "gold.jsonl", "-o", "run.jsonl", "--retries", "0"
    error = cli(*command).error
    assert "failed on 5 of 30" in error
    assert "Connection refused" in error
    assert "25 more were left open" in error
    assert "failed on 30 of 30" in cli(*command, "--keep-going").error
    assert files() == ["gold.jsonl"]


def test_a_job_that_got_no_answer_can_be_repeated_with_other_settings(cli, start):
    double = start("chat")
    command = "link", double.linker, "gold.jsonl", "-o", "run.jsonl", "--task", "disambiguation"
    double.trouble = lambda request: b"typo" in request.body and Reply("No such model", 404)
    assert "left open" not in cli(*command, "--model", "typo").error
    assert cli(*command, "--model", "right").status == 0


def test_as_many_requests_at_once_as_allowed(start):
    together, lock, active, peak = threading.Barrier(3, timeout=30), threading.Lock(), [], []

    def respond(request):
        with lock:
            active.append(request)
            peak.append(len(active))
        together.wait()
        active.pop()
        return doubles.rel(request)

    gold = [doc("[Oslo|Oslo]", id) for id in range(12)]
    run = eleval.link(start("rel", respond).linker, gold, concurrency=3)
    assert max(peak) == 3
    assert [document["id"] for document in run] == [str(id) for id in range(12)]


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_goes_on_and_equals_an_unbroken_one(cli, start, write, end):
    double = start("spotlight")
    write("gold.jsonl", [*(doc(f"{id} [Oslo|Oslo]", id) for id in range(9)), *GOLD])
    command = "link", double.linker, "gold.jsonl", "-o"
    cli(*command, "unbroken.jsonl")
    double.trouble, journal = on_second(double.stall), Path("run.jsonl.partial")
    with subprocess.Popen([sys.executable, "-m", "eleval", *command, "run.jsonl"]) as job:
        doubles.wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") == 11)
        job.send_signal(end)
    assert job.returncode == {signal.SIGKILL: -9, signal.SIGINT: 130}[end]
    with journal.open("ab") as file:
        file.write(b'{"id":"b","text":"\xf0\x9f')  # As a kill within a write leaves it.
    kept = journal.read_bytes()

    for other, difference in [
        (["--param", "confidence=0.9"], "its parameters is {'confidence': 0.5}, not"),
        (["--task", "disambiguation"], "its task is 'linking', not 'disambiguation'"),
    ]:
        assert difference in cli(*command, "run.jsonl", *other).error
    other_gold = write("other.jsonl", GOLD)
    assert "other documents" in cli("link", double.linker, other_gold, "-o", "run.jsonl").error
    assert journal.read_bytes() == kept

    double.trouble, double.requests = lambda request: None, []
    assert cli(*command, "run.jsonl").status == 0
    assert len(double.requests) == 1
    assert without_times("run.jsonl") == without_times("unbroken.jsonl")
    assert not journal.exists()


def test_nif_offsets_in_utf16_are_proven_by_their_anchors(start):
    double = start("nif", lambda request: doubles.nif(request, doubles.utf16))
    assert eleval.score(eleval.link(double.linker, GOLD), GOLD).linking.f1 == 1


@pytest.mark.parametrize("kind", ["nif", "spotlight"])
def test_a_service_that_cuts_the_text_fails(start, kind):
    def respond(request):
        return PROTOCOLS[kind][0](request._replace(body=request.body.replace(b"here.", b"")))

    with pytest.raises(eleval.InputError, match="document 'c': the reply's text differs"):
        eleval.link(start(kind, respond).linker, GOLD)


def test_rel_titles_stay_titles(start):
    double = start("rel", lambda request: Reply('[[0,2,"Q1","Q1",0.9,0.9,"LOC"]]'))
    run = eleval.link(double.linker, [{"text": "Q1"}])
    assert links(run[0]) == [("Q1", "https://en.wikipedia.org/wiki/Q1")]


@each_protocol
def test_text_goes_to_no_other_url(start, kind, monkeypatch):
    double, other = start(kind), start(kind)
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "https_proxy"):
        monkeypatch.setenv(name, other.url)
    double.trouble = on_second(lambda: Reply("", 307, [("Location", other.url)]))
    with pytest.raises(eleval.InputError, match="1 of 4 documents\n  document 'b': status 307"):
        eleval.link(double.linker, GOLD)
    assert other.requests == []


def test_a_proxy_sees_only_the_host_of_an_https_url(start, monkeypatch):
    proxy, double = start("chat", lambda request: Reply("", 403)), start("chat")
    monkeypatch.setenv("https_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("ELEVAL_API_KEY", KEY)
    with pytest.raises(eleval.InputError, match="Tunnel connection failed"):
        eleval.link(double.linker.replace("http:", "https:"), GOLD[:1], retries=0)
    ((path, headers, body),) = proxy.requests
    assert (path, body) == (double.url.removeprefix("http://"), b"")
    assert KEY not in str(headers)


@pytest.mark.parametrize(
    "echo",
    [
        Reply(f"Wrong key {KEY[:12]}…", 401),
        Reply(KEY, 503, [("Retry-After", "0")]),
        Reply("x" * 190 + KEY, 400),
        Reply(f"<p>{KEY}</p>"),
        said(f"Your key is {KEY}"),
        said({"mentions": [{"mention": "Oslo", "title": KEY}]}),
    ],
)
def test_keys_reach_no_file_and_no_message(cli, start, monkeypatch, echo):
    double = start("chat")
    double.trouble = on_second(lambda: echo)
    monkeypatch.setenv("ELEVAL_API_KEY", KEY + "\n")
    done = cli("link", double.linker, "gold.jsonl", "-o", "run.jsonl")
    assert double.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    written = "".join(path.read_text("utf-8") for path in Path().iterdir())
    assert "Oslo" in written
    assert KEY[:8] not in done.out + done.err + written


def test_keys_in_a_url_are_hidden_and_openais_goes_to_no_other_host(cli, start, monkeypatch):
    double = start("chat", lambda request: said({"mentions": []}))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.delenv("ELEVAL_API_KEY", raising=False)
    run = eleval.link(f"{double.linker}?v=2&api-key=hush", GOLD, parameters={"token": "hush"})
    assert run.linker["name"] == f"{double.linker}?v=2&api-key=***"
    assert "hush" not in str(list(run))
    assert double.requests[0].path == "/v1/chat/completions?v=2&api-key=hush"
    assert "Authorization" not in double.requests[0].headers
    with_login = double.linker.replace("//", "//me:hush@")
    assert "hush" not in cli("link", with_login, "gold.jsonl", "-o", "run.jsonl").error


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (said(None, refusal="No."), "the model refused: 'No.'"),
        (said({"mentions": []}, "length"), "cut off, with the reason 'length'"),
        (said(None, "content_filter"), "the reason 'content_filter'"),
        (said(None), "did not write the JSON asked for"),
        (said("I see no entity."), "did not write the JSON asked for: 'I see no entity.'"),
        (said({"entities": []}), "missing required field `mentions`"),
    ],
)
def test_a_model_that_gives_no_answer_has_failed(start, reply, cause):
    with pytest.raises(eleval.InputError, match=cause):
        eleval.link(start("chat", lambda request: reply).linker, GOLD[:1])


def test_a_models_invented_mentions_are_counted_and_cost_precision(start):
    named = [{"mention": name, "title": "Oslo"} for name in ("Oslo", "Bergen", "Oslo")]
    content = f"<think>{{Hm}}</think>Sure:\n```json\n{json.dumps({'mentions': named})}\n```"
    run = eleval.link(start("chat", lambda request: said(content)).linker, GOLD[1:2])
    assert [(note.kind, note.count) for note in run.notes] == [("unusable_not_in_text", 2)]
    linking = eleval.score(run, GOLD[1:2]).linking
    assert (linking.tp, linking.fp) == (1, 2)


def test_a_models_choices_must_be_candidates(cli, start, write):
    offer = {"candidates": ["Q1", "Q2"], "candidate_names": ["One", "Two"]}
    spans = [{"start": at, "end": at + 1} | offer for at in range(7)]
    write("prepared.jsonl", [{"text": "abcdefg", "mentions": spans}])
    choices = [(1, "Q2"), (2, "wd:Q1"), (3, "Two"), (4, "nil"), (5, "Q3"), (6, "Q1"), (6, "Q2")]
    answers = [{"number": number, "entity": id} for number, id in [*choices, (9, "Q1")]]
    double = start("chat", lambda request: said({"answers": answers}))
    done = cli("link", double.linker, "prepared.jsonl", "-o", "run.jsonl")
    assert '{"id":"Q2","name":"Two"}' in prompt(double.requests[0])
    (line,) = lines("run.jsonl")
    assert [m["entity"] for m in line["mentions"]] == ["Q2", "Q1", "Q2", "NIL", None, None, None]
    assert done.err.splitlines() == [
        "note: 1 answer outside the span's candidates, taken as no answer",
        "note: 1 answer for no given span, left out",
        "note: 1 span with several different answers, taken as no answer",
        "note: 1 given span left without an answer",
    ]


def test_the_prompt_and_the_request_are_the_users(cli, start, write):
    double = start("chat", lambda request: said({"mentions": []}))
    write("gold.jsonl", [doc("$text in [Oslo|Oslo]")])
    command = "link", double.linker, "gold.jsonl", "-o", "run.jsonl", "--model", "m", "--prompt"
    options = "--param", "temperature=0", "--param", "response_format=null"
    assert cli(*command, write("prompt.txt", 'For $5, {"link"}: $text'), *options).status == 0
    message = {"role": "user", "content": 'For $5, {"link"}: $text in Oslo'}
    sent = json.loads(double.requests[0].body)
    assert sent == {"model": "m", "temperature": 0, "messages": [message]}
    record = lines("run.jsonl")[0]["linker"]
    assert record["parameters"] == {"temperature": 0, "response_format": None}
    assert (record["model"], record["task"]) == ("m", "linking")
    assert "has just $text to fill in" in cli(*command, write("prompt.txt", "Link {text}")).error


def test_keys_in_parameters_reach_no_run_and_no_message(start):
    parameters = {"sources": [{"index": "notes", "authentication": {"key": KEY}}]}
    double = start("chat", lambda request: said({"mentions": []}))
    run = eleval.link(f"{double.linker}?code={KEY}", GOLD, parameters=parameters)
    hidden = {"sources": [{"index": "notes", "authentication": {"key": "***"}}]}
    assert (run.linker["name"], run.linker["parameters"]) == (f"{double.linker}?code=***", hidden)
    double.trouble = lambda request: Reply(f"No model for {KEY}", 404)
    with pytest.raises(eleval.InputError, match=r"404: 'No model for \*\*\*'; check the URL"):
        eleval.link(double.linker, GOLD, parameters=parameters)


@pytest.mark.parametrize("name", ["POSTGRES_PASSWORD", "ELEVAL_API_KEY"])
def test_a_password_that_is_a_word_of_the_text_changes_no_answer(start, monkeypatch, name):
    monkeypatch.setenv(name, "postgres")
    answer = said({"mentions": [{"mention": "postgres", "title": "PostgreSQL"}]})
    run = eleval.link(start("chat", lambda request: answer).linker, [{"text": "On postgres."}])
    assert links(run[0]) == [("postgres", "PostgreSQL")]
