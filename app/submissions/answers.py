"""Stores and marks the answers to quizzes, in the request's own transaction, with no queue or sandbox.

In an exam a pupil has one submission to a quiz, which each save replaces. So the last one counts under any
rules. Answers are stored with the version that they were given to, and a regrade never changes them.
"""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from app.accounts.schemas import User
from app.core.errors import Invalid
from app.problems.catalog import Catalog, Version
from app.submissions import state, statistics
from app.submissions.admission import Admitted
from app.submissions.schemas import NewSubmission
from app.submissions.tables import BY_IDS, IS_QUIZ, QUIZ, contents, submissions
from judge.checking.quiz import Carrier, answer_error, mark
from judge.model.messages import msg
from judge.model.problem import Answer, Question
from judge.packages.package import prefixed

_REGRADED_AT_ONCE = 200  # so that pupils' saves go on between the transactions

WITH_SOURCES = sa.select(submissions, contents.c.source).join(contents)
_LATEST = (
    WITH_SOURCES.where(submissions.c.user_id == sa.bindparam("user"))
    .where(submissions.c.problem == sa.bindparam("slug"))
    .order_by(submissions.c.id.desc())
    .limit(1)
)
_IN_EXAM = _LATEST.where(submissions.c.exam_id == sa.bindparam("exam"))


class Answered(BaseModel):
    """What a quiz's submission stores in place of a source."""

    version: int
    answers: list[Answer]

    def on(self, catalog: Catalog, version: Version) -> list[Answer]:
        """These answers, to the questions of any version."""
        if version.version == self.version:
            return list(self.answers)
        return _carrier(catalog, Version(version.slug, self.version), version).carry(self.answers)


def answers_in(catalog: Catalog, source: bytes, version: Version) -> list[Answer]:
    """A submission's stored answers, to the questions of this version."""
    return Answered.model_validate_json(source).on(catalog, version)


def latest_answers(
    catalog: Catalog, user: User, version: Version, exam_id: int | None
) -> list[Answer] | None:
    """Those of the user's submission in an exam or, given none, of their latest one anywhere."""
    with catalog.database.read() as connection:
        row = _latest(connection, user, version, exam_id)
    return answers_in(catalog, row.source, version) if row else None


def store_answers(
    connection: sa.Connection,
    catalog: Catalog,
    user: User,
    given: NewSubmission,
    admitted: Admitted,
    arrived_at: datetime,
) -> int:
    """Returns the submission's id. The user's row must be locked."""
    live, exam_id = admitted.version, admitted.exam_id
    questions = catalog.problem(live).questions
    changes = _changes(catalog, live, given)
    row = _latest(connection, user, live, exam_id)
    before = answers_in(catalog, row.source, live) if row else [None] * len(questions)
    answers = [changes.get(index, each) for index, each in enumerate(before)]
    replaced = row if exam_id else None
    # A save that is sent again must not turn work that was on time into late work.
    if replaced and answers == before:
        return int(replaced.id)
    source = Answered(version=live.version, answers=answers).model_dump_json().encode()
    new = state.New(live, QUIZ, source, exam_id, admitted.late, admitted.under_exam or exam_id)
    return state.store_marked(connection, user, new, mark(questions, answers), arrived_at, replaced)


def regrade(catalog: Catalog, slug: str, *, everything: bool = False) -> int:
    """Marks a quiz's submissions again if its questions have changed since, and returns how many."""
    live = catalog.live(slug)
    if not (questions := catalog.problem(live).questions):
        return 0
    theirs = sa.select(submissions.c.id, submissions.c.user_id, submissions.c.problem_version)
    with catalog.database.read() as connection:
        found = connection.execute(theirs.where(submissions.c.problem == slug, IS_QUIZ)).all()
    stale = [
        row
        for row in found
        if everything or not catalog.judge_alike(Version(slug, row.problem_version), live)
    ]
    for start in range(0, len(stale), _REGRADED_AT_ONCE):
        lot = stale[start : start + _REGRADED_AT_ONCE]
        with catalog.database.write() as connection:
            state.lock_users(connection, {row.user_id for row in lot})
            not_newer = WITH_SOURCES.where(BY_IDS, submissions.c.problem_version <= live.version)
            rows = connection.execute(not_newer, {"ids": [row.id for row in lot]}).all()
            marked = [(row, mark(questions, answers_in(catalog, row.source, live))) for row in rows]
            state.replace_marks(connection, live, marked)
    if stale:
        with catalog.database.write() as connection:
            statistics.recount(connection, [slug])
    return len(stale)


def _latest(
    connection: sa.Connection, user: User, version: Version, exam_id: int | None
) -> sa.Row[*tuple[Any, ...]] | None:
    key = {"user": user.id, "slug": version.slug, "exam": exam_id}
    return connection.execute(_IN_EXAM if exam_id else _LATEST, key).first()


@lru_cache(256)
def _carrier(catalog: Catalog, old: Version, new: Version) -> Carrier:
    return Carrier(catalog.problem(old).questions, catalog.problem(new).questions)


def _changes(catalog: Catalog, live: Version, given: NewSubmission) -> dict[int, Answer]:
    """The answers that a submission states, by their questions' indices in the live version."""
    assert given.answers is not None
    seen = Version(live.slug, min(given.problem_version or live.version, live.version))
    questions = catalog.problem(seen).questions
    stated = _checked(questions, given.answers)
    if seen == live:
        return stated
    carrier = _carrier(catalog, seen, live)
    carried = carrier.carry([stated.get(index) for index in range(len(questions))])
    return {now: carried[now] for now in map(carrier.position, stated) if now is not None}


def _checked(questions: Sequence[Question], given: list[Answer] | dict[int, Answer]) -> dict[int, Answer]:
    if not questions:
        raise Invalid(
            msg("problem_takes_no_answers", "This problem is no quiz. Submit a program as `source`.")
        )
    stated = given if isinstance(given, dict) else dict(enumerate(given))
    has_all = isinstance(given, dict) or len(given) == len(questions)
    if not (has_all and all(0 <= index < len(questions) for index in stated)):
        raise Invalid(
            msg(
                "answer_count",
                "answers: this quiz has {count} questions, counted from 0. Give null for no answer.",
                count=len(questions),
            )
        )
    for index, answer in stated.items():
        if cause := answer_error(questions[index], answer):
            raise Invalid(prefixed(f"answers.{index}", cause))
    return {
        index: (sorted(set(each)) if isinstance(each, list) else each and each.strip()) or None
        for index, each in stated.items()
    }
