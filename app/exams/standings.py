"""An exam's scoreboard, and who may see how much of it."""

from datetime import datetime
from itertools import product

import sqlalchemy as sa

from app.access import sealed_quizzes
from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import Database
from app.core.errors import Forbidden
from app.exams import icpc
from app.exams.lookup import classes_by_pupil, ids_of, problems_of, pupils_of
from app.exams.rules import marking_of
from app.exams.schemas import Scoreboard, Standing
from app.exams.scoring import points_for, tally
from app.seats import OWN_OVER_AT, TAKEN_SEATS, Feedback, Rules, Seat, find_seat
from app.seats.tables import exam_problems, exams, seats
from app.submissions.grades import FULL_SCORE
from judge.model.messages import msg
from judge.model.results import to_hundredths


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
        work = tally(connection, marking_of(seat), worth)
        is_frozen = bool(seat.freeze_min) and not seat.is_staff
        frozen = {id for id, _, _ in pupils if is_frozen and id != viewer.id}
        contest: dict[int, icpc.Result] = {}
        if seat.rules == Rules.ICPC:
            contest = icpc.results(connection, seat.exam_id, ids_of(listed), worth, frozen)
    for id, slug in product(frozen, worth):
        tries = contest[id].tries.get(slug) if id in contest else None
        work.scores[id, slug] = FULL_SCORE if tries and tries.minutes is not None else 0
    earned = {
        id: {slug: points_for(points, work.scores.get((id, slug), 0)) for slug, points in worth.items()}
        for id, _, _ in pupils
    }
    totals = {id: to_hundredths(sum(points.values())) for id, points in earned.items()}
    knows_problems = seat.is_staff or seat.has_begun(now)
    results = {id: contest.get(id) or icpc.Result((-total,)) for id, total in totals.items()}
    keys = {id: result.rank_key for id, result in results.items()}
    ranked = sorted(pupils, key=lambda pupil: keys[pupil.id])
    ranks = {keys[pupil.id]: position for position, pupil in reversed(list(enumerate(ranked, 1)))}
    items = [
        Standing(
            rank=ranks[keys[id]],
            username=username,
            name=name if seat.is_staff else None,
            class_name=", ".join(classes.get(id, ())) if seat.is_staff else None,
            total=totals[id],
            points=earned[id] if knows_problems else {},
            submissions=work.made[id],
            marked=[slug for slug in worth if (id, slug) in work.marked] if seat.is_staff else [],
            pending=work.pending[id] if id not in frozen else 0,
            solved=results[id].solved,
            penalty=results[id].penalty,
            tries=dict(results[id].tries) if knows_problems else {},
        )
        for id, username, name in ranked[rows]
    ]
    return Scoreboard(problems=problems if knows_problems else [], items=items, is_frozen=is_frozen)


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
