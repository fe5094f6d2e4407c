"""`emberjudge doctor`: checks that this host can serve and judge."""

import sqlite3
from itertools import chain

from app.cli.terminal import say
from app.core.database import Database
from app.core.errors import Refusal
from app.core.settings import Settings
from judge.sandbox.checkup import Finding, check_host


def examine_host() -> int:
    settings = Settings()
    is_safe = True
    for finding in chain(
        [_check_database(settings)], check_host(settings.runtimes(), settings.private_paths)
    ):
        mark, style = (
            ("ok", "green") if finding.works else ("FAILED", "red") if finding.needed else ("off", "yellow")
        )
        say(f"{mark:7}{finding.subject}: {finding.detail}", style)
        is_safe &= finding.works or not finding.needed
    say(
        "It is safe to serve here." if is_safe else "Do not serve here until the failures are mended.", "bold"
    )
    return 0 if is_safe else 1


def _check_database(settings: Settings) -> Finding:
    """Makes the checks that `serve` makes before it connects, and so creates no file."""
    try:
        database = Database(settings.database)
    except Refusal as refusal:
        return Finding("database", False, str(refusal))
    detail = (
        "a PostgreSQL URL, not connected to" if database.is_postgres else f"SQLite {sqlite3.sqlite_version}"
    )
    return Finding("database", True, detail)
