"""The connection to SQLite or PostgreSQL, and the little that differs between them."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from app.core.bundled import bundled
from app.core.errors import Invalid
from app.core.postgres_url import asyncpg_arguments, libpq_parameters
from judge.model.messages import msg

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")  # only INTEGER counts up by itself in SQLite
MAX_ID = 2**63 - 1

_AFTER_COMMIT = "after_commit"
_SETUP_LOCK = 0x656D626572  # any number that every node agrees on, and that is no user's id


class Moment(sa.TypeDecorator[datetime]):
    """A time with its zone. SQLite has no zones, so both databases get UTC."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Words(sa.TypeDecorator[list[str]]):
    """A short list of texts that have no spaces."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: list[str] | None, dialect: sa.Dialect) -> str:
        return " ".join(value or ())

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> list[str]:
        return (value or "").split()


def now() -> datetime:
    return datetime.now(UTC)


NOW = sa.bindparam("clock", callable_=now, type_=Moment, unique=True)
"""The time at which a statement runs."""


def after_commit(connection: sa.Connection, action: Callable[[], object]) -> None:
    connection.info[_AFTER_COMMIT].append(action)


def rows_at_once(
    connection: sa.Connection, query: sa.Select[Any], parameters: Mapping[str, object]
) -> Sequence[Any]:
    """The rows of a query of texts and integers, with columns as attributes. A boolean may come as 0 or 1.

    SQLite lets go of the GIL for each row, and a busy server is slow to give it back, so it makes just one.
    """
    if connection.dialect.name != "sqlite":
        return connection.execute(query, parameters).all()
    columns = query.subquery().c
    joined = connection.scalar(sa.select(sa.func.json_group_array(sa.func.json_array(*columns))), parameters)
    names = columns.keys()
    return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in json.loads(joined)]


def upsert(connection: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that has the `on_conflict_*` methods."""
    return upsert_for(connection.dialect.name, table)


def upsert_for(dialect: str, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    return postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)


