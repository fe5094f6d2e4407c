"""A teacher's changes to an exam. Each locks the exam's row first, and tells the open pages."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from app.accounts.logic import find_user, find_users, name_key
from app.accounts.tables import IS_PUPIL, users
from app.core.database import Database, upsert
from app.core.errors import Conflict, Invalid, NotFound
from app.core.failures import about
from app.core.translation import translate
from app.exams.schemas import ExamChange, ExamPlan, ExamProblem, Notice, SavedExam
from app.problems.catalog import Catalog, find_live
from app.problems.tables import IS_PUBLIC, problems
from app.queue.hub import Hub, Topic
from app.queue.queue import Queue
from app.seats import SEATS, Feedback, Seat, change_seat, no_such_exam, refresh_end
from app.seats.tables import (
    EXAMS_AND_USERS,
    IS_PARTICIPANT,
    exam_classes,
    exam_problems,
    exams,
    notices,
    seats,
)
from app.submissions import logic as submitting
from app.submissions import state
from app.submissions.tables import submissions
from judge.model.messages import Message, msg

EXAM_CHANGED = Topic("exam_changed")  # it has a notice, or other times
MAX_NOTICES = 100
_SETTINGS = [name for name in ExamPlan.model_fields if name in exams.c]
_CREATION_LOCK = 0x6578616D73  # any number that every node agrees on, and that is no user's id

ExamRow = sa.Row[*tuple[Any, ...]]


class Headcount(NamedTuple):
    """How many pupils each choice of participants would admit now."""

    by_class: dict[str, int]  # of those whose accounts staff made; "" is no class
    self_registered: int


def find_exam(connection: sa.Connection, slug: str, *, lock: bool = False) -> ExamRow:
    """A teacher's exam, never a mock paper."""
    query = exams.select().filter_by(slug=slug, owner_id=None)
    row = slug.isprintable() and connection.execute(query.with_for_update() if lock else query).first()
    if not row:
        raise no_such_exam(slug)
    return row


def problems_of(connection: sa.Connection, exam_id: int) -> list[ExamProblem]:
    rows = connection.execute(exam_problems.select().filter_by(exam_id=exam_id).order_by("position"))
    return [ExamProblem(problem=row.problem, points=row.points) for row in rows]


def pupils_of(exam_id: int) -> sa.Select[int, str, str, str]:
    """The id, username, name and class of each participant who gets a grade."""
    return (
        sa.select(users.c.id, users.c.username, users.c.name, users.c.class_name)
        .select_from(EXAMS_AND_USERS)
        .where(exams.c.id == exam_id, IS_PARTICIPANT, IS_PUPIL)
    )


def count_pupils(database: Database) -> Headcount:
    group = users.c.class_name, users.c.self_registered
    with database.read() as connection:
        rows = connection.execute(sa.select(*group, sa.func.count()).where(IS_PUPIL).group_by(*group)).all()
    by_class = {name: count for name, is_self_registered, count in rows if not is_self_registered}
    return Headcount(by_class, sum(count for _, is_self_registered, count in rows if is_self_registered))


def get_plan(database: Database, slug: str, locale: str) -> SavedExam:
    with database.read() as connection:
        return _saved(connection, slug, locale)


def put_exam(
    database: Database, hub: Hub, slug: str, plan: ExamPlan, locale: str, now: datetime
) -> tuple[SavedExam, bool]:
    """Creates or replaces an exam, and says whether it is new. Starts, extra time and work are kept."""
    with database.write() as connection:
        database.lock_until_commit(connection, _CREATION_LOCK)
        old = connection.execute(exams.select().filter_by(slug=slug).with_for_update()).first()
        if old and old.owner_id:
            raise Conflict(msg("exam_slug_is_mock", "A mock paper has this slug. Choose another."))
        _announce(connection, hub, store_plan(connection, slug, plan, old, now))
        return _saved(connection, slug, locale), old is None


def change_exam(
    database: Database, hub: Hub, slug: str, change: ExamChange, locale: str, now: datetime
) -> SavedExam:
    with database.write() as connection:
        old = find_exam(connection, slug, lock=True)
        plan = _plan_of(connection, old).model_copy(update=change.values())
        _announce(connection, hub, store_plan(connection, slug, plan, old, now))
        return _saved(connection, slug, locale)


def delete_exam(database: Database, hub: Hub, slug: str) -> None:
    with database.write() as connection:
        remove(connection, hub, find_exam(connection, slug, lock=True).id)


