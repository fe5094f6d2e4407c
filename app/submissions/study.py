"""Chooses what a learner should do next."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from app.accounts.schemas import User
from app.problems.catalog import Catalog
from app.problems.paths import StudyPath
from app.queue.queue import Queue
from app.submissions.strengths import Strength, Tried, strengths_in, tried_by
from judge.languages import has_one_of
from judge.model.problem import in_locale

# A topic is weak once so many of its problems or questions were tried, and less than this share is right.
_ENOUGH_TRIED = 3
_WEAK_BELOW = 0.6


class NextStep(BaseModel):
    problem: str
    title: str
    reason: Literal["begin", "unfinished", "weak_programs", "weak_questions", "path"]
    subject: str = Field("", description="The title of the weak topic, or of the study path.")


class StudyProgress(BaseModel):
    next: NextStep | None = Field(description="Null once the study paths have nothing left for you.")
    topics: list[Strength] = Field(description="The weakest first.")


def study_progress(
    catalog: Catalog, queue: Queue, user: User | None, locale: str, paths: Sequence[StudyPath]
) -> StudyProgress:
    """`paths` are the study paths as this user has them."""
    work = tried_by(catalog, user) if user else []
    topics = strengths_in(work, locale)
    steps = _steps(work, topics, paths, queue.language_names(), locale)
    # While an exam withholds a result, it is the exam that takes the user's work on that problem.
    withheld = {each.slug for path in paths for each in path.summaries if user and each.solved is None}
    return StudyProgress(
        next=next((each for each in steps if each.problem not in withheld), None), topics=topics
    )


def _steps(
    work: Sequence[Tried],
    topics: Sequence[Strength],
    paths: Sequence[StudyPath],
    offered: list[str],
    locale: str,
) -> Iterator[NextStep]:
    """Yields what could come next, the most pressing first."""
    last = work[0] if work else None
    if last and last.kind == "programs" and not last.solved and has_one_of(last.summary.languages, offered):
        yield NextStep(problem=last.slug, title=in_locale(last.summary.title, locale), reason="unfinished")
    for topic in topics:
        if topic.tried >= _ENOUGH_TRIED and topic.share < _WEAK_BELOW:
            yield from _to_strengthen(topic, work, paths, locale)
    latest = last.slug if last else None
    for path in sorted(paths, key=lambda path: latest not in path.problems):
        for each in path.yet_to_solve(latest):
            reason = "path" if work else "begin"
            yield NextStep(problem=each.slug, title=each.title, reason=reason, subject=path.title)


def _to_strengthen(
    weak: Strength, work: Sequence[Tried], paths: Sequence[StudyPath], locale: str
) -> Iterator[NextStep]:
    """The quiz with the most wrong answers on a topic, or the unsolved problems that have it as a tag."""
    if weak.kind == "questions":
        quizzes = (each for each in work if each.kind == "questions")
        worst = max(quizzes, key=lambda each: each.tried[weak.topic] - each.right[weak.topic])
        title = in_locale(worst.summary.title, locale)
        yield NextStep(problem=worst.slug, title=title, reason="weak_questions", subject=weak.title)
        return
    unsolved = [each for path in paths for each in path.yet_to_solve() if each.style != "quiz"]
    for each in sorted(unsolved, key=lambda each: (each.difficulty == "hard", each.difficulty == "medium")):
        if weak.topic in each.tags:
            yield NextStep(problem=each.slug, title=each.title, reason="weak_programs", subject=weak.title)
