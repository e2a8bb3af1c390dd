"""`eleval data list` and `eleval data get`."""

import sys

from cyclopts import App

from eleval.settings import OutputFormat

app = App(name="data", help="The catalog of benchmarks and published runs.")


@app.command(name="list")
def list_(benchmark: str | None = None, /, *, format: OutputFormat = "table") -> None:
    """List the benchmarks, or the published runs on one. Downloads nothing.

    Parameters
    ----------
    benchmark
        Show this benchmark's runs.
    format
        JSON and CSV hold all files, with their checksums, citations and sources.
    """
    from eleval.views.catalog import show_catalog

    print(show_catalog(benchmark, format))


@app.command
def get(name: str, /, *more: str, published: bool = False) -> None:
    """Fetch benchmarks, runs or collections into the cache, and print their paths.

    Their benchmarks' facts are fetched too, so that scoring needs no connection afterwards.

    Parameters
    ----------
    name
        Such as kore50, kore50/refined or bast2023.
    more
        Further names.
    published
        Fetch each benchmark's published runs too.
    """
    from eleval.catalog.entries import Run, load_catalog
    from eleval.catalog.fetching import fetch
    from eleval.kb.recovered.facts import catalog_facts

    entries = [entry for n in (name, *more) for entry in load_catalog().find(n, published)]
    for entry in entries:
        print(fetch(entry.file))
    for gold in dict.fromkeys(e.benchmark if isinstance(e, Run) else e.name for e in entries):
        catalog_facts(gold)
    for citation in dict.fromkeys(entry.citation for entry in entries):
        print(f"cite: {citation}", file=sys.stderr)
