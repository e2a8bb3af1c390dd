"""Several dictionaries on several benchmarks, with one pass over each dictionary."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import polars as pl

from eleval.dictionaries.entries import Dictionary
from eleval.dictionaries.inlinks import keyed_inlinks, read_inlinks
from eleval.dictionaries.keys import Keys
from eleval.dictionaries.lookups import LOOKED_UP_BY, look_up
from eleval.dictionaries.measures import Answers, together
from eleval.dictionaries.misses import miss_table, with_causes
from eleval.dictionaries.pairs import Pairs, read_pairs
from eleval.dictionaries.records import DictionaryAnalysis, Measures, Popularity, Together, Unit
from eleval.dictionaries.scan import Matches, scan
from eleval.files.source import Source
from eleval.problems import InputError, Note, plural
from eleval.profiles.reading import Gold


@dataclass(frozen=True)
class Job:
    dictionaries: Mapping[str, Dictionary]
    golds: Sequence[Gold]
    inlinks: Source | None
    prior: Dictionary | None
    cuts: Sequence[int]
    unit: Unit
    skip_malformed: bool
    scheduler: str | None


def analyse(job: Job) -> DictionaryAnalysis:
    pairs = [read_pairs(gold) for gold in job.golds]
    inlinks, skipped = read_inlinks(job.inlinks, job.skip_malformed) if job.inlinks else (None, 0)
    with tempfile.TemporaryDirectory(prefix="eleval-") as scratch:
        scans = _scan_all(job, pl.concat(p.table["folded"] for p in pairs).unique(), Path(scratch))
        tables, notes = {}, [note for gold in job.golds for note in gold.notes]
        for gold, (of_gold, _) in zip(job.golds, pairs, strict=True):
            for name, table, on_ids in _look_up_all(job, gold, of_gold, scans, inlinks):
                tables[name, gold.name] = table
                notes += on_ids
    results, unions = _measure(job, tables, scans)
    skips = {dictionary.source: matches.skipped for dictionary, matches in scans.items()}
    skips |= {job.inlinks.name: skipped} if job.inlinks else {}
    misses = [miss_table(tables[key], *key) for key in _cells(job)]
    prior = job.prior.source if job.prior else None
    notes += _notes(job, pairs, skips, results)
    return DictionaryAnalysis(results, unions, job.unit, prior, notes, pl.concat(misses), [])


def _cells(job: Job) -> Iterator[tuple[str, str]]:
    return product(job.dictionaries, [gold.name for gold in job.golds])


def _scan_all(job: Job, folded: pl.Series, scratch: Path) -> dict[Dictionary, Matches]:
    scans = {}
    for dictionary in dict.fromkeys(filter(None, [job.prior, *job.dictionaries.values()])):
        folder = Path(tempfile.mkdtemp(dir=scratch))
        scans[dictionary] = scan(dictionary, folded, folder, job.skip_malformed, job.scheduler)
        if dictionary is job.prior and scans[dictionary].weight is None:
            cause = "it has neither counts nor probabilities, so it cannot serve as --prior"
            raise InputError(cause, dictionary.source)
    return scans


def _look_up_all(
    job: Job,
    gold: Gold,
    pairs: pl.DataFrame,
    scans: Mapping[Dictionary, Matches],
    inlinks: pl.DataFrame | None,
) -> Iterator[tuple[str, pl.DataFrame, list[Note]]]:
    if revised := gold.in_edition_of(Keys.of_matches(m, gold).sampled for m in scans.values()):
        gold, pairs = revised, read_pairs(revised).table
    if job.inlinks and inlinks is not None:
        inlinks = keyed_inlinks(inlinks, job.inlinks.name, gold, pairs["entity"])
    for name, dictionary in job.dictionaries.items():
        matches, priors = scans[dictionary], scans[job.prior or dictionary]
        answers, notes = look_up(pairs, gold, matches, priors, inlinks)
        yield name, with_causes(answers, gold), notes


def _measure(
    job: Job, tables: Mapping[tuple[str, str], pl.DataFrame], scans: Mapping[Dictionary, Matches]
) -> tuple[list[Measures], list[Together]]:
    results, unions = {}, []
    for gold, case in product(job.golds, LOOKED_UP_BY):
        answers = {
            name: Answers(tables[name, gold.name], case, job.unit) for name in job.dictionaries
        }
        unions.append(together(list(answers.values()), gold.name, case))
        for name, ours in answers.items():
            matches = scans[job.dictionaries[name]]
            results[name, gold.name, case] = Measures(
                dictionary=name,
                benchmark=gold.name,
                case=case,
                entries=matches.entries,
                skipped=matches.skipped,
                **ours.reach(ours.mapped, ours.reachable),
                **ours.ambiguity(),
                popularity=Popularity(
                    ours.choice("inlinks", job.cuts), ours.choice("prior", job.cuts)
                ),
                misses=ours.misses(),
                adds=ours.adds([other for other in answers.values() if other is not ours]),
            )
    return [results[*cell, case] for cell in _cells(job) for case in LOOKED_UP_BY], unions


def _notes(
    job: Job, pairs: Sequence[Pairs], skips: Mapping[str, int], results: Sequence[Measures]
) -> Iterator[Note]:
    for gold, (_, textless) in zip(job.golds, pairs, strict=True):
        if textless:
            message = f"{gold.name}: {plural(textless, 'label')} without a mention text, left out"
            yield Note("textless_labels", textless, message)
    for dictionary in () if job.prior else job.dictionaries.values():
        if dictionary.unread:
            message = (
                f"{Path(dictionary.source).name} gives no prior; if one of its other columns "
                f"({', '.join(dictionary.unread)}) holds it, name that `count` or `probability`"
            )
            yield Note("unread_columns", len(dictionary.unread), message)
    for source, count in skips.items():
        if count:
            message = f"{Path(source).name}: {plural(count, 'malformed line')} skipped"
            yield Note("skipped_lines", count, message)
    for result in results:
        if result.case == "insensitive" and result.mapped and not result.reachable:
            message = (
                f"{result.dictionary} on {result.benchmark}: no candidate is right; "
                "check that both use one knowledge base"
            )
            yield Note("no_right_candidate", result.mapped, message)