def remove(connection: sa.Connection, hub: Hub, exam_id: int) -> None:
    """Deletes a locked exam. Its submissions stay, as practice."""
    state.detach_from_exam(connection, exam_id)
    connection.execute(exams.delete().filter_by(id=exam_id))
    hub.publish(connection, EXAM_CHANGED, [exam_id])


def give_extra_time(database: Database, hub: Hub, slug: str, username: str, extra_min: float) -> None:
    user = find_user(database, username)
    with database.write() as connection:
        exam_id = find_exam(connection, slug, lock=True).id
        theirs = SEATS.where(exams.c.id == exam_id, users.c.id == user.id, IS_PARTICIPANT)
        if not connection.execute(theirs).first():
            raise NotFound(msg("not_a_participant", "{name} takes no part in this exam.", name=user.username))
        change_seat(connection, exam_id, user.id, extra_min=extra_min)
        _announce(connection, hub, exam_id)


def post_notice(database: Database, hub: Hub, slug: str, text: str, now: datetime) -> Notice:
    """A notice that only repeats the last one is not posted again, so a second click does no harm."""
    with database.write() as connection:
        exam = find_exam(connection, slug, lock=True)
        earlier = connection.execute(notices.select().filter_by(exam_id=exam.id).order_by("id")).all()
        if earlier and earlier[-1].text == text:
            return Notice(**earlier[-1]._mapping)
        if len(earlier) >= MAX_NOTICES:
            raise Conflict(msg("too_many_notices", "An exam has at most {most} notices.", most=MAX_NOTICES))
        notice = Notice(id=exam.revision, text=text, created_at=now)
        connection.execute(notices.insert().values(exam_id=exam.id, **vars(notice)))
        _announce(connection, hub, exam.id)
    return notice


def rejudge(catalog: Catalog, queue: Queue, slug: str, problem: str | None) -> int:
    """Judges an exam's submissions again, to one of its problems or to all."""
    with catalog.database.read() as connection:
        exam_id = find_exam(connection, slug).id
        slugs = [problem] if problem else [each.problem for each in problems_of(connection, exam_id)]
    return sum(submitting.rejudge(catalog, queue, each, submissions.c.exam_id == exam_id) for each in slugs)


def release(database: Database, slug: str, now: datetime) -> int:
    """Makes an exam's problems public, and counts those that were not."""
    with database.write() as connection:
        exam = find_exam(connection, slug, lock=True)
        slugs = [each.problem for each in problems_of(connection, exam.id)]
        secret = problems.c.slug.in_(slugs) & ~IS_PUBLIC
        unfinished = (
            sa.select(exams.c.title)
            .select_from(exams.join(exam_problems).join(problems))
            .where(secret | (exams.c.id == exam.id), exams.c.owner_id.is_(None), exams.c.over_at > now)
        )
        if titles := sorted(set(connection.scalars(unfinished))):
            raise Conflict(
                msg(
                    "release_too_early",
                    "Nothing was released, since these problems are in exams that are not over: {titles}.",
                    titles=titles,
                )
            )
        released = problems.update().where(~IS_PUBLIC).values(listed=True, hidden=False)
        # One at a time and in order, as a worker locks them.
        return sum(connection.execute(released.filter_by(slug=each)).rowcount for each in sorted(slugs))


def store_plan(
    connection: sa.Connection,
    slug: str,
    plan: ExamPlan,
    old: ExamRow | None,
    now: datetime,
    owner_id: int | None = None,
) -> int:
    """Writes a plan over an exam's locked row, or as a new exam. Returns its id."""
    if plan.closes_at <= plan.opens_at:
        raise Invalid(about("closes_at", msg("exam_window", "must be later than the opening")))
    for each in plan.problems:
        try:
            find_live(connection, each.problem)
        except NotFound as error:
            raise Invalid(error.message) from error
    values = {name: getattr(plan, name) for name in _SETTINGS}
    values |= {"for_everyone": plan.participants is None and not plan.classes, "over_at": plan.closes_at}
    # Moving a time that has passed, to another that has, lets nobody in and puts nobody out.
    if not (old and max(old.opens_at, plan.opens_at) <= now):
        values["opened_at"] = max(plan.opens_at, now)
    if not (old and max(old.closes_at, plan.closes_at) <= now):
        values["closed_at"] = max(plan.closes_at, now)
    if old:
        exam_id: int = old.id
        connection.execute(exams.update().filter_by(id=exam_id).values(values))
        if plan.opens_at > now:  # it is postponed, and an earlier start would have used up its duration
            connection.execute(seats.update().filter_by(exam_id=exam_id).values(started_at=None))
    else:
        new = exams.insert().values(slug=slug, owner_id=owner_id, revision=0, **values)
        exam_id = connection.execute(new.returning(exams.c.id)).scalar_one()
    connection.execute(exam_problems.delete().filter_by(exam_id=exam_id))
    connection.execute(
        exam_problems.insert().values(exam_id=exam_id),
        [vars(each) | {"position": position} for position, each in enumerate(plan.problems)],
    )
    _store_participants(connection, exam_id, plan)
    return exam_id


