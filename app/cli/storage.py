"""`emberjudge backup` and `move-to`."""

from contextlib import closing
from pathlib import Path

from app.cli.terminal import say
from app.core.database import Database
from app.core.settings import Settings
from app.main import transfer


def back_up_to(file: Path) -> None:
    with closing(Database(Settings().database)) as database:
        transfer.back_up(database, file)
    say(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB). It holds hidden cases and password hashes.")


def move_into(url: str) -> None:
    with closing(Database(Settings().database)) as source, closing(Database(url)) as target:
        counts = transfer.move(source, target)
    say(
        "Copied " + ", ".join(f"{counts[name]} {name}" for name in ("users", "problems", "submissions")) + "."
    )
    say("Now set EMBERJUDGE_DATABASE_URL to that URL and start the server. The SQLite file is untouched.")
