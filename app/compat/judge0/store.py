"""Keeps Judge0's submissions in the database, where those that are unfinished are their own queue.

A server *claims* one for a few seconds, and renews the claim while it runs. If the server dies, the claim
lapses and any other takes over. The first result counts.

A user's unfinished submissions have a *quota* of bytes, and so have the finished. New ones get no room past
the first, and past the second the oldest results go.
"""

import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import users
from app.compat.judge0.results import Ending, Result
from app.compat.judge0.schemas import DATA_FIELDS, Options, Submission
from app.compat.judge0.tables import submissions, usage
from app.core.database import MAX_ID, Database, now, upsert
from app.core.settings import Settings
from judge.sandbox.model import MIB

CLAIM = timedelta(seconds=10)

_ROW_BYTES = 1024  # what a submission counts as beside its data
_DELETED_AT_ONCE = 1000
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
        if not database.is_postgres:  # there is no other server, so whoever made a claim is gone
            with database.write() as connection:
                connection.execute(submissions.update().where(_UNFINISHED).values(claimed_until=None))

    def add(self, user: User, given: Sequence[Submission]) -> list[str] | None:
        """Stores the submissions, and returns their tokens. With no room for them all it stores none."""
        rows = [_row(user, each) for each in given]
        size = sum(row["size"] for row in rows)
        with self._changing(user.id) as (connection, used):
            if used.waiting_bytes and not self._has_room(
                connection, user, used.waiting_bytes + size, len(rows)
            ):
                return None
            connection.execute(submissions.insert(), rows)
            used.waiting_bytes += size
        return [row["token"] for row in rows]

    def add_finished(self, user: User, given: Submission, result: Result) -> str:
        row = _row(user, given) | _finished(result)
        row["size"] += result.size
        with self._changing(user.id) as (connection, used):
            self._make_room(connection, user, used, row["size"])
            connection.execute(submissions.insert(), row)
        return str(row["token"])

    def claim(self, user: User) -> str | None:
        """Claims the user's oldest submission that no server is running, and returns its token."""
        with self._changing(user.id) as (connection, _):
            return _claim(connection, user)

    def finish_and_claim(self, user: User, token: str, result: Result) -> str | None:
        """Stores a result and claims the next submission, which saves a commit."""
        with self._changing(user.id) as (connection, used):
            change = submissions.update().where(submissions.c.token == token, _UNFINISHED)
            size = connection.scalar(
                sa.select(submissions.c.size).where(submissions.c.token == token, _UNFINISHED)
            )
            if size is not None:
                used.waiting_bytes -= size
                self._make_room(connection, user, used, size + result.size)
                connection.execute(change, _finished(result) | {"size": size + result.size})
            return _claim(connection, user)

    def abandon(self, user_ids: Sequence[int], ending: Ending) -> None:
        """Ends all of these users' unfinished submissions."""
        for user in self._users_waiting(users.c.id.in_(user_ids)):
            with self._changing(user.id) as (connection, used):
                self._make_room(connection, user, used, used.waiting_bytes)
                used.waiting_bytes = 0
                change = submissions.update().where(submissions.c.user_id == user.id, _UNFINISHED)
                connection.execute(change, _finished(Result(ending, {})))

    def renew(self, tokens: Collection[str]) -> None:
        with self._database.write() as connection:
            # Whoever holds a row is finishing it, and waiting for several such rows could deadlock.
            free = sa.select(submissions.c.id).where(submissions.c.token.in_(tokens), _UNFINISHED)
            change = submissions.update().where(submissions.c.id.in_(free.with_for_update(skip_locked=True)))
            connection.execute(change, {"claimed_until": now() + CLAIM})

    def load(self, token: str) -> Submission | None:
        """A submission to run, unless it has been finished or deleted meanwhile."""
        query = sa.select(submissions.c.options, *(submissions.c[name] for name in DATA_FIELDS))
        with self._database.read() as connection:
            row = connection.execute(query.where(submissions.c.token == token, _UNFINISHED)).first()
        if row is None:
            return None
        data = {name: row._mapping[name] for name in DATA_FIELDS}
        return Submission.model_construct(**vars(Options.model_validate_json(row.options)), **data)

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

    def users_waiting(self) -> list[User]:
        """Those who have a submission that no server is running."""
        unclaimed = sa.exists().where(submissions.c.user_id == users.c.id, _UNFINISHED, _is_unclaimed())
        return self._users_waiting(unclaimed)

    def delete_expired(self) -> None:
        oldest = sa.select(submissions.c.id, submissions.c.user_id).order_by(submissions.c.finished_at)
        query = oldest.where(submissions.c.finished_at <= now() - self._kept_for).limit(_DELETED_AT_ONCE)
        while True:
            with self._database.read() as connection:
                rows = connection.execute(query).all()
            for user_id in {row.user_id for row in rows}:
                with self._changing(user_id) as (connection, used):
                    theirs = [row.id for row in rows if row.user_id == user_id]
                    _delete(connection, user_id, used, submissions.c.id.in_(theirs), ~_UNFINISHED)
            if len(rows) < _DELETED_AT_ONCE:
                return

    def _users_waiting(self, condition: sa.ColumnElement[bool]) -> list[User]:
        query = sa.select(users).join(usage).where(usage.c.waiting_bytes > 0, condition)
        with self._database.read() as connection:
            return [User(**row._mapping) for row in connection.execute(query)]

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


def _is_unclaimed() -> sa.ColumnElement[bool]:
    return submissions.c.claimed_until.is_(None) | (submissions.c.claimed_until < now())


def _claim(connection: sa.Connection, user: User) -> str | None:
    theirs = sa.select(submissions.c.id).where(submissions.c.user_id == user.id, _UNFINISHED, _is_unclaimed())
    oldest = theirs.order_by(submissions.c.finished_at, submissions.c.id).limit(1).scalar_subquery()
    change = submissions.update().where(submissions.c.id == oldest).returning(submissions.c.token)
    token: str | None = connection.scalar(change, {"claimed_until": now() + CLAIM})
    return token


def _count_unfinished(connection: sa.Connection, user: User) -> int:
    count = sa.select(sa.func.count()).where(submissions.c.user_id == user.id, _UNFINISHED)
    return connection.execute(count).scalar_one()


def _delete(connection: sa.Connection, user_id: int, used: _Usage, *which: sa.ColumnElement[bool]) -> None:
    deleted = submissions.delete().where(submissions.c.user_id == user_id, *which)
    used.finished_bytes -= sum(connection.scalars(deleted.returning(submissions.c.size)))
