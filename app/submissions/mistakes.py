"""The mistakes that hints have explained to a learner, and whether each is mended."""

from collections import Counter
from datetime import datetime
from itertools import islice
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from app.access import ProblemFacts, accesses
from app.accounts.schemas import User
from app.core.database import now
from app.core.schemas import Page
from app.core.translation import translate
from app.problems.catalog import Catalog, Version
from app.problems.tables import LIVE_VERSIONS, problems, versions
from app.seats import Feedback
from app.submissions.tables import contents, submissions
from judge.model.messages import Message
from judge.model.problem import in_locale
from judge.model.results import Hint, Verdict

_RECENT_FAILURES = 1000  # only a result tells whether it has a general hint, so these are all read


class OwnMistake(BaseModel):
    problem: str
    title: str
    mistake: str = Field(description="A known mistake's name, or a general hint's code.")
    hint: str
    times: int
    submission: int = Field(description="The last one that made it.")
    made_at: datetime
    mended_by: int | None = Field(description="The first accepted submission after that, if there is one.")


class _Hinted(BaseModel):
    """As much of a stored result as is needed here."""

    hint: Hint | None = None


def own_mistakes(
    catalog: Catalog, user: User, locale: str, cursor: int | None, limit: int
) -> Page[OwnMistake]:
    """The latest first. A problem is left out while an exam holds back its hints."""
    is_own = submissions.c.user_id == user.id
    has_failed = is_own & (submissions.c.verdict != Verdict.AC.value)
    recent = (
        sa.select(submissions.c.id)
        .where(has_failed)
        .order_by(submissions.c.id.desc())
        .limit(_RECENT_FAILURES)
    )
    wanted = has_failed & (submissions.c.mistake.is_not(None) | submissions.c.id.in_(recent.correlate(None)))
    later = submissions.alias()
    mended_by = sa.select(sa.func.min(later.c.id)).where(
        later.c.user_id == user.id,
        later.c.problem == submissions.c.problem,
        later.c.verdict == Verdict.AC.value,
        later.c.id > submissions.c.id,
    )
    with catalog.database.read() as connection:
        query = (
            sa.select(submissions, contents.c.result, mended_by.scalar_subquery().label("mended_by"))
            .select_from(submissions.join(contents))
            .where(wanted, submissions.c.problem.not_in(_withheld(connection, user, has_failed)))
        )
        latest: dict[tuple[str, str], tuple[sa.Row[Any], Hint]] = {}
        times = Counter[tuple[str, str]]()
        for row in connection.execute(query.order_by(submissions.c.id.desc())):
            if hint := _Hinted.model_validate_json(row.result).hint:
                name = hint.mistake or (hint.text.code if isinstance(hint.text, Message) else "")
                latest.setdefault((row.problem, name), (row, hint))
                times[row.problem, name] += 1
    found = (
        OwnMistake(
            problem=slug,
            title=in_locale(catalog.problem(Version(slug, row.problem_version)).title, locale),
            mistake=name,
            hint=translate(hint.text, locale),
            times=times[slug, name],
            submission=row.id,
            made_at=row.created_at,
            mended_by=row.mended_by,
        )
        for (slug, name), (row, stored) in latest.items()
        if (cursor is None or row.id < cursor) and (hint := catalog.current_hint(slug, stored))
    )
    return Page[OwnMistake].of(list(islice(found, limit + 1)), limit, lambda mistake: mistake.submission)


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
