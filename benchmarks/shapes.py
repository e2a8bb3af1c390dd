"""Lean documents, bent into shapes that the real runs do not have."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice

from benchmarks.inputs import joined, lean

Documents = Iterable[dict]

_LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_CYRILLIC = "абвгдежзийклмнопрстуфхцчшщАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩ"
_SCRIPTS = [
    str.maketrans(_LATIN + "!", _CYRILLIC + "🙂"),
    str.maketrans(_LATIN, "".join(chr(0x4E00 + 7 * n) for n in range(52))),
]


def tweets(documents: Documents) -> Iterator[dict]:
    """Cut into pieces with two labels each."""
    for document in documents:
        roots = [label for label in document["labels"] if label.get("parent") is None]
        roots = sorted(({**m, "children": []} for m in roots), key=lambda m: m["span"])
        cuts = [0, *(label["span"][0] for label in roots[2::2]), len(document["text"])]
        for at in range(len(cuts) - 1):
            start, end = cuts[at : at + 2]
            labels = [label for label in roots[2 * at : 2 * at + 2] if label["span"][1] <= end]
            piece = lean(document | {"evaluation_span": [start, end], "labels": labels})
            yield piece | {"id": f"{document['id']}-{at}"}


def books(documents: Documents, chapters: int = 2000) -> Iterator[dict]:
    rest = iter(documents)
    for id, part in enumerate(iter(lambda: list(islice(rest, chapters)), [])):
        yield joined(part, id)


def nested(documents: Documents, depth: int = 10) -> Iterator[dict]:
    """Every tenth label has a chain of alternatives."""
    for document in documents:
        labels = []
        for label in document["labels"][::depth]:
            for level in range(depth):
                id = len(labels)
                links = {"id": id, "parent": id - 1 if level else None}
                links["children"] = [id + 1] if level < depth - 1 else []
                labels.append(
                    label | links | {"entity_id": f"Q{id + 1}"} if level else label | links
                )
        yield document | {"labels": labels}


def with_candidates(documents: Documents, seed: int, length: int = 100) -> Iterator[dict]:
    generator = random.Random(seed)
    pool = [f"Q{generator.randrange(1, 10**8)}" for _ in range(1_000_000)]
    for document in documents:
        starts = (generator.randrange(len(pool) - length) for _ in document["entity_mentions"])
        mentions = [
            mention | {"candidates": [mention["id"], *pool[start : start + length - 1]]}
            for mention, start in zip(document["entity_mentions"], starts, strict=True)
        ]
        yield document | {"entity_mentions": mentions}


def non_latin(documents: Documents) -> Iterator[dict]:
    """In Cyrillic with emoji, and in Chinese, by turns."""
    for at, document in enumerate(documents):
        yield document | {"text": document["text"].translate(_SCRIPTS[at % 2])}
