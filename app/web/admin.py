"""The admins' pages. Changes that have something to show go through the API's routes as dependencies."""

import base64
import csv
import io
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Response
from fastapi.responses import HTMLResponse

from app.accounts import routes as accounts
from app.accounts.auth import AS_ADMIN, AdminRoute
from app.accounts.logic import list_users, name_key
from app.accounts.schemas import Credentials, RosterReport, User
from app.database import MAX_ID
from app.markup import render_markdown
from app.problems.publishing import MAX_UPLOAD_BYTES
from app.problems.routes import put_package
from app.problems.schemas import Published, Search, SlugCursor
from app.schemas import PAGE_SIZE, IdCursor, Page
from app.submissions.reading import queue_depth
from app.submissions.reports import as_cell, common_mistakes
from app.translation import LOCALES
from app.web.display import image_base
from app.web.problems import MAX_CHOICES, page_of_problems, problem_choices
from app.web.view import View, Viewing
from judge.packages.json_problem import Markdown
from judge.problem import in_locale

_PROBLEMS_PER_PAGE = 200

router = APIRouter(route_class=AdminRoute, dependencies=[AS_ADMIN])


@router.get("/admin")
def problems_page(view: Viewing, q: Search = "", cursor: SlugCursor = "") -> Response:
    return view.page(
        "admin/problems.html",
        page=page_of_problems(view, q, cursor, _PROBLEMS_PER_PAGE),
        search=q,
        workers=view.service.queue.workers(),
        waiting=queue_depth(view.service.database),
    )


@router.get("/admin/problems/{slug}")
def problem_page(slug: str, view: Viewing) -> Response:
    live = view.service.catalog.live(slug)
    problem = view.service.catalog.problem(live)
    written = [*problem.statement, *problem.title, *problem.editorial]
    first = [view.locale] if view.locale in problem.statement else []
    return view.page(
        "admin/problem.html",
        live=live,
        title=in_locale(problem.title, view.locale),
        problem=problem,
        locales=list(dict.fromkeys([*first, *written, *LOCALES])),
        mistakes=common_mistakes(view.service.catalog, slug, view.locale),
    )


@router.get("/admin/users")
def users_page(view: Viewing, q: str = "", cursor: IdCursor = None) -> Response:
    found = list_users(view.service.database, cursor, MAX_ID - 1 if q else PAGE_SIZE + 1).items
    found = [user for user in found if name_key(q) in name_key(f"{user.username} {user.name}")]
    return view.page("admin/users.html", page=Page[User].of(found, PAGE_SIZE, lambda user: user.id), search=q)


@router.get("/admin/grades")
def grades_page(view: Viewing, q: Search = "") -> Response:
    if q:
        titles = {each.slug: each.title for each in page_of_problems(view, q, "", MAX_CHOICES).items}
    else:
        titles = problem_choices(view)
    return view.page("admin/grades.html", titles=titles, search=q, has_more=len(titles) == MAX_CHOICES)


@router.put("/fragments/problems/{slug}/package", max_body_size=MAX_UPLOAD_BYTES)
def upload_package(view: Viewing, published: Annotated[Published, Depends(put_package)]) -> Response:
    return view.fragment("admin/report.html", published=published)


@router.post("/fragments/problems/{slug}/preview")
def preview(slug: str, text: Annotated[Markdown, Body(embed=True)], view: Viewing) -> Response:
    return HTMLResponse(render_markdown(text, image_base(view.service.catalog.live(slug).slug)))


@router.post("/fragments/roster")
def import_roster(
    view: Viewing, report: Annotated[RosterReport, Depends(accounts.import_roster)]
) -> Response:
    return _credentials(view, report.created, report.existing)


@router.post("/fragments/users")
def create_user(view: Viewing, made: Annotated[Credentials, Depends(accounts.create_user)]) -> Response:
    return _credentials(view, [made], [])


@router.post("/fragments/users/{username}/password")
def reset_password(view: Viewing, made: Annotated[Credentials, Depends(accounts.reset_password)]) -> Response:
    return _credentials(view, [made], [])


def _credentials(view: View, accounts: list[Credentials], existing: list[str]) -> Response:
    """The server keeps no passwords, so the file to download is inside the page."""
    rows = [[as_cell(each.username), as_cell(each.name), each.password or ""] for each in accounts]
    sheet = io.StringIO()
    csv.writer(sheet).writerows([["username", "name", "password"], *rows])
    return view.fragment(
        "admin/credentials.html",
        accounts=accounts,
        existing=existing,
        sheet=base64.b64encode(sheet.getvalue().encode("utf-8-sig")).decode(),
    )
