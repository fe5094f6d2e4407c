"""A PostgreSQL of our own, from the system's binaries, with default durability."""

import glob
import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg


def find_binaries():
    installed = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb") + glob.glob("/usr/pgsql-*/bin/initdb"))
    found = installed[-1] if installed else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self):
        self._binaries = find_binaries()
        assert self._binaries, "PostgreSQL is not installed"
        self._folder = Path(tempfile.mkdtemp(prefix="emberjudge-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=judge", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()

    def start(self):
        options = f"-c listen_addresses= -c unix_socket_directories={self._folder}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "--options", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"judge_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://judge@/{name}?host={self._folder}"

    def _run(self, program, *args):
        command = [self._binaries / program, "--pgdata", self._folder / "data", *args]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self._folder)
