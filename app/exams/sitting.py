"""An exam as one participant has it: its times, notices and problems, their standing, and the review."""

import asyncio
import functools
from contextlib import suppress
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from app.access import ProblemFacts, accesses
from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.accounts.tables import users
from app.accounts.tokens import digest
from app.core.database import Database
from app.core.database import now as clock
from app.core.errors import Forbidden
from app.core.schemas import Page
from app.core.threads import Threads
from app.exams.lab import require_entry
from app.exams.marks import marks_of
from app.exams.passing import passing
from app.exams.rules import Marking, marking_of
from app.exams.schemas import Exam, ExamNews, ExamSummary, Notice, ProblemReview, ProblemStanding, Review
from app.exams.scoring import counted_submissions, points_for
from app.exams.standings import sees_scoreboard
from app.problems.catalog import Catalog
from app.problems.previews import Summary
from app.problems.tables import IS_A_QUIZ, problems
from app.queue.hub import Hub
from app.seats import EXAM_CHANGED, SEATS, Feedback, InLab, Phase, Seat, change_seat, find_seat, note_reading
from app.seats.gate import Computer
from app.seats.staffing import staffs
from app.seats.tables import IS_PARTICIPANT, exam_problems, exams, marks, notices
from app.submissions import state
from app.submissions.admission import require_running
from app.submissions.reading import get_submissions
from app.submissions.tables import IS_PENDING, submissions
from judge.model.messages import msg
from judge.model.problem import in_locale

THREADS = Threads(2)
"""For what a whole class asks in the same second. More threads would only contend for the interpreter."""

_NOTICES = (
    sa.select(notices, (notices.c.created_at < exams.c.opens_at).label("came_first"))
    .join_from(notices, exams)
    .where(exams.c.id == sa.bindparam("exam"))
    .order_by(notices.c.id)
)
_OWN_WORK, _OWN_MARK = (
    sa.and_(
        table.c.exam_id == exam_problems.c.exam_id,
        table.c.user_id == sa.bindparam("user"),
        table.c.problem == exam_problems.c.problem,
    )
    for table in (submissions, marks)
)
_PROBLEMS = (
    sa.select(
        problems.c.slug,
        problems.c.summary,
        problems.c.listed,
        problems.c.hidden,
        IS_A_QUIZ.label("is_quiz"),
        exam_problems.c.points,
        sa.func.count(submissions.c.id).filter(submissions.c.uses_attempt).label("used"),
        sa.func.count(submissions.c.id).filter(IS_PENDING).label("pending"),
        sa.func.max(marks.c.score).label("by_hand"),
        sa.func.count(marks.c.problem).label("is_marked"),
    )
    .select_from(exam_problems.join(problems).outerjoin(submissions, _OWN_WORK).outerjoin(marks, _OWN_MARK))
    .where(exam_problems.c.exam_id == sa.bindparam("exam"))
    .group_by(problems.c.slug, exam_problems.c.position, exam_problems.c.points)
    .order_by(exam_problems.c.position)
)


def list_exams(
    database: Database,
    viewer: User,
    cursor: int | None,
    limit: int,
    now: datetime,
    *only: sa.ColumnElement[bool],
) -> Page[ExamSummary]:
    """The viewer's exams and mock papers, newest first. Staff get those of their classes too."""
    is_staff = staffs(viewer) if viewer.is_staff else sa.false()
    query = SEATS.add_columns(is_staff).where(
        users.c.id == viewer.id,
        exams.c.owner_id.is_(None) | (exams.c.owner_id == viewer.id),
        is_staff | IS_PARTICIPANT,
        *only,
        exams.c.id == viewer.exam_id if isinstance(viewer, InLab) else sa.true(),
        sa.true() if cursor is None else exams.c.id < cursor,
    )
    with database.read() as connection:
        found = [Seat(*row) for row in connection.execute(query.order_by(exams.c.id.desc()).limit(limit + 1))]
    ids = {seat.slug: seat.exam_id for seat in found}
    summaries = [_summary(seat, now) for seat in found]
    return Page[ExamSummary].of(summaries, limit, lambda exam: ids[exam.slug])


def get_exam(database: Database, viewer: User, slug: str, locale: str, now: datetime) -> Exam:
    with database.read() as connection:
        seat = find_seat(connection, viewer, slug)
        news = _news(connection, seat, now)
        standings, total = _standings(connection, viewer, seat, locale, now)
    if seat.takes_work(now) and not (seat.has_read or seat.started_at):
        with suppress(sa.exc.OperationalError), database.write() as connection:  # a full disk stops no reader
            note_reading(connection, seat, viewer.id)
    return Exam(**vars(news), problems=standings, total=total, **passing(seat, standings, total, now))


def start(
    database: Database,
    limits: UserLimits,
    viewer: User,
    slug: str,
    computer: Computer,
    code: str | None,
    now: datetime,
) -> bool:
    """Starts the viewer's duration and, in a lab, seats them here. Starting again changes nothing.

    Returns whether the computer's present session holds the seat.
    """
    with database.write() as connection:
        state.lock_users(connection, [viewer.id])
        seat = find_seat(connection, viewer, slug, hold=True)
        if not seat.is_participant:
            return False
        if seat.is_in_lab and seat.takes_work(now):
            if computer.holds(seat) and not computer.address_refusal(seat):
                return seat.session == digest(computer.key)
        elif seat.has_begun(now):
            return False
        if seat.phase(now) is not Phase.READY:
            require_running(seat, now)
        values: dict[str, object] = {"started_at": seat.started_at or now, "has_read": True}
        if seat.is_in_lab:
            require_entry(limits, viewer, seat, computer, code)
            values |= {"session": digest(computer.key), "address": computer.address[:64]}
        change_seat(connection, seat.exam_id, viewer.id, **values)
    return seat.is_in_lab


