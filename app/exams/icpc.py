"""The ICPC's standings: the problems that each participant solved, with the time and the tries they took."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import NamedTuple

import sqlalchemy as sa

from app.accounts.tables import users
from app.exams.schemas import Tries
from app.seats import seats_by_user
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
    """What ranks a participant. Under other rules, it has only the key."""

    rank_key: tuple[float, ...]  # the lowest wins
    solved: int | None = None
    penalty: int | None = None
    tries: Mapping[str, Tries] = {}


def results(
    connection: sa.Connection,
    exam_id: int,
    whose: sa.Select[int],
    problems: Collection[str],
    frozen: Collection[int],
) -> dict[int, Result]:
    """By user id. The last minutes of the `frozen` users count as not yet judged."""
    seats = seats_by_user(connection, exam_id, users.c.id.in_(whose))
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
    return {id: _result_of(tries) for id, tries in found.items()}


def _result_of(tries: Mapping[str, Tries]) -> Result:
    minutes = [each.minutes for each in tries.values() if each.minutes is not None]
    rejected = sum(each.rejected for each in tries.values() if each.minutes is not None)
    penalty = sum(minutes) + PENALTY_MIN * rejected
    return Result((-len(minutes), penalty, max(minutes, default=0)), len(minutes), penalty, tries)
