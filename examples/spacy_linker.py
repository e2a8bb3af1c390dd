"""spaCy as a linker: `python:examples/spacy_linker.py:link`, or this file as a `command:`."""

import json
import sys

import spacy

nlp = spacy.load("en_core_web_sm")
NAMES = {"PERSON", "ORG", "GPE", "LOC"}


def link(document):
    # A pipeline with an entity linker sets kb_id_. Without one, the name is taken for a title.
    return [
        {"start": name.start_char, "end": name.end_char, "entity": name.kb_id_ or name.text}
        for name in nlp(document["text"]).ents
        if name.label_ in NAMES
    ]


if __name__ == "__main__":
    for document in map(json.loads, sys.stdin):
        print(json.dumps({"id": document["id"], "mentions": link(document)}), flush=True)
