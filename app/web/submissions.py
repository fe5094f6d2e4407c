"""Lists of submissions, and each one's page."""

from contextlib import suppress

from fastapi import APIRouter, Response

from app.accounts.auth import AS_ADMIN, SignedIn
from app.accounts.logic import find_user, find_users, list_classes
from app.core.errors import NotFound
from app.core.schemas import PAGE_SIZE, IdCursor, Page, TextFilter
from app.submissions.mistakes import own_mistakes
from app.submissions.parameters import ProblemFilter, VerdictFilter, Visible
from app.submissions.reading import list_submissions, teachers_filters
from app.submissions.reports import common_mistakes
from app.submissions.schemas import SubmissionSummary
from app.web.case_pages import CasePages
from app.web.problems import may_open, problem_choices
from app.web.results import judged_against, offered_next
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


@router.get("/mistakes")
def mistakes_page(view: Viewing, user: SignedIn, cursor: IdCursor = None) -> Response:
    page = own_mistakes(view.catalog, user, view.locale, cursor, PAGE_SIZE)
    openable = {slug for slug in {each.problem for each in page.items} if may_open(view, slug)}
    return view.page("mistakes.html", page=page, openable=openable)


@router.get("/admin/submissions", dependencies=[AS_ADMIN])
def all_submissions(
    view: Viewing,
    admin: SignedIn,
    user: TextFilter = "",
    class_name: TextFilter = "",
    problem: ProblemFilter = None,
    verdict: VerdictFilter = None,
    mistake: TextFilter = "",
    staff: bool = False,
    cursor: IdCursor = None,
) -> Response:
    """`user` is a username, or else a part of a name. Staff are left out unless they are asked for."""
    owner = None
    with suppress(NotFound):
        owner = find_user(view.database, user)
    conditions = teachers_filters(
        view.database,
        name="" if owner else user,
        class_name=class_name,
        mistake=mistake,
        pupils_only=not (staff or owner),
    )
    page = list_submissions(
        view.database,
        admin,
        owner=owner,
        problem=problem,
        verdict=verdict,
        conditions=conditions,
        cursor=cursor,
        limit=PAGE_SIZE,
    )
    with view.database.read() as connection:
        people = find_users(connection, [each.username for each in page.items]).values()
    mistakes = {mistake: mistake} if mistake else {}
    with suppress(NotFound):
        made = common_mistakes(view.catalog, problem or "", view.locale)
        mistakes |= {each.mistake: each.hint or each.mistake for each in made}
    return _list_page(
        view,
        "admin/submissions.html",
        page,
        people={person.username: person for person in people},
        classes=list_classes(view.database),
        mistakes=mistakes,
        staff=staff,
    )


@router.get("/submissions/{id}")
def submission_page(view: Viewing, submission: Visible) -> Response:
    problem = judged_against(view, submission)
    return view.page(
        "submission.html",
        submission=submission,
        problem=problem,
        may_open=may_open(view, submission.problem),
        next_problem=offered_next(view, submission),
        title=in_locale(problem.title, view.locale),
        case_pages=CasePages(problem.cases, submission),
    )


def _list_page(view: View, template: str, page: Page[SubmissionSummary], **context: object) -> Response:
    titles = problem_choices(
        view, [view.request.query_params.get("problem", ""), *(each.problem for each in page.items)]
    )
    for each in {each.problem: each for each in page.items if each.exam}.values():
        if each.problem not in titles and may_open(view, each.problem):  # hidden, but not from one who sat it
            titles[each.problem] = in_locale(judged_against(view, each).title, view.locale)
    return view.page(template, page=page, titles=titles, **context)
