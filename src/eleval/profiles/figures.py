"""The figures of a profile, as counts over a benchmark's tables."""

from typing import get_args

import msgspec
import polars as pl

from eleval import selection
from eleval.kb.facts import Facts
from eleval.profiles.findings import findings
from eleval.profiles.health import health
from eleval.profiles.labels import UNTYPED
from eleval.profiles.reading import Gold
from eleval.profiles.records import Difficulty, Leakage, Lengths, OfType, Profile
from eleval.profiles.subsets import type_names
from eleval.profiles.tables import Tables


def describe(gold: Gold, tables: Tables, leakage: Leakage | None) -> Profile:
    labels, documents = tables
    has_text = labels["mention"].is_not_null().any()
    pairs = labels.select("mention", "entity").drop_nulls()
    words = None if documents["words"].has_nulls() else int(documents["evaluated_words"].sum())
    types = _types(labels, gold.facts)
    sizes = labels["words"].drop_nulls()
    profile = Profile(
        name=gold.name,
        # Bare pairs come as one document without a name.
        documents=len(documents) if documents["name"].is_not_null().any() else None,
        words=words,
        labels=len(labels),
        roots=int(labels["root"].sum()),
        entities=labels["entity"].drop_nulls().n_unique(),
        pairs=pairs.n_unique() if has_text else None,
        labels_per_100_words=100 * len(labels) / words if words else None,
        document_words=None if words is None else _lengths(documents["words"]),
        types=types,
        untyped_share=types[UNTYPED].labels / len(labels) if UNTYPED in types else 0.0,
        mention_types=_tally(labels["mention_type"], selection.MentionKind) if has_text else None,
        initials=_tally(labels["initial"], selection.Initial) if has_text else None,
        mention_words=dict(sorted(sizes.value_counts().iter_rows())) if has_text else None,
        mean_mention_words=_lengths(sizes).mean if has_text else None,
        optional=int(labels["optional"].sum()),
        alternatives=int((~labels["root"]).sum()),
        nil=int(labels["nil"].sum()),
        difficulty=_difficulty(labels, pairs if has_text else None),
        leakage=leakage,
        health=health(gold, tables),
        findings=[],
    )
    return msgspec.structs.replace(profile, findings=list(findings(profile, gold.selection)))


def _tally(column: pl.Series, names: object) -> dict[str, int]:
    return {name: int((column == name).sum()) for name in get_args(names)}


def _lengths(column: pl.Series) -> Lengths:
    summary = pl.all().mean().alias("mean"), pl.all().median().alias("median"), pl.all().max()
    return Lengths(*column.to_frame().select(summary).row(0))


def _types(labels: pl.DataFrame, facts: Facts) -> dict[str, OfType]:
    """The commonest first, so that a class stands before its subclasses."""
    counts = (
        labels.select("entity", type=pl.col("types").str.split("|"))
        .explode("type")
        .group_by("type")
        .agg(labels=pl.len(), entities=pl.col("entity").drop_nulls().n_unique())
        .sort("labels", "type", descending=[True, False])
    )
    names = type_names(counts["type"], facts)
    return {type: OfType(names[type], *figures) for type, *figures in counts.iter_rows()}


def _difficulty(labels: pl.DataFrame, pairs: pl.DataFrame | None) -> Difficulty:
    undetermined = int((labels["difficulty"] == "undetermined").sum())
    kinds = _tally(labels["difficulty"], selection.Difficulty)
    entities = labels["entity"].drop_nulls()
    top_ten = int(entities.value_counts()["count"].top_k(10).sum())
    if pairs is not None:
        pairs = pairs.filter(pl.col("entity").n_unique().over("mention") > 1)
    return Difficulty(
        # Where facts are missing, finding none is no sign that there are none.
        **{kind: None if undetermined and not count else count for kind, count in kinds.items()},
        undetermined=undetermined,
        ambiguous_mentions=None if pairs is None else pairs["mention"].n_unique(),
        ambiguous_labels=None if pairs is None else len(pairs),
        top_ten_share=top_ten / len(entities) if len(entities) else None,
    )
