"""Grades that are right or refused.

`best_scores` is the rule, for any set of submissions. It refuses while a result that could change a score is
missing, or was made with other data than the problem has now.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from app.accounts.tables import IS_PUPIL, users
from app.core.errors import Conflict, NotFound
from app.core.spreadsheets import as_cell, as_csv
from app.problems.catalog import Catalog, Version, live_version
from app.problems.tables import IS_PUBLIC, problems
from app.submissions.tables import IS_PENDING, submissions
from judge.model.messages import msg
from judge.model.results import to_hundredths

FULL_SCORE = 100
_RETRY_AFTER_S = 2
_NAMED_AT_MOST = 10

_Results = sa.Row[*tuple[Any, ...]]  # a user's submissions to one version that are in the same state

_PENDING = IS_PENDING.label("pending")
_GROUP = (
    submissions.c.user_id,
    submissions.c.problem,
    submissions.c.problem_version,
    submissions.c.has_judge_error,
    submissions.c.late,
    problems.c.version.label("live_version"),
    _PENDING,
)
_GROUPED = (
    sa.select(
        *_GROUP,
        sa.func.max(submissions.c.score).label("score"),
        sa.func.count().label("submissions"),
        sa.func.min(submissions.c.id).label("first_id"),
    )
    .select_from(submissions.join(users).join(problems, problems.c.slug == submissions.c.problem))
    .group_by(*_GROUP)
)


def best_scores(
    catalog: Catalog, counted: sa.ColumnElement[bool], late_share: float = 1
) -> dict[tuple[int, str], float]:
    """The best score by user id and problem, among the submissions that meet a condition.

    The condition may name the columns of `submissions` and `users`. Late work keeps `late_share` of its
    score. Raises Conflict if a score is unsettled.
    """
    with catalog.database.read() as connection:  # one statement, so that it sees one moment
        rows = connection.execute(_GROUPED.where(counted)).all()
    best: dict[tuple[int, str], float] = {}
    outdated, failed, pending = [], [], []

    def share(row: _Results) -> float:
        return late_share if row.late else 1

    for row in rows:
        key = row.user_id, row.problem
        judged_on, live = Version(row.problem, row.problem_version), Version(row.problem, row.live_version)
        if not catalog.judge_alike(judged_on, live):
            outdated.append(row)
        elif row.pending:
            pending.append(row)
        elif row.has_judge_error:
            failed.append(row)
        else:
            best[key] = max(best.get(key, 0), (row.score or 0) * share(row))

    def improvable(rows: Iterable[_Results]) -> list[_Results]:
        return [row for row in rows if best.get((row.user_id, row.problem), 0) < FULL_SCORE * share(row)]

    _refuse_unsettled(improvable(outdated), improvable(failed), improvable(pending))
    return best


def _refuse_unsettled(
    outdated: Sequence[_Results], failed: Sequence[_Results], pending: Sequence[_Results]
) -> None:
    """What needs a teacher's action is named before what only needs time."""
    if outdated:
        raise Conflict(
            msg(
                "grades_outdated",
                "Some scores come from cases or limits that have since changed. Rejudge these problems, "
                "then ask for the grades again: {problems}.",
                problems=sorted({row.problem for row in outdated}),
            )
        )
    if failed:
        raise Conflict(
            msg(
                "grades_judge_errors",
                "The judge failed on submissions that could change the grades, such as {ids}. Mend the cause "
                "and rejudge these problems: {problems}.",
                ids=[f"#{id}" for id in sorted(row.first_id for row in failed)[:_NAMED_AT_MOST]],
                problems=sorted({row.problem for row in failed}),
            )
        )
    if pending:
        raise Conflict(
            msg(
                "grades_pending",
                "The grades are not ready. Submissions still to be judged or rejudged: {left}.",
                left=sum(row.submissions for row in pending),
            ),
            _RETRY_AFTER_S,
        )


def grade_sheet(
    catalog: Catalog, slugs: Sequence[str], before: datetime | None, class_name: str | None = None
) -> bytes:
    """Each pupil's best score on each problem, as CSV. A problem not attempted scores 0."""
    who = IS_PUPIL & (users.c.class_name == class_name) if class_name else IS_PUPIL
    with catalog.database.read() as connection:
        slugs = [live_version(connection, slug).slug for slug in dict.fromkeys(slugs)]
        counted = who & submissions.c.problem.in_(slugs) if slugs else who
        slugs = slugs or _graded_problems(connection, who)
        pupils = connection.execute(users.select().where(who)).all()
    if class_name and not pupils:
        raise NotFound(msg("no_such_class", "No pupil is in the class {name!r}.", name=class_name))
    scores = best_scores(catalog, counted & (submissions.c.created_at < before) if before else counted)
    rows = [
        (pupil.username, pupil.name, [scores.get((pupil.id, slug), 0) for slug in slugs])
        for pupil in sorted(pupils, key=lambda pupil: pupil.username_key)
    ]
    return as_sheet(slugs, rows)


def as_sheet(slugs: Sequence[str], pupils: Iterable[tuple[str, str, Sequence[float]]]) -> bytes:
    """CSV from each pupil's username, name, and what they earned on each problem."""
    rows = [["username", "name", *map(as_cell, slugs), "total"]]
    for username, name, earned in pupils:
        numbers = [f"{to_hundredths(score):.15g}" for score in (*earned, sum(earned))]
        rows.append([as_cell(username), as_cell(name), *numbers])
    return as_csv(rows)


def _graded_problems(connection: sa.Connection, who: sa.ColumnElement[bool]) -> list[str]:
    """The public problems, and the others that these pupils have tried."""
    is_tried = (
        sa.exists().select_from(submissions.join(users)).where(who, submissions.c.problem == problems.c.slug)
    )
    return sorted(connection.scalars(sa.select(problems.c.slug).where(IS_PUBLIC | is_tried)))
