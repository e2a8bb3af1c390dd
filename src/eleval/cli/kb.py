"""`eleval kb build`, `info`, `lookup` and `export`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from eleval.problems import plural
from eleval.settings import IdRule, OutputFormat

app = App(name="kb", help="Build and inspect knowledge bases.")

Output = Annotated[Path, Parameter(name=["--output", "-o"])]
Ids = Annotated[
    IdRule | None,
    Parameter(
        help="Whether a folder's bare ids follow the rules for titles, or stand as they are."
    ),
]
Format = Annotated[OutputFormat, Parameter(help="The form of the output.")]


@app.command
def build(
    *sources: str,
    output: Output,
    ids: Ids = None,
    drop_cycles: bool = False,
    format: Format = "table",
) -> None:
    """Make one knowledge-base file from dumps and folders of tables.

    Parameters
    ----------
    sources
        Wikidata JSON, MediaWiki XML, DBpedia N-Triples and ontology, or a folder of tables.
        The word wikidata stands for all that --kb wikidata has looked up so far.
    output
        The file to write. Scratch files lie beside it.
    drop_cycles
        Leave out redirects that lead in a circle, and do not stop.
    """
    from eleval.api.knowledge import build_kb
    from eleval.views.knowledge import show_info

    print(show_info(build_kb(sources, output, ids=ids, drop_cycles=drop_cycles), format))


@app.command
def info(kb: str, /, *, ids: Ids = None, format: Format = "table") -> None:
    """Show what a knowledge base holds.

    Parameters
    ----------
    kb
        A built file or a folder of tables.
    """
    from eleval.api.knowledge import kb_info
    from eleval.views.knowledge import show_info

    print(show_info(kb_info(kb, ids=ids), format))


@app.command
def lookup(kb: str, query: str, /, *more: str, ids: Ids = None, format: Format = "table") -> None:
    """Show the facts on ids, titles or mention texts.

    Parameters
    ----------
    kb
        A built file or a folder of tables.
    query
        An id, a title or a mention text.
    more
        Further queries.
    """
    from eleval.api.knowledge import kb_lookup
    from eleval.views.knowledge import show_lookup

    print(show_lookup(kb_lookup(kb, [query, *more], ids=ids), format))


@app.command
def export(
    kb: str,
    /,
    *,
    dictionary: Literal["rdm", "anchors"],
    output: Output,
    min_count: int = 1,
    ids: Ids = None,
) -> None:
    """Write a dictionary from surface forms to entities.

    Parameters
    ----------
    kb
        A built file or a folder of tables.
    dictionary
        RDM has labels, redirects and disambiguation pages; anchors has link texts with counts.
    output
        A .tsv, .tsv.gz, .tsv.zst or .parquet file.
    min_count
        Leave out anchors that lead to an entity less often.
    """
    from eleval.api.knowledge import export_dictionary

    rows = export_dictionary(kb, output, dictionary, min_count=min_count, ids=ids)
    print(f"wrote {plural(rows, 'row')} to {output}", file=sys.stderr)
