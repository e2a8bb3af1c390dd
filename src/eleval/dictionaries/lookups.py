"""What a dictionary answers for each pair of a benchmark: the table behind every measure."""

from typing import Literal

import polars as pl

from eleval.corpus.ids import NIL
from eleval.dictionaries.entries import Weight
from eleval.dictionaries.inlinks import with_inlinks
from eleval.dictionaries.keys import Keys
from eleval.dictionaries.scan import BUCKET, Matches, shares
from eleval.problems import Note
from eleval.profiles.reading import Gold

Case = Literal["sensitive", "insensitive"]
LOOKED_UP_BY: dict[Case, str] = {"sensitive": "surface", "insensitive": "folded"}
RANKINGS = ("inlinks", "prior")

# An id without its accents, punctuation and letter case.
_LETTERS = (
    pl.col("entity").str.normalize("NFKD").str.replace_all(r"[^\pL\pN]", "").str.to_lowercase()
)


def look_up(
    pairs: pl.DataFrame,
    gold: Gold,
    matches: Matches,
    priors: Matches,
    inlinks: pl.DataFrame | None,
) -> tuple[pl.DataFrame, list[Note]]:
    """A row for each pair in each case mode, in the order of `pairs`.

    `candidates` is their number. For each ranking, `above_…` candidates are more popular than
    the gold entity, and `tied_…`, itself included, are just as popular; `by_…` says whether
    the ranking is at hand. `twin` says that a candidate's id is nearly the gold entity's.
    """
    keys, prior_keys = Keys.of_matches(matches, gold), Keys.of_matches(priors, gold)
    pairs = pairs.with_columns(bucket=BUCKET)
    found = []
    for share in shares(max(matches.rows, priors.rows)):
        asked = pairs.filter(share)
        entries = _entries(matches, share, asked, keys)
        weights = entries if priors is matches else _entries(priors, share, asked, prior_keys)
        entries = with_inlinks(entries, inlinks, gold)
        for case, by in LOOKED_UP_BY.items():
            candidates = entries.select(by, "entity", "inlinks").unique([by, "entity"])
            candidates = _with_priors(candidates, weights, priors.weight, by)
            found.append(_answers(asked, candidates, by).with_columns(case=pl.lit(case)))
    answers = pl.concat(found).sort("case", "pair")
    any_agree = answers["reachable"].any()
    keys.check_space(any_agree)
    if priors is not matches:
        prior_keys.check_space(any_agree)
    return answers, keys.notes()


def _entries(matches: Matches, share: pl.Expr, asked: pl.DataFrame, keys: Keys) -> pl.DataFrame:
    entries = matches.within(share).join(asked, "folded", "semi")
    if matches.weight == "probability":  # A repeated line is no more likely for that.
        entries = entries.group_by("surface", "folded", "entity").agg(pl.max("weight"))
    return entries.with_columns(entity=keys.of(entries["entity"])).filter(pl.col("entity") != NIL)


def _with_priors(
    candidates: pl.DataFrame, entries: pl.DataFrame, weight: Weight | None, by: str
) -> pl.DataFrame:
    """Counts rank one surface's candidates just as their shares would."""
    if weight is None or (weight == "probability" and by == "folded"):
        return candidates.with_columns(prior=pl.lit(None, pl.Float64))
    total = pl.sum("weight")
    # Rounding errors must not break a tie.
    prior = total.round_sig_figs(12) if weight == "probability" else total
    priors = entries.group_by(by, "entity").agg(prior=prior)
    return candidates.join(priors, [by, "entity"], "left").with_columns(
        pl.col("prior").fill_null(0)
    )


def _answers(asked: pl.DataFrame, candidates: pl.DataFrame, by: str) -> pl.DataFrame:
    lists = candidates.group_by(by).agg(
        *(pl.col(name).is_not_null().all().alias(f"by_{name}") for name in RANKINGS),
        candidates=pl.len(),
    )
    first_of_list = pl.min("list").over(by)  # Numbers sort faster than surfaces do.
    ranks = candidates.with_row_index("list").with_columns(first_of_list, reachable=True)
    for name in RANKINGS:
        ranks = _ranked(ranks, name)
    answers = (
        asked.join(lists, by, "left")
        .join(ranks.drop("list"), [by, "entity"], "left")
        .with_columns(pl.col("candidates").fill_null(0), pl.col("reachable").fill_null(False))
    )
    missed = answers.filter(~pl.col("reachable")).select("pair", by, letters=_LETTERS)
    rivals = candidates.join(missed, by, "semi").select(by, letters=_LETTERS)
    twins = missed.join(rivals, [by, "letters"], "semi")["pair"]
    return answers.with_columns(twin=pl.col("pair").is_in(twins.implode())).drop("folded", "bucket")


def _ranked(candidates: pl.DataFrame, name: str) -> pl.DataFrame:
    """One sort for all lists: ranking each on its own takes several times as long."""
    place, tie = pl.col("place"), ("list", name)
    ordered = candidates.sort(tie, descending=True).with_row_index("place")
    return ordered.with_columns(
        (place.min().over(tie) - place.min().over("list")).alias(f"above_{name}"),
        pl.len().over(tie).alias(f"tied_{name}"),
    ).drop("place", name)
