"""Where the sources' rows meet: repeated ids, chains of redirects, and hierarchies of classes."""

from eleval.kb.database import Connection
from eleval.problems import InputError, quote

MAX_SHOWN = 10


def check_entities(db: Connection) -> None:
    """Only rows of plain tables have a `file`. Dumps may say things twice."""
    clash = db.execute(
        """SELECT a.id, b.file, b.line FROM entities a JOIN entities b USING (id, file)
        WHERE a.line < b.line AND a.content <> b.content ORDER BY b.line LIMIT 1"""
    ).fetchall()
    for key, file, line in clash:
        cause = (
            f"the id {quote(key)} stands twice with different facts; keep one, "
            "or pass --ids verbatim if spelling tells them apart"
        )
        raise InputError(cause, file, line)


def find_ancestors(db: Connection) -> None:
    """Makes `ancestors`: the types that each class reaches.

    A level at a time, since DuckDB holds all of a recursive query in memory.
    """
    db.execute(
        """CREATE TABLE level AS SELECT DISTINCT id AS class, id AS type
        FROM classes WHERE reported;
        CREATE TABLE ancestors AS FROM level LIMIT 0"""
    )
    while db.execute("INSERT INTO ancestors FROM level").fetchall()[0][0]:
        db.execute(
            """CREATE OR REPLACE TABLE level AS SELECT DISTINCT class, type
            FROM (SELECT id AS class, type FROM level JOIN classes ON parent = level.class)
            ANTI JOIN ancestors USING (class, type)"""
        )


def follow_redirects(db: Connection, drop_cycles: bool) -> None:
    """Makes `leads`: the final target of each title and redirect."""
    _check_forks(db)
    # Wikidata links some items to redirects. Such a title means the item.
    db.execute(
        """CREATE TABLE steps AS SELECT start, target, is_title FROM redirects
        QUALIFY row_number() OVER (
            PARTITION BY start ORDER BY file IS NULL, is_title DESC, target) = 1;
        CREATE TABLE leads AS FROM steps"""
    )
    # Each round doubles the steps taken. What it does not bring to an end lies on a cycle's way.
    before = None
    while (open_ := _unfinished(db)) not in (0, before):
        before = open_
        db.execute(
            """CREATE OR REPLACE TABLE leads AS
            SELECT a.start, coalesce(b.target, a.target) AS target, a.is_title
            FROM leads a LEFT JOIN leads b ON a.target = b.start"""
        )
    if open_ and not drop_cycles:
        raise _cycle(db)
    if open_:
        db.execute("DELETE FROM leads WHERE target IN (SELECT start FROM leads)")
    db.execute("DROP TABLE steps")


def _check_forks(db: Connection) -> None:
    fork = db.execute(
        """SELECT start, a.target, b.target, b.file, b.line
        FROM redirects a JOIN redirects b USING (start)
        WHERE a.file IS NOT NULL AND b.file IS NOT NULL AND a.target <> b.target
            AND (a.file, a.line) < (b.file, b.line)
        ORDER BY b.file, b.line LIMIT 1"""
    ).fetchall()
    for start, first, second, file, line in fork:
        raise InputError(f"{quote(start)} leads to both {first} and {second}; keep one", file, line)


def _unfinished(db: Connection) -> int:
    query = "SELECT count(*) FROM leads a SEMI JOIN leads b ON a.target = b.start"
    return int(db.execute(query).fetchall()[0][0])


def _cycle(db: Connection) -> InputError:
    steps = dict(
        db.execute(
            """SELECT start, steps.target FROM steps JOIN leads USING (start)
            WHERE leads.target IN (SELECT start FROM leads)"""
        ).fetchall()
    )
    key, walked = min(steps), dict[str, None]()
    while key not in walked:
        walked[key] = None
        key = steps[key]
    cycle = list(walked)[list(walked).index(key) :]
    shown = [*cycle[:MAX_SHOWN], *["…"] * (len(cycle) > MAX_SHOWN), key]
    cause = (
        f"the redirects {' → '.join(shown)} form a cycle; remove one, "
        "or leave cycles out with `eleval kb build --drop-cycles`"
    )
    query = "SELECT file, line FROM redirects WHERE start = ? ORDER BY file, line LIMIT 1"
    ((file, line),) = db.execute(query, [key]).fetchall()
    return InputError(cause, file, line or 0)
