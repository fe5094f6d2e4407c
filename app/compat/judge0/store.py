"""Keeps Judge0's submissions in the database. Each that is unfinished has a ticket in the queue.

A user's unfinished submissions have a *quota* of bytes, and so have the finished. New ones get no room past
the first, and past the second the oldest results go.
"""

import threading
import time
import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from itertools import repeat
from typing import Any

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import users
from app.accounts.tokens import USERS
from app.compat.judge0.results import Ending, Result, Status
from app.compat.judge0.schemas import DATA_FIELDS, Options, Submission
from app.compat.judge0.tables import submissions, usage
from app.core.database import MAX_ID, Database, now, upsert
from app.core.settings import Settings
from app.queue.hub import USER_STOPPED, Hub
from app.queue.queue import Queue, TaskTicket
from app.queue.worker import RUN_CANCELLED
from judge.sandbox.model import MIB

_ROW_BYTES = 1024  # what a submission counts as beside its data
_DELETED_AT_ONCE = 1000
_EXPIRY_S = 60
_CANCELLED = Result(Ending(status=Status.INTERNAL_ERROR, message=RUN_CANCELLED), {})
_UNFINISHED = submissions.c.finished_at.is_(None)
_SUMMARY = [column for column in submissions.c if not isinstance(column.type, sa.LargeBinary)]


@dataclass
class _Usage:
    waiting_bytes: int
    finished_bytes: int


