"""Grades that are right or refused.

`best_scores` is the rule, for any set of submissions. It refuses while a result that could change a score is
missing, or was made with other data than the problem has now.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from app.access.users import in_class
from app.accounts.memberships import class_names, pupils_in, shown_to, staffed_classes
from app.accounts.schemas import User
from app.accounts.tables import IS_PUPIL, users
from app.core.database import now
from app.core.errors import Conflict
from app.problems.catalog import Catalog, Version, open_live
from app.problems.reading import titles_of
from app.problems.tables import IS_PUBLIC, problems
from app.submissions.scope import visible_to
from app.submissions.sheets import Sheet, SheetRow
from app.submissions.tables import IS_PENDING, submissions
from judge.model.messages import msg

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
        sa.func.count().label("submissions"),
        sa.func.min(submissions.c.id).label("first_id"),
    )
    .select_from(submissions.join(users).join(problems, problems.c.slug == submissions.c.problem))
    .group_by(*_GROUP)
)


def best_scores(
    catalog: Catalog,
    counted: sa.ColumnElement[bool],
    late_share: float = 1,
    score: sa.ColumnElement[float] = submissions.c.score,
) -> dict[tuple[int, str], float]:
    """The best score by user id and problem, among the submissions that meet a condition.

    The condition may name the columns of `submissions` and `users`. Late work keeps `late_share` of its
    score. Raises Conflict if a score is unsettled.
    """
    with catalog.database.read() as connection:  # one statement, so that it sees one moment
        rows = connection.execute(
            _GROUPED.add_columns(sa.func.max(score).label("score")).where(counted)
        ).all()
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
        raise still_judging(sum(row.submissions for row in pending))


def still_judging(count: int) -> Conflict:
    return Conflict(
        msg(
            "grades_pending",
            "The grades are not ready. Submissions still to be judged or rejudged: {left}.",
            left=count,
        ),
        _RETRY_AFTER_S,
    )


def grade_sheet(
    catalog: Catalog,
    viewer: User,
    slugs: Sequence[str],
    before: datetime | None,
    class_name: str,
    locale: str,
) -> Sheet:
    """The best score of each of the viewer's pupils on each problem. A problem not attempted scores 0."""
    with catalog.database.read() as connection:
        who = IS_PUPIL & in_class(connection, viewer, class_name)
        if not viewer.is_admin:
            who &= users.c.id.in_(pupils_in(staffed_classes(viewer)))
        slugs = [open_live(connection, viewer, slug, now())[0].slug for slug in dict.fromkeys(slugs)]
        counted = who & visible_to(viewer) & (submissions.c.problem.in_(slugs) if slugs else sa.true())
        slugs = slugs or _graded_problems(connection, counted)
        titles = titles_of(connection, slugs, locale)
        pupils = connection.execute(users.select().where(who)).all()
        classes = class_names(connection, sa.select(users.c.id).where(who), shown_to(viewer))
    scores = best_scores(catalog, counted & (submissions.c.created_at < before) if before else counted)
    rows = []
    for pupil in sorted(pupils, key=lambda pupil: pupil.username_key):
        earned = [scores.get((pupil.id, slug), 0) for slug in slugs]
        rows.append(SheetRow(pupil.username, pupil.name, classes.get(pupil.id, []), earned, sum(earned)))
    name = f"{class_name} {before or now():%Y-%m-%d}".strip()
    return Sheet(name, name, {slug: titles[slug] for slug in slugs}, rows)


def _graded_problems(connection: sa.Connection, counted: sa.ColumnElement[bool]) -> list[str]:
    """The public problems, and the others that have submissions which count."""
    is_tried = (
        sa.exists().select_from(submissions.join(users)).where(submissions.c.problem == problems.c.slug)
    )
    return sorted(connection.scalars(sa.select(problems.c.slug).where(IS_PUBLIC | is_tried.where(counted))))
