"""The staff's page for users: the list, a roster's preview, and passwords to hand out."""

import base64
from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.concurrency import run_in_threadpool

from app.access import enrolment, users
from app.access.classes import live_class_names
from app.access.parameters import RosterDecisions, RosterLayout
from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute, Teacher
from app.accounts.roster import FIELD_NAMES, Roster, scan_roster
from app.accounts.schemas import User
from app.accounts.tables import Role
from app.core.schemas import PAGE_SIZE, IdCursor, TextFilter, Word
from app.core.spreadsheets import as_cell, as_csv
from app.web.view import View, Viewing
from judge.model.messages import MessageError

router = APIRouter(route_class=StaffRoute, dependencies=[AS_STAFF])


@router.get("/admin/users")
def users_page(
    view: Viewing, viewer: SignedIn, q: TextFilter = "", class_name: TextFilter = "", cursor: IdCursor = None
) -> Response:
    page = users.list_users(view.database, viewer, cursor, PAGE_SIZE, q, class_name)
    with view.database.read() as connection:
        managed = users.managed_among(connection, viewer, [user.id for user in page.items])
        unused = users.count_unused_passwords(connection, viewer)
    return view.page(
        "admin/users.html",
        page=page,
        search=q,
        class_name=class_name,
        classes=live_class_names(view.database, viewer),
        taught=live_class_names(view.database, viewer, Role.TEACHER),
        managed=managed,
        unused=unused,
    )


@router.post("/fragments/roster")
async def preview_roster(
    view: Viewing, viewer: Teacher, layout: RosterLayout, decisions: RosterDecisions
) -> Response:
    roster = await run_in_threadpool(scan_roster, await view.request.body(), layout)
    return await run_in_threadpool(_preview, view, viewer, roster, decisions)


@router.post("/fragments/passwords")
def show_passwords(key: Annotated[Word, Body(embed=True)], view: Viewing, viewer: Teacher) -> Response:
    """The passwords that were made with this tab's key and still work, with the file to download inline."""
    accounts = users.recall_passwords(view.database, viewer, key)
    rows = [(each.username, each.name, each.class_name, each.password or "") for each in accounts]
    sheet = as_csv([("username", "name", "class", "password"), *(map(as_cell, row) for row in rows)])
    return view.fragment("admin/credentials.html", accounts=accounts, sheet=base64.b64encode(sheet).decode())


def _preview(view: View, viewer: User, roster: Roster, decisions: enrolment.Decisions) -> Response:
    """What stops the import is shown beside the choices that can mend it."""
    plan, obstacle = enrolment.Plan([], [], []), None
    try:
        plan = enrolment.preview(view.database, viewer, roster)
        roster.require_usable()
    except MessageError as refusal:
        obstacle = refusal.message
    return view.fragment(
        "admin/roster.html",
        roster=roster,
        plan=plan,
        obstacle=obstacle,
        decisions=decisions,
        field_names=FIELD_NAMES,
        taught=live_class_names(view.database, viewer, Role.TEACHER),
    )
