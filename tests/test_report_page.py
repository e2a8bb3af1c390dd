"""The report in Chromium, over file://. No test may cause a console error or a request."""

import csv
import io
from pathlib import Path
from urllib.parse import urlencode

import pytest

import eleval
from tests.browser import NO_CHROMIUM, chromium, drawn, find_chromium
from tests.documents import doc, mention, spans

SAMPLE = Path(eleval.__file__).with_name("sample")
DEMO = {"runs": SAMPLE / "runs", "gold": SAMPLE / "sample.benchmark.jsonl", "kb": SAMPLE / "kb"}
VIEWS = ["leaderboard", "errors", "cases", "documents", "suspects", "benchmarks"]

# Clicks each link that is a count. A list is made to show all of its items.
CLICK_EACH_COUNT = """async (selector) => {
    const main = document.querySelector("main"), found = [];
    const after = (action) => new Promise((done) => {
        new MutationObserver((_, observer) => { observer.disconnect(); done(); })
            .observe(main, { attributes: true });
        action();
    });
    for (const link of document.querySelectorAll(selector)) {
        const count = (link.querySelector(".size") ?? link).textContent;
        if (!/^[0-9,]+$/.test(count) || link.hash === location.hash) continue;
        await after(() => link.click());
        if (document.getElementById("more")) await after(() => location.hash += "&limit=99999");
        const items = document.querySelectorAll(".cases > li").length;
        found.push([link.hash, Number(count.replaceAll(",", "")), items]);
    }
    return found;
}"""


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip(NO_CHROMIUM)
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "demo.html"
    return eleval.report(**DEMO, output=path, ids="titles", dictionaries=SAMPLE / "kb").path


@pytest.fixture
def report(tmp_path):
    def write(runs, gold=None, **options):
        return eleval.report(runs, gold, output=tmp_path / "report.html", **options).path

    return write


def visit(page, path, view="", /, **settings):
    page.goto(f"{path.as_uri()}#{view}?{urlencode(settings)}")
    drawn(page)


def click(page, target):
    (page.locator(target) if isinstance(target, str) else target).click()
    drawn(page)


def choose(page, label, option):
    page.locator("label", has_text=label).locator("select").select_option(label=option)
    drawn(page)


def press(page, key):
    page.keyboard.press(key)
    drawn(page)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def table(page, label, selector):
    """What `selector` finds in each row, by the row's name."""
    rows = page.get_by_role("region", name=label, exact=True).locator("tbody tr")
    script = """(rows, selector) => rows.map((row) => [row.cells[0].firstChild.textContent,
        [...row.querySelectorAll(selector)].map((found) => found.textContent)])"""
    return rows.evaluate_all(script, selector)


def percent(ratio):
    return "–" if ratio is None else f"{100 * ratio:.2f}"


def assert_counts_are_lengths(page, selector, at_least):
    found = page.evaluate(CLICK_EACH_COUNT, selector)
    assert len(found) >= at_least
    assert [entry for entry in found if entry[1] != entry[2]] == []


@pytest.mark.parametrize("nil", ["ignore", "require"])
def test_each_count_of_the_errors_is_the_length_of_its_list(page, demo, nil):
    visit(page, demo, "errors", nil=nil)
    assert_counts_are_lengths(page, "a.figure, a.total, a.count", 100)


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ({}, {"measure": "recognition", "nil": "require"}),
        ({}, {"measure": "disambiguation"}),
        ({}, {"mention": "pronominal"}),
        ({"protocol": "overlap"}, {"nil": "require"}),
        ({"protocol": "recipe"}, {"measure": "disambiguation"}),
        ({"task": "disambiguation"}, {"measure": "accuracy"}),
        ({"task": "disambiguation", "protocol": "recipe"}, {"measure": "accuracy"}),
        ({"task": "disambiguation", "protocol": "strict"}, {"measure": "in_kb_accuracy"}),
    ],
    ids=str,
)
def test_each_count_of_the_leaderboard_is_the_length_of_its_list(page, report, options, settings):
    visit(page, report(**DEMO, **options, resamples=10), "leaderboard", **settings)
    assert_counts_are_lengths(page, "a.count", 4)


