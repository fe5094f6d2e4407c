"""The page on which a quiz is answered, and the one that shows a teacher how the class chose."""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from fastapi import APIRouter, Response

from app.access.classes import live_class_names
from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute
from app.core.schemas import TextFilter
from app.exams.schemas import Exam
from app.problems.catalog import Version
from app.problems.schemas import ProblemDetail
from app.seats import find_seat
from app.submissions.answers import latest_answers
from app.submissions.choices import class_choices
from app.submissions.parameters import ProblemFilter
from app.submissions.reading import list_submissions
from app.web.view import View, Viewing
from judge.checking.quiz import is_right
from judge.model.problem import Answer, Question, in_locale
from judge.packages.limits import MAX_BLANK_CHARS

_RECENT_SUBMISSIONS = 5
# A choice such as "All of the above" or "A and C" makes sense only in the author's order.
_NAMES_OTHERS = re.compile(
    r"(?i:\b(of the|the) (above|preceding)\b|\b(all|none|both|neither) (of )?(these|them|above)\b)"
    r"|以上|上述|前[两二三]|^\W*(都|均|全部?|两者都?)(不?(对|正确|是)|错误?)\W*$"
    r"|^\W*[A-E]{1,4}\W*$|(?<![A-Za-z$`])[A-E]\s*(and|or|,|&|和|与|或|、)\s*[A-E](?![A-Za-z])"
)

router = APIRouter(route_class=StaffRoute, dependencies=[AS_STAFF])


class Shown(NamedTuple):
    """A question and its choices, by their indices in the author's order."""

    question: int
    choices: list[int]


def in_own_order(questions: Sequence[Question], seed: str) -> list[Shown]:
    """The same seed always gives the same order."""

    def rank(*place: int) -> bytes:
        return hashlib.sha256(f"{seed}{place}".encode()).digest()

    def shown(index: int) -> Shown:
        choices = questions[index].choices
        is_fixed = any(_NAMES_OTHERS.search(text) for choice in choices for text in choice.values())
        order = range(len(choices))
        return Shown(index, list(order) if is_fixed else sorted(order, key=lambda at: rank(index, at)))

    return [shown(index) for run in sorted(_runs(questions), key=lambda run: rank(run[0])) for index in run]


def quiz_page(view: View, problem: ProblemDetail, exam: Exam | None, *, is_closed: bool) -> Response:
    """With `?retry=1`, practice asks again only what the latest submission did not get right."""
    user, version = view.user, Version(problem.slug, problem.version)
    questions = view.catalog.problem(version).questions
    answers: list[Answer] | None = None
    order = [Shown(index, list(range(len(each.choices)))) for index, each in enumerate(questions)]
    if user and exam:
        with view.database.read() as connection:
            exam_id = find_seat(connection, user, exam.slug).exam_id
        answers = latest_answers(view.catalog, user, version, exam_id)
        order = in_own_order(questions, f"{exam.slug}/{problem.slug}/{user.id}")
    elif user and "retry" in view.request.query_params and view.catalog.open(user, problem.slug)[1].sees_key:
        before = latest_answers(view.catalog, user, version, None) or [None] * len(questions)
        wrong = [
            run for run in _runs(questions) if not all(is_right(questions[at], before[at]) for at in run)
        ]
        order = [order[index] for run in wrong for index in run] or order
    mine = user and list_submissions(
        view.database,
        user,
        owner=user,
        problem=problem.slug,
        exam=exam.slug if exam else None,
        limit=_RECENT_SUBMISSIONS,
    )
    return view.page(
        "quiz.html",
        problem=problem,
        exam=exam,
        standing=exam and next(each for each in exam.problems if each.problem == problem.slug),
        order=order,
        answers=answers or [None] * len(questions),
        mine=mine,
        is_closed=is_closed,
        max_blank_chars=MAX_BLANK_CHARS,
    )


@router.get("/admin/problems/{slug}/choices")
def choices_page(
    slug: str, view: Viewing, viewer: SignedIn, exam: ProblemFilter = None, class_name: TextFilter = ""
) -> Response:
    return view.page(
        "admin/choices.html",
        report=class_choices(view.catalog, viewer, slug, view.locale, exam, class_name),
        slug=slug,
        title=in_locale(view.catalog.require_current(slug).problem.title, view.locale),
        exam_slug=exam,
        classes=live_class_names(view.database, viewer),
        class_name=class_name,
    )


def _runs(questions: Sequence[Question]) -> list[list[int]]:
    """The indices of the questions, with each that follows another beside that one."""
    runs: list[list[int]] = []
    for index, question in enumerate(questions):
        if question.follows and runs:
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs
