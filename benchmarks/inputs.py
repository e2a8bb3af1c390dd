"""Seeded inputs, resampled from the published runs."""

import json
import os
import random
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

DATA = Path(os.environ.get("ELEVAL_TEST_DATA", "../shared/data")).resolve()


@cache
def real_documents() -> list[dict]:
    pattern = "mirror/*/elevant/*/evaluation-results/*/*.linked_articles.jsonl"
    paths = [path for path in sorted(DATA.glob(pattern)) if path.parent.name != "oracle"]
    lines = (line for path in paths for line in path.read_bytes().splitlines())
    return [{"entity_mentions": [], **json.loads(line)} for line in lines]


def resample(documents: list[dict], mentions: int, seed: int) -> Iterator[dict]:
    """Documents until gold and run have at least this many mentions each."""
    generator = random.Random(seed)
    labels = predictions = number = 0
    while min(labels, predictions) < mentions:
        document = generator.choice(documents)
        yield {**document, "id": number}
        labels += len(document["labels"])
        predictions += len(document["entity_mentions"])
        number += 1


def lean(document: dict) -> dict:
    """Just the evaluated text, spans and ids: the least to parse, so the hardest ratio."""
    start, end = document["evaluation_span"]
    inside = [m for m in document["entity_mentions"] if start <= m["span"][0] < m["span"][1] <= end]
    return {
        "text": document["text"][start:end],
        "labels": [_shifted(label, -start) for label in document["labels"]],
        "entity_mentions": [_shifted({"span": m["span"], "id": m["id"]}, -start) for m in inside],
    }


def varied(documents: Iterable[dict], spread: int = 50) -> Iterator[dict]:
    """Many more distinct ids than resampling gives, as a large real corpus has."""
    for document in documents:
        digits = f"{document['id'] % spread:02}"

        def other(id: str, digits: str = digits) -> str:
            return id + digits if id[1:].isdigit() else id

        yield document | {
            "labels": [m | {"entity_id": other(m["entity_id"])} for m in document["labels"]],
            "entity_mentions": [m | {"id": other(m["id"])} for m in document["entity_mentions"]],
        }


def joined(documents: list[dict], id: int) -> dict:
    """Lean documents as one."""
    text, labels, predictions = "", [], []
    for document in documents:
        keys = {label["id"]: len(labels) + at for at, label in enumerate(document["labels"])}
        for label in document["labels"]:
            links = {"id": keys[label["id"]], "parent": keys.get(label.get("parent"))}
            links["children"] = [keys[child] for child in label.get("children", [])]
            labels.append(_shifted(label, len(text)) | links)
        predictions += [_shifted(mention, len(text)) for mention in document["entity_mentions"]]
        text += document["text"] + "\n"
    return {"id": id, "text": text, "labels": labels, "entity_mentions": predictions}


def plain_gold(document: dict) -> dict:
    roots = (label for label in document["labels"] if label.get("parent") is None)
    mentions = [_plain(label["span"], label["entity_id"]) for label in roots]
    return {"id": document["id"], "text": document["text"], "mentions": mentions}


def plain_run(document: dict) -> dict:
    mentions = [_plain(mention["span"], mention["id"]) for mention in document["entity_mentions"]]
    return {"id": document["id"], "mentions": mentions}


def write(path: Path, documents: Iterable[dict]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(document) + "\n" for document in documents)
    return path


def _plain(span: list[int], entity: str) -> dict:
    return {"start": span[0], "end": span[1], "entity": entity}


def _shifted(mention: dict, by: int) -> dict:
    return mention | {"span": [offset + by for offset in mention["span"]]}