@pytest.mark.parametrize(
    "settings", [{}, {"versus": "differs"}, {"q": "curie", "mention": "named"}]
)
def test_each_count_of_the_filters_is_the_length_of_its_list(page, demo, settings):
    visit(page, demo, "cases", system="popularity", other="context", **settings)
    assert_counts_are_lengths(page, ".facets a:not([aria-current])", 6)


def test_counts_are_lengths_on_a_published_run_with_alternatives(page, report, data):
    visit(page, report("news-fair-no-coref@2023/refined"), "errors")
    assert_counts_are_lengths(page, "a.figure, a.count, [aria-label='Entity types'] a.total", 40)


def test_a_score_leads_to_the_cases_that_it_is_a_ratio_of(page, demo):
    visit(page, demo)
    click(page, page.get_by_role("link", name="42.11"))  # The precision of `popularity`: 8 of 19.
    assert page.locator(".cases > li").count() == 19
    assert page.locator(".cases .verdict.is-right").count() == 8


@pytest.mark.parametrize("nil", ["ignore", "require"])
def test_figures_equal_the_json_output(page, report, cli, data, nil):
    runs = ["kore50/rel", "kore50/refined", "kore50/baseline", "msnbc/rel", "msnbc/refined"]
    output = cli("compare", *runs, "--nil", nil, "--resamples", 500, "--format", "json").json
    path = report(runs, resamples=500)
    by_system = {}
    for run in output["runs"]:
        by_system.setdefault(run["system"], []).append(run)

    def expected(figure):
        return {system: list(map(figure, own)) for system, own in by_system.items()}

    visit(page, path, nil=nil)
    shown = {part: dict(table(page, "Leaderboard", part)) for part in (".range", ".standing")}
    assert shown[".range"] == expected(lambda r: " to ".join(map(percent, r["interval"]["f1"])))
    signs = {"best": "★", "tied": "†", "worse": ""}
    assert shown[".standing"] == expected(lambda run: signs[run["standing"]["f1"]])
    means = {system: [percent(mean)] for system, mean in output["means"].items()}
    assert dict(table(page, "Leaderboard", ".mean")) == means
    assert output["runs"][0]["signature"] in page.locator(".small-print").text_content()
    for settings, figure in [
        ({}, lambda run: run["linking"]["f1"]),
        ({"measure": "precision"}, lambda run: run["linking"]["precision"]),
        ({"measure": "recognition"}, lambda run: run["recognition"]["f1"]),
        ({"measure": "disambiguation"}, lambda run: run["disambiguation"]["accuracy"]),
        (
            {"measure": "recall", "mention": "named"},
            lambda r: r["mention_types"]["named"]["recall"],
        ),
    ]:
        visit(page, path, nil=nil, **settings)
        scores = dict(table(page, "Leaderboard", ".score"))
        assert scores == expected(lambda run, figure=figure: percent(figure(run)))

    pair, rel = output["pairs"][0], output["runs"][0]
    visit(page, path, nil=nil, against=pair["b"])
    *_, difference, p = dict(table(page, "In detail", "td"))[pair["a"]]
    assert difference == f"{100 * pair['difference']:+.2f}"
    assert p.startswith(f"{pair['p_adjusted']:.4f}")

    visit(page, path, "errors", nil=nil, only=1)
    counts = [cells for _, cells in table(page, "Error categories", ".figure, .total")]
    missed = rel["errors"]["missed"].values()
    assert counts[:5] == [[str(count["errors"]), str(count["total"])] for count in missed]
    assert dict(table(page, "Entity types", ".figure"))["person"][0] in [
        percent(rel["entity_types"]["Q215627"][ratio]) for ratio in ("recall", "f1")
    ]
    visit(page, path, "suspects", nil=nil, limit=1000)
    assert page.locator(".cases > li").count() == output["benchmarks"][0]["suspected_gold_errors"]


