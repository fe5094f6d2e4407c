"""The ICPC's standings: the problems that each participant solved, with the time and the tries they took."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import NamedTuple

import sqlalchemy as sa

from app.exams.schemas import Tries
from app.seats import Seat
from app.submissions.tables import submissions
from judge.model.results import Verdict

PENALTY_MIN = 20

_MINUTE = timedelta(minutes=1)
_HISTORY = (
    sa.select(submissions.c.user_id, submissions.c.problem, submissions.c.created_at, submissions.c.verdict)
    .filter_by(exam_id=sa.bindparam("exam"))
    .order_by(submissions.c.created_at, submissions.c.id)
)


class Result(NamedTuple):
    solved: int
    penalty: int
    last_solved_min: int  # it decides between equals

    @property
    def rank_key(self) -> tuple[float, ...]:
        return -self.solved, self.penalty, self.last_solved_min


def tries_by_pupil(
    connection: sa.Connection,
    exam_id: int,
    seats: Mapping[int, Seat],
    problems: Collection[str],
    frozen: Collection[int],
) -> dict[int, dict[str, Tries]]:
    """By user id and problem. The last minutes of the `frozen` users count as not yet judged."""
    found: dict[int, dict[str, Tries]] = {id: {} for id in seats}
    # A try whose result is unknown may yet be a problem's first solve, so it stands in the way of later ones.
    first: dict[str, tuple[timedelta, Tries | None]] = {}
    for user_id, problem, arrived_at, verdict in connection.execute(_HISTORY, {"exam": exam_id}).all():
        if user_id not in seats or problem not in problems:
            continue
        seat, tries = seats[user_id], found[user_id].get(problem) or Tries()
        found[user_id][problem] = tries
        if tries.minutes is not None:
            continue
        elapsed = max(arrived_at - seat.timed_from, timedelta())
        is_frozen = user_id in frozen and arrived_at >= seat.usual_deadline - seat.freeze_min * _MINUTE
        if is_frozen or verdict in (None, Verdict.JE):
            tries.pending += 1
        elif verdict == Verdict.AC:
            tries.minutes = elapsed // _MINUTE
        else:
            tries.rejected += verdict != Verdict.CE
            continue
        if problem not in first or elapsed < first[problem][0]:
            first[problem] = elapsed, None if tries.minutes is None else tries
    for _, winner in first.values():
        if winner:
            winner.is_first = True
    return found


def result_of(tries: Collection[Tries]) -> Result:
    minutes = [each.minutes for each in tries if each.minutes is not None]
    rejected = sum(each.rejected for each in tries if each.minutes is not None)
    return Result(len(minutes), sum(minutes) + PENALTY_MIN * rejected, max(minutes, default=0))
