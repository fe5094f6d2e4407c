"""What a teacher reads from a class's submissions: grades, and common mistakes."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from app.accounts.logic import ADMIN_NAME
from app.accounts.tables import users
from app.core.database import Database
from app.core.errors import Conflict
from app.problems.catalog import Catalog, live_version
from app.problems.tables import problems
from app.submissions.schemas import MistakeCount
from app.submissions.tables import IS_PENDING, submissions
from judge.model.messages import msg
from judge.model.problem import in_locale

_BEING_REJUDGED = sa.select(sa.func.count()).where(IS_PENDING, submissions.c.rejudges > 0)


def grade_sheet(database: Database, slugs: Sequence[str], before: datetime | None) -> bytes:
    """Each user's best score on each problem, as CSV for Excel. A problem not attempted scores 0."""
    best = sa.select(submissions.c.user_id, submissions.c.problem, sa.func.max(submissions.c.score))
    in_time = submissions.c.created_at < before if before else sa.true()
    with database.read() as connection:
        slugs = [live_version(connection, slug, even_unlisted=True).slug for slug in dict.fromkeys(slugs)]
        slugs = slugs or sorted(connection.scalars(sa.select(problems.c.slug).where(problems.c.listed)))
        counted = sa.and_(in_time, submissions.c.problem.in_(slugs))
        if left := connection.scalar(_BEING_REJUDGED.where(counted)):  # they would read as zeros
            raise Conflict(
                msg(
                    "grades_during_rejudge",
                    "A rejudge has {left} submissions to go. Ask for the grades when it is done.",
                    left=left,
                )
            )
        rows = connection.execute(best.where(counted).group_by(submissions.c.user_id, submissions.c.problem))
        scores = {(user_id, slug): score for user_id, slug, score in rows}
        everyone = connection.execute(
            sa.select(users).where(users.c.username != ADMIN_NAME, ~users.c.is_service)
        ).all()

    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["username", "name", *map(as_cell, slugs), "total"])
    for user in sorted(everyone, key=lambda user: user.username_key):
        earned = [scores.get((user.id, slug)) or 0 for slug in slugs]
        numbers = [f"{score:.2f}".rstrip("0").rstrip(".") for score in (*earned, sum(earned))]
        writer.writerow([as_cell(user.username), as_cell(user.name), *numbers])
    return sheet.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese


def as_cell(text: str) -> str:
    """Keeps a spreadsheet from running text as a formula, or rewriting it as a number or a date."""
    if re.fullmatch(r"\d[\d.eE:/-]*", text) and not re.fullmatch(r"[1-9]\d{0,10}", text):
        return f'="{text}"'
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def common_mistakes(catalog: Catalog, slug: str, locale: str) -> list[MistakeCount]:
    """The one that most users made comes first."""
    problem = catalog.problem(catalog.live(slug, even_unlisted=True))
    hints = {mistake.name: in_locale(mistake.hint, locale) for mistake in problem.mistakes}
    with catalog.database.read() as connection:
        rows = connection.execute(
            sa.select(submissions.c.mistake, sa.func.count(), sa.func.count(submissions.c.user_id.distinct()))
            .join(users)
            .where(submissions.c.problem == slug, submissions.c.mistake.is_not(None), ~users.c.is_service)
            .group_by(submissions.c.mistake)
        )
        counts = [
            MistakeCount(mistake=name, submissions=made, users=makers, hint=hints.get(name))
            for name, made, makers in rows
        ]
    return sorted(counts, key=lambda count: (-count.users, -count.submissions, count.mistake))