def test_sorting_switches_and_the_back_button(page, demo):
    visit(page, demo)
    assert texts(page, ".board tbody th") == ["context", "popularity"]
    click(page, "#sort-1")
    assert texts(page, ".board tbody th") == ["popularity", "context"]
    click(page, "#nil-require")
    assert "NIL required" in texts(page, "h2")[0]
    page.reload()
    drawn(page)
    assert texts(page, ".board tbody th") == ["popularity", "context"]
    page.go_back()
    drawn(page)
    assert "NIL ignored" in texts(page, "h2")[0]


def test_copying_escapes_for_each_format(page, report):
    gold = [doc("[Ada|Q1] met [Bo|Q2].")]
    visit(page, report({"R&D_1 50%": gold, "=1+1|": [doc("[Ada|Q1] met Bo.")]}, gold))

    def copied(format):
        page.get_by_role("button", name=format).click()
        page.get_by_text(f"Copied as {format}").wait_for()
        return page.evaluate("navigator.clipboard.readText()")

    assert r"R\&D\_1 50\% & \textbf{100.00}" in copied("LaTeX")
    assert r"| =1+1\| " in copied("Markdown")
    rows = [(row["system"], row["score"]) for row in csv.DictReader(io.StringIO(copied("CSV")))]
    assert rows == [("R&D_1 50%", "1.0"), ("'=1+1|", str(2 / 3))]


def test_search_finds_text_entities_and_documents(page, demo):
    visit(page, demo, "cases", system="popularity")
    for query, mentions in [
        ("HOPELESS", ["Liverpool", "AC Milan", "Milan", "Istanbul", "Their", "rose"]),
        ("polish lang", ["Polish"]),
        ("planet", ["Mercury", "it", "Sun"]),
        ("nothing like it", []),
        ("troy", ["Paris", "Helen", "Troy"]),
        ("sun", ["Sun", "Mercury", "it"]),  # The mention itself comes before its neighbours.
    ]:
        page.locator("#q").fill(query)
        assert texts(page, ".cases mark") == mentions
    click(page, "#nil-require")
    assert page.locator("#q").input_value() == "sun"


def test_a_mention_shows_its_entities_verdict_category_and_candidates(page, demo):
    visit(page, demo, "documents")
    click(page, page.locator(".piece").get_by_text("Curie", exact=True))
    details = page.locator(".details")
    assert texts(details, ".answer .verdict") == ["Wrong entity"]
    assert texts(details, ".category b") == ["Partial name", "Wrong choice"]
    assert texts(details, "li .entity") == ["Pierre Curie", "Marie Curie"]
    link = details.locator("a.entity").first.get_attribute("href")
    assert link == "https://en.wikipedia.org/wiki/Marie_Curie"


def test_alternatives_and_optional_labels_are_drawn(page, demo):
    visit(page, demo, "documents", document=5)
    assert texts(page, ".passage .gold .gold") == ["Cambridge", "Massachusetts"]
    assert texts(page, ".passage .gold.unknown") == ["Crown Bakery"]
    visit(page, demo, "documents", document=1)
    assert texts(page, ".passage .gold.optional") == ["1891"]


def test_keys_walk_through_errors_and_differences(page, report):
    gold = [doc("[A|Q1] [B|Q2] [C|Q3]", id=1), doc("[D|Q4]", id=2), doc("[E|Q5] [F|Q6]", id=3)]
    one = [doc("[A|Q1] [B|Q9] C", id=1), doc("[D|Q4]", id=2), doc("[E|Q9] [F|Q6]", id=3)]
    two = [doc("[A|Q1] [B|Q9] [C|Q3]", id=1), doc("[D|Q4]", id=2), doc("[E|Q8] F", id=3)]

    def walk(keys):
        for key in keys:
            press(page, key)
            yield page.locator(".details h2 bdi").text_content()

    visit(page, report({"one": one, "two": two}, gold), "documents", system="one")
    assert list(walk("nnnnp")) == ["B", "C", "E", "E", "C"]
    choose(page, "Compare with", "two")
    click(page, "#differ")
    assert list(walk("nnpp")) == ["E", "F", "E", "C"]
    assert texts(page, ".passage mark:not(.muted)") == ["C", "C"]
    press(page, "j")  # They do not differ in the second document.
    assert texts(page, ".passage") == ["E F", "E F"]


