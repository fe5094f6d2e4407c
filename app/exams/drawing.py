"""Draws the problems of a mock paper, preferring those that the learner has not done."""

import random
from collections.abc import Collection
from datetime import datetime
from itertools import islice
from typing import get_args

import sqlalchemy as sa

from app.access import unscored_problems
from app.accounts.schemas import User
from app.core.database import Database
from app.exams.schemas import ExamProblem
from app.problems.paths import PAPER_POINTS, list_paths
from app.problems.previews import Summary
from app.problems.schemas import ProblemSummary
from app.problems.tables import IS_A_QUIZ, IS_PUBLIC, IS_SOLVED, problems
from app.queue.queue import Queue
from app.seats.tables import exam_problems, exams
from app.submissions.strengths import latest_id
from judge.languages import has_one_of
from judge.model.problem import Difficulty

_LEVELS = get_args(Difficulty)
_WARM_UP = "basics"  # the tag of problems that are too slight for an exam


def draw_paper(
    database: Database, queue: Queue, user: User, count: int | None, now: datetime
) -> list[ExamProblem]:
    """Draws `count` programs or, with no count, the real exam's shape if the study paths can fill it."""
    with database.read() as connection:
        # Whether these are drawn would tell whether they are solved.
        withheld = unscored_problems(connection, user, now)
    if count is None and (slugs := _in_the_real_shape(database, queue, user, withheld)):
        return [
            ExamProblem(problem=slug, points=worth) for slug, worth in zip(slugs, PAPER_POINTS, strict=True)
        ]
    query = sa.select(problems.c.slug, problems.c.summary).order_by(_familiarity(user), sa.func.random())
    with database.read() as connection:
        rows = connection.execute(query.where(IS_PUBLIC, ~IS_A_QUIZ, problems.c.slug.not_in(withheld))).all()
    offered = queue.language_names()
    fit = (
        slug for slug, summary in rows if has_one_of(Summary.model_validate_json(summary).languages, offered)
    )
    return [ExamProblem(problem=slug) for slug in islice(fit, count or len(PAPER_POINTS))]


def _in_the_real_shape(database: Database, queue: Queue, user: User, withheld: Collection[str]) -> list[str]:
    """A quiz, an easier program and a harder one. It is empty if the study paths lack any of them."""
    fit = [
        each
        for path in list_paths(database, queue, None, "en")
        for each in path.summaries
        if each.slug not in (*withheld, *path.unavailable) and _WARM_UP not in each.tags
    ]
    random.shuffle(fit)
    query = sa.select(problems.c.slug, _familiarity(user)).where(
        problems.c.slug.in_(each.slug for each in fit)
    )
    with database.read() as connection:
        familiarity = dict(connection.execute(query).tuples().all())
    quizzes = [each.slug for each in fit if each.style == "quiz"]
    programs = [each for each in fit if each.style == "stdio" and each.difficulty]
    pairs = [
        (easier, harder) for easier in programs for harder in programs if _level(easier) < _level(harder)
    ]
    if not (quizzes and pairs):
        return []
    easier, harder = min(
        pairs, key=lambda pair: (sum(familiarity[each.slug] for each in pair), -_level(pair[1]))
    )
    return [min(quizzes, key=familiarity.__getitem__), easier.slug, harder.slug]


def _level(problem: ProblemSummary) -> int:
    return _LEVELS.index(problem.difficulty)


def _familiarity(user: User) -> sa.Case[int]:
    """0 for a problem that is new to the user, 1 if an earlier paper had it, 2 if tried, and 3 if solved."""
    is_solved = IS_SOLVED.params(user=user.id)
    is_tried = latest_id(user).is_not(None)
    was_set = problems.c.slug.in_(sa.select(exam_problems.c.problem).join(exams).filter_by(owner_id=user.id))
    return sa.case((is_solved, 3), (is_tried, 2), (was_set, 1), else_=0)
