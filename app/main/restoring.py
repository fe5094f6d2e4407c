"""Puts a backup in the place of what is stored, and keeps that as a backup of its own."""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from app.core.database import Database, now
from app.core.errors import Conflict, Invalid
from app.main import transfer
from app.main.startup import only_server_on, prepare_schema
from app.main.tables import is_ours, metadata
from judge.model.messages import msg

_IN_USE = msg(
    "restore_database_in_use",
    "Nothing was restored: the database is in use. Stop every server and worker, and close other programs "
    "that have it open.",
)
_OWN_USERS_CONNECTIONS = sa.text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = session_user AND backend_type = 'client backend'"
)


def restore(backup: Path, database: Database, data_dir: Path) -> Path | None:
    """Replaces everything or nothing. Returns the file that keeps what was stored before, if anything was."""
    backup.open("rb").close()  # SQLite would not say why it cannot
    folder = database.file.parent if database.file else data_dir
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    kept = folder / f"before-restore-{now().astimezone():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    with transfer.draft_beside(kept) as draft:
        _prepare(backup, draft)
        if database.file:
            _replace_file(database.file, draft, kept)
        else:
            _replace_rows(database, draft, kept)
    return kept if kept.exists() else None


def _prepare(backup: Path, draft: Path) -> None:
    """Makes a checked copy with today's schema. The backup is only read, and may be on a read-only disk."""
    transfer.copy_pages(backup, draft, is_immutable=not _log_of(backup).exists())
    if fault := transfer.fault_of(draft):
        raise Invalid(
            msg(
                "restore_unsound",
                "Nothing was restored: {file} is damaged, or is no backup of emberjudge ({cause}).",
                file=backup,
                cause=fault,
            )
        )
    with closing(Database(draft)) as copy:
        copy.migrate()
    if _log_of(draft).exists():  # closing folds it in, unless there is no room
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(draft.parent.parent))


def _replace_file(file: Path, draft: Path, kept: Path) -> None:
    with only_server_on(file):
        _fold_log_in(file)
        for old, new in ((file, kept), (_log_of(file), _log_of(kept))):
            if old.exists() and old.stat().st_size:
                os.link(old, new)
        transfer.sync_folder(file.parent)
        _log_of(file).unlink(missing_ok=True)  # SQLite would apply it to the new file, and corrupt that
        os.replace(draft, file)
        transfer.sync_folder(file.parent)


def _fold_log_in(file: Path) -> None:
    """Makes the file whole by itself. One that is too damaged for that is kept as it is."""
    with closing(sqlite3.connect(file, timeout=1)) as old:
        try:
            old.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Conflict(_IN_USE) from error


def _replace_rows(database: Database, draft: Path, kept: Path) -> None:
    with database.setup_lock(), closing(Database(draft)) as source:
        with database.read() as connection:
            if connection.execute(_OWN_USERS_CONNECTIONS).scalar_one() > 2:  # the lock's, and this one
                raise Conflict(_IN_USE)
        prepare_schema(database)
        with database.read() as connection:
            is_used = transfer.has_rows(connection)
            names = sa.inspect(connection).get_table_names()
        if is_used:
            transfer.back_up(database, kept)
        ours = [name for name in names if name in metadata.tables or not is_ours(name, "table", None)]
        with database.write() as connection:
            # Restarting the sequences also makes what is done to them next a part of the transaction.
            connection.exec_driver_sql(f"TRUNCATE {', '.join(ours)} RESTART IDENTITY")
            transfer.fill_postgres(source, connection)


def _log_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")
