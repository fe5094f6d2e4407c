from typing import Annotated

from fastapi import APIRouter, Query, Request

from app.access import enrolment
from app.accounts.auth import AS_ADMIN, AdminRoute
from app.accounts.logic import HASHING
from app.accounts.roster import read_roster
from app.accounts.schemas import RosterReport
from app.core.encoding import StatedEncoding
from app.core.locale import Locale
from app.core.parts import DatabaseDep
from app.core.schemas import raw_body

admin_router = APIRouter(
    prefix="/admin/users", tags=["admin"], route_class=AdminRoute, dependencies=[AS_ADMIN]
)


@admin_router.post("/roster", status_code=201, openapi_extra=raw_body("text/csv"))
async def import_roster(
    request: Request,
    database: DatabaseDep,
    locale: Locale,
    encoding: StatedEncoding = None,
    keep: Annotated[list[str], Query(description="Self-registered usernames that are the pupils' own.")] = [],  # noqa: B006
    take_back: Annotated[
        list[str], Query(description="Self-registered usernames to take from their holders for the pupils.")
    ] = [],  # noqa: B006
) -> RosterReport:
    """CSV or .xlsx with a `username` column, and optionally `name`, `class` and `password`.

    It creates the missing accounts, and mends the others' names and classes. A bad line changes nothing.
    """
    roster = await HASHING.run(read_roster, await request.body(), encoding)
    decisions = enrolment.Decisions(keep, take_back)
    return await HASHING.run(enrolment.enrol, database, roster, decisions, locale)
