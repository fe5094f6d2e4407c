"""A learner's strength by topic: programs by their problems' tags, and quiz questions by their topics.

The cost follows the number of problems. However many submissions there are, each problem is a few steps down
an index, and only the latest answers to a quiz are read.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel, Field

from app.access import unscored_problems
from app.accounts.schemas import User
from app.core.database import now
from app.problems.catalog import Catalog, Version
from app.problems.previews import Summary
from app.problems.tables import IS_PUBLIC, IS_SOLVED, problems
from app.problems.tags import tag_label
from app.submissions.answers import answers_in
from app.submissions.tables import BY_IDS, IS_QUIZ, contents, submissions
from judge.checking.quiz import is_right
from judge.model.results import Verdict

Kind = Literal["programs", "questions"]

_NO_RESULT = None, Verdict.JE, Verdict.SK  # these say nothing of the learner
_ANSWERS = sa.select(contents.c.source).where(contents.c.id == submissions.c.id, IS_QUIZ).scalar_subquery()
_RESULTS = sa.select(submissions.c.id, submissions.c.verdict, _ANSWERS.label("answers")).where(BY_IDS)


def latest_id(user: User) -> sa.ScalarSelect[int]:
    """The id of the user's latest submission to each row of `problems`, or null.

    It serves in place of EXISTS too, for which PostgreSQL may scan every submission once for each problem.
    """
    is_own = (submissions.c.user_id == user.id) & (submissions.c.problem == problems.c.slug)
    return sa.select(sa.func.max(submissions.c.id)).where(is_own).scalar_subquery()


class Tried(NamedTuple):
    """How a learner has fared on one problem. The counts are by topic."""

    slug: str
    summary: Summary
    solved: bool
    tried: Counter[str]
    right: Counter[str]

    @property
    def kind(self) -> Kind:
        return "questions" if self.summary.style == "quiz" else "programs"


class Strength(BaseModel):
    topic: str = Field(description="A problem's tag, or a question's topic.")
    title: str
    kind: Kind
    tried: int = Field(description="Problems that you have tried, or questions that you have answered.")
    right: int = Field(description="Those that you have solved, or answered rightly the last time.")

    @property
    def share(self) -> float:
        return self.right / self.tried


def tried_by(catalog: Catalog, user: User) -> list[Tried]:
    """The public problems that the user has tried, the latest first, without those that an exam withholds."""
    latest = latest_id(user).label("latest")
    query = sa.select(
        problems.c.slug, problems.c.version, problems.c.summary, IS_SOLVED.label("solved"), latest
    )
    with catalog.database.read() as connection:
        is_shown = IS_PUBLIC & problems.c.slug.not_in(unscored_problems(connection, user, now()))
        query = query.where(is_shown, latest.is_not(None)).order_by(latest.desc())
        rows = connection.execute(query, {"user": user.id}).all()
        results = {
            each.id: each for each in connection.execute(_RESULTS, {"ids": [row.latest for row in rows]})
        }
    found = []
    for row in rows:
        result = results.get(row.latest)
        if not result or (result.verdict in _NO_RESULT and not row.solved):
            continue
        summary, live = Summary.model_validate_json(row.summary), Version(row.slug, row.version)
        if result.answers:
            pairs = zip(
                catalog.problem(live).questions, answers_in(catalog, result.answers, live), strict=True
            )
            marks = [(each.topic, is_right(each, answer)) for each, answer in pairs if answer and each.topic]
        else:
            marks = [(tag, bool(row.solved)) for tag in set(summary.tags)]
        tried, right = Counter(topic for topic, _ in marks), Counter(topic for topic, ok in marks if ok)
        found.append(Tried(row.slug, summary, bool(row.solved), tried, right))
    return found


def strengths_in(work: Iterable[Tried], locale: str) -> list[Strength]:
    """The weakest first. Of two that are equal, the one with more to mend, or else with less to show."""
    found: dict[tuple[Kind, str], Strength] = {}
    for each in work:
        for topic, count in each.tried.items():
            new = Strength(topic=topic, title=tag_label(topic, locale), kind=each.kind, tried=0, right=0)
            strength = found.setdefault((each.kind, topic), new)
            strength.tried += count
            strength.right += each.right[topic]
    return sorted(
        found.values(), key=lambda each: (each.share, each.right - each.tried, each.tried, each.topic)
    )
