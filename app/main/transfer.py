"""Copies a whole installation from one database to another: for backups, and for moving to PostgreSQL."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import REGCLASS

from app.compat.judge0 import store as judge0
from app.core.database import Database
from app.core.errors import Conflict, Invalid, NotFound, Unavailable
from app.main.startup import only_server_on, prepare_schema
from app.main.tables import metadata
from app.problems.catalog import Catalog
from app.queue.postgres.tables import tasks, workers
from app.submissions import state
from app.submissions.logic import with_tool_languages
from judge.model.messages import Message, msg

# Parents come first. Only the tables that describe running nodes are left out.
_DURABLE_TABLES = [table for table in metadata.sorted_tables if table not in (tasks, workers)]
_SQLITE_SEQUENCES = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))
_BATCH_BYTES = 16 << 20
_BATCH_ROWS = 2000


def back_up(database: Database, target: Path) -> None:
    """Writes a consistent, checked copy while serving. It is an SQLite file, whatever the database is."""
    _require_existing(database)
    if target.exists():
        raise Conflict(
            msg(
                "backup_exists",
                "{file} exists already. Choose another name, or remove it first.",
                file=target,
            )
        )
    if not target.parent.is_dir():
        raise NotFound(msg("backup_folder_missing", "There is no folder {folder}.", folder=target.parent))
    with draft_beside(target) as draft:
        if database.file:
            copy_pages(database.file, draft)
        else:
            _copy_into_sqlite(database, draft)
        if fault := fault_of(draft):
            raise Unavailable(
                msg("backup_unsound", "No backup was written: the copy is unsound ({cause}).", cause=fault)
            )
        os.replace(draft, target)
    sync_folder(target.parent)


def move(source: Database, target: Database) -> dict[str, int]:
    """Copies everything or nothing, and leaves the source as it was. Returns the number of rows by table."""
    if source.file is None or not target.is_postgres:
        raise Invalid(
            msg(
                "move_needs_sqlite_and_postgres",
                "This moves SQLite to PostgreSQL: unset EMBERJUDGE_DATABASE_URL, "
                "and give a postgresql:// URL.",
            )
        )
    _require_existing(source)
    with only_server_on(source.file), _migrated(source, source.file) as migrated, target.setup_lock():
        prepare_schema(target)
        with target.write() as connection:
            if has_rows(connection):
                raise Conflict(
                    msg(
                        "move_target_in_use",
                        "That PostgreSQL database is in use already. Move into a new, empty one.",
                    )
                )
            return fill_postgres(migrated, connection)


def has_rows(connection: sa.Connection) -> bool:
    return any(connection.scalar(sa.exists().select_from(table).select()) for table in _DURABLE_TABLES)


def fill_postgres(source: Database, connection: sa.Connection) -> dict[str, int]:
    """Copies into empty tables, and queues what is unfinished."""
    from app.queue.postgres import entries

    counts = _copy_rows(source, connection)
    catalog = Catalog(source, cache_bytes=0)
    entries.enqueue_tickets(connection, with_tool_languages(catalog, state.unfinished(connection)))
    entries.enqueue_tickets(connection, judge0.unfinished(connection))
    return counts


def _require_existing(database: Database) -> None:
    if database.file and not database.file.is_file():
        raise NotFound(
            msg(
                "database_missing",
                "There is no database at {file}. Is EMBERJUDGE_DATA_DIR set as for the server?",
                file=database.file,
            )
        )


@contextmanager
def draft_beside(file: Path) -> Iterator[Path]:
    """An empty private file on the same file system, which is removed along with SQLite's side files."""
    with tempfile.TemporaryDirectory(prefix=".copy-", dir=file.parent) as folder:
        draft = Path(folder, "copy").absolute()
        draft.touch(mode=0o600)
        yield draft


@contextmanager
def _migrated(database: Database, file: Path) -> Iterator[Database]:
    """Yields the database with today's schema. An older one is migrated in a copy, and stays as it was."""
    if database.is_migrated():
        yield database
        return
    with draft_beside(file) as draft, closing(Database(draft)) as copy:
        copy_pages(file, draft)
        copy.migrate()
        yield copy


