"""The admins' page for users: the list, a roster's preview, and passwords to hand out."""

import base64

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from app.access import enrolment
from app.accounts.auth import AS_ADMIN, AdminRoute
from app.accounts.logic import list_classes, list_users
from app.accounts.roster import FIELD_NAMES, read_roster
from app.accounts.schemas import Credentials
from app.core.encoding import StatedEncoding
from app.core.schemas import PAGE_SIZE, IdCursor, TextFilter
from app.core.spreadsheets import as_cell, as_csv
from app.web.view import Viewing
from judge.sandbox.model import MIB

router = APIRouter(route_class=AdminRoute, dependencies=[AS_ADMIN])


@router.get("/admin/users")
def users_page(
    view: Viewing, q: TextFilter = "", class_name: TextFilter = "", cursor: IdCursor = None
) -> Response:
    return view.page(
        "admin/users.html",
        page=list_users(view.database, cursor, PAGE_SIZE, q, class_name),
        search=q,
        class_name=class_name,
        classes=list_classes(view.database),
    )


@router.post("/fragments/roster")
async def preview_roster(view: Viewing, encoding: StatedEncoding = None) -> Response:
    roster = await run_in_threadpool(read_roster, await view.request.body(), encoding)
    entries = await run_in_threadpool(enrolment.preview, view.database, roster)
    return await run_in_threadpool(
        view.fragment, "admin/roster.html", roster=roster, entries=entries, field_names=FIELD_NAMES
    )


@router.post("/fragments/passwords", max_body_size=16 * MIB)
def show_passwords(accounts: list[Credentials], view: Viewing) -> Response:
    """Only the admin's browser keeps passwords, so it sends them, and gets the file to download inline."""
    rows = [(each.username, each.name, each.class_name, each.password or "") for each in accounts]
    sheet = as_csv([("username", "name", "class", "password"), *(map(as_cell, row) for row in rows)])
    return view.fragment("admin/credentials.html", accounts=accounts, sheet=base64.b64encode(sheet).decode())
