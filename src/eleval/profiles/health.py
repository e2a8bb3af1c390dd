"""Signs of faults in a benchmark: stale ids, inconsistent labels and repeated documents."""

import polars as pl

from eleval.corpus.ids import normalise
from eleval.kb.facts import Facts, Truths
from eleval.kb.spellings import Spellings
from eleval.profiles.reading import Gold
from eleval.profiles.records import Health
from eleval.profiles.tables import Tables

_EXAMPLES = 5


def health(gold: Gold, tables: Tables) -> Health:
    known = tables.labels.drop_nulls("entity")
    spelt = known.group_by("entity").agg(pl.min("written")).sort("entity")
    entities, written = spelt["entity"].to_list(), spelt["written"].to_list()
    listed = gold.facts.is_known(entities)
    in_documents = tables.has_documents and tables.has_mentions
    found = {
        "redirects": _redirects(gold, known) or (None if set(listed) <= {None} else []),
        "disambiguation_pages": _where(written, gold.facts.is_disambiguation_page(entities)),
        "not_in_kb": _where(written, [None if truth is None else not truth for truth in listed]),
        "inconsistent_mentions": tables.inconsistent if in_documents else None,
        "duplicate_documents": _duplicates(tables.documents),
    }
    counts = {name: None if cases is None else len(cases) for name, cases in found.items()}
    examples = {name: cases[:_EXAMPLES] for name, cases in found.items() if cases}
    return Health(**counts, examples=examples)


def _where(entities: list[str], truths: Truths) -> list[str] | None:
    if all(truth is None for truth in truths):
        return None
    return [entity for entity, truth in zip(entities, truths, strict=True) if truth]


def _redirects(gold: Gold, known: pl.DataFrame) -> list[str]:
    """An id that leads into another space, as a title to its QID, is mapped and not redirected."""
    ids = known.select("written", "entity").unique().sort("written")
    keys = Spellings(gold.corpus, gold.ids, Facts(), gold=False).keys(ids["written"].to_list())
    moved = {
        key: written
        for key, (written, target) in zip(keys, ids.iter_rows(), strict=True)
        if key != target and normalise(key).space == normalise(target).space
    }
    return sorted(moved.values())


def _duplicates(documents: pl.DataFrame) -> list[str] | None:
    texts = documents.drop_nulls("digest")
    return (
        texts.filter(~pl.col("digest").is_first_distinct())["name"].to_list()
        if len(texts)
        else None
    )
