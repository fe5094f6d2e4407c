"""The list of problems, and the page on which one is solved."""

from collections.abc import Sequence

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from app.core.schemas import PAGE_SIZE, Page
from app.exams.schemas import Exam
from app.problems import paths, reading
from app.problems.parameters import Filters
from app.problems.schemas import ProblemFilters, ProblemSummary, Search, SlugCursor
from app.submissions.reading import list_submissions
from app.web.labels import tag_label, with_stored_tags
from app.web.language_menu import language_menu
from app.web.view import View, Viewing
from judge.model.problem import MAX_SOURCE_BYTES

_RECENT_SUBMISSIONS = 20
_TAGS_IN_MENU = 100
MAX_CHOICES = 500

router = APIRouter()


def page_of_problems(
    view: View, search: str, cursor: str, limit: int = PAGE_SIZE, *, with_unlisted: bool = False
) -> Page[ProblemSummary]:
    """The problems that match a search."""
    return reading.list_summaries(
        view.database,
        view.user,
        view.locale,
        _searches(view, search),
        cursor,
        limit,
        with_unlisted=with_unlisted,
    )


def _searches(view: View, search: str) -> set[str]:
    """A search may have tags as the page translates them."""
    return {search, with_stored_tags(search, view.locale)}


def problem_choices(view: View, also: Sequence[str] = ()) -> dict[str, str]:
    """Titles by slug for a menu: every problem, or of very many, the most used ones and those in `also`."""
    is_admin = view.user is not None and view.user.is_admin
    return reading.busiest_titles(view.database, view.locale, MAX_CHOICES, also, with_unlisted=is_admin)


@router.get("/")
def problem_list(view: Viewing, filters: Filters, q: Search = "", cursor: SlugCursor = "") -> Response:
    database, user, locale = view.database, view.user, view.locale
    total, solved = reading.count_problems(database, user) if user else (0, 0)
    is_narrowed = bool(q or cursor) or filters != ProblemFilters()
    tags = {*reading.commonest_tags(database, user, _TAGS_IN_MENU), filters.tag} - {""}
    return view.page(
        "problems.html",
        page=reading.list_summaries(database, user, locale, _searches(view, q), cursor, PAGE_SIZE, filters),
        paths=[] if is_narrowed else paths.list_paths(database, user, locale),
        tags=[(tag, tag_label(tag, locale)) for tag in sorted(tags)],
        search=q,
        is_narrowed=is_narrowed,
        total=total,
        solved=solved,
    )


@router.get("/paths/{slug}")
def path_page(slug: str, view: Viewing) -> Response:
    return view.page("path.html", path=paths.get_path(view.database, view.user, view.locale, slug))


@router.get("/problems/{slug}")
def problem_page(slug: str, view: Viewing) -> Response:
    """While an exam takes the viewer's work on the problem, it leads there, where they can submit."""
    _, access = view.catalog.open(view.user, slug)
    if access.due_in:
        exam = min(access.due_in, key=lambda seat: seat.is_mock).slug
        return RedirectResponse(f"/exams/{exam}/problems/{slug}?{view.request.query_params}".rstrip("?"), 303)
    return solving_page(view, slug)


def solving_page(view: View, slug: str, exam: Exam | None = None) -> Response:
    user, exam_slug = view.user, exam.slug if exam else None
    problem = reading.get_problem(view.catalog, view.queue, user, view.locale, slug)
    mine = user and list_submissions(
        view.database, user, owner=user, problem=slug, exam=exam_slug, limit=_RECENT_SUBMISSIONS
    )
    return view.page(
        "problem.html",
        problem=problem,
        exam=exam,
        standing=exam and next(each for each in exam.problems if each.problem == slug),
        mine=mine,
        menu=language_menu(problem, view.queue.languages()),
        draft_scope=f"{exam_slug}/{slug}" if exam else slug,  # pages with the same scope share their drafts
        max_source_bytes=MAX_SOURCE_BYTES,
    )
