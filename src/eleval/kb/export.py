"""The dictionaries of Steinmetz et al. 2013, from a built file."""

from contextlib import closing
from pathlib import Path

from eleval.kb.database import literal, open_database, writing
from eleval.problems import InputError

_ANCHORS = """
WITH pairs AS (FROM kb.aliases WHERE count > 0),
surfaces AS (SELECT surface, sum(count) AS of_surface FROM pairs GROUP BY ALL),
entities AS (SELECT entity, sum(count) AS of_entity FROM pairs GROUP BY ALL)
SELECT surface, entity, count,
    count / of_surface AS p_entity_given_surface,
    count / of_entity AS p_surface_given_entity,
    ln(count * (SELECT sum(count) FROM pairs) / (of_surface * of_entity)) AS pmi
FROM pairs JOIN surfaces USING (surface) JOIN entities USING (entity)
WHERE count >= {min_count}"""

# A tab or a line break cannot stand in a cell of an unquoted table.
_IN_TSV = r"regexp_replace({0}, '[\t\r\n]', ' ', 'g') AS {0}"
_COMPRESSION = {".gz": "gzip", ".zst": "zstd"}


def export(path: Path, name: str, dictionary: str, min_count: int, draft: Path) -> int:
    """Writes to `draft`, whose folder is scratch, and gives the number of rows."""
    columns, options = _form(draft.name.lower())
    connection, about = open_database(path, name, draft.parent)
    with closing(connection), writing(draft.name):
        if dictionary == "anchors" and not about.counts["links"]:
            cause = "it has no link counts; build it with a MediaWiki XML dump or aliases.tsv"
            raise InputError(cause, name)
        rows = (
            _ANCHORS.format(min_count=int(min_count)) if dictionary == "anchors" else "FROM kb.rdm"
        )
        query = f"SELECT {columns} FROM ({rows}) ORDER BY surface, entity"
        ((count,),) = connection.execute(
            f"COPY ({query}) TO {literal(draft)} ({options})"
        ).fetchall()
    return int(count)


def _form(name: str) -> tuple[str, str]:
    if name.endswith(".parquet"):
        return "*", "FORMAT parquet"
    if not name.endswith((".tsv", ".tsv.gz", ".tsv.zst")):
        raise InputError(
            "a dictionary's name must end in .tsv, .tsv.gz, .tsv.zst or .parquet", name
        )
    compression = _COMPRESSION.get(Path(name).suffix, "none")
    return (
        f"* REPLACE ({_IN_TSV.format('surface')}, {_IN_TSV.format('entity')})",
        f"FORMAT csv, DELIMITER '\t', QUOTE '', ESCAPE '', COMPRESSION {compression}",
    )
