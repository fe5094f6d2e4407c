"""A learner's explained mistakes and wrong answers to quizzes, and whether each is mended."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from app.access import Access, ProblemFacts, accesses
from app.accounts.schemas import User
from app.core.database import now
from app.core.schemas import Page
from app.core.translation import translate
from app.problems.catalog import Catalog, Version
from app.problems.tables import IS_A_QUIZ, LIVE_VERSIONS, problems, versions
from app.seats import Feedback
from app.submissions.answers import WITH_SOURCES, answers_in
from app.submissions.tables import IS_QUIZ, contents, submissions
from judge.checking.quiz import is_right
from judge.model.messages import Message
from judge.model.problem import in_locale
from judge.model.results import Hint, Verdict

_RECENT_FAILURES = 1000  # only a result tells whether it has a general hint, so these are all read


class OwnMistake(BaseModel):
    problem: str
    title: str
    mistake: str = Field(description="A known mistake's name, a general hint's code, or `question-N`.")
    hint: str = Field(description="For a question, its explanation in Markdown.")
    question: str | None = Field(None, description="The text of a quiz's question, in Markdown.")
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
    has_failed = is_own & (submissions.c.verdict != Verdict.AC.value) & ~IS_QUIZ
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
        access = _accesses(connection, user, has_failed | (is_own & IS_QUIZ))
        withheld = [slug for slug, each in access.items() if each.feedback is not Feedback.FULL]
        with_key = [slug for slug, each in access.items() if each.sees_key]
        answered = WITH_SOURCES.where(is_own, IS_QUIZ, submissions.c.problem.in_(with_key))
        papers = connection.execute(answered.order_by(submissions.c.id.desc()).limit(_RECENT_FAILURES)).all()
        query = (
            sa.select(submissions, contents.c.result, mended_by.scalar_subquery().label("mended_by"))
            .select_from(submissions.join(contents))
            .where(wanted, submissions.c.problem.not_in(withheld))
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
    wrong = (
        each for each in _wrong_answers(catalog, papers, locale) if cursor is None or each.submission < cursor
    )
    listed = sorted([*islice(found, limit + 1), *wrong], key=lambda mistake: -mistake.submission)
    # The cursor is a submission, so a page takes all the questions of its last one.
    limit += sum(each.submission == listed[limit - 1].submission for each in listed[limit:])
    return Page[OwnMistake].of(listed, limit, lambda mistake: mistake.submission)


def _wrong_answers(catalog: Catalog, newest_first: Sequence[sa.Row[Any]], locale: str) -> list[OwnMistake]:
    """The questions that were answered wrongly, as they are now. A later right answer mends one."""
    live = {slug: catalog.live(slug) for slug in {row.problem for row in newest_first}}
    found: dict[tuple[str, int], OwnMistake] = {}
    for row in reversed(newest_first):
        problem = catalog.problem(live[row.problem])
        answers = answers_in(catalog, row.source, live[row.problem])
        for index, (question, answer) in enumerate(zip(problem.questions, answers, strict=True)):
            before = found.get((row.problem, index))
            if is_right(question, answer):
                if before and not before.mended_by:
                    before.mended_by = row.id
            elif answer:
                found[row.problem, index] = OwnMistake(
                    problem=row.problem,
                    title=in_locale(problem.title, locale),
                    mistake=f"question-{index + 1}",
                    hint=in_locale(question.explanation, locale),
                    question=in_locale(question.text, locale),
                    times=before.times + 1 if before else 1,
                    submission=row.id,
                    made_at=row.created_at,
                    mended_by=None,
                )
    return [found[key] for key in sorted(found)]


def _accesses(connection: sa.Connection, user: User, which: sa.ColumnElement[bool]) -> dict[str, Access]:
    """What the user may see now of the problems of these submissions."""
    rows = connection.execute(
        sa.select(problems.c.slug, problems.c.listed, problems.c.hidden, versions.c.built_in, IS_A_QUIZ)
        .select_from(LIVE_VERSIONS)
        .where(problems.c.slug.in_(sa.select(submissions.c.problem).where(which)))
    )
    facts = {slug: ProblemFacts(*rest) for slug, *rest in rows}
    return accesses(connection, user, facts, now())