def test_the_keyboard_alone_reaches_a_list_and_keeps_its_place(page, demo):
    visit(page, demo)
    page.locator("#nil-require").focus()
    press(page, "Enter")
    assert page.evaluate("document.activeElement.id") == "nil-require"
    for _ in range(20):
        press(page, "Tab")
        if page.evaluate("document.activeElement.matches('.score')"):
            break
    press(page, "Enter")
    assert page.locator(".cases > li").count() > 0


@pytest.mark.parametrize(
    "marked",
    [
        "🙂👩‍👩‍👧 [Oslo|Q1] 𝒳 [𠮷野家|Q2]!",
        "ולד ב[ירושלים|Q1] 🙂 وعاش في [القاهرة|Q2].",
        "Cafe\u0301\r\n[Oslo|Q1]\n\n<b>[x &amp; y|Q2]</b>",
    ],
    ids=["emoji", "right-to-left", "markup"],
)
def test_highlights_are_on_their_words(page, report, marked):
    gold = doc(marked)
    words = [gold["text"][m["start"] : m["end"]] for m in gold["mentions"]]
    path = report([[gold]], [gold])
    visit(page, path, "cases")
    assert texts(page, ".cases mark") == words
    visit(page, path, "documents")
    assert texts(page, ".passage mark") == words
    assert "".join(texts(page, ".passage")) == gold["text"]
    direction = page.locator(".passage").first.evaluate("p => getComputedStyle(p).direction")
    assert direction == ("rtl" if "ירושלים" in marked else "ltr")


def test_overlapping_spans_leave_the_text_whole(page, report):
    text = "<b>Oslo</b> fjord"
    run = spans(text, mention(0, 7, "Q2"), mention(3, 11, "Q3"), mention(5, 17, "Q4"))
    visit(page, report([[run]], [spans(text, mention(3, 7, "Q1"))], protocol="strict"), "documents")
    assert texts(page, ".passage") == [text]
    assert page.locator(".passage .sign").count() == 4


def test_a_long_document_is_paged_to_the_selected_mention(page, report):
    gold = doc("A line on [Oslo|Q1].\n" * 99 + "And [Rome|Q2].")
    visit(page, report([[gold | {"mentions": gold["mentions"][:-1]}]], [gold]), "documents")
    assert page.locator(".passage").count() < 100
    press(page, "n")
    assert texts(page, ".piece.selected") == ["Rome"]
    assert page.locator(".piece.selected").evaluate(
        "piece => piece.getBoundingClientRect().bottom <= innerHeight"
    )


def test_names_ids_and_text_stay_text(page, report):
    markup = "</script><img src=x onerror=alert(1)><!--"
    text = f"{markup} $style ${{data}}"
    gold = spans(text, mention(0, 9, "javascript:alert(1)", name=markup, type=markup), id=markup)
    run = spans(text, mention(0, 9, markup, candidates=[markup, "data:text/html,x"]), id=markup)
    runs = {markup: [run], "__proto__": [run], "constructor": [gold]}
    path = report(runs, [gold], ids="verbatim")
    for view in VIEWS:
        visit(page, path, view, system=markup, other="__proto__", at="0-9")
        assert markup in page.locator("header").text_content()
        assert page.locator("img").count() == 0
        assert page.locator("a[href]:not([href^='#'])").count() == 0
    visit(page, path, "documents", system=markup)
    assert texts(page, ".passage") == [text]


