"""Two pretrained models as a linker, through `prepare`, `link` and `score`.

    pip install torch transformers
    python examples/neural_linker.py BENCHMARK DICTIONARY

dslim/bert-base-NER finds the mentions. Among a dictionary's candidates for each, all-MiniLM-L6-v2
picks the one whose name is closest to the text. Both are fetched from Hugging Face on first use.
The dictionary's ids should be Wikipedia titles, which serve as names; for others, pass --kb.
"""

import argparse
from functools import cache

import torch
from transformers import AutoModel, AutoTokenizer, pipeline

import eleval

RECOGNISER = "dslim/bert-base-NER"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
RANK_COST = 0.1  # How much closer a candidate must be for each place that it stands lower.
CONTEXT = 200


@cache
def recogniser():
    return pipeline("ner", RECOGNISER, aggregation_strategy="first", stride=64)


@cache
def encoder():
    return AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)


@torch.inference_mode()
def embed(texts):
    tokenizer, model = encoder()
    tokens = tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
    states = model(**tokens).last_hidden_state * tokens["attention_mask"].unsqueeze(-1)
    return torch.nn.functional.normalize(states.sum(1))


def recognise(document):
    found = recogniser()(document["text"])
    return [{"start": name["start"], "end": name["end"], "entity": "NIL"} for name in found]


def choose(document):
    return [span | {"entity": closest(document["text"], span)} for span in document["mentions"]]


def closest(text, span):
    ids = span["candidates"]
    if len(ids) < 2:
        return ids[0] if ids else "NIL"
    names = span.get("candidate_names") or ids
    names = [(name or id).replace("_", " ") for name, id in zip(names, ids, strict=True)]
    vectors = embed([text[max(span["start"] - CONTEXT, 0) : span["end"] + CONTEXT], *names])
    scores = vectors[1:] @ vectors[0] - RANK_COST * torch.arange(len(ids))
    return ids[int(scores.argmax())]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark")
    parser.add_argument("dictionary")
    parser.add_argument("--kb")
    gold, dictionary, kb = vars(parser.parse_args()).values()
    recogniser(), encoder()  # Loading is no part of the time for a document.

    def show(name, run, task):
        result = eleval.score(run, gold, task=task, kb=kb)
        spans = result.given_spans
        score = (
            f"in-KB accuracy {spans.in_kb_accuracy:.3f}" if spans else f"F1 {result.headline:.3f}"
        )
        print(f"  {name:<12}{score}")

    prepared = eleval.prepare(gold, dictionary=dictionary, kb=kb, k=10)
    print(f"Given spans, with a candidate recall of {prepared.recall:.3f}")
    show("dictionary", eleval.link(f"dictionary:{dictionary}", prepared, kb=kb), "disambiguation")
    show("models", eleval.link(choose, prepared), "disambiguation")

    print("End to end")
    show("dictionary", eleval.link(f"dictionary:{dictionary}", gold, kb=kb), "linking")
    found = [
        document | {"mentions": [span | {"entity": None} for span in document["mentions"]]}
        for document in eleval.link(recognise, gold)
    ]
    show("models", eleval.link(choose, found, dictionary=dictionary, kb=kb, k=10), "linking")


if __name__ == "__main__":
    main()
