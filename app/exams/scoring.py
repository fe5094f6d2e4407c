"""What an exam's work is worth: a mark by hand, or else the best submission less any late penalty."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from app.access import sealed_quizzes
from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import Database
from app.core.errors import Forbidden
from app.exams.lookup import classes_by_pupil, ids_of, problems_of, pupils_of
from app.exams.schemas import Scoreboard, Standing
from app.problems.catalog import Catalog
from app.seats import OWN_OVER_AT, TAKEN_SEATS, Feedback, Seat, find_seat
from app.seats.tables import exam_problems, exams, marks, seats
from app.submissions.grades import FULL_SCORE, best_scores, still_judging
from app.submissions.tables import submissions
from judge.model.messages import msg
from judge.model.results import to_hundredths

Scores = dict[tuple[int, str], float]
"""Out of 100, by user id and problem."""

_SHARE = sa.case((submissions.c.late, sa.bindparam("late_share", type_=sa.Double)), else_=1)
_BEST = (  # it names only the columns of one index, in their order
    sa.select(
        submissions.c.user_id,
        submissions.c.problem,
        sa.func.max(submissions.c.score * _SHARE),
        sa.func.count(),
        sa.func.count(submissions.c.score),
    )
    .where(submissions.c.exam_id == sa.bindparam("exam"))
    .group_by(submissions.c.user_id, submissions.c.problem)
)
_MARKS = sa.select(marks.c.user_id, marks.c.problem, marks.c.score).filter_by(exam_id=sa.bindparam("exam"))


class Tally(NamedTuple):
    """An exam's work so far. A submission that is being judged or rejudged earns nothing yet."""

    scores: Scores
    made: Counter[int]  # submissions by user id, like the next
    pending: Counter[int]
    marked: set[tuple[int, str]]


class Counted(NamedTuple):
    """The submission that gives a participant their points for one problem."""

    id: int
    username: str
    problem: str
    language: str


def points_for(points: float, score: float) -> float:
    return points * score / FULL_SCORE


def tally(
    connection: sa.Connection,
    exam_id: int,
    late_share: float,
    problems: Collection[str],
    whose: sa.Select[int] | list[int] | None = None,
) -> Tally:
    """The work on these problems, by these users or by all."""
    found = Tally({}, Counter(), Counter(), set())
    query = _BEST if whose is None else _BEST.where(submissions.c.user_id.in_(whose))
    for user_id, problem, score, count, judged in connection.execute(
        query, {"exam": exam_id, "late_share": late_share}
    ).all():
        if problem in problems:
            found.scores[user_id, problem] = score or 0
            found.made[user_id] += count
            if count > judged:
                found.pending[user_id] += count - judged
    for user_id, problem, score in connection.execute(_MARKS, {"exam": exam_id}):
        found.marked.add((user_id, problem))
        if score is not None:
            found.scores[user_id, problem] = score
    return found


def settled_scores(catalog: Catalog, exam_id: int, late_share: float, whose: sa.Select[int]) -> Scores:
    """The scores for a sheet. Raises Conflict while a result could change one that has no mark."""
    is_marked = sa.exists().where(
        marks.c.exam_id == exam_id,
        marks.c.user_id == submissions.c.user_id,
        marks.c.problem == submissions.c.problem,
        marks.c.score.is_not(None),
    )
    with catalog.database.read() as connection:
        rows = connection.execute(_MARKS, {"exam": exam_id})
        by_hand = {(user_id, problem): score for user_id, problem, score in rows if score is not None}
    return best_scores(catalog, is_graded(exam_id, whose) & ~is_marked, late_share) | by_hand


def is_graded(exam_id: int, whose: sa.Select[int] | list[int]) -> sa.ColumnElement[bool]:
    """Whether a submission is one of these users', to a problem that the exam still has."""
    return sa.and_(
        submissions.c.exam_id == exam_id,
        submissions.c.user_id.in_(whose),
        submissions.c.problem.in_(sa.select(exam_problems.c.problem).filter_by(exam_id=exam_id)),
    )


