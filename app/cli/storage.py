"""`emberjudge backup`, `restore` and `move-to`."""

from contextlib import closing
from pathlib import Path

from app.cli.terminal import say
from app.core.database import Database
from app.core.settings import Settings
from app.main import restoring, transfer


def back_up_to(file: Path) -> None:
    with closing(Database(Settings().database)) as database:
        transfer.back_up(database, file)
    say(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB). It holds hidden cases and password hashes.")


def restore_from(file: Path) -> None:
    settings = Settings()
    with closing(Database(settings.database)) as database:
        kept = restoring.restore(file, database, settings.data_dir)
    say(f"Restored {file} into {database.file or 'PostgreSQL'}. Now start the server.")
    say("Passwords and tokens are as they were at the backup. Revoke again any that you have revoked since.")
    if kept:
        say(f"What was stored before is in {kept}. Restore that to undo this, or delete it.")


def move_into(url: str) -> None:
    with closing(Database(Settings().database)) as source, closing(Database(url)) as target:
        counts = transfer.move(source, target)
    say(
        "Copied " + ", ".join(f"{counts[name]} {name}" for name in ("users", "problems", "submissions")) + "."
    )
    say("Now set EMBERJUDGE_DATABASE_URL to that URL and start the server. The SQLite file is untouched.")
