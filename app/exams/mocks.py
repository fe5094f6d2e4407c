"""A learner's own timed paper. It is an exam that they own, and it opens no problem that is not public."""

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import groupby

import sqlalchemy as sa

from app.accounts.schemas import User
from app.core.database import Database
from app.core.errors import Conflict
from app.core.translation import translate
from app.exams.drawing import draw_paper
from app.exams.lookup import problems_of
from app.exams.planning import remove
from app.exams.plans import Audience, insert_plan
from app.exams.schemas import ExamPlan, NewMock
from app.problems.catalog import find_live, no_such_problem
from app.problems.paths import Paper, get_paper
from app.queue.hub import Hub
from app.queue.queue import Queue
from app.seats import EXAM_CHANGED, Seat, find_seat, no_such_exam
from app.seats.tables import exam_problems, exams
from app.submissions import state
from judge.model.messages import msg

MAX_MOCKS = 500


def start_mock(
    database: Database, queue: Queue, user: User, given: NewMock, locale: str, now: datetime
) -> str:
    """Starts a paper, and returns its slug. Asking again for the one that is running returns that."""
    if given.paper is not None:
        paper = get_paper(database, locale, given.paper).model_dump(exclude={"slug", "pass_mark"})
        given = NewMock(**paper | given.model_dump(exclude_unset=True, exclude_none=True))
    title = given.title or translate(msg("mock_title", "Mock paper"), locale)
    chosen = given.problems or draw_paper(database, queue, user, given.count, now)
    with database.write() as connection:
        state.lock_users(connection, [user.id])
        own = connection.execute(exams.select().filter_by(owner_id=user.id)).all()
        if running := next((each for each in own if now < each.over_at), None):
            if running.title == title and given.problems in (None, problems_of(connection, running.id)):
                return str(running.slug)
            raise Conflict(
                msg(
                    "mock_running",
                    "Finish the mock paper that you have begun, {title!r}.",
                    title=running.title,
                )
            )
        if len(own) >= MAX_MOCKS:
            raise Conflict(
                msg("too_many_mocks", "You may keep {most} mock papers. Delete one first.", most=MAX_MOCKS)
            )
        if not chosen:
            raise Conflict(msg("mock_no_problems", "There are no public problems to make a paper from."))
        for each in chosen:
            if not find_live(connection, each.problem)[1].is_public:
                raise no_such_problem(each.problem)
        plan = ExamPlan(
            title=title,
            problems=chosen,
            opens_at=now,
            closes_at=now + timedelta(minutes=given.duration_min),
        )
        slug = f"mock-{secrets.token_hex(8)}"
        insert_plan(connection, slug, plan, Audience([user.id]), owner_id=user.id)
    return slug


def last_sittings(database: Database, user: User, papers: Iterable[Paper]) -> dict[str, str]:
    """The slug of the user's latest sitting of each ready-made paper that they have sat, by its own slug."""
    own = (
        sa.select(exams.c.slug, exam_problems.c.problem)
        .join(exam_problems)
        .where(exams.c.owner_id == user.id)
    )
    with database.read() as connection:
        rows = connection.execute(own.order_by(exams.c.id, exam_problems.c.position)).all()
    latest = {tuple(row.problem for row in its): slug for slug, its in groupby(rows, lambda row: row.slug)}
    found = {paper.slug: latest.get(tuple(each.problem for each in paper.problems)) for paper in papers}
    return {paper: sitting for paper, sitting in found.items() if sitting}


def finish_mock(database: Database, hub: Hub, user: User, slug: str, now: datetime) -> None:
    """Ends a paper early, which opens its review."""
    with database.write() as connection:
        seat = _own(connection, user, slug)
        if now < seat.over_at:
            end = max(now, seat.opens_at)
            ended = {"closes_at": end, "over_at": end, "last_over_at": end, "revision": exams.c.revision + 1}
            connection.execute(exams.update().filter_by(id=seat.exam_id).values(ended))
            hub.publish(connection, EXAM_CHANGED, [seat.exam_id])


def delete_mock(database: Database, hub: Hub, user: User, slug: str) -> None:
    with database.write() as connection:
        remove(connection, hub, _own(connection, user, slug).exam_id)


def _own(connection: sa.Connection, user: User, slug: str) -> Seat:
    """Locks the user's row, which keeps out the only other writer: their own submissions."""
    state.lock_users(connection, [user.id])
    seat = find_seat(connection, user, slug)
    if seat.owner_id != user.id:
        raise no_such_exam(slug)
    return seat
