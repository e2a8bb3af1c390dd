"""`--kb wikidata`, against a stand-in on loopback."""

import json
import threading
import time
from types import SimpleNamespace

import pytest

import eleval
from eleval.api.facts import open_facts
from tests.documents import counts, doc, score
from tests.wikimedia import Wikimedia, claim

LOCATION, PERSON = "Q27096213", "Q215627"
MAXLAG = 200, {"Retry-After": 5}, {"error": {"code": "maxlag", "info": "Waiting for a replica"}}


@pytest.fixture(autouse=True)
def service(monkeypatch, tmp_path):
    with Wikimedia() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("ELEVAL_WIKIDATA_API", f"{server.url}/wikidata")
        monkeypatch.setenv("ELEVAL_WIKIPEDIA_API", f"{server.url}/{{language}}")
        monkeypatch.setenv("ELEVAL_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("ELEVAL_CONTACT", raising=False)
        server.add("Q585", "Oslo", ["Q515"], title="Oslo")
        server.add("Q90", "Paris", ["Q515"], title="Paris")
        server.add("Q7259", "Ada Lovelace", ["Q5"], title="Ada Lovelace")
        server.add("Q515", "city", parents=["Q486972"])
        server.add("Q486972", "human settlement", parents=[LOCATION, "Q515"])
        server.add("Q5", "human", parents=[PERSON])
        server.add(LOCATION, "geographic entity")
        server.add(PERSON, "person")
        server.redirects |= {"Christiania": "Kristiania", "Kristiania": "Oslo"}
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the client waits, on a clock that jumps."""
    waited, now = [], time.time
    clock = SimpleNamespace(
        sleep=waited.append, time=lambda: now() + sum(waited), monotonic=time.monotonic
    )
    monkeypatch.setattr("eleval.web.time", clock)
    monkeypatch.setattr("eleval.kb.online.cache.time", clock)
    return waited


def online():
    return open_facts("wikidata", None, None)


def test_titles_and_redirects_meet_qids_and_a_city_is_a_location():
    result = score(
        "[Ada|Ada_Lovelace] saw [Oslo|Christiania].", "[Ada|Q7259] saw [Oslo|Q585].", kb="wikidata"
    )
    assert counts(result.linking) == (2, 0, 0)
    assert {id: prf.tp for id, prf in result.entity_types.items()} == {LOCATION: 1, PERSON: 1}
    assert result.cases["prediction_name"].to_list() == ["Ada Lovelace", "Oslo"]


def test_what_each_kind_of_id_leads_to(service):
    service.merged["Q1"] = "Q585"
    service.pages |= {"Draft": {}, "Ada": {"disambiguation": ""}}
    service.redirects["Old draft"] = "Draft"
    service.page_ids = {7: "Oslo", 8: "Christiania"}
    ids = ["Q1", "Q404", "Oslo", "Old draft", "Nope", "De:Oslo", "Ada", "de:Paris"]
    assert online().resolve([*ids, "en:curid=7", "en:curid=8", "en:curid=9"]) == {
        "Q1": "Q585",
        "Oslo": "Q585",
        "Old draft": "Draft",
        "de:Paris": "Q90",
        "en:curid=7": "Q585",
        "en:curid=8": "Q585",
    }
    assert [r["titles"] for r in service.requests if r["path"] == "/de"] == ["Paris"]
    assert online().is_known(["Q585", "Q404", "Draft", "Nope"]) == [True, False, True, False]
    assert online().is_disambiguation_page(["Ada", "Q585"]) == [True, False]


def test_a_redirect_with_an_item_of_its_own_means_that_item(service):
    service.add("Q2", title="Kristiania")
    assert online().resolve(["Kristiania", "Christiania", "Oslo"]) == {
        "Kristiania": "Q2",
        "Christiania": "Q2",
        "Oslo": "Q585",
    }


def test_ids_that_would_spoil_a_batch_are_not_sent(service):
    strange = ["Oslo|Paris", "Q99999999999", "http://example.org/x", "D001260", "NIL", "x" * 300]
    assert online().resolve([*strange, "Oslo"]) == {"Oslo": "Q585"}
    assert [r.get("titles") or r["ids"] for r in service.requests] == ["Oslo", "Q585"]


def test_labels_for_all_languages_and_claims_without_force(service):
    service.add("Q2", classes=["Q3"])
    service.add("Q3", parents=["Q186408"])
    service.items["Q2"]["labels"] = {"mul": {"language": "mul", "value": "2011"}}
    no_value = {"rank": "normal", "mainsnak": {"snaktype": "somevalue"}}
    service.items["Q2"]["claims"]["P31"] += [claim("Q5", "deprecated"), no_value]
    assert (online().names(["Q2"]), online().types(["Q2"])) == (["2011"], ["DATETIME"])


@pytest.mark.parametrize("stem", ["Town", "町" * 70])
def test_batches_and_continued_answers(service, stem):
    titles = {f"{stem} {n}": f"Q{1000 + n}" for n in range(120)}
    for title, id in titles.items():
        service.add(id, title=title)
    assert online().resolve(titles) == titles
    assert sum("ids" in request for request in service.requests) == 3
    assert any("ppcontinue" in request for request in service.requests) == (stem == "Town")


def test_unmapped_ids_are_listed_and_are_not_nil():
    result = score(
        "[Oslo|Oslo], [Zed|No such page]", "[Oslo|Q585], [Zed|NIL]", kb="wikidata", nil="require"
    )
    assert counts(result.linking) == (1, 1, 1)
    (note,) = (note for note in result.notes if note.kind == "run_unmapped_ids")
    assert note.count == 1
    assert "No such page" in note.message


def test_only_ids_are_sent_and_only_when_asked(service, monkeypatch):
    text = "[Secret town|Q585] is confidential."
    score(text, text)
    assert service.requests == []
    monkeypatch.setenv("ELEVAL_CONTACT", "me@example.org\r\nX: y")
    score(text, text, kb="wikidata")
    assert "ecret" not in str(service.requests)
    assert {r["agent"] for r in service.requests} == {
        f"eleval/{eleval.__version__} (me@example.org%0D%0AX: y)"
    }
    assert {r["maxlag"] for r in service.requests} == {"5"}


def test_the_cache_lasts(service):
    first = score("[a|Oslo] [b|Nope]", "[a|Q585] [b|Q90]", kb="wikidata")
    service.requests.clear()
    again = score("[a|Oslo] [b|Nope]", "[a|Q585] [b|Q90]", kb="wikidata")
    assert service.requests == []
    assert (again.signature, again.entity_types) == (first.signature, first.entity_types)


def test_waits_as_long_as_the_service_asks(service, waits):
    service.script = [(429, {"Retry-After": 7}, "Too many requests"), MAXLAG, (503, {}, "")]
    assert online().names(["Q585"]) == ["Oslo"]
    assert waits == [7, 5, 4]


def test_keeps_to_the_rate_limit_across_jobs(service, waits, monkeypatch):
    monkeypatch.setattr("eleval.kb.online.cache.REQUESTS_PER_MINUTE", 2)
    online().names(["Q585"])
    online().names(["Q90"])
    assert waits == []
    online().names(["Q5"])
    assert [round(wait, -1) for wait in waits] == [60]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([(200, {}, "<html>Log in to the network</html>")], "not the API's JSON: '<html>"),
        ([(503, {}, "<html>")] * 5, "status 503, 5 times"),
        ([MAXLAG] * 5, "maxlag, 5 times"),
        ([(429, {"Retry-After": 3600}, "")], "asks to wait 3600 s"),
        ([(403, {}, "")], "set ELEVAL_CONTACT"),
        ([(302, {"Location": "/elsewhere"}, "")], "status 302"),
        ([(200, {}, {"error": {"code": "readapidenied", "info": "No."}})], "readapidenied"),
        ([(200, {}, {"entities": {}})], "says nothing of Q585"),
        ([None, (200, {}, {"query": {}})], "says nothing of 'Oslo'"),
    ],
)
def test_a_failure_stops_the_job_and_is_not_cached(service, cli, write, script, cause):
    run, gold = write("run.jsonl", [doc("[a|Oslo]")]), write("gold.jsonl", [doc("[a|Q585]")])
    service.script = list(script)
    error = cli("score", run, "--gold", gold, "--kb", "wikidata").error
    assert cause in error
    assert service.url in error
    assert counts(eleval.score(run, gold, kb="wikidata").linking) == (1, 0, 0)


def test_a_service_that_is_down(service):
    service.shutdown()
    service.server_close()
    with pytest.raises(eleval.InputError, match=r"no answer .*refused.*5 times"):
        online().names(["Q585"])


def test_a_cycle_of_redirects(service):
    service.redirects |= {"A": "B", "B": "A"}
    with pytest.raises(eleval.InputError, match="A → B → A form a cycle"):
        online().resolve(["A"])


def test_workers_share_the_cache_and_take_turns(service, monkeypatch):
    monkeypatch.setenv("ELEVAL_WORKERS", "2")
    monkeypatch.setattr("eleval.parallel.sharding.SHARD_BYTES", 1)
    run = [doc("[a|Christiania] [b|Paris]", id) for id in range(12)]
    gold = [doc("[a|Q585] [b|Q7259]", id) for id in range(12)]
    assert counts(eleval.score(run, gold, kb="wikidata").linking) == (12, 12, 12)
    asked = [
        (value, "redirects" in request)
        for request in service.requests
        for value in (request.get("ids") or request["titles"]).split("|")
    ]
    assert (len(asked), service.overlaps) == (len(set(asked)), 0)


def test_saved_facts_repeat_a_result_offline(service, cli):
    assert "nothing has been looked up" in cli("kb", "build", "wikidata", "-o", "saved.kb").error
    service.merged["Q1"] = "Q7259"
    sides = "[a|Christiania] [b|Nope] [Ada|Paris] [d|Q404]", "[a|Q585] [b|Q90] [Ada|Q1] d"
    live = score(*sides, kb="wikidata")
    cases = live.cases
    service.requests.clear()
    assert cli("kb", "build", "wikidata", "-o", "saved.kb").status == 0
    saved = score(*sides, kb="saved.kb")
    assert saved.cases.equals(cases)
    assert (saved.entity_types, saved.errors) == (live.entity_types, live.errors)
    assert service.requests == []
    assert open_facts("saved.kb", None, None).types(["Q90", "Q64"]) == [LOCATION, None]


def test_a_run_in_titles_on_aidas_real_text(service, data, cli, write):
    (path,) = data.glob("mirror/*/elevant/*/benchmarks/aida-conll-test.benchmark.jsonl")
    service.properties_per_reply = 40
    run, known, cities = [], 0, 0
    for line in path.read_text("utf-8").splitlines():
        article, mentions = json.loads(line), []
        for label in article["labels"]:
            if (id := label["entity_id"]).startswith("Q"):
                title, is_city = f"Page of {id}", LOCATION in label["type"]
                service.add(id, label["name"], ["Q515"] * is_city, title=title)
                start, end = label["span"]
                mentions.append({"start": start, "end": end, "entity": title.replace(" ", "_")})
                known, cities = known + 1, cities + is_city
        text = article["text"].replace("*", "x")  # The licensed text has letters there.
        run.append({"id": f"{article['id'] + 1}testb", "text": text, "mentions": mentions})
    arguments = "score", write("run.jsonl", run), "--gold", "aida-conll-test", "--format", "json"
    assert "--kb wikidata" in cli(*arguments).error
    (result,) = cli(*arguments, "--kb", "wikidata").json["runs"]
    assert (result["linking"]["tp"], result["linking"]["f1"]) == (known, 1)
    assert result["entity_types"][LOCATION]["tp"] == cities > 1000
    assert result["errors"]["disambiguation"]["demonym"]["total"] > 100  # From the catalog.
