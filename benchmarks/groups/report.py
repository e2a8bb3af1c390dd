"""`eleval report`: writing the file, opening it, and each click in Chromium."""

import time
from pathlib import Path

import eleval as library
from benchmarks.inputs import lean, real_documents, resample, varied, write
from benchmarks.measure import Bench, Cost, eleval, report
from tests.browser import NO_CHROMIUM, chromium, drawn, find_chromium

# From the click, or the choice in a menu, until the new view has been laid out and painted.
_TIMED_ACTION = """([selector, option]) => new Promise((done) => {
    const main = document.querySelector("main"), target = document.querySelector(selector);
    const start = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    }).observe(main, { attributes: true });
    if (option === null) return target.click();
    target.selectedIndex = option;
    target.dispatchEvent(new Event("change"));
})"""

# Through every view, on the first benchmark, which is the largest. A number is a menu's option.
_TOUR = [
    ("#nil-require", None),
    ("#measure", 1),
    ("#mention", 1),
    ("#sort-1", None),
    ("a.score", None),
    ("#other", 1),
    ("#versus-differs", None),
    ("#nil-ignore", None),
    ("#more", None),
    ("a.context", None),
    ("#next-error", None),
    ("#differ", None),
    ("#next-document", None),
    ("#view-errors", None),
    ("#benchmark", 4),
    ("a.figure", None),
    ("#view-suspects", None),
    ("#view-benchmarks", None),
    ("#view-leaderboard", None),
]


def run(bench: Bench) -> None:
    page = bench.folder / "report.html"
    library.score_all("bast2023")  # Fills the cache.
    cost = eleval("report", "bast2023", "-o", page, repeat=2)
    report("bast2023, 45 runs: writing", cost, Cost(10), "the limit", 1)
    megabytes = page.stat().st_size / 1e6
    print(f"  its size: {megabytes:.1f} MB; target 5 MB {'met' if megabytes < 5 else 'MISSED'}")
    if not find_chromium():
        print(f"  skipped the rest: {NO_CHROMIUM}")
        return
    with chromium() as browser:
        tours = [_tour(browser, page) for _ in range(3)]
    opening, *steps = map(min, zip(*tours, strict=True))
    report("  opening", Cost(opening), Cost(1), "the limit", 1)
    slowest, (selector, _) = max(zip(steps, _TOUR, strict=True), key=lambda step: step[0])
    job = f"  the slowest of {len(steps)} clicks ({selector})"
    report(job, Cost(slowest), Cost(0.1), "the limit", 1)
    _large(bench, page)


def _large(bench: Bench, page: Path) -> None:
    size = bench.size(1_000_000)
    documents = varied(resample(list(map(lean, real_documents())), size, bench.seed))
    path = write(bench.folder / "run.jsonl", documents)
    cost, scoring = eleval("report", path, "-o", page, repeat=1), eleval("score", path, repeat=1)
    report(f"{size:,} + {size:,} mentions: writing", cost, scoring, "score")
    linking = library.score(path).linking
    with chromium() as browser:
        tab, opening = _open(browser, page)
        shown = tab.locator("a.count").all_text_contents()
        listing = tab.evaluate(_TIMED_ACTION, ["a.count", None])
        notice = " ".join(tab.locator(".notice").all_inner_texts()) or "Nothing is left out."
    report(f"  opening {page.stat().st_size / 1e6:.1f} MB", Cost(opening), Cost(3), "the limit", 1)
    report("  a click at once, while the cases are unpacked", Cost(listing))
    exact = shown == [f"{count:,}" for count in (linking.tp, linking.fp, linking.fn)]
    print(f"    counts {'equal' if exact else 'DIFFER FROM'} those of eleval.score. {notice}")


def _open(browser, page: Path):
    tab = browser.new_page()
    start = time.perf_counter()
    tab.goto(page.as_uri())
    drawn(tab)
    return tab, time.perf_counter() - start


def _tour(browser, page: Path) -> list[float]:
    tab, opening = _open(browser, page)
    tab.wait_for_timeout(1000)  # A reader's first look.
    seconds = [opening, *(tab.evaluate(_TIMED_ACTION, list(step)) for step in _TOUR)]
    tab.close()
    return seconds
