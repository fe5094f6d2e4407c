"""The list of problems, and the page on which one is solved."""

from collections.abc import Sequence

import sqlalchemy as sa
from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from app.access import Access
from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import now
from app.core.errors import Forbidden, NotFound
from app.core.schemas import PAGE_SIZE, Page
from app.exams.schemas import Exam
from app.problems import paths, reading
from app.problems.parameters import Filters
from app.problems.schemas import ProblemFilters, ProblemSummary, Search, SlugCursor
from app.problems.tags import tag_label
from app.seats import SEATS, Seat
from app.seats.tables import exams
from app.submissions.reading import list_submissions
from app.submissions.study import study_progress
from app.web.language_menu import language_menu
from app.web.quizzes import quiz_page
from app.web.view import View, Viewing
from judge.model.problem import MAX_SOURCE_BYTES

_RECENT_SUBMISSIONS = 20
_TAGS_IN_MENU = 100
MAX_CHOICES = 500

router = APIRouter()


def page_of_problems(
    view: View, shown: sa.ColumnElement[bool], search: str, cursor: str, limit: int
) -> Page[ProblemSummary]:
    """Those of the problems `shown` that match a search."""
    return reading.list_summaries(view.database, view.user, view.locale, search, cursor, limit, shown=shown)


def problem_choices(view: View, also: Sequence[str] = ()) -> dict[str, str]:
    """Titles by slug for a menu: every problem, or of very many, the most used ones and those in `also`."""
    return reading.busiest_titles(view.database, reading.known_to(view.user), view.locale, MAX_CHOICES, also)


def running_mock(view: View, user: User) -> Seat | None:
    own = SEATS.where(users.c.id == user.id, exams.c.owner_id == user.id, exams.c.over_at > now())
    with view.database.read() as connection:
        row = connection.execute(own).first()
    return Seat(*row) if row else None


@router.get("/")
def problem_list(view: Viewing, filters: Filters, q: Search = "", cursor: SlugCursor = "") -> Response:
    database, user, locale = view.database, view.user, view.locale
    total, solved = reading.count_problems(database, user) if user else (0, 0)
    is_narrowed = bool(q or cursor) or filters != ProblemFilters()
    tags = {*reading.commonest_tags(database, user, _TAGS_IN_MENU), filters.tag} - {""}
    study_paths = [] if is_narrowed else paths.list_paths(database, view.queue, user, locale)
    return view.page(
        "problems.html",
        page=reading.list_summaries(database, user, locale, q, cursor, PAGE_SIZE, filters),
        paths=study_paths,
        progress=None if is_narrowed else study_progress(view.catalog, view.queue, user, locale, study_paths),
        tags=[(tag, tag_label(tag, locale)) for tag in sorted(tags)],
        search=q,
        is_narrowed=is_narrowed,
        running_mock=user and running_mock(view, user),
        total=total,
        solved=solved,
    )


@router.get("/paths/{slug}")
def path_page(slug: str, view: Viewing) -> Response:
    path = paths.get_path(view.database, view.queue, view.user, view.locale, slug)
    return view.page("path.html", path=path)


@router.get("/problems/{slug}")
def problem_page(slug: str, view: Viewing) -> Response:
    """While an exam takes the viewer's work on the problem, it leads there, where they can submit."""
    _, access = view.catalog.open(view.user, slug)
    if access.due_in:
        exam = min(access.due_in, key=lambda seat: seat.is_mock).slug
        return RedirectResponse(f"/exams/{exam}/problems/{slug}?{view.request.query_params}".rstrip("?"), 303)
    return solving_page(view, slug, is_closed=not access.may_practise)


def may_open(view: View, slug: str) -> bool:
    """Whether a link to the problem leads anywhere. It may have been unlisted or hidden."""
    return _access(view, slug) is not None


def may_practise(view: View, slug: str) -> bool:
    """Whether the problem's own page leads the viewer to a Submit that is taken."""
    access = _access(view, slug)
    return access is not None and (access.may_practise or bool(access.due_in))


def _access(view: View, slug: str) -> Access | None:
    try:
        return view.catalog.open(view.user, slug)[1]
    except (NotFound, Forbidden):
        return None


def solving_page(view: View, slug: str, exam: Exam | None = None, *, is_closed: bool = False) -> Response:
    """A page that `is_closed` offers no Submit, which would be refused."""
    user, exam_slug = view.user, exam.slug if exam else None
    problem = reading.get_problem(view.catalog, view.queue, user, view.locale, slug)
    if problem.questions:
        return quiz_page(view, problem, exam, is_closed=is_closed)
    mine = user and list_submissions(
        view.database, user, owner=user, problem=slug, exam=exam_slug, limit=_RECENT_SUBMISSIONS
    )
    return view.page(
        "problem.html",
        problem=problem,
        exam=exam,
        standing=exam and next(each for each in exam.problems if each.problem == slug),
        mine=mine,
        is_closed=is_closed,
        may_practise=is_closed and may_practise(view, slug),
        menu=language_menu(problem, view.queue.languages(), exam.languages if exam else ()),
        max_source_bytes=MAX_SOURCE_BYTES,
    )