@pytest.mark.parametrize(
    ("gold", "predicted", "ids", "link"),
    [
        ("cust_0042", "cust_0043", None, None),
        ("eBay", "iPhone_15", "titles", "https://en.wikipedia.org/wiki/IPhone_15"),
        ("dbr:Oslo", "dbr:New_York", None, "https://en.wikipedia.org/wiki/New_York"),
        ("https://kb.example/7", "https://kb.example/8", None, "https://kb.example/8"),
        ("Q1", "wd:Q2", None, "https://www.wikidata.org/wiki/Q2"),
    ],
)
@pytest.mark.parametrize("room", [0, 1])
def test_ids_show_as_written_and_private_ones_lead_nowhere(
    page, report, gold, predicted, ids, link, room
):
    runs, labels = [[doc(f"[Acme|{predicted}]")]], [doc(f"[Acme|{gold}]")]
    visit(page, report(runs, labels, ids=ids, room=room), "errors")
    entities = page.locator(".confusions .entity")
    assert entities.first.text_content().endswith(gold)
    assert entities.last.text_content().endswith(predicted)
    assert entities.last.get_attribute("href") == link
    click(page, ".confusions a.count")
    assert page.locator(".cases > li").count() == room


def test_a_mistyped_address_still_shows_a_view(page, demo):
    names = "benchmark system other nil measure mention sort order against show type gold"
    names += " versus limit document at page only differ"
    for value in ["constructor", "-1", "99999", "1.5"]:
        for view in [*VIEWS, "nowhere"]:
            visit(page, demo, view, **dict.fromkeys(names.split(), value))
            assert page.locator("main h2").count() > 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_fits_a_phone(page, demo, scheme):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    for view in [*VIEWS, "dictionaries"]:
        visit(page, demo, view, other="popularity", at="80-85")
        assert page.locator("main").get_attribute("data-view") == view
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) < 128

    assert is_dark() == (scheme == "dark")
    page.locator("button.theme").click()
    assert is_dark() == (scheme == "light")


def test_the_curve_is_there_for_the_run_with_scores(page, demo):
    oracle = eleval.score(SAMPLE / "runs/context.jsonl", DEMO["gold"], curve=True).curve.oracle
    visit(page, demo, "errors")
    (row,) = page.locator(".curve tbody tr").all()
    ratios = oracle.linking.precision, oracle.linking.recall, oracle.linking.f1
    assert texts(row, "th, td") == ["context", str(oracle.threshold), *map(percent, ratios)]


def test_without_text_counts_still_lead_to_their_cases(page, report):
    visit(page, report(**DEMO, text=False, resamples=10), "errors")
    assert "Documents" not in texts(page, ".tabs a")
    assert_counts_are_lengths(page, "a.figure", 30)


def test_a_gold_without_text_and_predictions_without_a_place(page, report):
    gold = [{"id": "d", "mentions": [mention(0, 3, "Q1"), mention(5, 8, "Q2")]}]
    run = [{"id": "d", "mentions": [mention(0, 3, "Q3"), mention(9, 12, "Q2")]}]
    visit(page, report([run], gold), "errors")
    assert_counts_are_lengths(page, "a.figure, a.total, a.count", 6)

    run = [{"id": "d", "mentions": [{"mention": "Rome", "entity": "Q2"}]}]
    path = report([run], [doc("[Oslo|Q1] is cold.")])
    page.goto("about:blank")
    visit(page, path, "cases", show="linking.fp")
    assert texts(page, ".context > span")[0] == "Not in the text: Rome"
    click(page, "a.context")
    assert "Not in the text: Rome" in page.locator(".details").text_content()

    path = report([run], [doc("[Oslo|Q1] is cold.")], text=False)
    page.goto("about:blank")
    visit(page, path, "cases", show="linking.fp")
    assert texts(page, ".context > span") == ["Not in the text", "document d"]


