"""One pupil's seat: a latecomer, a make-up sitting, extra time. None of these touches another's."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from app.accounts.logic import find_user
from app.accounts.memberships import pupils_in, staffed_classes
from app.accounts.schemas import User
from app.accounts.tables import IS_GRADED, Role, memberships, users
from app.core.database import Database
from app.core.errors import Conflict, Invalid
from app.core.failures import about
from app.exams.changes import announce, note_work, settle_times
from app.exams.lookup import ExamRow, classes_by_pupil, find_exam, find_participant, is_overseen
from app.exams.schemas import Participant, Sitting
from app.queue.hub import Hub
from app.seats import TAKEN_SEATS, Seat, change_seat
from app.seats.drawing import seating
from app.seats.tables import IS_PARTICIPANT, exam_classes, exams, seats
from judge.model.messages import msg

BACKWARDS = msg("exam_window", "must be later than the opening")


def list_participants(
    database: Database, viewer: User, slug: str, now: datetime, *only: sa.ColumnElement[bool]
) -> list[Participant]:
    people = TAKEN_SEATS.add_columns(users.c.id, users.c.username, users.c.name).order_by(
        users.c.username_key
    )
    with database.read() as connection:
        exam_id = find_exam(connection, viewer, slug).id
        rows = connection.execute(people.where(exams.c.id == exam_id, is_overseen(viewer), *only)).all()
        classes = classes_by_pupil(connection, viewer, exam_id)
    found = []
    for *fields, id, username, name in rows:
        seat = Seat(*fields)
        times = seat._asdict() | {"phase": seat.phase(now), "deadline": seat.deadline}
        found.append(
            Participant(username=username, name=name, class_name=", ".join(classes.get(id, ())), **times)
        )
    return found


def without_a_seat(database: Database, viewer: User, slug: str) -> dict[str, str]:
    """The names, by username, of the viewer's pupils who are in the exam's classes now and do not sit it."""
    with database.read() as connection:
        exam = find_exam(connection, viewer, slug)
        seated = sa.select(seats.c.user_id).where(seats.c.exam_id == exam.id, IS_PARTICIPANT)
        people = sa.select(users.c.username, users.c.name).order_by(users.c.username_key)
        query = people.where(IS_GRADED, _is_taught_in(viewer, exam), users.c.id.not_in(seated))
        return dict(connection.execute(query).tuples().all())


def give_seat(
    database: Database, hub: Hub, viewer: User, slug: str, username: str, given: Sitting, now: datetime
) -> Participant:
    """Adds a pupil or, with times, gives them a sitting of their own, which begins afresh."""
    opens_at = given.closes_at and (given.opens_at or now)
    if given.opens_at and not given.closes_at:
        raise Invalid(about("closes_at", msg("value_missing", "is required")))
    if opens_at and given.closes_at and given.closes_at <= max(opens_at, now):
        raise Invalid(about("closes_at", BACKWARDS if opens_at > now else msg("time_passed", "has passed")))
    with seating(database) as connection:
        exam = find_exam(connection, viewer, slug, lock=True)
        user = find_user(connection, username, _may_seat(viewer, exam))
        this = sa.select(seats.c.closes_at).filter_by(exam_id=exam.id, user_id=user.id)
        values: dict[str, object] = {"chosen": True, "opens_at": opens_at, "closes_at": given.closes_at}
        if given.closes_at != (earlier := connection.scalar(this)):
            values |= {"over_at": given.closes_at, "extra_from": None}
            if given.closes_at and not (earlier and now < earlier):  # moving one that runs keeps its clock
                values |= {"started_at": None, "session": None, "address": None, "extra_min": 0}
        _change(connection, hub, exam.id, user.id, **values)
    return list_participants(database, viewer, slug, now, users.c.id == user.id)[0]


def take_seat(database: Database, hub: Hub, viewer: User, slug: str, username: str) -> None:
    """Their work, start and marks are kept, and count again if they come back."""
    with seating(database) as connection:
        exam = find_exam(connection, viewer, slug, lock=True)
        user = find_user(connection, username, _may_seat(viewer, exam))
        find_participant(connection, viewer, exam.id, username)
        _change(connection, hub, exam.id, user.id, chosen=False, named=False)


def give_extra_time(
    database: Database, hub: Hub, viewer: User, slug: str, username: str, extra_min: float, now: datetime
) -> None:
    """Minutes added after a pupil's deadline count from now. After the end, nobody waits for them."""
    with database.write() as connection:
        exam = find_exam(connection, viewer, slug, lock=True)
        user, seat = find_participant(connection, viewer, exam.id, username)
        values: dict[str, object] = {"extra_min": extra_min}
        if not extra_min:
            values |= {"extra_from": None} | ({} if seat.is_make_up else {"over_at": None})
        elif now >= seat.deadline:
            if extra_min <= seat.extra_min:
                raise Conflict(
                    msg(
                        "extra_time_used",
                        "{name} has already used {minutes} min of extra time. Enter a larger total.",
                        name=user.username,
                        minutes=f"{seat.extra_min:g}",
                    )
                )
            values["extra_from"] = now - timedelta(minutes=seat.extra_min)
            values |= {"over_at": now} if now >= exam.over_at else {}
        _change(connection, hub, exam.id, user.id, **values)


def _change(connection: sa.Connection, hub: Hub, exam_id: int, user_id: int, **values: object) -> None:
    note_work(connection, exam_id)
    change_seat(connection, exam_id, user_id, **values)
    settle_times(connection, exam_id)
    announce(connection, hub, exam_id)


def _may_seat(viewer: User, exam: ExamRow) -> sa.ColumnElement[bool]:
    if viewer.is_admin or not exam.may_change:
        return sa.true() if viewer.is_admin else _is_taught_in(viewer, exam)
    has_sat = users.c.id.in_(sa.select(seats.c.user_id).filter_by(exam_id=exam.id))
    return has_sat | users.c.id.in_(pupils_in(staffed_classes(viewer, Role.TEACHER)))


def _is_taught_in(viewer: User, exam: ExamRow) -> sa.ColumnElement[bool]:
    """Whether a user is the viewer's pupil in one of the exam's classes."""
    its_own = memberships.c.class_id.in_(sa.select(exam_classes.c.class_id).filter_by(exam_id=exam.id))
    return users.c.id.in_(pupils_in(staffed_classes(viewer, Role.TEACHER)).where(its_own))
