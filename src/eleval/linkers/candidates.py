"""A dictionary in memory, with each surface's entities in the order of their popularity."""

import hashlib
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import polars as pl

from eleval.corpus.document import Corpus
from eleval.corpus.ids import NIL, normalise
from eleval.dictionaries.entries import ENTRIES, Dictionary, map_batches
from eleval.dictionaries.inlinks import read_inlinks
from eleval.dictionaries.sieve import composed, detached
from eleval.files.source import Source
from eleval.kb.facts import Facts
from eleval.kb.spellings import Spellings
from eleval.linkers.questions import Question, mention_texts
from eleval.problems import InputError, Note, plural, quote
from eleval.settings import IdRule

# No word boundary falls within such a run, so a surface has only runs that its text has too.
_RUN = r"[\p{Lu}\p{Ll}0-9]+"


def surface(mention: str) -> str:
    """As `eleval dictionary` looks it up."""
    return unicodedata.normalize("NFC", mention.strip(" "))


def among_spans(questions: Iterable[Question]) -> pl.Expr:
    surfaces = pl.Series(list(map(surface, mention_texts(questions))), dtype=pl.String)
    return pl.col("surface").is_in(surfaces.implode())


def perhaps_in_texts(questions: Iterable[Question]) -> pl.Expr:
    """The surfaces whose first two runs follow each other in some text."""
    texts = composed(pl.Series([question.text for question in questions], dtype=pl.String))
    runs = texts.str.extract_all(_RUN).list.explode(empty_as_null=False)
    starts = pl.concat([pl.Series([""]), runs, runs + " " + runs.shift(-1)]).hash().unique()
    start = pl.col("surface").str.extract_all(_RUN).list.head(2).list.join(" ")
    return start.hash().is_in(starts.implode())


@dataclass(frozen=True)
class Lexicon:
    """A dictionary, with all that decides the order and the names of its candidates."""

    dictionary: Dictionary
    facts: Facts  # Never a catalog benchmark's: those know little but the gold entities.
    inlinks: Source | None
    ids: IdRule | None
    skip_malformed: bool

    def load(self, wanted: pl.Expr | None = None) -> "Candidates":
        """Only the `wanted` rows stay in memory."""
        rows, skipped = self._rows(wanted)
        keys = self._keys(rows["entity"], self.dictionary.titles)
        rows = rows.join(keys, "entity").filter(pl.col("key") != NIL)
        inlinks, skipped_inlinks = self._inlinks(keys["key"].unique())
        table = (
            rows.group_by("surface", "key")
            .agg(
                pl.col("id").sort_by("weight", "id", descending=[True, False]).first(),
                pl.sum("weight").round_sig_figs(12),
            )
            .join(inlinks, "key", "left")
            .with_columns(pl.col("inlinks").fill_null(0))
            .sort("surface", "weight", "inlinks", "key", descending=[False, True, True, False])
        )
        share = pl.col("weight") / pl.sum("weight").over("surface")
        prior = pl.col("weight") if self.dictionary.weight == "probability" else share
        table = table.with_columns(prior=prior.fill_nan(None).round_sig_figs(6))
        notes = _notes(table, skipped + skipped_inlinks, self.dictionary.source)
        if self.ids is None and not self.dictionary.titles:
            notes += _merge_notes(rows)
        return Candidates(table.select("surface", "key", "id", "prior"), self.facts, notes)

    def _rows(self, wanted: pl.Expr | None) -> tuple[pl.DataFrame, int]:
        def keep(rows: pl.DataFrame) -> tuple[pl.DataFrame, int]:
            entries = rows.select(*ENTRIES).with_columns(surface=composed(rows["surface"]))
            return detached(entries if wanted is None else entries.filter(wanted)), len(rows)

        source = self.dictionary.source
        batches = list(map_batches(source, self.dictionary.parts(), keep, self.skip_malformed))
        if not any(size for (_, size), _ in batches):
            raise InputError("the dictionary has no entries; check how it was written", source)
        rows = pl.concat(rows for (rows, _), _ in batches)
        if self.dictionary.weight == "probability":  # A repeated line is no more likely for that.
            rows = rows.group_by("surface", "entity").agg(pl.max("weight"))
        return rows, sum(skipped for _, skipped in batches)

    def _keys(self, written: pl.Series, titles: bool = False) -> pl.DataFrame:
        """`id` keeps the file's spelling, unless the knowledge base leads elsewhere."""
        corpus = Corpus(self.dictionary.source, "dictionary", tuple, titles=titles)
        spellings = Spellings(corpus, self.ids, self.facts, gold=False)
        distinct = written.unique().to_list()
        changed = spellings.changed(set(distinct))
        own = Spellings(corpus, self.ids, Facts(), gold=False).changed(changed)
        moved = {id: key for id, key in changed.items() if key != own.get(id, id)}
        columns = (
            distinct,
            map(changed.get, distinct, distinct),
            map(moved.get, distinct, distinct),
        )
        schema = dict.fromkeys(("entity", "key", "id"), pl.String)
        return pl.DataFrame(list(map(list, columns)), schema, orient="col")

    def _inlinks(self, keys: pl.Series) -> tuple[pl.DataFrame, int]:
        if self.inlinks is None:
            known = pl.Series(self.facts.inlinks(keys.to_list()), dtype=pl.Float64, strict=False)
            return pl.DataFrame({"key": keys, "inlinks": known}), 0
        table, skipped = read_inlinks(self.inlinks, self.skip_malformed)
        keyed = table.join(self._keys(table["entity"]), "entity")
        if len(keys) and not keys.is_in(keyed["key"].implode()).any():
            cause = "it lists none of the candidates; pass --kb with a mapping of the ids"
            raise InputError(cause, self.inlinks.name)
        return keyed.group_by("key").agg(pl.sum("inlinks")), skipped


