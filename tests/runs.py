"""Looking into what `link` and `prepare` write."""

import json
from pathlib import Path


def lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def files():
    return sorted(path.name for path in Path().iterdir())


def links(document):
    return [(document["text"][m["start"] : m["end"]], m["entity"]) for m in document["mentions"]]
