"""The list of problems, and the page on which one is solved."""

import sys
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.problems import reading
from app.problems.schemas import ProblemSummary
from app.schemas import PAGE_SIZE, Page
from app.submissions.reading import list_submissions
from app.web.labels import with_stored_tags
from app.web.view import View, Viewing
from judge.problem import MAX_SOURCE_BYTES

_RECENT_SUBMISSIONS = 20

router = APIRouter()


def every_problem(view: View, search: str = "") -> list[ProblemSummary]:
    return reading.list_problems(view.service, view.user, view.locale, search, "", sys.maxsize).items


@router.get("/")
def problem_list(view: Viewing, q: Annotated[str, Query(max_length=200)] = "", cursor: str = "") -> Response:
    searches = {q, with_stored_tags(q, view.locale)}
    found = {problem.slug: problem for search in searches for problem in every_problem(view, search)}
    rest = [found[slug] for slug in sorted(found) if slug > cursor]
    return view.page(
        "problems.html",
        page=Page[ProblemSummary].of(rest, PAGE_SIZE, lambda problem: problem.slug),
        search=q,
        total=len(found),
        solved=sum(bool(problem.solved) for problem in found.values()),
    )


@router.get("/problems/{slug}")
def problem_page(slug: str, view: Viewing) -> Response:
    service, user = view.service, view.user
    return view.page(
        "problem.html",
        problem=reading.get_problem(service, user, view.locale, slug),
        mine=user
        and list_submissions(service.database, user, owner=user, problem=slug, limit=_RECENT_SUBMISSIONS),
        languages=service.queue.languages(),
        max_source_bytes=MAX_SOURCE_BYTES,
    )
