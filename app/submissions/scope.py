"""Whose submissions each user may read."""

import sqlalchemy as sa

from app.accounts.memberships import staffed_classes
from app.accounts.schemas import User
from app.accounts.tables import AS_PUPIL, IS_CURRENT, classes, memberships
from app.problems.reading import known_to
from app.problems.tables import problems
from app.seats import InLab
from app.seats.staffing import oversees, staffs_whole
from app.seats.tables import exams, seats
from app.submissions.tables import submissions

_IN_A_MOCK = sa.exists().where(exams.c.id == submissions.c.exam_id, exams.c.owner_id.is_not(None))
IS_PRACTICE = submissions.c.exam_id.is_(None) | _IN_A_MOCK.correlate(submissions)


def visible_to(viewer: User) -> sa.ColumnElement[bool]:
    """One's own. Staff also read their exams' work, and their pupils' practice on problems they know."""
    own = submissions.c.user_id == viewer.id
    if isinstance(viewer, InLab):
        return own & (submissions.c.exam_id == viewer.exam_id)
    if viewer.is_admin or not viewer.is_staff:
        return sa.true() if viewer.is_admin else own
    staffed = staffed_classes(viewer)
    is_known = submissions.c.problem.in_(sa.select(problems.c.slug).where(known_to(viewer)).correlate(None))
    in_exam = oversees(viewer, submissions.c.exam_id, submissions.c.user_id)
    whole_exams = sa.select(exams.c.id).where(staffs_whole(viewer)).correlate(None)
    # It adds nothing to the rule, but lets the database begin from these users and not from every submission.
    people = sa.union(
        sa.select(memberships.c.user_id).where(memberships.c.class_id.in_(staffed)).correlate(None),
        sa.select(seats.c.user_id).where(seats.c.exam_id.in_(whole_exams)).correlate(None),
        sa.select(sa.literal(viewer.id)),
    )
    return submissions.c.user_id.in_(people) & (own | in_exam | (is_known & practice_of(staffed)))


def practice_of(class_ids: sa.Select[int] | list[int]) -> sa.ColumnElement[bool]:
    """Whether a submission is the practice of a pupil in one of these classes, until that was archived."""
    is_pupils = sa.exists().where(
        memberships.c.user_id == submissions.c.user_id,
        memberships.c.class_id == classes.c.id,
        IS_CURRENT,
        AS_PUPIL,
        classes.c.id.in_(class_ids),
        classes.c.archived_at.is_(None) | (submissions.c.created_at < classes.c.archived_at),
    )
    return IS_PRACTICE & is_pupils.correlate(submissions)
