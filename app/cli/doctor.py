"""`emberjudge doctor`: checks that this host can serve and judge."""

import sqlite3
from collections.abc import Iterator

from app.cli.terminal import say
from app.core.database import Database
from app.core.errors import Refusal
from app.core.settings import Settings
from judge.languages import LANGUAGES
from judge.sandbox.checkup import Finding, check_host


def examine_host() -> int:
    settings = Settings()
    is_safe = True
    for finding in _findings(settings):
        mark, style = (
            ("ok", "green") if finding.works else ("FAILED", "red") if finding.needed else ("off", "yellow")
        )
        say(f"{mark:7}{finding.subject}: {finding.detail}", style)
        is_safe &= finding.works or not finding.needed
    say(
        "It is safe to serve here." if is_safe else "Do not serve here until the failures are mended.", "bold"
    )
    return 0 if is_safe else 1


def _findings(settings: Settings) -> Iterator[Finding]:
    yield _check_database(settings)
    runtimes = settings.runtimes()
    required = {f"language {name}" for name in settings.pythons}  # `serve` does not start without them
    for finding in check_host(runtimes, settings.private_paths):
        yield finding._replace(needed=finding.needed or finding.subject in required)
    found = {runtime.name for runtime in runtimes}
    for name, language in LANGUAGES.items():
        if name not in found:
            yield Finding(f"language {name}", False, f"not installed. To add it, {language.install}", False)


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
