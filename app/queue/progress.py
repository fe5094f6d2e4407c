"""How far a piece of long work has come. It is kept in the database, since any node may do or watch it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa

from app.core.database import Database, metadata
from judge.model.messages import Message

_WRITE_EVERY_S = 0.5

progress = sa.Table(
    "progress",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),  # whoever watches the work adds the row, and removes it
    sa.Column("step", sa.Text),  # JSON: a Message
    sa.Column("done", sa.Integer, nullable=False),
    sa.Column("total", sa.Integer, nullable=False),
)


class ProgressRecorder:
    """Told a step's name and length, returns what to call after each part of it. It blocks as it writes."""

    def __init__(self, database: Database, id: str) -> None:
        self._database, self._id = database, id
        self._lock = threading.Lock()
        self._done, self._written_at = 0, 0.0

    def __call__(self, step: Message, total: int) -> Callable[[], None]:
        self._done = 0
        self._write(step=step.model_dump_json(), total=total)
        return self._advance

    def _advance(self) -> None:
        with self._lock:
            self._done += 1
            if time.monotonic() - self._written_at > _WRITE_EVERY_S:
                self._write()

    def _write(self, **values: object) -> None:
        self._written_at = time.monotonic()
        # The work is worth more than the news of it.
        with suppress(sa.exc.DBAPIError), self._database.write() as connection:
            connection.execute(
                progress.update().where(progress.c.id == self._id).values(done=self._done, **values)
            )
