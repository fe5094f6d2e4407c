"""Decides whether work is taken, for practice or in an exam, by the time at which it arrived."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from app.access import Access
from app.accounts.schemas import User
from app.core.errors import Conflict, Forbidden, Invalid
from app.core.settings import Settings
from app.problems.catalog import Version, open_live
from app.seats import InLab, Phase, Seat, find_seat, note_reading
from app.seats.gate import ELSEWHERE
from app.seats.tables import exam_problems
from app.submissions.allowance import spend_allowance
from app.submissions.tables import submissions
from judge.model.messages import msg

_HAS_PROBLEM = sa.select(exam_problems.c.problem).filter_by(
    exam_id=sa.bindparam("exam"), problem=sa.bindparam("slug")
)
_USED = sa.select(sa.func.count()).where(
    submissions.c.exam_id == sa.bindparam("exam"),
    submissions.c.user_id == sa.bindparam("user"),
    submissions.c.problem == sa.bindparam("slug"),
    submissions.c.uses_attempt,
)


class Admitted(NamedTuple):
    version: Version
    exam_id: int | None
    late: bool
    under_exam: int | None
    languages: Sequence[str] = ()  # those that its exam allows; with none, all


class Destination(NamedTuple):
    """Where a submission is meant to go."""

    problem: str
    exam: str | None


def admit(
    connection: sa.Connection,
    settings: Settings,
    user: User,
    to: Destination,
    count: int,
    arrived_at: datetime,
) -> Admitted:
    """Takes `count` programs, or refuses. For an exam or an allowance, lock the user's row first."""
    seat = None if to.exam is None else find_seat(connection, user, to.exam, hold=True)
    if seat and seat.is_mock and not seat.is_participant:
        # An admin who tries a learner's paper only practises, since the paper goes with its owner.
        seat = None
    if seat and seat.is_participant:  # its staff may try an exam at any time
        require_running(seat, arrived_at)
        if seat.is_in_lab and not (isinstance(user, InLab) or user.is_admin):
            raise Forbidden(ELSEWHERE)  # the request passed the gate before they started
        note_reading(connection, seat, user.id)
    version, access = open_live(connection, user, to.problem, arrived_at)
    if seat:
        _require_attempts(connection, user, seat, to.problem, count)
    if seat is None or seat.is_mock:
        _require_practice(access, to)
    if count and access.has_allowance and (seat is None or seat.is_mock or not seat.is_participant):
        size, per_hour = settings.allowance, settings.allowance_per_hour
        spend_allowance(connection, user.id, to.problem, count, size=size, per_hour=per_hour)
    if seat is None:
        return Admitted(version, None, False, access.under_exam)
    is_late = seat.is_participant and arrived_at >= seat.deadline
    return Admitted(version, seat.exam_id, is_late, access.under_exam, seat.languages)


def require_exam_language(allowed: Sequence[str], language: str) -> None:
    if allowed and language not in allowed:
        raise Invalid(
            msg(
                "language_not_in_exam",
                "This exam takes no programs in {language}. Use one of these: {allowed}.",
                language=language,
                allowed=list(allowed),
            )
        )


def require_running(seat: Seat, now: datetime) -> None:
    phase = seat.phase(now)
    if phase is Phase.UPCOMING:
        raise Forbidden(msg("exam_not_open", "The exam has not opened yet."))
    if phase is Phase.READY:
        raise Forbidden(msg("exam_not_started", "Start the exam first."))
    if phase in (Phase.WAITING, Phase.OVER):
        raise Forbidden(msg("exam_time_over", "Your time for this exam is over."))


def _require_attempts(connection: sa.Connection, user: User, seat: Seat, slug: str, count: int) -> None:
    key = {"exam": seat.exam_id, "user": user.id, "slug": slug}
    if not connection.scalar(_HAS_PROBLEM, key):
        raise Invalid(msg("problem_not_in_exam", "The problem {slug} is not part of this exam.", slug=slug))
    if not seat.is_participant:
        return
    used = connection.execute(_USED, key).scalar_one()
    if count and used + count > seat.max_submissions:
        raise Forbidden(
            msg(
                "exam_submissions_spent",
                "This exam allows {most} submissions to each problem, and you have made {used} to {slug}.",
                most=seat.max_submissions,
                used=used,
                slug=slug,
            )
        )


def _require_practice(access: Access, to: Destination) -> None:
    """Practice and mock papers are no way round an exam's limit, and no way to miss its grade by mistake."""
    if due := [seat for seat in access.due_in if not (to.exam and seat.is_mock)]:
        raise Conflict(
            msg(
                "problem_due_in_exam",
                "This problem is part of {title!r}, which you are sitting. Submit it at /exams/{exam}.",
                title=due[0].title,
                exam=due[0].slug,
            )
        )
    if not access.may_practise:
        raise Forbidden(msg("problem_not_released", "This problem has not been released for practice."))