def copy_pages(file: Path, draft: Path, *, is_immutable: bool = False) -> None:
    source = f"{file.absolute().as_uri()}?immutable={int(is_immutable)}"
    try:
        with closing(sqlite3.connect(source, uri=True)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
    except sqlite3.Error as error:
        raise Unavailable(
            msg("database_not_copied", "{file} could not be copied: {cause}.", file=file, cause=str(error))
        ) from error


def _copy_into_sqlite(source: Database, draft: Path) -> None:
    if not source.is_migrated():
        raise Conflict(
            msg(
                "backup_other_release",
                "The database is empty, or belongs to another release. Back it up with that release.",
            )
        )
    with closing(Database(draft)) as copy:
        copy.migrate()
        with copy.write() as connection:
            _copy_rows(source, connection)


def fault_of(draft: Path) -> str | Message | None:
    """Reads the file alone, as a restore would: `immutable` ignores a write-ahead log left beside it."""
    try:
        with closing(sqlite3.connect(f"{draft.as_uri()}?immutable=1", uri=True)) as copy:
            copy.execute("SELECT version_num FROM alembic_version")
            (finding,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        return str(error)
    if draft.with_name(f"{draft.name}-wal").exists():
        return msg("backup_incomplete", "not all of it reached the file; the disk may be full")
    return None if finding == "ok" else str(finding)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _copy_rows(source: Database, target: sa.Connection) -> dict[str, int]:
    counts = dict.fromkeys((table.name for table in _DURABLE_TABLES), 0)
    with source.read() as reading:
        if source.is_postgres:
            reading.execution_options(isolation_level="REPEATABLE READ")
        # Each side's transaction waits while the other side works, which may take longer than nodes may idle.
        for connection in (reading, target):
            if connection.dialect.name == "postgresql":
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        for table in _DURABLE_TABLES:
            batches = {"yield_per": _rows_per_batch(reading, table)}
            for rows in reading.execute(table.select(), execution_options=batches).mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in rows])
                counts[table.name] += len(rows)
            if last_id := _last_id(reading, table):
                _set_last_id(target, table, last_id)
    return counts


def _last_id(connection: sa.Connection, table: sa.Table) -> int | None:
    """The highest id that a table has given out, which is not used again even if its row was deleted."""
    if (column := table.autoincrement_column) is None:
        return None
    if connection.dialect.name == "postgresql":
        given = sa.select(sa.func.pg_sequence_last_value(sa.cast(_sequence_of(column), REGCLASS)))
    else:
        given = sa.select(_SQLITE_SEQUENCES.c.seq).where(_SQLITE_SEQUENCES.c.name == table.name)
    return max(connection.scalar(query) or 0 for query in (given, sa.select(sa.func.max(column))))


def _set_last_id(connection: sa.Connection, table: sa.Table, last_id: int) -> None:
    assert table.autoincrement_column is not None
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.setval(_sequence_of(table.autoincrement_column), last_id)))
    else:
        connection.execute(_SQLITE_SEQUENCES.delete().where(_SQLITE_SEQUENCES.c.name == table.name))
        connection.execute(_SQLITE_SEQUENCES.insert().values(name=table.name, seq=last_id))


def _sequence_of(column: sa.Column[int]) -> sa.ColumnElement[str]:
    return sa.func.pg_get_serial_sequence(column.table.name, column.name)


def _rows_per_batch(connection: sa.Connection, table: sa.Table) -> int:
    """How many rows to hold in memory at a time, were they all as long as the longest."""
    longest = [
        sa.func.coalesce(sa.func.max(sa.func.length(column)), 0)
        for column in table.columns
        if isinstance(column.type, sa.Text | sa.LargeBinary)
    ]
    row_bytes = sum(connection.execute(sa.select(sa.literal(1), *longest)).one())
    return max(1, min(_BATCH_ROWS, _BATCH_BYTES // int(row_bytes)))
