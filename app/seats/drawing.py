"""Gives out the seats of classes' exams, and of those for everyone.

Until an exam opens, each change of an account or a class draws its seats again. After that nothing here
touches them unless a teacher asks, so who sits it is settled at the opening without any timer.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from app.accounts.tables import AS_PUPIL, IS_CURRENT, IS_GRADED, IS_PUPIL, memberships, users
from app.core.database import Database, now, upsert
from app.seats import change_seat, refresh_end
from app.seats.tables import exam_classes, exams, seats

_LOCK = 0x6578616D73  # any number that every node agrees on, and that is no user's id

IS_FOR_EVERYONE = exams.c.for_everyone & IS_PUPIL & (exams.c.open_to_all | ~users.c.self_registered)


@contextmanager
def seating(database: Database) -> Iterator[sa.Connection]:
    """A transaction that may change who sits an exam. They run one at a time, so none misses another's."""
    with database.write() as connection:
        database.lock_until_commit(connection, _LOCK)
        yield connection


def in_its_classes(*conditions: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Whether a user is now a pupil in one of an exam's classes that meet the conditions."""
    is_member = sa.exists().where(
        exam_classes.c.exam_id == exams.c.id,
        exam_classes.c.class_id == memberships.c.class_id,
        memberships.c.user_id == users.c.id,
        IS_CURRENT,
        AS_PUPIL,
        *conditions,
    )
    return IS_GRADED & is_member.correlate(exams, users)


def draw(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> None:
    """Seats each user in each exam for which the conditions hold."""
    pairs = sa.select(exams.c.id, users.c.id, sa.true()).select_from(exams.join(users, sa.true()))
    insert = upsert(connection, seats).from_select(["exam_id", "user_id", "drawn"], pairs.where(*conditions))
    connection.execute(
        insert.on_conflict_do_update(index_elements=["exam_id", "user_id"], set_={"drawn": True})
    )


def redraw_users(connection: sa.Connection, user_ids: Collection[int]) -> None:
    """Brings the exams that have yet to open into step with these users' accounts and classes."""
    upcoming = sa.select(exams.c.id).where(exams.c.owner_id.is_(None), exams.c.last_over_at > now())
    if not (exam_ids := connection.scalars(upcoming.where(exams.c.opens_at > now())).all()):
        return
    theirs = seats.c.exam_id.in_(exam_ids) & seats.c.user_id.in_(user_ids)
    connection.execute(seats.update().where(theirs).values(drawn=False))
    draw(connection, exams.c.id.in_(exam_ids), users.c.id.in_(user_ids), IS_FOR_EVERYONE | in_its_classes())
    for exam_id in _lock_extended(connection, theirs):
        refresh_end(connection, exam_id)


def vacate(connection: sa.Connection, user_id: int) -> None:
    """Takes a user out of the exams that would wait for them, before they are deleted."""
    for exam_id in _lock_extended(connection, seats.c.user_id == user_id):
        change_seat(connection, exam_id, user_id, chosen=False)
        refresh_end(connection, exam_id)


def hand_over_seats(connection: sa.Connection, old_id: int, new_id: int) -> None:
    """Moves what teachers gave a username, its seats and its extra time, to its new account."""
    theirs = seats.c.user_id == old_id
    their_own = "user_id", "started_at", "session", "address", "has_read", "has_worked"
    given = [each for each in seats.c if each.name not in their_own]
    copies = sa.select(sa.literal(new_id), *given).where(theirs)
    connection.execute(seats.insert().from_select([seats.c.user_id, *given], copies))
    connection.execute(seats.update().where(theirs).values(named=False, chosen=None))


def _lock_extended(connection: sa.Connection, which: sa.ColumnElement[bool]) -> list[int]:
    """Locks the exams whose end depends on one of these seats."""
    is_extended = (seats.c.extra_min > 0) | seats.c.over_at.is_not(None)
    extended = sa.select(exams.c.id).where(
        exams.c.id.in_(sa.select(seats.c.exam_id).where(which, is_extended))
    )
    return list(connection.scalars(extended.order_by(exams.c.id).with_for_update(key_share=True)))
