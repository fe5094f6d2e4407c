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
from app.problems.tables import IS_PUBLIC, problems, solvers
from app.problems.tags import tag_label
from app.submissions.answers import answers_in
from app.submissions.tables import contents, submissions
from judge.checking.quiz import is_right
from judge.model.results import Verdict

Kind = Literal["programs", "questions"]

# A judge error or a cancelled submission says nothing of the learner.
_FAILURES = [each.value for each in Verdict if each not in (Verdict.AC, Verdict.JE, Verdict.SK)]
_IS_OWN = (submissions.c.user_id == sa.bindparam("user")) & (submissions.c.problem == problems.c.slug)
_IS_SOLVED = sa.exists().where(
    solvers.c.user_id == sa.bindparam("user"), solvers.c.problem == problems.c.slug
)
_HAS_FAILED = sa.exists().where(
    _IS_OWN, submissions.c.verdict.is_not(None), submissions.c.verdict.in_(_FAILURES)
)
_TRIED = sa.select(
    problems.c.slug,
    problems.c.version,
    problems.c.summary,
    _IS_SOLVED.label("solved"),
    sa.select(sa.func.max(submissions.c.id)).where(_IS_OWN).scalar_subquery().label("latest"),
).where(IS_PUBLIC, _IS_SOLVED | _HAS_FAILED)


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
    with catalog.database.read() as connection:
        query = _TRIED.where(problems.c.slug.not_in(unscored_problems(connection, user, now())))
        rows = sorted(connection.execute(query, {"user": user.id}), key=lambda row: -(row.latest or 0))
        summaries = {row.slug: Summary.model_validate_json(row.summary) for row in rows}
        sheets = contents.c.id.in_([row.latest for row in rows if summaries[row.slug].style == "quiz"])
        answered = dict(
            connection.execute(sa.select(contents.c.id, contents.c.source).where(sheets)).tuples().all()
        )
    found = []
    for row in rows:
        summary, live = summaries[row.slug], Version(row.slug, row.version)
        if summary.style != "quiz":
            marks = [(tag, bool(row.solved)) for tag in set(summary.tags)]
        elif source := answered.get(row.latest):
            pairs = zip(catalog.problem(live).questions, answers_in(catalog, source, live), strict=True)
            marks = [(each.topic, is_right(each, answer)) for each, answer in pairs if answer and each.topic]
        else:  # it has just been deleted
            continue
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
