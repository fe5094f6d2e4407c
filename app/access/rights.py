"""What a member of staff may do with a problem, beyond what a learner may."""

from collections.abc import Collection
from enum import IntEnum

import sqlalchemy as sa

from app.access.tables import editors
from app.accounts.schemas import User
from app.seats.staffing import staffs
from app.seats.tables import exam_problems, exams


class Right(IntEnum):
    NONE = 0
    OPEN = 1  # it is in an exam of theirs
    INSPECT = 2  # and one of its editors put it there, so they see its hidden cases and its solution
    EDIT = 3


def edits(viewer: User, slug: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    if viewer.is_admin:
        return sa.true()
    return slug.in_(_edited(viewer)) if viewer.may_teach else sa.false()


def examines(viewer: User, slug: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    """Whether the problem is in an exam that the viewer staffs."""
    return slug.in_(_in_own_exams(viewer))


def rights_to(connection: sa.Connection, viewer: User | None, slugs: Collection[str]) -> dict[str, Right]:
    """The viewer's right to each of these problems. A learner's costs no query."""
    if viewer is None or viewer.is_admin or not viewer.is_staff:
        return dict.fromkeys(slugs, Right.EDIT if viewer and viewer.is_admin else Right.NONE)
    found = dict.fromkeys(slugs, Right.NONE)
    in_exams = _in_own_exams(viewer).add_columns(exam_problems.c.by_editor)
    for slug, by_editor in connection.execute(in_exams.where(exam_problems.c.problem.in_(slugs))):
        found[slug] = max(found[slug], Right.INSPECT if by_editor else Right.OPEN)
    if viewer.may_teach:
        edited = connection.scalars(_edited(viewer).where(editors.c.problem.in_(slugs)))
        found |= dict.fromkeys(edited, Right.EDIT)
    return found


def _edited(viewer: User) -> sa.Select[str]:
    return sa.select(editors.c.problem).filter_by(user_id=viewer.id).correlate(None)


def _in_own_exams(viewer: User) -> sa.Select[str]:
    return sa.select(exam_problems.c.problem).join(exams).where(staffs(viewer)).correlate(None)
