"""A plan in the database: the exam's row, its problems, its classes and its seats."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from app.accounts.tables import memberships, users
from app.core.database import upsert
from app.exams.lookup import ExamRow, classes_of, problems_of
from app.exams.schemas import ExamPlan
from app.seats import Feedback, Rules
from app.seats.drawing import IS_FOR_EVERYONE, draw, in_its_classes
from app.seats.staffing import WAS_A_MEMBER
from app.seats.tables import exam_classes, exam_problems, exams, seats

_SETTINGS = [name for name in ExamPlan.model_fields if name in exams.c]


class Audience(NamedTuple):
    """Whom a plan admits."""

    user_ids: Collection[int]
    class_ids: Collection[int] = ()
    is_everyone: bool = False


def load_plan(connection: sa.Connection, exam: ExamRow) -> ExamPlan:
    """It is not validated again, since an earlier release may have allowed more."""
    named = sa.select(users.c.username).join(seats).where(seats.c.exam_id == exam.id, seats.c.named)
    usernames = sorted(connection.scalars(named))
    return ExamPlan.model_construct(
        **{name: getattr(exam, name) for name in _SETTINGS},
        problems=problems_of(connection, exam.id),
        participants=usernames if usernames or not exam.for_everyone else None,
        classes=list(classes_of(connection, exam.id)),
    )


def insert_plan(
    connection: sa.Connection,
    slug: str,
    plan: ExamPlan,
    audience: Audience,
    edited: Collection[str] = (),
    **columns: object,
) -> int:
    """Makes an exam, and returns its id. `edited` are the problems that its author may change."""
    new = exams.insert().values(slug=slug, revision=0, **_values(plan, audience), **columns)
    exam_id: int = connection.execute(new.returning(exams.c.id)).scalar_one()
    _store_problems(connection, exam_id, plan, edited)
    _store_audience(connection, exam_id, audience)
    _draw_afresh(connection, exam_id, audience)
    return exam_id


def update_plan(
    connection: sa.Connection,
    old: ExamRow,
    plan: ExamPlan,
    audience: Audience,
    edited: Collection[str],
    now: datetime,
) -> None:
    """Writes a plan over an exam's locked row. Once it has opened, only what differs changes its seats."""
    had_classes = set(classes_of(connection, old.id).values())
    connection.execute(exams.update().filter_by(id=old.id).values(_values(plan, audience)))
    _store_problems(connection, old.id, plan, edited)
    _store_audience(connection, old.id, audience)
    if max(old.opens_at, plan.opens_at) <= now:
        _draw_the_difference(connection, old, had_classes, plan, audience)
    else:
        _draw_afresh(connection, old.id, audience)
    with_the_class = seats.update().filter_by(exam_id=old.id, opens_at=None)
    if plan.opens_at > now:  # it is postponed, and an earlier start would have used up its duration
        erased = "started_at", "session", "address", "extra_from", "over_at"
        connection.execute(with_the_class.values(dict.fromkeys(erased) | {"has_read": False}))
    elif plan.duration_min and not old.duration_min:  # whoever is at work goes on, with all of the duration
        at_work = with_the_class.where(seats.c.has_worked | seats.c.session.is_not(None))
        connection.execute(at_work.values(started_at=now if now < plan.closes_at else plan.opens_at))


def _values(plan: ExamPlan, audience: Audience) -> dict[str, object]:
    values = {name: getattr(plan, name) for name in _SETTINGS} | {"for_everyone": audience.is_everyone}
    if plan.rules == Rules.OI:
        values["feedback"] = Feedback.SAMPLES
    return values | dict.fromkeys(("over_at", "last_over_at"), plan.closes_at)


def _store_problems(connection: sa.Connection, exam_id: int, plan: ExamPlan, edited: Collection[str]) -> None:
    old = exam_problems.delete().filter_by(exam_id=exam_id)
    by_editor = dict(
        connection.execute(old.returning(exam_problems.c.problem, exam_problems.c.by_editor)).tuples().all()
    )
    rows = [
        vars(each) | {"position": position, "by_editor": by_editor.get(each.problem, each.problem in edited)}
        for position, each in enumerate(plan.problems)
    ]
    connection.execute(exam_problems.insert().values(exam_id=exam_id), rows)


def _store_audience(connection: sa.Connection, exam_id: int, audience: Audience) -> None:
    """Adding or removing a name overrules what was chosen for that pupil alone."""
    connection.execute(exam_classes.delete().filter_by(exam_id=exam_id))
    if rows := [{"exam_id": exam_id, "class_id": id} for id in audience.class_ids]:
        connection.execute(exam_classes.insert(), rows)
    had = set(connection.scalars(sa.select(seats.c.user_id).filter_by(exam_id=exam_id, named=True)))
    if rows := [
        {"user_id": id, "named": id not in had} for id in had.symmetric_difference(audience.user_ids)
    ]:
        new = upsert(connection, seats).values(exam_id=exam_id)
        values = {"named": new.excluded.named, "chosen": None}
        connection.execute(
            new.on_conflict_do_update(index_elements=["exam_id", "user_id"], set_=values), rows
        )


def _draw_afresh(connection: sa.Connection, exam_id: int, audience: Audience) -> None:
    connection.execute(seats.update().filter_by(exam_id=exam_id).values(drawn=False))
    if audience.is_everyone or audience.class_ids:
        draw(connection, exams.c.id == exam_id, IS_FOR_EVERYONE if audience.is_everyone else in_its_classes())


def _draw_the_difference(
    connection: sa.Connection, old: ExamRow, had_classes: set[int], plan: ExamPlan, audience: Audience
) -> None:
    this, undraw = exams.c.id == old.id, seats.update().filter_by(exam_id=old.id).values(drawn=False)
    if not audience.is_everyone:
        if old.for_everyone or had_classes.difference(audience.class_ids):
            members = sa.select(memberships.c.user_id).select_from(memberships.join(exams, this))
            members = members.where(memberships.c.class_id.in_(audience.class_ids), WAS_A_MEMBER)
            connection.execute(undraw.where(seats.c.user_id.not_in(members)))
        if added := set(audience.class_ids) - had_classes:
            draw(connection, this, in_its_classes(memberships.c.class_id.in_(added)))
    elif not old.for_everyone:
        draw(connection, this, IS_FOR_EVERYONE)
    elif plan.open_to_all and not old.open_to_all:
        draw(connection, this, IS_FOR_EVERYONE, users.c.self_registered)
    elif old.open_to_all and not plan.open_to_all:
        connection.execute(
            undraw.where(seats.c.user_id.in_(sa.select(users.c.id).where(users.c.self_registered)))
        )
