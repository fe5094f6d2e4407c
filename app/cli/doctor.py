"""`emberjudge doctor`: checks that this host can serve and judge."""

import os
import sqlite3
from collections.abc import Iterator

from app.cli.terminal import say
from app.core.database import Database
from app.core.errors import Refusal
from app.core.settings import Settings
from judge.languages import LANGUAGES, Language
from judge.sandbox.checkup import Check, check_host


def examine_host() -> int:
    settings = Settings()
    is_safe = True
    for check in _checks(settings):
        mark, style = (
            ("ok", "green") if check.works else ("FAILED", "red") if check.needed else ("off", "yellow")
        )
        say(f"{mark:7}{check.subject}: {check.detail}", style)
        is_safe &= check.works or not check.needed
    say(
        "It is safe to serve here." if is_safe else "Do not serve here until the failures are mended.", "bold"
    )
    return 0 if is_safe else 1


def _checks(settings: Settings) -> Iterator[Check]:
    yield _check_database(settings)
    runtimes = settings.runtimes()
    required = {f"language {name}" for name in settings.pythons}  # `serve` does not start without them
    for check in check_host(runtimes, settings.private_paths):
        yield check._replace(needed=check.needed or check.subject in required)
    found = {runtime.name for runtime in runtimes}
    for name, language in LANGUAGES.items():
        if name in found:
            continue
        if settings.languages is None or name in settings.languages:
            cause = f"not installed. To add it, {_remedy(language)}"
        else:
            cause = "left out by EMBERJUDGE_LANGUAGES"
        yield Check(f"language {name}", False, cause, False)


def _remedy(language: Language) -> str:
    if not os.environ.get("IN_EMBERJUDGE_IMAGE"):  # there our user can install nothing, and nothing lasts
        return language.install
    return f"build the image with it in {'EXTRAS' if language.modules else 'TOOLCHAINS'} (see the Dockerfile)"


def _check_database(settings: Settings) -> Check:
    """Makes the checks that `serve` makes before it connects, and so creates no file."""
    try:
        database = Database(settings.database)
    except Refusal as refusal:
        return Check("database", False, str(refusal))
    detail = (
        "a PostgreSQL URL, not connected to" if database.is_postgres else f"SQLite {sqlite3.sqlite_version}"
    )
    return Check("database", True, detail)
