"""The staff's pages for exams. Their scripts send changes to the API."""

import secrets

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from app.access.classes import list_classes
from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute, Teacher, address_of
from app.accounts.schemas import User
from app.accounts.tables import Role, users
from app.core.database import now
from app.core.schemas import PAGE_SIZE, IdCursor, Page, TextFilter
from app.exams import marks, participants, planning, reports, similarity, sitting, standings
from app.exams.lookup import find_own_exam
from app.exams.schemas import ExamPlan, Participant, SavedExam
from app.problems.reading import slugs_not_public
from app.seats.staffing import staffs
from app.submissions.parameters import ProblemFilter
from app.submissions.reading import get_submissions
from app.web.problems import MAX_CHOICES, problem_choices
from app.web.view import View, Viewing

_ROWS_PER_PAGE = 200

router = APIRouter(prefix="/admin", route_class=StaffRoute, dependencies=[AS_STAFF])


@router.get("/exams")
def exam_list(view: Viewing, viewer: SignedIn, cursor: IdCursor = None) -> Response:
    page = sitting.list_exams(view.database, viewer, cursor, PAGE_SIZE, now(), staffs(viewer))
    return view.page("admin/exams/list.html", page=page)


@router.get("/new-exam")
def new_exam_page(view: Viewing, viewer: Teacher, class_name: TextFilter = "") -> Response:
    """The page names the exam, so that sending its form twice makes only one."""
    return _form(view, viewer, f"exam-{secrets.token_hex(5)}", None, class_name)


@router.get("/exams/{slug}/edit")
def edit_page(slug: str, view: Viewing, viewer: Teacher) -> Response:
    with view.database.read() as connection:
        find_own_exam(connection, viewer, slug)
    return _form(view, viewer, slug, planning.get_plan(view.catalog, viewer, slug, view.locale))


@router.get("/exams/{slug}")
def overview_page(slug: str, view: Viewing, viewer: SignedIn, cursor: IdCursor = None) -> Response:
    plan, moment, start = planning.get_plan(view.catalog, viewer, slug, view.locale), now(), cursor or 0
    board = standings.scoreboard(view.database, viewer, slug, moment, slice(start, start + _ROWS_PER_PAGE))
    shown = users.c.username.in_([row.username for row in board.items])
    return view.page(
        "admin/exams/overview.html",
        plan=plan,
        exam=sitting.get_exam(view.database, viewer, slug, view.locale, moment),
        board=board,
        page=Page(items=[], next=str(end) if (end := start + _ROWS_PER_PAGE) < plan.admitted else None),
        people=_people(view, viewer, slug, [row.username for row in board.items]),
        unseated=participants.without_a_seat(view.database, viewer, slug),
        mistakes=reports.common_mistakes(view.catalog, viewer, slug, view.locale, shown),
    )


@router.get("/exams/{slug}/pupils/{username}")
def pupil_page(slug: str, username: str, view: Viewing, viewer: SignedIn) -> Response:
    """One pupil's programs to mark, and their times."""
    paper = marks.get_paper(view.catalog, viewer, slug, username, view.locale)
    return view.page(
        "admin/exams/pupil.html",
        exam=sitting.get_exam(view.database, viewer, slug, view.locale, now()),
        person=_people(view, viewer, slug, [paper.username])[paper.username],
        paper=paper,
    )


@router.get("/exams/{slug}/similarity")
async def similarity_page(
    slug: str, view: Viewing, viewer: SignedIn, problem: ProblemFilter = None, cursor: IdCursor = None
) -> Response:
    page = await similarity.similar_pairs(view.catalog, viewer, slug, problem, cursor or 0, PAGE_SIZE)
    names = [name for pair in page.items for name in pair.usernames]
    return await run_in_threadpool(
        _report_page, view, viewer, slug, "similarity", names, page=page, chosen=problem
    )


@router.get("/exams/{slug}/similarity/{problem}/{id}/{other_id}")
async def pair_page(
    slug: str, problem: str, id: int, other_id: int, view: Viewing, viewer: SignedIn
) -> Response:
    pair = await similarity.find_pair(view.catalog, viewer, slug, problem, [id, other_id])
    both = await run_in_threadpool(get_submissions, view.catalog, viewer, pair.submissions, view.locale)
    return await run_in_threadpool(
        _report_page, view, viewer, slug, "pair", pair.usernames, pair=pair, both=both
    )


def _people(view: View, viewer: User, slug: str, usernames: list[str]) -> dict[str, Participant]:
    found = participants.list_participants(
        view.database, viewer, slug, now(), users.c.username.in_(usernames)
    )
    return {each.username: each for each in found}


def _report_page(
    view: View, viewer: User, slug: str, template: str, usernames: list[str], **context: object
) -> Response:
    exam = sitting.get_exam(view.database, viewer, slug, view.locale, now())
    return view.page(
        f"admin/exams/{template}.html",
        exam=exam,
        titles={each.problem: each.title for each in exam.problems},
        people=_people(view, viewer, slug, usernames),
        **context,
    )


def _form(view: View, viewer: User, slug: str, saved: SavedExam | None, class_name: str = "") -> Response:
    not_public = slugs_not_public(view.database, viewer, 4 * MAX_CHOICES)
    chosen = [each.problem for each in saved.problems] if saved else []
    blank = ExamPlan.model_construct(title="", problems=[], opens_at=None, closes_at=None)  # type: ignore[arg-type]
    plan = saved or blank.model_copy(update={"classes": [class_name]})
    return view.page(
        "admin/exams/form.html",
        slug=slug,
        is_new=saved is None,
        plan=plan,
        rows=[each.model_dump() for each in plan.problems],
        titles=problem_choices(view, [*not_public, *chosen]),
        not_public=set(not_public),
        languages=dict.fromkeys([*(each.name for each in view.queue.languages()), *plan.languages]),
        own_address=address_of(view.request),
        pupils=viewer.is_admin and planning.count_pupils(view.database),
        classes=[
            each
            for each in list_classes(view.database, viewer)
            if each.name in plan.classes
            or (not each.archived and (viewer.is_admin or each.role is Role.TEACHER))
        ],
    )
