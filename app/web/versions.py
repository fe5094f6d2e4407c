"""The page of one version of a problem: what it says, and how it differs from the one before."""

from fastapi import APIRouter, Response
from markupsafe import Markup

from app.accounts.auth import AS_TEACHER, TeacherRoute
from app.authoring.versions import get_version, problem_at
from app.problems.catalog import Version
from app.problems.parameters import AS_EDITOR
from app.web.markup import render_markdown
from app.web.view import Viewing
from judge.model.problem import in_locale

router = APIRouter(route_class=TeacherRoute, dependencies=[AS_TEACHER, AS_EDITOR])


@router.get("/admin/problems/{slug}/versions/{number}")
def version_page(slug: str, number: int, view: Viewing) -> Response:
    version = Version(slug, number)
    problem = problem_at(view.catalog, version)
    api = f"/api/v1/admin/problems/{slug}/versions/{number}"
    return view.page(
        "admin/version.html",
        slug=slug,
        api=api,
        version=get_version(view.catalog, version, view.locale),
        live=view.catalog.live(slug).version,
        problem=problem,
        statement=Markup(render_markdown(in_locale(problem.statement, view.locale), f"{api}/images/")),
    )
