"""The list of problems, and the page on which one is solved."""

from collections.abc import Sequence

from fastapi import APIRouter, Response

from app.core.schemas import PAGE_SIZE, Page
from app.problems import reading
from app.problems.schemas import ProblemSummary, Search, SlugCursor
from app.submissions.reading import list_submissions
from app.web.labels import with_stored_tags
from app.web.language_menu import language_menu
from app.web.view import View, Viewing
from judge.model.problem import MAX_SOURCE_BYTES

_RECENT_SUBMISSIONS = 20
MAX_CHOICES = 500

router = APIRouter()


def page_of_problems(
    view: View, search: str, cursor: str, limit: int = PAGE_SIZE, *, with_unlisted: bool = False
) -> Page[ProblemSummary]:
    """The problems that match a search, in which tags may be written as the page translates them."""
    searches = {search, with_stored_tags(search, view.locale)}
    return reading.list_summaries(
        view.database, view.user, view.locale, searches, cursor, limit, with_unlisted=with_unlisted
    )


def problem_choices(view: View, also: Sequence[str] = ()) -> dict[str, str]:
    """Titles by slug for a menu: every problem, or of very many, the most used ones and those in `also`."""
    is_admin = view.user is not None and view.user.is_admin
    return reading.busiest_titles(view.database, view.locale, MAX_CHOICES, also, with_unlisted=is_admin)


@router.get("/")
def problem_list(view: Viewing, q: Search = "", cursor: SlugCursor = "") -> Response:
    total, solved = reading.count_problems(view.database, view.user) if view.user else (0, 0)
    page = page_of_problems(view, q, cursor)
    return view.page("problems.html", page=page, search=q, total=total, solved=solved)


@router.get("/problems/{slug}")
def problem_page(slug: str, view: Viewing) -> Response:
    user = view.user
    problem = reading.get_problem(view.catalog, view.queue, user, view.locale, slug)
    return view.page(
        "problem.html",
        problem=problem,
        mine=user
        and list_submissions(view.database, user, owner=user, problem=slug, limit=_RECENT_SUBMISSIONS),
        menu=language_menu(problem, view.queue.languages()),
        draft_scope=slug,  # pages with the same scope share their drafts
        max_source_bytes=MAX_SOURCE_BYTES,
    )
