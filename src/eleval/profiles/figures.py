"""The figures of a profile, as counts over a benchmark's tables."""

from typing import get_args

import msgspec
import polars as pl

from eleval import selection
from eleval.kb.facts import Facts
from eleval.profiles.counted import total
from eleval.profiles.findings import findings
from eleval.profiles.health import health
from eleval.profiles.labels import UNTYPED
from eleval.profiles.reading import Gold
from eleval.profiles.records import Difficulty, Leakage, Lengths, OfType, Profile
from eleval.profiles.subsets import type_names
from eleval.profiles.tables import Tables


def describe(gold: Gold, tables: Tables, leakage: Leakage | None) -> Profile:
    labels, documents, has_text = tables.labels, tables.documents, tables.has_mentions
    size = total(labels)
    pairs = labels.group_by("mention", "entity").agg(pl.sum("labels")).drop_nulls()
    words = None if documents["words"].has_nulls() else int(documents["evaluated_words"].sum())
    types = _types(labels, gold.facts)
    lengths = dict(sorted(_counts(labels, "words").iter_rows()))
    mention_words = sum(length * count for length, count in lengths.items())
    profile = Profile(
        name=gold.name,
        documents=len(documents) if tables.has_documents else None,
        words=words,
        labels=size,
        roots=total(labels, "root"),
        entities=labels["entity"].drop_nulls().n_unique(),
        pairs=len(pairs) if has_text else None,
        labels_per_100_words=100 * size / words if words else None,
        document_words=None if words is None else _lengths(documents["words"]),
        types=types,
        untyped_share=types[UNTYPED].labels / size if UNTYPED in types else 0.0,
        mention_types=_tally(labels, "mention_type", selection.MentionKind) if has_text else None,
        initials=_tally(labels, "initial", selection.Initial) if has_text else None,
        mention_words=lengths if has_text else None,
        mean_mention_words=mention_words / sum(lengths.values()) if has_text else None,
        optional=total(labels, "optional"),
        alternatives=size - total(labels, "root"),
        nil=total(labels, "nil"),
        difficulty=_difficulty(labels, pairs if has_text else None),
        leakage=leakage,
        health=health(gold, tables),
        findings=[],
    )
    return msgspec.structs.replace(profile, findings=list(findings(profile, gold.selection)))


def _counts(labels: pl.DataFrame, column: str) -> pl.DataFrame:
    return labels.group_by(column).agg(pl.sum("labels")).drop_nulls()


def _tally(labels: pl.DataFrame, column: str, names: object) -> dict[str, int]:
    counts = dict(_counts(labels, column).iter_rows())
    return {name: counts.get(name, 0) for name in get_args(names)}


def _lengths(column: pl.Series) -> Lengths:
    summary = pl.all().mean().alias("mean"), pl.all().median().alias("median"), pl.all().max()
    return Lengths(*column.to_frame().select(summary).row(0))


def _types(labels: pl.DataFrame, facts: Facts) -> dict[str, OfType]:
    """The commonest first, so that a class stands before its subclasses."""
    counts = (
        labels.select("entity", "labels", type=pl.col("types").str.split("|"))
        .explode("type")
        .group_by("type")
        .agg(pl.sum("labels"), entities=pl.col("entity").drop_nulls().n_unique())
        .sort("labels", "type", descending=[True, False])
    )
    names = type_names(counts["type"], facts)
    return {type: OfType(names[type], *figures) for type, *figures in counts.iter_rows()}


def _difficulty(labels: pl.DataFrame, pairs: pl.DataFrame | None) -> Difficulty:
    undetermined = total(labels, pl.col("difficulty") == "undetermined")
    kinds = _tally(labels, "difficulty", selection.Difficulty)
    entities = _counts(labels, "entity")
    top_ten = total(entities.top_k(10, by="labels"))
    ambiguous = None if pairs is None else pairs.filter(pl.col("mention").is_duplicated())
    return Difficulty(
        # Where facts are missing, finding none is no sign that there are none.
        **{kind: None if undetermined and not count else count for kind, count in kinds.items()},
        undetermined=undetermined,
        ambiguous_mentions=None if ambiguous is None else ambiguous["mention"].n_unique(),
        ambiguous_labels=None if ambiguous is None else total(ambiguous),
        top_ten_share=top_ten / total(entities) if top_ten else None,
    )
