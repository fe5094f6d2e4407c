"""Finds an exam, its problems and its pupils, as far as they are the viewer's."""

from typing import Any

import sqlalchemy as sa

from app.accounts.logic import find_user
from app.accounts.memberships import class_names, shown_to, staffed_classes
from app.accounts.schemas import User
from app.accounts.tables import IS_CURRENT, IS_GRADED, Role, classes, memberships, users
from app.core.errors import Forbidden, NotFound
from app.exams.schemas import ExamProblem
from app.seats import TAKEN_SEATS, Seat, no_such_exam
from app.seats.staffing import oversees, staffs, staffs_whole
from app.seats.tables import IS_PARTICIPANT, exam_classes, exam_problems, exams, seats
from judge.model.messages import msg

ExamRow = sa.Row[*tuple[Any, ...]]


def find_exam(connection: sa.Connection, viewer: User, slug: str, *, lock: bool = False) -> ExamRow:
    """An exam that the viewer staffs, never a mock paper. Its `may_change` says if they may change it."""
    query = sa.select(exams, staffs_whole(viewer, Role.TEACHER).label("may_change"))
    query = query.where(exams.c.slug == slug, staffs(viewer))
    row = (
        slug.isprintable() and connection.execute(query.with_for_update(of=exams) if lock else query).first()
    )
    if not row:
        raise no_such_exam(slug)
    return row


def find_own_exam(connection: sa.Connection, viewer: User, slug: str, *, lock: bool = False) -> ExamRow:
    """An exam that the viewer may change."""
    exam = find_exam(connection, viewer, slug, lock=lock)
    if not exam.may_change:
        raise Forbidden(msg("exam_not_taught", "Only a teacher of all of this exam's classes may do this."))
    return exam


def problems_of(connection: sa.Connection, exam_id: int) -> list[ExamProblem]:
    rows = connection.execute(exam_problems.select().filter_by(exam_id=exam_id).order_by("position"))
    return [ExamProblem(problem=row.problem, points=row.points) for row in rows]


def classes_of(connection: sa.Connection, exam_id: int) -> dict[str, int]:
    """The ids of an exam's classes, by name."""
    query = (
        sa.select(classes.c.name, classes.c.id).join(exam_classes).where(exam_classes.c.exam_id == exam_id)
    )
    return dict(sorted(connection.execute(query).tuples()))


def is_overseen(viewer: User) -> sa.ColumnElement[bool]:
    """Whether a seat is one that this member of staff may see."""
    return oversees(viewer, seats.c.exam_id, seats.c.user_id)


def pupils_of(exam_id: int, viewer: User | None = None) -> sa.Select[int, str, str]:
    """The id, username and name of each participant who gets a grade. For staff, only of their own."""
    return (
        sa.select(users.c.id, users.c.username, users.c.name)
        .join_from(seats, users)
        .where(
            seats.c.exam_id == exam_id,
            IS_PARTICIPANT,
            IS_GRADED,
            is_overseen(viewer) if viewer else sa.true(),
        )
        .correlate(None)
    )


def ids_of(pupils: sa.Select[int, str, str]) -> sa.Select[int]:
    return pupils.with_only_columns(users.c.id)


def find_participant(
    connection: sa.Connection, viewer: User, exam_id: int, username: str
) -> tuple[User, Seat]:
    user = find_user(connection, username)
    theirs = TAKEN_SEATS.where(exams.c.id == exam_id, users.c.id == user.id, is_overseen(viewer))
    if (row := connection.execute(theirs).first()) is None:
        raise NotFound(msg("not_a_participant", "{name} takes no part in this exam.", name=username))
    return user, Seat(*row)


def classes_by_pupil(connection: sa.Connection, viewer: User, exam_id: int) -> dict[int, list[str]]:
    """The classes through which each participant sits an exam or, if it has none, their present ones."""
    shown = shown_to(viewer)
    if ids := classes_of(connection, exam_id).values():
        opens_at = sa.select(exams.c.opens_at).filter_by(id=exam_id).scalar_subquery()
        shown = memberships.c.class_id.in_(ids) & memberships.c.class_id.in_(staffed_classes(viewer))
        shown &= IS_CURRENT | (memberships.c.left_at > opens_at)
    return class_names(connection, sa.select(seats.c.user_id).filter_by(exam_id=exam_id), shown)
