"""The catalog, read from its data files. Listing downloads nothing."""

import csv
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from eleval.problems import InputError

GITHUB = "https://raw.githubusercontent.com"
BENCHMARK_SUFFIX = ".benchmark.jsonl"
RUN_SUFFIX = ".linked_articles.jsonl"


@dataclass(frozen=True)
class File:
    path: str  # Under GITHUB: owner, repository, commit, and the path there.
    size: int
    sha256: str

    @property
    def url(self) -> str:
        return f"{GITHUB}/{self.path}"

    @property
    def benchmark(self) -> str:
        """Names end in BENCHMARK.KIND.jsonl."""
        return self.path.rpartition("/")[2].split(".")[-3]


@dataclass(frozen=True)
class Benchmark:
    name: str
    about: str
    citation: str
    file: File


@dataclass(frozen=True)
class Run:
    name: str  # Such as "kore50/refined".
    system: str
    benchmark: str
    year: int
    linker: bool
    citation: str
    file: File


@dataclass(frozen=True)
class Collection:
    name: str
    about: str
    citation: str
    runs: list[Run]


@dataclass(frozen=True)
class Catalog:
    benchmarks: dict[str, Benchmark]
    runs: dict[str, Run]
    collections: dict[str, Collection]

    def published(self, benchmark: str) -> list[Run]:
        """The linkers' runs on these texts: those made for this very gold, then the others."""
        texts = benchmark.partition("@")[0]
        runs = [
            r for r in self.runs.values() if r.linker and r.benchmark.partition("@")[0] == texts
        ]
        return sorted(runs, key=lambda run: run.benchmark != benchmark)

    def find(self, name: str, with_runs: bool = False) -> list[Benchmark | Run]:
        key = name.lower()
        if key in self.benchmarks:
            return [self.benchmarks[key], *(self.published(key) if with_runs else [])]
        if key in self.collections:
            return [*self.collections[key].runs]
        if key in self.runs:
            return [self.runs[key]]
        raise self.unknown(name, "the catalog has no such name")

    def unknown(self, name: str, problem: str) -> InputError:
        if name.lower() in self.collections or name.lower() in self.runs:
            return InputError(
                "this names runs, not a benchmark; `eleval data list` shows those", name
            )
        close = get_close_matches(
            name.lower(), [*self.benchmarks, *self.collections, *self.runs], 1
        )
        cure = f"did you mean {close[0]}?" if close else "`eleval data list` shows the catalog"
        return InputError(f"{problem}; {cure}", name)


@cache
def load_catalog() -> Catalog:
    data = _data()
    citations = data["citations"]
    systems = {stem: key for key, system in data["systems"].items() for stem in system["files"]}
    catalog = Catalog({}, {}, {})
    for name, entry in data["collections"].items():
        catalog.collections[name] = Collection(name, entry["about"], citations[name], [])

    for row, file in _files("files.tsv"):
        source = data["sources"][row["source"]]
        file_name = row["path"].rpartition("/")[2]
        stem, _, texts = (
            file_name.removesuffix(BENCHMARK_SUFFIX).removesuffix(RUN_SUFFIX).rpartition(".")
        )
        name, entry = texts + source["suffix"], data["benchmarks"][texts]
        about = (
            f"{texts} with the labels of {source['year']}" if source["suffix"] else entry["about"]
        )
        # Some older golds were published only inside the runs.
        if not stem or name not in catalog.benchmarks:
            catalog.benchmarks[name] = Benchmark(name, about, citations[entry["cite"]], file)
        if stem:
            system = data["systems"][systems[stem]]
            linker, citation = system.get("linker", True), citations[system["cite"]]
            run = Run(
                f"{name}/{systems[stem]}",
                system["name"],
                name,
                source["year"],
                linker,
                citation,
                file,
            )
            catalog.runs[run.name] = run
            for collection, wanted in data["collections"].items():
                if wanted["source"] == row["source"]:
                    catalog.collections[collection].runs.append(run)
    return catalog


def fact_files(benchmark: str) -> list[File]:
    """ELEVANT's label statistics, evaluation cases and baseline run: this benchmark's facts."""
    texts = benchmark.partition("@")[0]
    names = _data()["facts"].get(texts, [texts])
    return [file for _, file in _files("fact_files.tsv") if file.benchmark in names]


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((files("eleval.catalog") / "catalog.toml").read_text("utf-8"))


def _files(table: str) -> Iterator[tuple[dict[str, str], File]]:
    lines = (files("eleval.catalog") / table).read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        commit = _data()["sources"][row["source"]]["commit"]
        yield row, File(f"{commit}/{row['path']}", int(row["bytes"]), row["sha256"])