@pytest.mark.parametrize("text", [True, False])
def test_predictions_without_a_place_pair_by_their_words(page, report, text):
    def naming(*words):
        return [{"id": "d", "mentions": [{"mention": own, "entity": "Q2"} for own in words]}]

    runs = {"a": naming("Rome", "Bern"), "b": naming("Lima", "Bern")}
    path = report(runs, [doc("[Oslo|Q1] is cold.")], text=text)
    visit(page, path, "cases", system="a", other="b", versus="differs")
    assert page.locator(".cases > li").count() == 2  # Rome and Lima.


def test_a_report_without_room_has_exact_scores_and_says_what_it_leaves_out(page, report):
    gold = [doc("[Ada|Q1] met [Bo|Q2].", id=f"d{number}") for number in range(1, 101)]
    run = [doc("[Ada|Q1] met Bo.", id=document["id"]) for document in reversed(gold)]
    visit(page, report([run], gold, room=0.001))
    assert dict(table(page, "In detail", ".count")) == {"run": ["100", "0", "100"]}
    click(page, page.locator("a.count").last)
    assert texts(page, ".where bdi") == [f"d{number}" for number in range(1, 9)]
    assert "leaves out numbers 9 to 100 (ids d9 to d100)" in page.locator(".notice").inner_text()


def test_from_the_leaderboard_to_examples_beside_another_system(page, report, data):
    names = [f"wiki-fair-no-coref@2023/{system}" for system in ("refined", "rel", "genre")]
    visit(page, report(names, resamples=10))
    click(page, page.locator(".board").get_by_role("link", name="ReFinED"))
    commonest = page.locator("td:nth-child(2)", has_text="commonest").locator("a.figure")
    click(page, commonest)
    choose(page, "Compare with", "REL")
    assert page.locator("main h2").inner_text() == "Missed: lowercased 136"
    for example in page.locator(".cases > li").all()[:3]:
        assert texts(example, "dt") == ["Gold", "ReFinED", "REL"]
        assert texts(example, ".verdict") == ["Missed", "Missed"]


def test_the_pages_of_profiles_and_dictionaries_equal_their_json(page, cli):
    gold, kb = DEMO["gold"], DEMO["kb"]
    (profile,) = cli("profile", gold, "--html", "p.html", "--format", "json").json["benchmarks"]
    visit(page, Path("p.html").resolve())
    assert texts(page, ".tabs a") == ["Benchmarks"]
    assert dict(table(page, "Size", ".figure"))["labels"] == [str(profile["labels"])]

    output = cli("dictionary", kb, "--benchmark", gold, "--html", "d.html", "--format", "json").json
    visit(page, Path("d.html").resolve())
    recalls = [cells for _, cells in table(page, "Maximum recall", ".figure")]
    assert recalls == [[percent(result["max_recall"])] for result in output["results"]]


def test_a_sub_benchmark_has_its_own_cases(page, report):
    visit(page, report(**DEMO, type="location", resamples=10), "errors")
    assert_counts_are_lengths(page, "a.figure", 30)


def test_going_back_returns_to_the_place_in_the_list(page, demo):
    page.set_viewport_size({"width": 1000, "height": 500})
    visit(page, demo, "cases")
    last = page.locator("a.context").last
    last.scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")
    height = page.evaluate("scrollY")
    click(page, last)
    page.go_back()
    drawn(page)
    assert page.evaluate("scrollY") == height > 500


def test_documents_that_only_some_runs_have_keep_their_cases(page, report, write):
    gold = write("gold.tab", "d1\t0\t2\tQ1\t1\tX\n")
    one = write("one.tab", "d2\t0\t2\tQ2\t1\tX\nd1\t0\t2\tQ1\t1\tX\n")
    two = write("two.tab", "d3\t4\t6\tQ3\t1\tX\nd1\t0\t2\tQ4\t1\tX\n")
    path = report([one, two], gold)
    for system, documents in [("one", ["d1", "d2"]), ("two", ["d1", "d3"])]:
        visit(page, path, "cases", system=system)
        assert texts(page, ".where bdi") == documents