class Database:
    def __init__(self, location: str | Path) -> None:
        """`location` is a URL, or the path of an SQLite file."""
        url = _as_url(location)
        self.is_postgres = url.get_backend_name() in ("postgresql", "postgres")
        self.file = None if self.is_postgres else Path(url.database or "")
        # SQLite has one writer. Queueing here is fairer and quicker than its own sleeping and retrying.
        self._write_lock: AbstractContextManager[object] = (
            nullcontext() if self.is_postgres else threading.Lock()
        )
        self._observer: sqlite3.Connection | None = None
        if self.is_postgres:
            self._parameters = libpq_parameters(url)
            self.engine = sa.create_engine(
                "postgresql+psycopg://",
                connect_args=self._parameters,
                pool_pre_ping=True,
                hide_parameters=True,
            )
        elif url.get_backend_name() == "sqlite" and url.database:
            _check_sqlite_version()
            self.engine = sa.create_engine(url, max_overflow=-1, hide_parameters=True)
            sa.event.listen(self.engine, "connect", _configure_sqlite)
        else:
            raise Invalid(
                msg(
                    "database_url_scheme",
                    "The database URL must start with postgresql://, or be left unset for SQLite.",
                )
            )

    def asyncpg_arguments(self) -> dict[str, Any]:
        """The arguments with which `asyncpg.connect` reaches the same database and schema."""
        return asyncpg_arguments(self._parameters)

    def read(self) -> sa.Connection:
        return self.engine.connect()

    def revision(self) -> int | None:
        """A number that changes with every commit by any process, or None if there is no quick way to tell.

        It never waits, and is for the event loop only.
        """
        if not self.file:
            return None
        try:
            self._observer = self._observer or sqlite3.connect(self.file, timeout=0, check_same_thread=False)
            number: int = self._observer.execute("PRAGMA data_version").fetchall()[0][0]
        except sqlite3.Error:  # whoever asks then reads the database, and waits or fails as usual
            return None
        return number

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """One transaction, on disk by the time that the block has ended."""
        actions: list[Callable[[], object]] = []
        with self._write_lock, self.engine.begin() as connection:
            connection.info[_AFTER_COMMIT] = actions
            if not self.is_postgres:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
        while actions:
            actions.pop(0)()

    def lock_until_commit(self, connection: sa.Connection, key: int) -> None:
        """Waits for other transactions that locked this key. SQLite has only one writer anyway."""
        if self.is_postgres:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.cast(key, sa.BigInteger))))

    @contextmanager
    def setup_lock(self) -> Iterator[None]:
        """Keeps other nodes out of their own set-up meanwhile."""
        if not self.is_postgres:
            yield
            return
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.execute(sa.select(sa.func.pg_advisory_lock(_SETUP_LOCK)))
            try:
                yield
            finally:
                connection.execute(sa.select(sa.func.pg_advisory_unlock(_SETUP_LOCK)))

    def migrate(self) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config(attributes={"database": self})
        config.set_main_option("script_location", str(bundled("alembic")).replace("%", "%%"))
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise Invalid(
                msg(
                    "database_too_new",
                    "The database was made by a newer emberjudge; upgrade this one. {cause}",
                    cause=str(error),
                )
            ) from error

    def is_migrated(self) -> bool:
        """Whether the schema is exactly this release's."""
        from alembic.migration import MigrationContext
        from alembic.script import ScriptDirectory

        with self.read() as connection:
            revision = MigrationContext.configure(connection).get_current_revision()
        return revision == ScriptDirectory(bundled("alembic")).get_current_head()

    @contextmanager
    def schema_change(self) -> Iterator[sa.Connection]:
        """One transaction in which tables may be rebuilt.

        SQLite alters a table by copying it and dropping the old one, and that drop would cascade to the
        rows that refer to it. So foreign keys are off meanwhile, and are checked before the commit.
        """
        if self.is_postgres:
            with self.write() as connection:
                yield connection
            return
        with self._write_lock, self.engine.connect() as connection:
            connection.detach()  # the pool must never hand out a connection without foreign keys
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")  # ignored inside a transaction
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            changes = sa.select(sa.func.total_changes())
            before = connection.scalar(changes)
            yield connection
            # The check reads every row, which a start with nothing to migrate need not wait for.
            if connection.scalar(changes) != before:
                _check_foreign_keys(connection)
            connection.commit()

    def close(self) -> None:
        if self._observer:
            self._observer.close()
        self.engine.dispose()


def _as_url(location: str | Path) -> sa.URL:
    if isinstance(location, Path):
        return sa.URL.create("sqlite", database=str(location))  # never parsed, so any character is safe
    try:
        return sa.make_url(location)
    except (sa.exc.ArgumentError, ValueError) as error:
        raise Invalid(
            msg("database_url_form", "The database URL must look like postgresql://user:password@host/name.")
        ) from error


def _check_foreign_keys(connection: sa.Connection) -> None:
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Invalid(
            msg(
                "migration_broke_reference",
                "The migration was undone: a row of {table} refers to no row of {parent}.",
                table=orphan.table,
                parent=orphan.parent,
            )
        )


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < (3, 35):  # the first with RETURNING
        raise Invalid(
            msg(
                "sqlite_too_old",
                "This Python has SQLite {version}, and emberjudge needs 3.35 or later. Use a Python with a "
                "newer SQLite, or set EMBERJUDGE_DATABASE_URL to a PostgreSQL database.",
                version=sqlite3.sqlite_version,
            )
        )


def _configure_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # `Database.write` begins transactions itself
    for pragma in (
        "busy_timeout = 30000",
        "journal_mode = WAL",
        "synchronous = FULL",
        "foreign_keys = ON",
        "journal_size_limit = 67108864",
    ):
        connection.execute(f"PRAGMA {pragma}")