def counted_submissions(
    connection: sa.Connection,
    exam_id: int,
    late_share: float,
    whose: sa.Select[int] | list[int],
    *,
    waits_for: sa.ColumnElement[bool] = sa.false(),  # noqa: B008
) -> list[Counted]:
    """The best so far for each user and problem, and of equals the latest.

    Raises Conflict while a submission meets `waits_for`, since without its score another would be chosen.
    """
    columns = submissions.c
    query = (
        sa.select(
            columns.id, users.c.username, columns.problem, columns.language, columns.score, columns.late
        )
        .add_columns(waits_for.label("is_awaited"))
        .join_from(submissions, users)
        .where(is_graded(exam_id, whose))
    )
    rows = sorted(
        connection.execute(query),
        key=lambda row: ((row.score or 0) * (late_share if row.late else 1), row.id),
    )
    if awaited := sum(row.is_awaited for row in rows):
        raise still_judging(awaited)
    best = {(row.username, row.problem): Counted(*row[:4]) for row in rows}
    return [best[key] for key in sorted(best)]


def sees_scoreboard(seat: Seat, now: datetime) -> bool:
    is_open = seat.open_scoreboard and seat.feedback != Feedback.SAMPLES and seat.has_begun(now)
    return seat.is_staff or now >= seat.over_at or is_open


def scoreboard(
    database: Database, viewer: User, slug: str, now: datetime, rows: slice = slice(None)
) -> Scoreboard:
    """The standings now. Staff get their own pupils', with their names."""
    with database.read() as connection:
        seat = find_seat(connection, viewer, slug)
        if not sees_scoreboard(seat, now):
            raise Forbidden(msg("scoreboard_closed", "The scoreboard opens once everyone's time is over."))
        sealed = sealed_quizzes(connection, viewer, now)
        problems = [each for each in problems_of(connection, seat.exam_id) if each.problem not in sealed]
        worth = {each.problem: each.points for each in problems}
        listed, classes = pupils_of(seat.exam_id, viewer if seat.is_staff else None), {}
        if seat.is_staff:
            classes = classes_by_pupil(connection, viewer, seat.exam_id)
        else:
            _require_scores_shown(connection, viewer, seat, list(worth), now)
            if now >= seat.over_at:  # whoever still has a sitting of their own must not hear their scores
                listed = listed.where(seats.c.over_at.is_(None) | (seats.c.over_at <= now))
        pupils = connection.execute(listed.order_by(users.c.username_key)).all()
        work = tally(connection, seat.exam_id, seat.late_share, worth)
    earned = {
        id: {slug: points_for(points, work.scores.get((id, slug), 0)) for slug, points in worth.items()}
        for id, _, _ in pupils
    }
    totals = {id: to_hundredths(sum(points.values())) for id, points in earned.items()}
    knows_problems = seat.is_staff or seat.has_begun(now)
    ranked = sorted(pupils, key=lambda pupil: -totals[pupil.id])
    ranks = {totals[pupil.id]: position for position, pupil in reversed(list(enumerate(ranked, 1)))}
    items = [
        Standing(
            rank=ranks[totals[id]],
            username=username,
            name=name if seat.is_staff else None,
            class_name=", ".join(classes.get(id, ())) if seat.is_staff else None,
            total=totals[id],
            points=earned[id] if knows_problems else {},
            submissions=work.made[id],
            marked=[slug for slug in worth if (id, slug) in work.marked] if seat.is_staff else [],
            pending=work.pending[id],
        )
        for id, username, name in ranked[rows]
    ]
    return Scoreboard(problems=problems if knows_problems else [], items=items)


def _require_scores_shown(
    connection: sa.Connection, viewer: User, seat: Seat, slugs: list[str], now: datetime
) -> None:
    """One exam's scoreboard, or a mock paper's, is no way round another exam that withholds scores.

    While this one takes work, a classmate who sits only this one could read the scores out.
    """
    withholding = TAKEN_SEATS.join(exam_problems, exam_problems.c.exam_id == exams.c.id).where(
        exam_problems.c.problem.in_(slugs),
        exams.c.feedback == Feedback.SAMPLES.value,
        (exams.c.opens_at <= now) | (seats.c.opens_at <= now) | seats.c.has_worked,
        exams.c.last_over_at > now,
        now < OWN_OVER_AT,
        users.c.id.in_(ids_of(pupils_of(seat.exam_id))) if now < seat.over_at else users.c.id == viewer.id,
    )
    if connection.scalar(withholding.exists().select()):
        raise Forbidden(
            msg(
                "scoreboard_withheld",
                "The scoreboard is closed while another exam withholds the scores for one of its problems.",
            )
        )
