import sqlite3

import pytest

from app.cli.doctor import examine_host
from app.core.database import Database
from app.core.errors import Invalid


def test_an_old_sqlite_is_named_by_the_doctor_and_never_opened(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EMBERJUDGE_LANGUAGES", "[]")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    assert examine_host() == 1
    assert "FAILED database: This Python has SQLite 3.34.1" in capsys.readouterr().out
    with pytest.raises(Invalid, match=r"3\.35 or later"):
        Database(tmp_path / "old.sqlite3")
