"""Lists of submissions, and each one's page."""

from fastapi import APIRouter, Response

from app.accounts.auth import AS_ADMIN, SignedIn
from app.accounts.logic import find_user
from app.accounts.schemas import User
from app.core.errors import NotFound
from app.core.schemas import PAGE_SIZE, IdCursor, Page
from app.submissions.parameters import ProblemFilter, VerdictFilter, Visible
from app.submissions.reading import list_submissions
from app.submissions.schemas import SubmissionSummary
from app.web.case_pages import CasePages
from app.web.problems import problem_choices
from app.web.results import judged_against
from app.web.view import View, Viewing
from judge.model.problem import in_locale

router = APIRouter()


@router.get("/submissions")
def own_submissions(
    view: Viewing,
    user: SignedIn,
    problem: ProblemFilter = None,
    verdict: VerdictFilter = None,
    cursor: IdCursor = None,
) -> Response:
    page = list_submissions(
        view.database,
        user,
        owner=user,
        problem=problem,
        verdict=verdict,
        cursor=cursor,
        limit=PAGE_SIZE,
    )
    return _list_page(view, "submissions.html", page)


@router.get("/admin/submissions", dependencies=[AS_ADMIN])
def all_submissions(
    view: Viewing,
    admin: SignedIn,
    user: str = "",
    problem: ProblemFilter = None,
    verdict: VerdictFilter = None,
    cursor: IdCursor = None,
) -> Response:
    try:
        owner: User | None = find_user(view.database, user) if user.strip() else None
        page = list_submissions(
            view.database,
            admin,
            owner=owner,
            problem=problem,
            verdict=verdict,
            cursor=cursor,
            limit=PAGE_SIZE,
        )
    except NotFound:  # a mistyped name should leave the filters on the screen
        page = Page[SubmissionSummary](items=[])
    return _list_page(view, "admin/submissions.html", page)


@router.get("/submissions/{id}")
def submission_page(view: Viewing, submission: Visible) -> Response:
    problem = judged_against(view, submission)
    return view.page(
        "submission.html",
        submission=submission,
        problem=problem,
        title=in_locale(problem.title, view.locale),
        case_pages=CasePages(problem.cases, submission.cases),
    )


def _list_page(view: View, template: str, page: Page[SubmissionSummary]) -> Response:
    titles = problem_choices(
        view, [view.request.query_params.get("problem", ""), *(each.problem for each in page.items)]
    )
    return view.page(template, page=page, titles=titles)
