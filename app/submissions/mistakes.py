"""The named mistakes that a learner has made, and whether each is mended."""

from datetime import datetime

import sqlalchemy as sa
from pydantic import BaseModel, Field

from app.access import ProblemFacts, accesses
from app.access.seats import Feedback
from app.accounts.schemas import User
from app.core.database import now
from app.core.schemas import Page
from app.core.translation import translate
from app.problems.catalog import Catalog, Version
from app.problems.tables import LIVE_VERSIONS, problems, versions
from app.submissions.tables import contents, submissions
from judge.model.problem import in_locale
from judge.model.results import Findings, Verdict


class OwnMistake(BaseModel):
    problem: str
    title: str
    mistake: str
    hint: str
    times: int
    submission: int = Field(description="The last one that made it.")
    made_at: datetime
    mended_by: int | None = Field(description="The first accepted submission after that, if there is one.")


def own_mistakes(
    catalog: Catalog, user: User, locale: str, cursor: int | None, limit: int
) -> Page[OwnMistake]:
    """The latest first. A problem is left out while an exam holds back its hints."""
    is_named = sa.and_(submissions.c.user_id == user.id, submissions.c.mistake.is_not(None))
    with catalog.database.read() as connection:
        last = (
            sa.select(sa.func.max(submissions.c.id).label("id"), sa.func.count().label("times"))
            .where(is_named, submissions.c.problem.not_in(_withheld(connection, user, is_named)))
            .group_by(submissions.c.problem, submissions.c.mistake)
            .subquery()
        )
        later = submissions.alias()
        mended_by = sa.select(sa.func.min(later.c.id)).where(
            later.c.user_id == user.id,
            later.c.problem == submissions.c.problem,
            later.c.verdict == Verdict.AC.value,
            later.c.id > submissions.c.id,
        )
        query = (
            sa.select(submissions, contents.c.result, last.c.times)
            .add_columns(mended_by.scalar_subquery().label("mended_by"))
            .select_from(submissions.join(contents).join(last, last.c.id == submissions.c.id))
            .where(sa.true() if cursor is None else submissions.c.id < cursor)
        )
        rows = connection.execute(query.order_by(submissions.c.id.desc()).limit(limit + 1)).all()
    found = [
        OwnMistake(
            problem=row.problem,
            title=in_locale(catalog.problem(Version(row.problem, row.problem_version)).title, locale),
            mistake=row.mistake,
            hint=translate(hint.text, locale),
            times=row.times,
            submission=row.id,
            made_at=row.created_at,
            mended_by=row.mended_by,
        )
        for row in rows
        if (hint := Findings.model_validate_json(row.result).hint)
    ]
    return Page[OwnMistake].of(found, limit, lambda mistake: mistake.submission)


def _withheld(connection: sa.Connection, user: User, which: sa.ColumnElement[bool]) -> list[str]:
    """The problems of these submissions on which the user gets less than full feedback now."""
    rows = connection.execute(
        sa.select(problems.c.slug, problems.c.listed, problems.c.hidden, versions.c.built_in)
        .select_from(LIVE_VERSIONS)
        .where(problems.c.slug.in_(sa.select(submissions.c.problem).where(which)))
    )
    facts = {slug: ProblemFacts(*rest) for slug, *rest in rows}
    found = accesses(connection, user, facts, now())
    return [slug for slug, access in found.items() if access.feedback is not Feedback.FULL]
