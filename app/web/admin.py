"""The admins' pages, and the changes that have something to show. Scripts send the others to the API."""

import base64
import csv
import io
from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from app.accounts import logic as accounts
from app.accounts import roster
from app.accounts.auth import AS_ADMIN, AdminRoute
from app.accounts.logic import HASHING
from app.accounts.schemas import Credentials, NewUser
from app.core.encoding import StatedEncoding
from app.core.schemas import PAGE_SIZE, IdCursor
from app.core.translation import LOCALES
from app.problems.parameters import DryRun, NewSlug, Publishing, TimeLimit
from app.problems.publishing import MAX_UPLOAD_BYTES
from app.problems.schemas import Search, SlugCursor
from app.submissions.reading import queue_depth
from app.submissions.reports import as_cell, common_mistakes
from app.web.display import image_base
from app.web.markup import render_markdown
from app.web.problems import MAX_CHOICES, page_of_problems, problem_choices
from app.web.view import View, Viewing
from judge.model.problem import in_locale
from judge.packages.json_problem import Markdown

_PROBLEMS_PER_PAGE = 200

router = APIRouter(route_class=AdminRoute, dependencies=[AS_ADMIN])


@router.get("/admin")
def problems_page(view: Viewing, q: Search = "", cursor: SlugCursor = "") -> Response:
    return view.page(
        "admin/problems.html",
        page=page_of_problems(view, q, cursor, _PROBLEMS_PER_PAGE),
        search=q,
        workers=view.queue.workers(),
        waiting=queue_depth(view.database),
    )


@router.get("/admin/problems/{slug}")
def problem_page(slug: str, view: Viewing) -> Response:
    live = view.catalog.live(slug)
    problem = view.catalog.problem(live)
    written = [*problem.statement, *problem.title, *problem.editorial]
    first = [view.locale] if view.locale in problem.statement else []
    return view.page(
        "admin/problem.html",
        live=live,
        title=in_locale(problem.title, view.locale),
        problem=problem,
        locales=list(dict.fromkeys([*first, *written, *LOCALES])),
        mistakes=common_mistakes(view.catalog, slug, view.locale),
    )


@router.get("/admin/users")
def users_page(view: Viewing, q: str = "", cursor: IdCursor = None) -> Response:
    page = accounts.list_users(view.database, cursor, PAGE_SIZE, q)
    return view.page("admin/users.html", page=page, search=q)


@router.get("/admin/grades")
def grades_page(view: Viewing, q: Search = "") -> Response:
    if q:
        titles = {each.slug: each.title for each in page_of_problems(view, q, "", MAX_CHOICES).items}
    else:
        titles = problem_choices(view)
    return view.page("admin/grades.html", titles=titles, search=q, has_more=len(titles) == MAX_CHOICES)


@router.put("/fragments/problems/{slug}/package", max_body_size=MAX_UPLOAD_BYTES)
async def upload_package(
    slug: NewSlug,
    view: Viewing,
    publisher: Publishing,
    time_limit_ms: TimeLimit = None,
    encoding: StatedEncoding = None,
    dry_run: DryRun = False,
) -> Response:
    published, _ = await publisher.publish_package(
        slug, view.request, time_limit_ms, encoding, dry_run, view.locale
    )
    return await run_in_threadpool(view.fragment, "admin/report.html", published=published)


@router.post("/fragments/problems/{slug}/preview")
def preview(slug: str, text: Annotated[Markdown, Body(embed=True)], view: Viewing) -> Response:
    return HTMLResponse(render_markdown(text, image_base(view.catalog.live(slug).slug)))


@router.post("/fragments/roster")
async def import_roster(view: Viewing, encoding: StatedEncoding = None) -> Response:
    data = await view.request.body()
    report = await HASHING.run(roster.import_roster, view.database, data, encoding)
    return await run_in_threadpool(_credentials, view, report.created, report.existing, report.encoding)


@router.post("/fragments/users")
async def create_user(user: NewUser, view: Viewing) -> Response:
    made = await HASHING.run(accounts.create_user, view.database, user)
    return await run_in_threadpool(_credentials, view, [made], [])


@router.post("/fragments/users/{username}/password")
async def reset_password(username: str, view: Viewing) -> Response:
    made = await HASHING.run(accounts.reset_password, view.database, username, None)
    return await run_in_threadpool(_credentials, view, [made], [])


def _credentials(view: View, made: list[Credentials], existing: list[str], encoding: str = "") -> Response:
    """The server keeps no passwords, so the file to download is inside the page."""
    rows = [[as_cell(each.username), as_cell(each.name), each.password or ""] for each in made]
    sheet = io.StringIO()
    csv.writer(sheet).writerows([["username", "name", "password"], *rows])
    return view.fragment(
        "admin/credentials.html",
        accounts=made,
        existing=existing,
        encoding=encoding,
        sheet=base64.b64encode(sheet.getvalue().encode("utf-8-sig")).decode(),
    )
