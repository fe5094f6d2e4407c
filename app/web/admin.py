"""The staff's pages for problems and grades. Scripts send changes with nothing to show to the API."""

from fastapi import APIRouter, Response

from app.access.classes import live_class_names
from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute, Teacher
from app.authoring.drafts.parameters import DraftsDep
from app.authoring.drafts.schemas import DraftSummary
from app.authoring.versions import list_versions
from app.core.schemas import IdCursor, TextFilter
from app.problems.parameters import AS_EDITOR, NewSlug
from app.problems.reading import edited_by, known_to
from app.problems.schemas import Search, SlugCursor
from app.problems.sharing import list_editors
from app.submissions.reading import queue_depth
from app.submissions.reports import common_mistakes, rejudge_status
from app.web.problems import MAX_CHOICES, page_of_problems, problem_choices
from app.web.view import Viewing
from judge.model.problem import in_locale

_PROBLEMS_PER_PAGE = 200
_VERSIONS_PER_PAGE = 20

router = APIRouter(route_class=StaffRoute, dependencies=[AS_STAFF])


@router.get("/admin")
def problems_page(
    view: Viewing, viewer: Teacher, drafts: DraftsDep, q: Search = "", cursor: SlugCursor = ""
) -> Response:
    return view.page(
        "admin/problems.html",
        page=page_of_problems(view, edited_by(viewer), q, cursor, _PROBLEMS_PER_PAGE),
        search=q,
        drafts=[DraftSummary.of(draft, view.locale) for draft in drafts.unpublished(viewer)],
        workers=view.queue.workers(),
        waiting=queue_depth(view.database),
    )


@router.get("/admin/problems/{slug}")
def problem_page(
    slug: str,
    view: Viewing,
    viewer: SignedIn,
    drafts: DraftsDep,
    class_name: TextFilter = "",
    cursor: IdCursor = None,
) -> Response:
    """Staff who may not change the problem get only their pupils' mistakes."""
    mistakes = common_mistakes(view.catalog, viewer, slug, view.locale, class_name)
    current, may_edit = view.catalog.require_current(slug), view.may_edit(slug)
    problem = current.problem
    return view.page(
        "admin/problem.html",
        live=current.version,
        listed=current.listed,
        visibility=current.visibility,
        title=in_locale(problem.title, view.locale),
        is_quiz=bool(problem.questions),
        has_mistakes=bool(problem.mistakes or current.taught),
        mistakes=mistakes,
        classes=live_class_names(view.database, viewer),
        class_name=class_name,
        may_edit=may_edit,
        versions=may_edit and list_versions(view.catalog, slug, cursor, _VERSIONS_PER_PAGE),
        draft=may_edit and drafts.of_problem(slug),
        status=may_edit and rejudge_status(view.catalog, slug),
        editors=may_edit and list_editors(view.database, slug),
    )


@router.get("/admin/grades")
def grades_page(view: Viewing, viewer: SignedIn, q: Search = "") -> Response:
    if q:
        found = page_of_problems(view, known_to(viewer), q, "", MAX_CHOICES)
        titles = {each.slug: each.title for each in found.items}
    else:
        titles = problem_choices(view)
    return view.page(
        "admin/grades.html",
        titles=titles,
        search=q,
        has_more=len(titles) == MAX_CHOICES,
        classes=live_class_names(view.database, viewer),
    )


@router.get("/fragments/problems/{slug}/taken")
def taken_by(slug: NewSlug, view: Viewing, _: Teacher) -> dict[str, object] | None:
    """The problem that an upload under this slug would replace."""
    current = view.catalog.current(slug) if view.may_edit(slug) else None
    return current and {"title": in_locale(current.problem.title, view.locale)}


@router.get("/fragments/problems/{slug}/rejudge", dependencies=[AS_EDITOR])
def rejudge_progress(slug: str, view: Viewing, begun: bool = False) -> Response:
    return view.fragment(
        "admin/rejudge.html", slug=slug, status=rejudge_status(view.catalog, slug), begun=begun
    )
