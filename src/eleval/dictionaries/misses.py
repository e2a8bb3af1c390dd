"""The pairs that a dictionary cannot reach, each with its likely cause."""

import polars as pl

from eleval.corpus.ids import normalise
from eleval.profiles.reading import Gold

CAUSES = ("case", "redirect", "missing_surface", "missing_candidate")


def with_causes(answers: pl.DataFrame, gold: Gold) -> pl.DataFrame:
    """Adds `cause` to the table of `look_up`: the first that applies, and null for no miss."""
    missed = answers.filter(~pl.col("reachable")).unique("pair")
    redirects = missed["pair"].filter(_is_redirect(missed, gold))
    cause = (
        pl.when("reachable")
        .then(None)
        .when(pl.col("reachable").any().over("pair"))
        .then(pl.lit("case"))
        .when(pl.col("twin") | pl.col("pair").is_in(redirects.implode()))
        .then(pl.lit("redirect"))
        .when(pl.col("candidates") == 0)
        .then(pl.lit("missing_surface"))
        .otherwise(pl.lit("missing_candidate"))
    )
    return answers.with_columns(cause=cause)


def miss_table(answers: pl.DataFrame, dictionary: str, benchmark: str) -> pl.DataFrame:
    """The most frequent first, with ids as the benchmark writes them."""
    status = pl.when(pl.col("candidates") == 0).then(pl.lit("unmapped"))
    missed = answers.drop_nulls("cause").sort(
        "case", "labels", "pair", descending=[True, True, False]
    )
    return missed.select(
        dictionary=pl.lit(dictionary),
        benchmark=pl.lit(benchmark),
        case="case",
        mention="surface",
        entity="written",
        labels="labels",
        candidates="candidates",
        status=status.otherwise(pl.lit("unreachable")),
        cause="cause",
    )


def _is_redirect(pairs: pl.DataFrame, gold: Gold) -> pl.Series:
    """Whether the mention is a title that leads to the gold entity, and not just its name."""
    mentions, entities = pairs["surface"].to_list(), pairs["entity"].to_list()
    titles = [normalise(text, language=gold.corpus.language, titles=True).key for text in mentions]
    targets, names = gold.facts.resolve(titles), gold.facts.names(entities)
    rows = zip(titles, entities, names, strict=True)
    return pl.Series(
        [
            targets.get(title) == entity and title.casefold() != (name or "").casefold()
            for title, entity, name in rows
        ],
        dtype=pl.Boolean,
    )
