"""The teachers' pages for exams. Their scripts send changes to the API."""

import secrets

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from app.accounts.auth import AS_ADMIN, AdminRoute, SignedIn
from app.core.database import now
from app.core.schemas import PAGE_SIZE, IdCursor
from app.exams import planning, reports, scoring, similarity, sitting
from app.exams.schemas import ExamPlan, SavedExam
from app.problems.reading import slugs_not_public
from app.submissions.parameters import ProblemFilter
from app.submissions.reading import get_submissions
from app.web.problems import MAX_CHOICES, problem_choices
from app.web.view import View, Viewing

router = APIRouter(prefix="/admin", route_class=AdminRoute, dependencies=[AS_ADMIN])


@router.get("/exams")
def exam_list(view: Viewing, admin: SignedIn, cursor: IdCursor = None) -> Response:
    page = sitting.list_exams(view.database, admin, cursor, PAGE_SIZE, now())
    return view.page("admin/exams/list.html", page=page)


@router.get("/new-exam")
def new_exam_page(view: Viewing) -> Response:
    """The page names the exam, so that sending its form twice makes only one."""
    return _form(view, f"exam-{secrets.token_hex(5)}", None)


@router.get("/exams/{slug}/edit")
def edit_page(slug: str, view: Viewing) -> Response:
    return _form(view, slug, planning.get_plan(view.database, slug, view.locale))


@router.get("/exams/{slug}")
def overview_page(slug: str, view: Viewing, admin: SignedIn) -> Response:
    moment = now()
    return view.page(
        "admin/exams/overview.html",
        plan=planning.get_plan(view.database, slug, view.locale),
        exam=sitting.get_exam(view.database, admin, slug, view.locale, moment),
        board=scoring.scoreboard(view.database, admin, slug, moment),
        people={each.username: each for each in reports.participants(view.database, slug, moment)},
        mistakes=reports.common_mistakes(view.catalog, slug, view.locale),
    )


@router.get("/exams/{slug}/similarity")
async def similarity_page(
    slug: str, view: Viewing, admin: SignedIn, problem: ProblemFilter = None, cursor: IdCursor = None
) -> Response:
    page = await similarity.similar_pairs(view.catalog, slug, problem, cursor or 0, PAGE_SIZE)
    return await run_in_threadpool(_report_page, view, admin, slug, "similarity", page=page, chosen=problem)


@router.get("/exams/{slug}/similarity/{problem}/{id}/{other_id}")
async def pair_page(
    slug: str, problem: str, id: int, other_id: int, view: Viewing, admin: SignedIn
) -> Response:
    pair = await similarity.find_pair(view.catalog, slug, problem, [id, other_id])
    both = await run_in_threadpool(get_submissions, view.catalog, admin, pair.submissions, view.locale)
    return await run_in_threadpool(_report_page, view, admin, slug, "pair", pair=pair, both=both)


def _report_page(view: View, admin: SignedIn, slug: str, template: str, **context: object) -> Response:
    exam = sitting.get_exam(view.database, admin, slug, view.locale, now())
    return view.page(
        f"admin/exams/{template}.html",
        exam=exam,
        titles={each.problem: each.title for each in exam.problems},
        people={each.username: each for each in reports.participants(view.database, slug, now())},
        **context,
    )


def _form(view: View, slug: str, saved: SavedExam | None) -> Response:
    not_public = slugs_not_public(view.database, 4 * MAX_CHOICES)
    chosen = [each.problem for each in saved.problems] if saved else []
    blank = ExamPlan.model_construct(title="", problems=[], opens_at=None, closes_at=None)  # type: ignore[arg-type]
    pupils = planning.count_pupils(view.database)
    return view.page(
        "admin/exams/form.html",
        slug=slug,
        is_new=saved is None,
        plan=saved or blank,
        rows=[each.model_dump() for each in saved.problems] if saved else [],
        titles=problem_choices(view, [*not_public, *chosen]),
        not_public=set(not_public),
        pupils=pupils,
        classes=sorted({*pupils.by_class, *(saved.classes if saved else ())} - {""}),
    )
