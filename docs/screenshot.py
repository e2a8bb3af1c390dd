"""Makes docs/report.png: `make screenshot`. Above is `bast2023`, and below the demo's sample."""

import io
import tempfile
from pathlib import Path

from PIL import Image

import eleval
from eleval.cli.demo import SAMPLE
from tests.browser import chromium, drawn

WIDTH, SCALE, GAP = 1300, 1.5, 6


def shot(browser, report, view, top, bottom):
    page = browser.new_page(viewport={"width": WIDTH, "height": 900}, device_scale_factor=SCALE)
    page.goto(f"{report.path.as_uri()}#{view}")
    drawn(page)
    page.evaluate("document.activeElement.blur()")
    clip = {"x": 0, "y": top, "width": WIDTH, "height": bottom - top}
    return Image.open(io.BytesIO(page.screenshot(clip=clip)))


with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
    published = eleval.report("bast2023", output=Path(scratch, "published.html"))
    gold, output = SAMPLE / "sample.benchmark.jsonl", Path(scratch, "demo.html")
    demo = eleval.report(SAMPLE / "runs", gold, kb=SAMPLE / "kb", output=output)
    above = shot(browser, published, "leaderboard", 0, 427)
    below = shot(browser, demo, "documents?other=popularity&at=47-53", 135, 565)

image = Image.new("RGB", (above.width, above.height + GAP + below.height), "#616873")
image.paste(above)
image.paste(below, (0, above.height + GAP))
small = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
small.save(Path(__file__).with_name("report.png"), optimize=True)
