"""The admins' pages for problems and grades. Scripts send changes with nothing to show to the API."""

from fastapi import APIRouter, Response

from app.accounts.auth import AS_ADMIN, AdminRoute
from app.accounts.logic import list_classes
from app.authoring.drafts.parameters import DraftsDep
from app.authoring.drafts.schemas import DraftSummary
from app.authoring.versions import list_versions
from app.core.schemas import IdCursor
from app.problems.parameters import NewSlug
from app.problems.schemas import Search, SlugCursor
from app.submissions.reading import queue_depth
from app.submissions.reports import common_mistakes, rejudge_status
from app.web.problems import MAX_CHOICES, page_of_problems, problem_choices
from app.web.view import Viewing
from judge.model.problem import in_locale

_PROBLEMS_PER_PAGE = 200
_VERSIONS_PER_PAGE = 20

router = APIRouter(route_class=AdminRoute, dependencies=[AS_ADMIN])


@router.get("/admin")
def problems_page(view: Viewing, drafts: DraftsDep, q: Search = "", cursor: SlugCursor = "") -> Response:
    return view.page(
        "admin/problems.html",
        page=page_of_problems(view, q, cursor, _PROBLEMS_PER_PAGE, with_unlisted=True),
        search=q,
        drafts=[DraftSummary.of(draft, view.locale) for draft in drafts.unpublished()],
        workers=view.queue.workers(),
        waiting=queue_depth(view.database),
    )


@router.get("/admin/problems/{slug}")
def problem_page(slug: str, view: Viewing, drafts: DraftsDep, cursor: IdCursor = None) -> Response:
    current = view.catalog.require_current(slug)
    problem = current.problem
    return view.page(
        "admin/problem.html",
        live=current.version,
        listed=current.listed,
        visibility=current.visibility,
        title=in_locale(problem.title, view.locale),
        has_mistakes=bool(problem.mistakes or current.taught),
        versions=list_versions(view.catalog, slug, cursor, _VERSIONS_PER_PAGE),
        draft=drafts.of_problem(slug),
        mistakes=common_mistakes(view.catalog, slug, view.locale),
        status=rejudge_status(view.catalog, slug),
    )


@router.get("/admin/grades")
def grades_page(view: Viewing, q: Search = "") -> Response:
    if q:
        found = page_of_problems(view, q, "", MAX_CHOICES, with_unlisted=True)
        titles = {each.slug: each.title for each in found.items}
    else:
        titles = problem_choices(view)
    return view.page(
        "admin/grades.html",
        titles=titles,
        search=q,
        has_more=len(titles) == MAX_CHOICES,
        classes=list_classes(view.database),
    )


@router.get("/fragments/problems/{slug}/taken")
def taken_by(slug: NewSlug, view: Viewing) -> dict[str, object] | None:
    """The problem that an upload under this slug would replace."""
    current = view.catalog.current(slug)
    return current and {"title": in_locale(current.problem.title, view.locale)}


@router.get("/fragments/problems/{slug}/rejudge")
def rejudge_progress(slug: str, view: Viewing, begun: bool = False) -> Response:
    return view.fragment(
        "admin/rejudge.html", slug=slug, status=rejudge_status(view.catalog, slug), begun=begun
    )
