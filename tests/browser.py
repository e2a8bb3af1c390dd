"""Chromium as the tests, the benchmark and the screenshot start it."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NO_CHROMIUM = "no chromium on PATH: install it to test the report in a browser"


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("ELEVAL_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


def drawn(page):
    """Waits until the page shows the view that its URL names."""
    page.evaluate(
        """() => new Promise((done, fail) => {
            const check = () => document.querySelector("main").dataset.address === location.hash
                ? done() : setTimeout(check, 1);
            setTimeout(() => fail(new Error(`${location.hash} is not drawn`)), 20000);
            check();
        })"""
    )