class Store:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._kept_for = timedelta(seconds=settings.judge0_keep_s)
        # More would only hold connections while they wait for a lock.
        self._finishing = threading.Semaphore(2)

    def add(self, queue: Queue, user: User, given: Sequence[Submission]) -> list[str] | None:
        """Stores and queues the submissions, and returns their tokens. With no room it stores none."""
        rows, offers = [_row(user, each) for each in given], cache(queue.offers)
        importable = cache(queue.importable)
        languages = [each.item().with_its_python(offers, importable).language for each in given]
        size = sum(row["size"] for row in rows)
        with self._changing(user.id) as (connection, used):
            if used.waiting_bytes and not self._has_room(
                connection, user, used.waiting_bytes + size, len(rows)
            ):
                return None
            ids = sorted(connection.scalars(submissions.insert().returning(submissions.c.id), rows))
            queue.enqueue(connection, list(map(TaskTicket, ids, repeat(user.id), languages)))
            used.waiting_bytes += size
        return [row["token"] for row in rows]

    def add_finished(self, user: User, given: Submission, result: Result) -> str:
        row = _row(user, given) | _finished(result)
        row["size"] += result.size
        with self._changing(user.id) as (connection, used):
            self._make_room(connection, user, used, row["size"])
            connection.execute(submissions.insert(), row)
        return str(row["token"])

    def load(self, id: int) -> tuple[User, str, Submission] | None:
        """A submission to run, with its user and token, unless it has been finished or deleted meanwhile."""
        data = [submissions.c[name] for name in DATA_FIELDS]
        query = USERS.add_columns(submissions.c.token, submissions.c.options, *data).join_from(
            users, submissions
        )
        with self._database.read() as connection:
            row = connection.execute(query.where(submissions.c.id == id, _UNFINISHED)).mappings().first()
        if row is None:
            return None
        fields = vars(Options.model_validate_json(row["options"])) | {name: row[name] for name in DATA_FIELDS}
        return User(**row), row["token"], Submission.model_construct(**fields)

    def mark_started(self, token: str) -> None:
        with self._database.write() as connection:
            connection.execute(submissions.update().filter_by(token=token), {"started_at": now()})

    def finish(self, user: User, token: str, result: Result) -> None:
        this = sa.and_(submissions.c.token == token, _UNFINISHED)
        with self._finishing, self._changing(user.id) as (connection, used):
            if (size := connection.scalar(sa.select(submissions.c.size).where(this))) is not None:
                used.waiting_bytes -= size
                self._make_room(connection, user, used, size + result.size)
                values = _finished(result) | {"size": size + result.size}
                connection.execute(submissions.update().where(this), values)

    def follow(self, hub: Hub) -> None:
        """From now on, deletes expired results, and abandons the submissions that an admin cancels."""
        threading.Thread(target=self._keep_deleting_expired, name="judge0-expiry", daemon=True).start()
        hub.subscribe(USER_STOPPED, lambda ids: threading.Thread(target=self.abandon, args=[ids]).start())

    def abandon(self, user_ids: Sequence[int]) -> None:
        """Ends all of these users' unfinished submissions as cancelled."""
        query = USERS.join_from(users, usage).where(usage.c.waiting_bytes > 0, users.c.id.in_(user_ids))
        with self._database.read() as connection:
            waiting = [User(**row) for row in connection.execute(query).mappings()]
        for user in waiting:
            with self._changing(user.id) as (connection, used):
                self._make_room(connection, user, used, used.waiting_bytes)
                used.waiting_bytes = 0
                change = submissions.update().where(submissions.c.user_id == user.id, _UNFINISHED)
                connection.execute(change, _finished(_CANCELLED))

    def find(
        self, user: User, tokens: Collection[str], bulk: Collection[str], most_bytes: int = MAX_ID
    ) -> dict[str, sa.Row[Any]]:
        """Those of these submissions that the user has.

        Of their data and outputs only the columns named in `bulk` come, and only up to that size.
        """
        fits = submissions.c.size <= sa.literal(most_bytes, sa.BigInteger)
        columns = (sa.case((fits, submissions.c[name])).label(name) for name in bulk)
        # The user is not in the query, or a planner might prefer the index of all their rows.
        query = sa.select(*_SUMMARY, *columns).where(
            submissions.c.token.in_([token for token in tokens if "\0" not in token])
        )
        expired = now() - self._kept_for
        with self._database.read() as connection:
            return {
                row.token: row
                for row in connection.execute(query)
                if row.user_id == user.id and not (row.finished_at and row.finished_at <= expired)
            }

    def delete(self, user: User, token: str) -> None:
        with self._changing(user.id) as (connection, used):
            _delete(connection, user.id, used, submissions.c.token == token, ~_UNFINISHED)

    def count_unfinished(self, user: User) -> int:
        with self._database.read() as connection:
            return _count_unfinished(connection, user)

    def _keep_deleting_expired(self) -> None:
        while True:
            time.sleep(min(_EXPIRY_S, self._settings.judge0_keep_s))
            with suppress(sa.exc.SQLAlchemyError):  # they are never shown, so they can wait for the next time
                while self._delete_expired() == _DELETED_AT_ONCE:
                    pass

    def _delete_expired(self) -> int:
        oldest = sa.select(submissions.c.id, submissions.c.user_id).order_by(submissions.c.finished_at)
        query = oldest.where(submissions.c.finished_at <= now() - self._kept_for).limit(_DELETED_AT_ONCE)
        with self._database.read() as connection:
            rows = connection.execute(query).all()
        for user_id in {row.user_id for row in rows}:
            with self._changing(user_id) as (connection, used):
                theirs = [row.id for row in rows if row.user_id == user_id]
                _delete(connection, user_id, used, submissions.c.id.in_(theirs), ~_UNFINISHED)
        return len(rows)

    @contextmanager
    def _changing(self, user_id: int) -> Iterator[tuple[sa.Connection, _Usage]]:
        """A transaction on one user's submissions. What the block does to their usage is stored with it."""
        theirs = usage.c.user_id == user_id
        locked = sa.select(usage.c.waiting_bytes, usage.c.finished_bytes).where(theirs).with_for_update()
        with self._database.write() as connection:
            if self._database.is_postgres:  # deleting the user takes the rows below in another order
                owner = sa.select(users.c.id).filter_by(id=user_id)
                connection.execute(owner.with_for_update(read=True, key_share=True))
            if not (before := connection.execute(locked).first()):
                empty = {"user_id": user_id, "waiting_bytes": 0, "finished_bytes": 0}
                connection.execute(upsert(connection, usage).on_conflict_do_nothing(), empty)
                before = connection.execute(locked).one()
            yield connection, (used := _Usage(*before))
            if used != _Usage(*before):
                connection.execute(usage.update().where(theirs), vars(used))

    def _quota(self, user: User) -> int:
        return self._settings.judge0_service_mb * MIB if user.is_trusted else self._settings.max_stored_bytes

    def _has_room(self, connection: sa.Connection, user: User, waiting_bytes: int, more: int) -> bool:
        return waiting_bytes <= self._quota(user) and (
            user.is_trusted or _count_unfinished(connection, user) + more <= self._settings.max_pending
        )

    def _make_room(self, connection: sa.Connection, user: User, used: _Usage, size: int) -> None:
        """Counts that many more finished bytes, and deletes the oldest results that then have no room."""
        used.finished_bytes += size
        while (excess := used.finished_bytes - self._quota(user)) > 0:
            oldest = sa.select(submissions.c.id, submissions.c.size).order_by(submissions.c.finished_at)
            query = oldest.where(submissions.c.user_id == user.id, ~_UNFINISHED)
            ids = []
            for row in connection.execute(query.limit(min(_DELETED_AT_ONCE, excess // _ROW_BYTES + 1))).all():
                if excess > 0:
                    ids.append(row.id)
                    excess -= row.size
            if not ids:
                return
            _delete(connection, user.id, used, submissions.c.id.in_(ids))


def unfinished(connection: sa.Connection) -> list[TaskTicket]:
    """A ticket for every submission that has no result, oldest first."""
    query = sa.select(submissions.c.id, submissions.c.user_id, submissions.c.options).where(_UNFINISHED)
    return sorted(
        TaskTicket(id, user_id, Options.model_validate_json(options).language)
        for id, user_id, options in connection.execute(query)
    )


def _row(user: User, given: Submission) -> dict[str, Any]:
    return {
        "token": str(uuid.uuid4()),
        "user_id": user.id,
        "size": _ROW_BYTES + given.size,
        "created_at": given.received_at,
        "options": given.model_dump_json(include=set(Options.model_fields), exclude_unset=True),
        **{name: getattr(given, name) for name in DATA_FIELDS},
    }


def _finished(result: Result) -> dict[str, Any]:
    return {"finished_at": now(), "ending": result.ending.model_dump_json(), **result.outputs}


def _count_unfinished(connection: sa.Connection, user: User) -> int:
    count = sa.select(sa.func.count()).where(submissions.c.user_id == user.id, _UNFINISHED)
    return connection.execute(count).scalar_one()


def _delete(connection: sa.Connection, user_id: int, used: _Usage, *which: sa.ColumnElement[bool]) -> None:
    deleted = submissions.delete().where(submissions.c.user_id == user_id, *which)
    used.finished_bytes -= sum(connection.scalars(deleted.returning(submissions.c.size)))
