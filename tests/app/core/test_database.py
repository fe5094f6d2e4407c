"""Migrations, database URLs and copies of a database."""

import asyncio
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.script import ScriptDirectory

from app.accounts.tables import users
from app.core.database import Database, now
from app.core.errors import Conflict, Invalid, Unavailable
from app.core.settings import Settings
from app.main import transfer
from app.main.startup import prepare_schema
from app.main.tables import metadata
from app.problems.tables import blob_chunks, blobs
from app.queue.postgres import entries
from tests.support.server import ROOT

REBUILD_BLOBS = """
    with op.batch_alter_table("blobs", recreate="always") as batch:
        batch.add_column(sa.Column("added", sa.Integer))
"""


@pytest.fixture
def database(tmp_path):
    with closing(Database(Settings(data_dir=tmp_path, database_url=None).database)) as database:
        database.migrate()
        with database.write() as connection:
            connection.execute(blobs.insert().values(digest="d"))
            connection.execute(blob_chunks.insert().values(digest="d", position=0, data=b"1 2\n"))
        yield database


def upgrade_with(folder, statements):
    """Runs the `alembic` command on our revisions and one more."""
    scripts = shutil.copytree(ROOT / "alembic", folder / "scripts")
    head = ScriptDirectory(scripts).get_current_head()
    (scripts / "versions/later.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision, down_revision = 'later', {head!r}\ndef upgrade():{statements}"
    )
    (folder / "pyproject.toml").write_text('[tool.alembic]\nscript_location = "%(here)s/scripts"\n')
    settings = {"EMBERJUDGE_DATA_DIR": str(folder), "EMBERJUDGE_DATABASE_URL": "", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "alembic", "upgrade", "head"]
    return subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, text=True)


def dump(database):
    with database.read() as connection:
        return list(connection.connection.driver_connection.iterdump())


def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(database, tmp_path):
    run = upgrade_with(tmp_path, REBUILD_BLOBS)
    assert run.returncode == 0, run.stderr
    with database.read() as connection:
        assert connection.exec_driver_sql("SELECT digest, added FROM blobs").all() == [("d", None)]
        assert connection.scalars(sa.select(blob_chunks.c.data)).all() == [b"1 2\n"]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("op.execute('DELETE FROM blobs')", "a row of blob_chunks refers to no row of blobs"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_faulty_migration_changes_nothing(database, tmp_path, statement, cause):
    before = dump(database)
    run = upgrade_with(tmp_path, f"{REBUILD_BLOBS}    {statement}\n")
    assert run.returncode != 0
    assert cause in run.stderr
    assert dump(database) == before


def test_foreign_keys_hold_again_after_migrating(database):
    with pytest.raises(sa.exc.IntegrityError), database.write() as connection:
        connection.execute(blob_chunks.insert().values(digest="unknown", position=0, data=b""))


@pytest.mark.parametrize(
    "parameters",
    [
        "connect_timeout=10&application_name=ours&sslmode=prefer&search_path=judge",
        "application_name=ours&options=-c%20search_path%3Djudge",
    ],
)
def test_url_parameters_reach_both_drivers_and_all_tables_share_a_schema(postgres, parameters):
    settings = "SELECT current_schema(), current_setting('application_name')"

    async def by_asyncpg():
        connection = await entries.connect(database)
        try:
            return tuple(await connection.fetchrow(settings))
        finally:
            await connection.close()

    with closing(Database(f"{postgres.new_database()}&{parameters}")) as database:
        with database.write() as connection:
            connection.exec_driver_sql("CREATE SCHEMA judge")
        for _ in range(2):
            prepare_schema(database)
        with database.read() as connection:
            assert (
                connection.exec_driver_sql(settings).one() == asyncio.run(by_asyncpg()) == ("judge", "ours")
            )
            assert connection.scalar(sa.text("SHOW idle_in_transaction_session_timeout")) == "15s"
            tables = sa.inspect(connection).get_table_names
            assert tables("public") == []
            assert set(tables("judge")) >= {*metadata.tables, "pgqueuer"}


@pytest.mark.parametrize(
    "parameters", ["channel_binding=require", "typo=1", "connect_timeout=soon", "port=x", "user=a&user=b"]
)
def test_url_parameter_that_a_driver_would_not_obey_is_refused_by_name(parameters):
    with pytest.raises(Invalid, match=rf"(parameter|URL's|gives) {parameters.partition('=')[0]} "):
        Database(f"postgresql:///judge?{parameters}")


@pytest.mark.parametrize("name", ["why?", "a#b%20c 数据", os.fsdecode(b"caf\xe9")])
def test_backup_into_any_folder_is_one_whole_private_file(installation, name):
    (folder := installation.folder / name).mkdir()
    (source := installation.folder / f"{name} source").mkdir()
    location = installation.database_url or Settings(data_dir=source, database_url=None).database
    with closing(Database(location)) as database:
        database.migrate()
        with database.write() as connection:
            connection.execute(blobs.insert().values(digest="d"))
        transfer.back_up(database, folder / "b.sqlite3")
    assert set(installation.folder.iterdir()) == {folder, source}
    (backup,) = folder.iterdir()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT digest FROM blobs").fetchall() == [("d",)]


def test_damaged_database_gives_no_backup(database, tmp_path):
    with database.read() as connection:
        page = connection.scalar(sa.text("SELECT rootpage FROM sqlite_master WHERE name = 'blob_chunks'"))
        page_bytes = connection.scalar(sa.text("PRAGMA page_size"))
    database.close()
    with database.file.open("r+b") as file:
        file.seek((page - 1) * page_bytes)
        file.write(b"\xff" * page_bytes)
    with pytest.raises(Unavailable, match="No backup was written"):
        transfer.back_up(database, tmp_path / "backup")
    assert list(tmp_path.iterdir()) == [database.file]


def test_postgres_of_another_release_gives_no_partial_backup(postgres, tmp_path):
    with closing(Database(postgres.new_database())) as database:
        database.migrate()
        with database.write() as connection:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
        with pytest.raises(Conflict, match="another release"):
            transfer.back_up(database, tmp_path / "backup")


def test_moving_an_older_database_copies_its_rows_and_leaves_it_unmigrated(postgres, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript((ROOT / "tests/app/main/release-0.1.0.sql").read_text())
    with closing(Database(tmp_path / "old")) as source, closing(Database(postgres.new_database())) as target:
        before = dump(source)
        transfer.move(source, target)
        assert dump(source) == before
        with source.read() as old, target.read() as new:
            for table in sa.inspect(old).get_table_names():
                count = sa.text(f"SELECT count(*) FROM {table}")
                assert new.scalar(count) == old.scalar(count), table


def test_copies_never_give_out_a_deleted_users_id_again(database, postgres, tmp_path):
    def add_and_delete_user(database):
        user = users.insert().values(
            username="a", username_key="a", name="", is_admin=False, disabled=False, created_at=now()
        )
        with database.write() as connection:
            (id,) = connection.execute(user).inserted_primary_key
            connection.execute(users.delete())
        return id

    assert add_and_delete_user(database) == 1
    with closing(Database(postgres.new_database())) as moved, closing(Database(tmp_path / "b")) as restored:
        transfer.move(database, moved)
        assert add_and_delete_user(moved) == 2
        transfer.back_up(moved, restored.file)
        assert add_and_delete_user(restored) == 3
