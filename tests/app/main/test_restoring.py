"""`emberjudge restore` replaces everything or nothing, and keeps what it replaces."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from app.accounts.logic import insert_user
from app.accounts.schemas import NewUser
from app.accounts.tables import users
from app.core.database import Database
from app.main import restoring, transfer
from judge.model.messages import MessageError
from tests.app.main.test_upgrading import TOKEN
from tests.support.installation import finished, get
from tests.support.server import A_PLUS_B, submit


def old_backup(file, then=""):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript(Path(__file__).with_name("release-0.1.0.sql").read_text("utf-8") + then)
    return file


def opened(installation):
    return closing(Database(installation.database_url or installation.data_dir / "emberjudge.sqlite3"))


def restore(installation, backup):
    with opened(installation) as database:
        return restoring.restore(backup, database, installation.data_dir)


def usernames(installation):
    with opened(installation) as database, database.read() as connection:
        return set(connection.scalars(sa.select(users.c.username)))


def add_user(installation, name):
    with opened(installation) as database, database.write() as connection:
        return insert_user(connection, NewUser(username=name), None)


def test_backup_replaces_a_crashed_installation_and_that_can_be_undone(installation):
    backup = old_backup(installation.folder / "备份 100%?.sqlite3")
    before = backup.read_bytes()
    server = installation.serve(slots=0)
    server.register("later")
    refused = installation.run("restore", backup)
    assert (refused.returncode, "server" in refused.stderr) == (2, True)
    server.process.kill()  # which leaves SQLite's log beside its file
    server.process.wait()

    restored = installation.run("restore", backup)
    assert restored.returncode == 0, restored.stderr
    assert backup.read_bytes() == before
    server = installation.serve()
    user = server.client(TOKEN)
    assert finished(user, {"id": 7})["verdict"] == "AC"  # it was still queued
    assert submit(user, "sum", A_PLUS_B).items() >= {"id": 8, "verdict": "AC"}.items()
    assert get(server.admin, "/admin/users", q="later")["items"] == []
    server.stop()

    (kept,) = installation.data_dir.glob("before-restore-*")
    assert kept.name in restored.stdout
    restore(installation, kept)
    assert usernames(installation) == {"admin", "later"}


def test_failed_restore_changes_nothing(installation, monkeypatch):
    folder = installation.folder
    good = old_backup(folder / "good")
    assert restore(installation, good) is None
    id = add_user(installation, "later")
    (folder / "empty").touch()
    (folder / "text").write_text("CREATE TABLE users ();\n" * 100)
    (folder / "cut").write_bytes(good.read_bytes()[:-8192])
    old_backup(folder / "newer", "UPDATE alembic_version SET version_num = 'later';")
    for name, cause in (
        ("empty", "no backup"),
        ("text", "not a database"),
        ("cut", "malformed"),
        ("newer", "newer"),
    ):
        with pytest.raises(MessageError, match=cause):
            restore(installation, folder / name)
    with pytest.raises(FileNotFoundError):
        restore(installation, folder / "missing")
    with opened(installation) as other, other.read() as connection:
        connection.execute(users.select()).all()
        with pytest.raises(MessageError, match="in use"):
            restore(installation, good)
    assert not list(installation.data_dir.glob("*-restore-*")) + list(installation.data_dir.glob(".copy-*"))

    def interrupt(*_):
        raise KeyboardInterrupt

    last_step = (transfer.state, "unfinished") if installation.database_url else (restoring.os, "replace")
    monkeypatch.setattr(*last_step, interrupt)
    with pytest.raises(KeyboardInterrupt):
        restore(installation, good)
    assert "later" in usernames(installation)
    assert add_user(installation, "next") == id + 1


def test_damaged_database_is_replaced_and_kept(embedded):
    embedded.data_dir.mkdir()
    (embedded.data_dir / "emberjudge.sqlite3").write_bytes(damaged := b"\xff" * 8192)
    assert restore(embedded, old_backup(embedded.folder / "good")).read_bytes() == damaged
    assert "teacher" in usernames(embedded)
