"""Fills an untouched database with what a first start leaves. Reading the bank would double each start."""

import functools
import shutil
import tempfile
import threading
from contextlib import closing
from pathlib import Path

import psycopg

from app.core.database import Database
from app.main.startup import prepare_storage
from app.problems.catalog import Catalog

_FILE = "emberjudge.sqlite3"
_TEMPLATE = "started"
_LOCK = threading.Lock()  # a server and its worker start at once


def seed(data_dir, database_url):
    with _LOCK:
        if database_url:
            _seed_postgres(database_url)
        elif not (data_dir / _FILE).exists():
            shutil.copy(Path(_started_folder().name, _FILE), data_dir)


def _start(location):
    with closing(Database(location)) as database:
        prepare_storage(Catalog(database, 0))


@functools.cache
def _started_folder():
    folder = tempfile.TemporaryDirectory(prefix="emberjudge-seed-")
    (file := Path(folder.name, _FILE)).touch(0o600)
    _start(file)
    return folder


def _seed_postgres(url):
    name = psycopg.conninfo.conninfo_to_dict(url)["dbname"]
    with psycopg.connect(url) as connection:
        if connection.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchone():
            return
    with psycopg.connect(url, dbname="postgres", autocommit=True) as connection:
        if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [_TEMPLATE]).fetchone():
            connection.execute(f"CREATE DATABASE {_TEMPLATE}")
            _start(url.replace(name, _TEMPLATE))
        connection.execute(f"DROP DATABASE {name}")
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {_TEMPLATE}")
