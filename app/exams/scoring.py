"""What an exam's submissions are worth. A participant's best one counts, after any penalty for lateness."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import Database
from app.core.errors import Forbidden
from app.exams.planning import problems_of, pupils_of
from app.exams.schemas import Scoreboard, Standing
from app.seats import SEATS, Feedback, Seat, find_seat
from app.seats.tables import IS_PARTICIPANT, exam_problems, exams
from app.submissions.grades import FULL_SCORE
from app.submissions.tables import submissions
from judge.model.messages import msg
from judge.model.results import to_hundredths

_BEST = (  # it names only the columns of one index, in their order
    sa.select(
        submissions.c.user_id,
        submissions.c.problem,
        submissions.c.late,
        sa.func.max(submissions.c.score),
        sa.func.count(),
        sa.func.count(submissions.c.score),
    )
    .where(submissions.c.exam_id == sa.bindparam("exam"))
    .group_by(submissions.c.user_id, submissions.c.problem, submissions.c.late)
)


class Counted(NamedTuple):
    """The submission that gives a participant their points for one problem."""

    id: int
    username: str
    problem: str
    language: str


def points_for(points: float, score: float) -> float:
    return points * score / FULL_SCORE


def is_graded(exam_id: int) -> sa.ColumnElement[bool]:
    """Whether a submission is a graded participant's, to a problem that the exam still has."""
    return sa.and_(
        submissions.c.exam_id == exam_id,
        submissions.c.user_id.in_(pupils_of(exam_id).with_only_columns(users.c.id).correlate(None)),
        submissions.c.problem.in_(sa.select(exam_problems.c.problem).filter_by(exam_id=exam_id)),
    )


def counted_submissions(
    connection: sa.Connection, exam_id: int, late_share: float, whose: sa.ColumnElement[bool] | None = None
) -> list[Counted]:
    """The best so far for each user and problem, and of equals the latest. By default, those with grades."""
    columns = submissions.c
    query = (
        sa.select(
            columns.id, users.c.username, columns.problem, columns.language, columns.score, columns.late
        )
        .join_from(submissions, users)
        .where(columns.exam_id == exam_id, is_graded(exam_id) if whose is None else whose)
    )
    rows = sorted(
        connection.execute(query),
        key=lambda row: ((row.score or 0) * (late_share if row.late else 1), row.id),
    )
    best = {(row.username, row.problem): Counted(*row[:4]) for row in rows}
    return [best[key] for key in sorted(best)]


def sees_scoreboard(viewer: User, seat: Seat, now: datetime) -> bool:
    is_open = seat.open_scoreboard and seat.feedback != Feedback.SAMPLES and seat.has_begun(now)
    return viewer.is_admin or now >= seat.over_at or is_open


def scoreboard(database: Database, viewer: User, slug: str, now: datetime) -> Scoreboard:
    """The standings now. A submission that is being judged or rejudged earns nothing yet."""
    with database.read() as connection:
        seat = find_seat(connection, viewer, slug)
        if not sees_scoreboard(viewer, seat, now):
            raise Forbidden(msg("scoreboard_closed", "The scoreboard opens once everyone's time is over."))
        problems = problems_of(connection, seat.exam_id)
        _require_scores_shown(connection, viewer, seat, [each.problem for each in problems], now)
        pupils = connection.execute(pupils_of(seat.exam_id).order_by(users.c.username_key)).all()
        groups = connection.execute(_BEST, {"exam": seat.exam_id}).all()
    worth, late_share = {each.problem: each.points for each in problems}, seat.late_share
    earned = {pupil.id: dict.fromkeys(worth, 0.0) for pupil in pupils}
    made, pending = Counter[int](), Counter[int]()
    for user_id, problem, late, score, count, judged in groups:
        if user_id in earned and problem in worth:
            points = points_for(worth[problem], (score or 0) * (late_share if late else 1))
            earned[user_id][problem] = max(earned[user_id][problem], points)
            made[user_id] += count
            pending[user_id] += count - judged
    totals = {id: to_hundredths(sum(points.values())) for id, points in earned.items()}
    knows_problems = viewer.is_admin or seat.has_begun(now)
    ranks: dict[float, int] = {}
    items = [
        Standing(
            rank=ranks.setdefault(totals[id], position),
            username=username,
            name=name if viewer.is_admin else None,
            class_name=class_name if viewer.is_admin else None,
            total=totals[id],
            points=earned[id] if knows_problems else {},
            submissions=made[id],
            pending=pending[id],
        )
        for position, (id, username, name, class_name) in enumerate(
            sorted(pupils, key=lambda pupil: -totals[pupil.id]), 1
        )
    ]
    return Scoreboard(problems=problems if knows_problems else [], items=items)


def _require_scores_shown(
    connection: sa.Connection, viewer: User, seat: Seat, slugs: list[str], now: datetime
) -> None:
    """One exam's scoreboard, or a mock paper's, is no way round another exam that withholds scores.

    While this one takes work, a classmate who sits only this one could read the scores out.
    """
    pupils = pupils_of(seat.exam_id).with_only_columns(users.c.id).correlate(None)
    withholding = SEATS.join(exam_problems, exam_problems.c.exam_id == exams.c.id).where(
        exam_problems.c.problem.in_(slugs),
        exams.c.feedback == Feedback.SAMPLES.value,
        exams.c.opens_at <= now,
        exams.c.over_at > now,
        users.c.id.in_(pupils) if now < seat.over_at else users.c.id == viewer.id,
        IS_PARTICIPANT,
    )
    if not viewer.is_admin and connection.scalar(withholding.exists().select()):
        raise Forbidden(
            msg(
                "scoreboard_withheld",
                "The scoreboard is closed while another exam withholds the scores for one of its problems.",
            )
        )