async def wait_for_news(
    database: Database, hub: Hub, viewer: User, slug: str, seen: int | None, timeout_s: float
) -> ExamNews:
    """The exam's times and notices, once its revision is not `seen`. Waiting holds no thread."""

    def read() -> tuple[int, ExamNews]:
        with database.read() as connection:
            seat = find_seat(connection, viewer, slug)
            return seat.exam_id, _news(connection, seat, clock())

    def revision() -> int | None:
        with database.read() as connection:
            found: int | None = connection.scalar(sa.select(exams.c.revision).filter_by(id=exam_id))
        return found

    exam_id, news = await THREADS.run(read)
    if news.revision != seen or not timeout_s:
        return news
    with suppress(TimeoutError), hub.listen(EXAM_CHANGED, [exam_id]) as listener:
        # Listening began before this look, so a change cannot slip between the two.
        if await THREADS.run(revision) == seen:
            await asyncio.wait_for(listener.until_all({exam_id}), timeout_s)
    return (await THREADS.run(read))[1]


def review(catalog: Catalog, viewer: User, slug: str, locale: str, now: datetime) -> Review:
    """How each problem went, once everyone's time is over."""
    with catalog.database.read() as connection:
        seat = find_seat(connection, viewer, slug)
        if seat.phase(now) is not Phase.OVER:
            raise Forbidden(msg("review_too_early", "The review opens once everyone's time is over."))
        standings, total = _standings(connection, viewer, seat, locale, now)
        counted = counted_submissions(connection, marking_of(seat), [viewer.id])
    scored = {each.problem for each in standings if each.earned is not None}  # which is best tells of scores
    ids = [each.id for each in counted if each.problem in scored]
    best = {each.problem: each for each in get_submissions(catalog, viewer, ids, locale)}
    minutes = {
        slug: round((each.created_at - seat.timed_from).total_seconds() / 60, 1)
        for slug, each in best.items()
    }
    return Review(
        **passing(seat, standings, total, now),
        total=total,
        points=sum(each.points for each in standings),
        problems=[
            ProblemReview(**vars(each), counted=best.get(each.problem), minutes=minutes.get(each.problem))
            for each in standings
        ],
    )


def _summary(seat: Seat, now: datetime) -> ExamSummary:
    return ExamSummary(
        **seat._asdict(),
        is_mock=seat.is_mock,
        is_in_lab=seat.is_in_lab,
        needs_access_code=bool(seat.access_code),
        phase=seat.phase(now),
        deadline=seat.deadline,
        late_until=seat.late_until,
        sees_scoreboard=sees_scoreboard(seat, now),
        now=now,
    )


def _news(connection: sa.Connection, seat: Seat, now: datetime) -> ExamNews:
    """A notice that was posted after the opening may speak of the problems, so it may wait for them too."""
    rows = connection.execute(_NOTICES, {"exam": seat.exam_id}).all()
    has_all = seat.is_staff or seat.has_begun(now)
    posted = [Notice(**row._mapping) for row in rows if has_all or row.before_start or row.came_first]
    return ExamNews(**vars(_summary(seat, now)), notices=posted, withheld_notices=len(rows) - len(posted))


@functools.lru_cache(64)  # a whole class asks at once, and building the query takes as long as running it
def _with_best(marking: Marking) -> sa.Select[Any]:
    return _PROBLEMS.add_columns(sa.func.max(marking.earned).label("best"))


def _standings(
    connection: sa.Connection, viewer: User, seat: Seat, locale: str, now: datetime
) -> tuple[list[ProblemStanding], float | None]:
    """The viewer's standing on each problem, and their total unless a part of it is withheld."""
    has_paper = seat.is_staff or seat.has_begun(now)
    if not has_paper and now < seat.over_at:
        return [], 0
    rows = connection.execute(_with_best(marking_of(seat)), {"exam": seat.exam_id, "user": viewer.id}).all()
    rows = [row for row in rows if has_paper or row.is_marked]  # an absent pupil may have been given marks
    facts = {
        row.slug: ProblemFacts(row.listed, row.hidden, built_in=False, is_quiz=row.is_quiz) for row in rows
    }
    access = accesses(connection, viewer, facts, now)
    by_hand = marks_of(connection, seat.exam_id, viewer.id) if any(row.is_marked for row in rows) else {}
    standings, earned = [], {}
    for row in rows:
        if access[row.slug].feedback is not Feedback.SAMPLES:
            earned[row.slug] = points_for(row.points, (row.best or 0) if row.by_hand is None else row.by_hand)
        # A mock paper keeps a problem that is hidden by now, but its new title may be an exam's secret.
        is_secret = row.hidden and not access[row.slug].may_open
        standings.append(
            ProblemStanding(
                problem=row.slug,
                title=row.slug
                if is_secret
                else in_locale(Summary.model_validate_json(row.summary).title, locale),
                points=row.points,
                is_quiz=row.is_quiz,
                earned=earned.get(row.slug),
                submissions=row.used,
                pending=row.pending,
                mark=by_hand.get(row.slug) if row.slug in earned else None,
                may_open=access[row.slug].may_open,
            )
        )
    return standings, sum(earned.values()) if len(earned) == len(rows) else None
