"""What an exam's work is worth: a mark by hand, or else what its best submission earns."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from app.accounts.tables import users
from app.exams.rules import Marking
from app.problems.catalog import Catalog
from app.seats.tables import exam_problems, marks
from app.submissions.grades import FULL_SCORE, best_scores, still_judging
from app.submissions.tables import submissions

Scores = dict[tuple[int, str], float]
"""Out of 100, by user id and problem."""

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
    score: float  # out of 100, after the rules and any late penalty


def points_for(points: float, score: float) -> float:
    return points * score / FULL_SCORE


def tally(
    connection: sa.Connection,
    marking: Marking,
    problems: Collection[str],
    whose: sa.Select[int] | list[int] | None = None,
) -> Tally:
    """The work on these problems, by these users or by all."""
    found = Tally({}, Counter(), Counter(), set())
    key = submissions.c.user_id, submissions.c.problem
    query = (  # under the usual rules it names only the columns of one index, in their order
        sa.select(*key, sa.func.max(marking.earned), sa.func.count(), sa.func.count(submissions.c.score))
        .where(submissions.c.exam_id == marking.exam_id)
        .where(sa.true() if whose is None else submissions.c.user_id.in_(whose))
        .group_by(*key)
    )
    for user_id, problem, score, count, judged in connection.execute(query).all():
        if problem in problems:
            found.scores[user_id, problem] = score or 0
            found.made[user_id] += count
            if count > judged:
                found.pending[user_id] += count - judged
    for user_id, problem, score in connection.execute(_MARKS, {"exam": marking.exam_id}):
        found.marked.add((user_id, problem))
        if score is not None:
            found.scores[user_id, problem] = score
    return found


def settled_scores(catalog: Catalog, marking: Marking, whose: sa.Select[int]) -> Scores:
    """The scores for a sheet. Raises Conflict while a result could change one that has no mark."""
    exam_id = marking.exam_id
    is_marked = sa.exists().where(
        marks.c.exam_id == exam_id,
        marks.c.user_id == submissions.c.user_id,
        marks.c.problem == submissions.c.problem,
        marks.c.score.is_not(None),
    )
    with catalog.database.read() as connection:
        rows = connection.execute(_MARKS, {"exam": exam_id})
        by_hand = {(user_id, problem): score for user_id, problem, score in rows if score is not None}
    return (
        best_scores(catalog, is_graded(exam_id, whose) & ~is_marked, marking.late_share, marking.score)
        | by_hand
    )


def is_graded(exam_id: int, whose: sa.Select[int] | list[int]) -> sa.ColumnElement[bool]:
    """Whether a submission is one of these users', to a problem that the exam still has."""
    return sa.and_(
        submissions.c.exam_id == exam_id,
        submissions.c.user_id.in_(whose),
        submissions.c.problem.in_(sa.select(exam_problems.c.problem).filter_by(exam_id=exam_id)),
    )


def counted_submissions(
    connection: sa.Connection,
    marking: Marking,
    whose: sa.Select[int] | list[int],
    *,
    waits_for: sa.ColumnElement[bool] = sa.false(),  # noqa: B008
) -> list[Counted]:
    """The best so far for each user and problem, and of equals the latest.

    Raises Conflict while a submission meets `waits_for`, since without its score another would be chosen.
    """
    columns = submissions.c
    query = (
        sa.select(columns.id, users.c.username, columns.problem, columns.language)
        .add_columns(marking.earned.label("earned"), waits_for.label("is_awaited"))
        .join_from(submissions, users)
        .where(is_graded(marking.exam_id, whose))
    )
    rows = sorted(connection.execute(query), key=lambda row: (row.earned or 0, row.id))
    if awaited := sum(row.is_awaited for row in rows):
        raise still_judging(awaited)
    best = {(row.username, row.problem): Counted._make((*row[:4], row.earned or 0)) for row in rows}
    return [best[key] for key in sorted(best)]
