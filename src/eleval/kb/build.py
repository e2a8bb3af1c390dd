"""From the rows of all sources to one file. Rows wait on disk, and DuckDB joins them there."""

import hashlib
import math
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from eleval.kb.database import FORMAT, KEY_HASH, About, Connection, connect, literal
from eleval.kb.facts import Topic
from eleval.kb.merging import check_entities, find_ancestors, follow_redirects
from eleval.kb.sources.rows import COLUMNS, Part
from eleval.problems import InputError
from eleval.progress import progress_bar
from eleval.version import __version__

ROWS_PER_BUCKET = 32
MAX_BUCKETS = 2**22
# DuckDB cannot move aggregates of strings to disk, so records are made a slice at a time.
ROWS_PER_SLICE = 400_000

# The JSON record of a key, from its rows in `TABLE_rows`.
_RECORDS = {
    "entities": """json_array(
        min(target), min(ranked_name)[2:],
        CASE WHEN count(type) > 0 THEN coalesce(
            array_to_string(list_sort(list_distinct(list(nullif(type, '')))), '|'), '') END,
        coalesce(max(stated_inlinks), max(inlinks)), bool_or(listed), bool_or(disambiguation))""",
    "surfaces": """json_array(
        list_sort(list(entity) FILTER (entity IS NOT NULL)), bool_or(demonym))""",
    "types": "to_json(min(name))",
}
_COUNTS = {
    "entities": "count(DISTINCT key) FROM entities_rows WHERE listed",
    "titles_and_redirects": "count(*) FROM leads",
    "disambiguation_pages": "count(DISTINCT key) FROM entities_rows WHERE disambiguation",
    "types": "count(DISTINCT id) FROM classes WHERE reported AND id <> ''",
    "aliases": "count(*) FROM kb.aliases",
    "links": "coalesce(sum(count), 0) FROM kb.aliases",
    "demonyms": "count(DISTINCT surface) FROM demonyms",
}


def build(
    parts: Iterable[Part], file: Path, sources: list[str], verbatim: bool | None, drop_cycles: bool
) -> None:
    """Scratch files lie beside `file`."""
    with tempfile.TemporaryDirectory(dir=file.parent) as name:
        scratch = Path(name)
        complete = _stage(parts, scratch)
        with closing(connect(scratch)) as db:
            _attach(db, scratch, file)
            _merge(db, drop_cycles)
            buckets, sums = {}, [*sorted(complete)]
            for table in _RECORDS:
                buckets[table], total = _index(db, table)
                sums.append(total)
            counts = {name: _one(db, f"SELECT {query}") for name, query in _COUNTS.items()}
            if not any(counts.values()) and not complete:
                cause = "no facts here; docs/building-a-kb.md lists what is read"
                raise InputError(cause, ", ".join(sources))
            signature = hashlib.sha256(" ".join(sums).encode()).hexdigest()[:8]
            about = About(
                signature, __version__, sources, sorted(complete), verbatim, buckets, counts
            )
            text = literal(msgspec.json.encode(about).decode())
            db.execute(f"CREATE TABLE kb.info AS SELECT {FORMAT} AS format, {text} AS about")
            db.execute("CHECKPOINT kb")  # Closing would hide a failure.


def _stage(parts: Iterable[Part], scratch: Path) -> set[Topic]:
    complete: set[Topic] = set()
    with ExitStack() as stack:
        streams = {table: stack.enter_context((scratch / table).open("wb")) for table in COLUMNS}
        for part in parts:
            complete |= part.complete
            for table, lines in part.lines.items():
                streams[table].write(lines)
    return complete


def _attach(db: Connection, scratch: Path, file: Path) -> None:
    # Small blocks, since a look-up reads a whole one for each key.
    db.execute(f"ATTACH {literal(file)} AS kb (BLOCK_SIZE 16384)")
    db.execute("SET preserve_insertion_order = false")
    for table, columns in COLUMNS.items():
        shape = ", ".join(f"{literal(name)}: {literal(kind)}" for name, kind in columns.items())
        db.execute(
            f"CREATE TABLE {table} AS FROM read_json({literal(scratch / table)}, "
            f"columns = {{{shape}}}, format = 'newline_delimited', hive_partitioning = false)"
        )
        (scratch / table).unlink()


def _merge(db: Connection, drop_cycles: bool) -> None:
    steps = files("eleval.kb").joinpath("tables.sql").read_text("utf-8").split(";\n\n")
    with progress_bar("Joining", len(steps) + 1) as advance:
        check_entities(db)
        follow_redirects(db, drop_cycles)
        find_ancestors(db)
        for step in steps:
            advance(1)
            db.execute(step)


def _index(db: Connection, table: str) -> tuple[int, Any]:
    """Fills the table's buckets. Gives their number, and a sum that no order of rows changes."""
    rows = _one(db, f"SELECT count(*) FROM {table}_rows")
    size = min(math.ceil(rows / ROWS_PER_BUCKET), MAX_BUCKETS)
    db.execute(f"CREATE TABLE kb.{table} (bucket INTEGER, records VARCHAR)")
    if not rows:
        return 0, "0"
    db.execute(
        f"""CREATE TABLE sorted AS
        SELECT ({KEY_HASH} % {size})::INTEGER AS bucket, * FROM {table}_rows ORDER BY bucket"""
    )
    step, total = max(size * ROWS_PER_SLICE // rows, 1), 0
    with progress_bar(f"Indexing {table}", size) as advance:
        for start in range(0, size, step):
            db.execute(
                f"""CREATE OR REPLACE TABLE slice AS
                SELECT bucket, to_json(key) || ':' || {_RECORDS[table]} AS entry FROM sorted
                WHERE bucket >= {start} AND bucket < {start + step} GROUP BY bucket, key;
                INSERT INTO kb.{table}
                SELECT bucket, '{{' || string_agg(entry, ',') || '}}' FROM slice GROUP BY bucket"""
            )
            total += _one(db, "SELECT coalesce(sum(md5_number_lower(entry)), 0) FROM slice")
            advance(step)
    db.execute(f"DROP TABLE sorted; CREATE INDEX {table}_index ON kb.{table} (bucket)")
    return size, str(total)


def _one(db: Connection, query: str) -> Any:
    return db.execute(query).fetchall()[0][0]