@dataclass(frozen=True)
class Candidates:
    table: pl.DataFrame  # Of surface, key, id and prior. Each surface's best comes first.
    facts: Facts
    notes: list[Note]

    def best(self) -> dict[str, tuple[str, float | None]]:
        first = self.table.unique("surface", keep="first", maintain_order=True)
        ranked = zip(first["id"].to_list(), first["prior"].to_list(), strict=True)
        return dict(zip(first["surface"].to_list(), ranked, strict=True))

    def offer(self, questions: Collection[Question], k: int) -> None:
        """Gives each span its first `k` candidates. They depend on nothing but its text."""
        top = self.table.filter(among_spans(questions)).group_by("surface").head(k)
        names = [name or None for name in self.facts.names(top["key"].to_list())]
        lists = top.with_columns(name=pl.Series(names, dtype=pl.String)).group_by("surface")
        found = {row[0]: row[1:] for row in lists.agg("id", "name").iter_rows()}
        for question in questions:
            for given in question.mentions:
                given.candidates, named = found.get(surface(given.mention), ([], []))
                given.candidate_names = named if any(named) else None

    def digest(self) -> str:
        return hashlib.sha256(self.table.write_csv().encode()).hexdigest()[:12]


def _notes(table: pl.DataFrame, skipped: int, source: str) -> list[Note]:
    notes = []
    if skipped:
        notes.append(Note("skipped_lines", skipped, f"{plural(skipped, 'malformed line')} skipped"))
    ambiguous = len(table) > table["surface"].n_unique()
    if ambiguous and not (table["weight"].sum() or table["inlinks"].sum()):
        message = f"{source} has no counts, so candidates go by their ids; pass --inlinks or --kb"
        notes.append(Note("unranked_candidates", 0, message))
    return notes


def _merge_notes(rows: pl.DataFrame) -> list[Note]:
    """Where the rules for titles make one candidate of two bare ids."""
    groups = rows.group_by("surface", "key").agg(pl.col("id").unique().sort())["id"]
    several = groups.filter(groups.list.len() > 1).to_list()
    bare = ([id for id in ids if normalise(id).bare] for ids in several)
    merged = [ids for ids in bare if len(ids) > 1]
    if not merged:
        return []
    first, second, *_ = map(quote, min(merged))
    message = f"the ids {first} and {second} are one candidate; pass --ids verbatim if they are two"
    return [Note("merged_candidates", len(merged), message)]
