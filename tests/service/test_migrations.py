"""What a later migration may do to an SQLite database, tried with revisions made for the test."""

import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.script import ScriptDirectory

from app.database import Database
from app.problems.tables import blob_chunks, blobs
from app.settings import Settings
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
