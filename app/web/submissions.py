"""Lists of submissions, and each one's page."""

from contextlib import suppress

from fastapi import APIRouter, Response

from app.access.classes import live_class_names
from app.accounts.auth import AS_STAFF, SignedIn
from app.accounts.logic import accounts_of, find_users, matching_ids
from app.accounts.memberships import has_known, shown_to
from app.accounts.schemas import User
from app.core.database import now
from app.core.errors import NotFound
from app.core.schemas import PAGE_SIZE, IdCursor, Page, TextFilter
from app.exams import sitting
from app.exams.schemas import Exam
from app.submissions.mistakes import own_mistakes
from app.submissions.parameters import ProblemFilter, VerdictFilter, Visible
from app.submissions.reading import by_users, list_submissions, teachers_filters
from app.submissions.reports import common_mistakes
from app.submissions.schemas import SubmissionSummary
from app.web.case_pages import CasePages
from app.web.problems import may_open, may_practise, problem_choices
from app.web.results import judged_against, offered_next, sees_hidden_cases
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
    retriable = {
        slug for slug in {each.problem for each in page.items if each.question} if may_practise(view, slug)
    }
    return view.page("mistakes.html", page=page, openable=openable, retriable=retriable)


@router.get("/admin/submissions", dependencies=[AS_STAFF])
def all_submissions(
    view: Viewing,
    viewer: SignedIn,
    exam: ProblemFilter = None,
    user: TextFilter = "",
    class_name: TextFilter = "",
    problem: ProblemFilter = None,
    verdict: VerdictFilter = None,
    mistake: TextFilter = "",
    staff: bool = False,
    cursor: IdCursor = None,
) -> Response:
    """`user` is a username, or a part of a name. Staff are left out unless they are asked for."""
    ids, is_username = _named(view, viewer, user) if user.strip() else (None, False)
    conditions = teachers_filters(
        view.database,
        viewer,
        name="",
        class_name=class_name,
        mistake=mistake,
        pupils_only=not (staff or is_username),
    )
    page = list_submissions(
        view.database,
        viewer,
        owner=None,
        problem=problem,
        exam=exam,
        verdict=verdict,
        conditions=conditions if ids is None else [*conditions, by_users(ids)],
        cursor=cursor,
        limit=PAGE_SIZE,
    )
    with view.database.read() as connection:
        authors = find_users(connection, [each.username for each in page.items]).values()
        people = accounts_of(connection, [author.id for author in authors], shown_to(viewer))
    mistakes = {mistake: mistake} if mistake else {}
    with suppress(NotFound):
        made = common_mistakes(view.catalog, viewer, problem or "", view.locale, class_name)
        mistakes |= {each.mistake: each.hint or each.mistake for each in made}
    return _list_page(
        view,
        "admin/submissions.html",
        page,
        people={person.username: person for person in people},
        classes=live_class_names(view.database, viewer),
        mistakes=mistakes,
        staff=staff,
    )


@router.get("/submissions/{id}")
def submission_page(view: Viewing, user: SignedIn, submission: Visible) -> Response:
    problem = judged_against(view, submission)
    return view.page(
        "quiz_submission.html" if problem.questions else "submission.html",
        may_practise=bool(problem.questions) and may_practise(view, submission.problem),
        submission=submission,
        problem=problem,
        may_open=may_open(view, submission.problem),
        next_problem=offered_next(view, submission),
        title=in_locale(problem.title, view.locale),
        case_pages=CasePages(problem.cases, submission),
        sees_hidden_cases=sees_hidden_cases(view, submission),
        sat_in=_exam_of(view, user, submission),
    )


def _exam_of(view: View, user: User, submission: SubmissionSummary) -> Exam | None:
    with suppress(NotFound):  # its author may have lost their seat
        if submission.exam:
            return sitting.get_exam(view.database, user, submission.exam, view.locale, now())
    return None


def _named(view: View, viewer: User, text: str) -> tuple[list[int], bool]:
    """The users whose name or username holds the text, and whether it is one's whole username.

    Then others' usernames do not count, or the number 1 would find 10 and 11 too.
    """
    with view.database.read() as connection:
        exact = [user.id for user in find_users(connection, [text]).values()]
        return exact + matching_ids(connection, text, has_known(viewer), in_usernames=not exact), bool(exact)


def _list_page(view: View, template: str, page: Page[SubmissionSummary], **context: object) -> Response:
    titles = problem_choices(
        view, [view.request.query_params.get("problem", ""), *(each.problem for each in page.items)]
    )
    for each in {each.problem: each for each in page.items if each.exam}.values():
        if each.problem not in titles and may_open(view, each.problem):  # hidden, but not from one who sat it
            titles[each.problem] = in_locale(judged_against(view, each).title, view.locale)
    return view.page(template, page=page, titles=titles, **context)
