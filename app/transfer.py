"""Copies a whole installation from one database to another: for backups, and for moving to PostgreSQL."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from app.accounts.tables import tokens, users
from app.database import Database
from app.dispatch import ledger
from app.errors import Conflict, Invalid, NotFound, Unavailable
from app.problems.tables import blob_chunks, blobs, problems, versions
from app.startup import only_server_on, prepare_schema
from app.submissions.tables import contents, submissions

# Parents first, with how many rows to hold in memory at a time.
_ROWS_AT_A_TIME = {
    users: 2000,
    tokens: 2000,
    problems: 200,
    versions: 4,
    blobs: 2000,
    blob_chunks: 8,
    submissions: 2000,
    contents: 200,
}


def back_up(database: Database, target: Path) -> None:
    """A consistent copy while serving. It is an SQLite file, whichever database it comes from."""
    _require_existing(database)
    if target.exists():
        raise Conflict(f"{target} exists already. Choose another name, or remove it first.")
    if not target.parent.is_dir():
        raise NotFound(f"There is no folder {target.parent}.")
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
        draft = Path(folder) / "copy"
        draft.touch(mode=0o600)
        if database.file:
            _copy_pages(database.file, draft)
        else:
            with closing(Database(f"sqlite:///{draft}")) as fresh:
                fresh.migrate()
                with fresh.write() as connection:
                    _copy(database, connection)
        os.replace(draft, target)


def move(source: Database, target: Database) -> dict[str, int]:
    """All or nothing, and the source is left as it was. Returns the number of rows by table."""
    from app.dispatch.postgres import jobs

    if source.file is None or not target.is_postgres:
        raise Invalid(
            "This moves SQLite to PostgreSQL: unset EMBERJUDGE_DATABASE_URL, and give a postgresql:// URL."
        )
    _require_existing(source)
    with only_server_on(source.file), target.alone():
        source.migrate()
        prepare_schema(target)
        with target.write() as connection:
            if any(connection.execute(table.select().limit(1)).first() for table in (users, problems)):
                raise Conflict("That PostgreSQL database is in use already. Move into a new, empty one.")
            counts = _copy(source, connection)
            for table in (users, submissions):
                sequence = sa.func.pg_get_serial_sequence(table.name, "id")
                connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.c.id))))
            jobs.enqueue_tickets(connection, ledger.unfinished(connection), 0)
    return counts


def _require_existing(database: Database) -> None:
    if database.file and not database.file.is_file():
        raise NotFound(
            f"There is no database at {database.file}. Is EMBERJUDGE_DATA_DIR set as for the server?"
        )


def _copy_pages(file: Path, draft: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
    except sqlite3.Error as error:
        raise Unavailable(f"{file} could not be copied: {error}.") from error


def _copy(source: Database, target: sa.Connection) -> dict[str, int]:
    counts = dict.fromkeys((table.name for table in _ROWS_AT_A_TIME), 0)
    with source.read() as reading:
        if source.is_postgres:
            reading.execution_options(isolation_level="REPEATABLE READ")
        for table, size in _ROWS_AT_A_TIME.items():
            for rows in (
                reading.execute(table.select(), execution_options={"yield_per": size}).mappings().partitions()
            ):
                target.execute(table.insert(), [dict(row) for row in rows])
                counts[table.name] += len(rows)
    return counts