def _store_participants(connection: sa.Connection, exam_id: int, plan: ExamPlan) -> None:
    named = find_users(connection, plan.participants or ())
    if unknown := [name for name in plan.participants or () if name_key(name) not in named]:
        raise Invalid(msg("participants_unknown", "There are no such users: {names}.", names=unknown[:20]))
    # A class that the exam already has may be empty by now, since its pupils have moved on.
    kept = sa.select(exam_classes.c.class_name).filter_by(exam_id=exam_id)
    known = sa.select(users.c.class_name).where(IS_PUPIL).union(kept)
    if plan.classes and (unknown := sorted(set(plan.classes).difference(connection.scalars(known)))):
        raise Invalid(msg("classes_unknown", "No pupil is in these classes: {names}.", names=unknown[:20]))
    connection.execute(exam_classes.delete().filter_by(exam_id=exam_id))
    connection.execute(seats.update().filter_by(exam_id=exam_id).values(named=False))
    if rows := [{"exam_id": exam_id, "class_name": name} for name in set(plan.classes)]:
        connection.execute(exam_classes.insert(), rows)
    if rows := [{"exam_id": exam_id, "user_id": user.id, "named": True} for user in named.values()]:
        key = ["exam_id", "user_id"]
        connection.execute(
            upsert(connection, seats).on_conflict_do_update(index_elements=key, set_={"named": True}), rows
        )


def _announce(connection: sa.Connection, hub: Hub, exam_id: int) -> None:
    """Ends every change. Work that a later deadline now covers stops being late; none becomes so."""
    refresh_end(connection, exam_id)
    late = (
        SEATS.add_columns(submissions.c.id, submissions.c.created_at)
        .join(submissions, (submissions.c.exam_id == exams.c.id) & (submissions.c.user_id == users.c.id))
        .where(exams.c.id == exam_id, submissions.c.late)
    )
    rows = connection.execute(late)
    state.mark_on_time(
        connection, [id for *seat, id, arrived_at in rows if arrived_at < Seat(*seat).deadline]
    )
    hub.publish(connection, EXAM_CHANGED, [exam_id])


def _plan_of(connection: sa.Connection, exam: ExamRow) -> ExamPlan:
    named = sa.select(users.c.username).join(seats).where(seats.c.exam_id == exam.id, seats.c.named)
    classes = sorted(connection.scalars(sa.select(exam_classes.c.class_name).filter_by(exam_id=exam.id)))
    usernames = sorted(connection.scalars(named))
    return ExamPlan(
        **{name: getattr(exam, name) for name in _SETTINGS},
        problems=problems_of(connection, exam.id),
        participants=None if exam.for_everyone else usernames,
        classes=classes,
    )


def _saved(connection: sa.Connection, slug: str, locale: str) -> SavedExam:
    exam = find_exam(connection, slug)
    plan = _plan_of(connection, exam)
    admitted = connection.execute(pupils_of(exam.id).with_only_columns(sa.func.count())).scalar_one()
    warnings = [translate(warning, locale) for warning in _warnings(connection, plan, exam, admitted)]
    return SavedExam(**vars(plan), slug=slug, over_at=exam.over_at, admitted=admitted, warnings=warnings)


def _warnings(connection: sa.Connection, plan: ExamPlan, exam: ExamRow, admitted: int) -> Iterator[Message]:
    for each in plan.problems:
        if find_live(connection, each.problem)[1].is_public:
            yield msg(
                "exam_problem_public",
                "{slug} is public: anyone can read it beforehand, and get its hints from another account.",
                slug=each.problem,
            )
    if exam.for_everyone and not (admitted or plan.open_to_all):
        yield msg(
            "exam_admits_nobody",
            "No pupil is admitted. Import a roster, name the pupils, or admit self-registered accounts.",
        )
    if plan.open_scoreboard and plan.feedback is Feedback.SAMPLES:
        yield msg("exam_scoreboard_waits", "Scores are withheld, so the scoreboard opens only at the end.")
