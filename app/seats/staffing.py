"""Which exams are whose among staff. An exam belongs to its classes or, if it has none, to its author."""

import sqlalchemy as sa

from app.accounts.memberships import staffed_classes
from app.accounts.schemas import User
from app.accounts.tables import AS_PUPIL, IS_CURRENT, Role, memberships
from app.core.database import NOW
from app.seats.tables import IS_PARTICIPANT, exam_classes, exams, seats

WAS_A_MEMBER = AS_PUPIL & (IS_CURRENT | (memberships.c.left_at > exams.c.opens_at))
"""Whether a membership is of a pupil who had not left when an exam opened."""


def staffs(viewer: User) -> sa.ColumnElement[bool]:
    """Whether the viewer is among an exam's staff. Nobody is while they have yet to sit it themselves."""
    if viewer.is_admin:
        return exams.c.owner_id.is_(None)
    own: sa.ColumnElement[bool] = exams.c.id.in_(
        _exams_of(exam_classes.c.class_id.in_(staffed_classes(viewer)))
    )
    if viewer.may_teach:
        own |= exams.c.author_id.is_not_distinct_from(viewer.id) & exams.c.id.not_in(_exams_of(sa.true()))
    seated = sa.select(seats.c.exam_id).where(seats.c.user_id == viewer.id, IS_PARTICIPANT).correlate(None)
    return own & ~(exams.c.id.in_(seated) & (exams.c.last_over_at > NOW))


def staffs_whole(viewer: User, least: Role = Role.ASSISTANT) -> sa.ColumnElement[bool]:
    """Whether the viewer has at least this role in every class of an exam."""
    others = _exams_of(exam_classes.c.class_id.not_in(staffed_classes(viewer, least)))
    return staffs(viewer) if viewer.is_admin else staffs(viewer) & exams.c.id.not_in(others)


def oversees(
    viewer: User, exam_id: sa.ColumnElement[int], user_id: sa.ColumnElement[int]
) -> sa.ColumnElement[bool]:
    """Whether the viewer may see this user's part in this exam: of a shared exam, only their own classes'."""
    if viewer.is_admin:
        return sa.true()
    ids = sa.select(exams.c.id).correlate(None)
    is_own_pupil = (
        sa.exists()
        .where(exams.c.id == exam_classes.c.exam_id, exam_classes.c.class_id == memberships.c.class_id)
        .where(exam_classes.c.exam_id == exam_id, memberships.c.user_id == user_id, WAS_A_MEMBER)
        .where(memberships.c.class_id.in_(staffed_classes(viewer)))
        .correlate_except(exams, exam_classes, memberships)
    )
    is_shared = exam_id.in_(ids.where(staffs(viewer)))
    return exam_id.in_(ids.where(staffs_whole(viewer))) | (is_shared & is_own_pupil)


def _exams_of(condition: sa.ColumnElement[bool]) -> sa.Select[int]:
    return sa.select(exam_classes.c.exam_id).where(condition).correlate(None)
