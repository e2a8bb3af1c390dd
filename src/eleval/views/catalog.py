"""The catalog as a list."""

from typing import Any

from eleval.catalog.entries import Benchmark, Catalog, Run, load_catalog
from eleval.catalog.fetching import cached_path
from eleval.settings import OutputFormat
from eleval.views.data import as_csv, as_json
from eleval.views.table import RENDERERS, Table


def show_catalog(name: str | None, format: OutputFormat) -> str:
    catalog = load_catalog()
    everything: list[Benchmark | Run] = [*catalog.benchmarks.values(), *catalog.runs.values()]
    entries = everything if name is None else catalog.find(name, with_runs=True)
    if format == "csv":
        return as_csv([_record(entry) for entry in entries])
    if format == "json":
        return as_json(
            {
                "benchmarks": [_record(e) for e in entries if isinstance(e, Benchmark)],
                "runs": [_record(e) for e in entries if isinstance(e, Run)],
                "collections": {
                    c.name: [r.name for r in c.runs] for c in catalog.collections.values()
                },
            }
        )
    if name is None:
        return RENDERERS[format](_overview(catalog))
    rows = [[entry.name, entry.citation, f"{entry.file.size // 1000:,}"] for entry in entries]
    return RENDERERS[format](Table(["Name", "Cite", "kB"], rows, text_columns=2))


def _overview(catalog: Catalog) -> Table:
    rows = [
        [
            name,
            benchmark.about,
            benchmark.citation.rpartition(". ")[0],
            str(len(catalog.published(name))),
        ]
        for name, benchmark in sorted(catalog.benchmarks.items())
    ]
    notes = [f"{c.name}: {c.about}" for c in catalog.collections.values()]
    return Table(["Benchmark", "Holds", "By", "Runs"], rows, notes=notes, text_columns=3)


def _record(entry: Benchmark | Run) -> dict[str, Any]:
    return {
        "name": entry.name,
        "about": entry.about if isinstance(entry, Benchmark) else f"{entry.system}, {entry.year}",
        "citation": entry.citation,
        "source": entry.file.url,
        "bytes": entry.file.size,
        "sha256": entry.file.sha256,
        "cached": cached_path(entry.file).is_file(),
    }
