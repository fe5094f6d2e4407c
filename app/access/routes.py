from fastapi import APIRouter, Request

from app.access import enrolment, users
from app.access.parameters import RosterDecisions, RosterLayout
from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute, Teacher, address_of
from app.accounts.parameters import LimitsDep, PasswordKey
from app.accounts.passwords import HASHING
from app.accounts.roster import read_roster
from app.accounts.schemas import (
    Account,
    Credentials,
    NewUser,
    PasswordReissue,
    PasswordReset,
    Registration,
    RosterReport,
    Session,
)
from app.core.locale import Locale
from app.core.parts import DatabaseDep
from app.core.schemas import PAGE_SIZE, IdCursor, Page, PageSize, TextFilter, raw_body

router = APIRouter(tags=["accounts"])
admin_router = APIRouter(
    prefix="/admin/users", tags=["admin"], route_class=StaffRoute, dependencies=[AS_STAFF]
)


@router.post("/users", status_code=201)
async def register(
    given: Registration, request: Request, database: DatabaseDep, limits: LimitsDep
) -> Session:
    return await HASHING.run(users.register, database, limits, given, address_of(request))


@admin_router.get("")
def list_users(
    viewer: SignedIn,
    database: DatabaseDep,
    q: TextFilter = "",
    class_name: TextFilter = "",
    cursor: IdCursor = None,
    limit: PageSize = PAGE_SIZE,
) -> Page[Account]:
    """The members of your classes, or everyone for an admin. `q` finds a part of a username or a name."""
    return users.list_users(database, viewer, cursor, limit, q, class_name)


@admin_router.post("", status_code=201)
async def create_user(
    user: NewUser, viewer: Teacher, database: DatabaseDep, key: PasswordKey = None
) -> Credentials:
    return await HASHING.run(users.create_user, database, viewer, user, key)


@admin_router.post("/roster", status_code=201, openapi_extra=raw_body("text/csv"))
async def import_roster(
    request: Request,
    viewer: Teacher,
    database: DatabaseDep,
    locale: Locale,
    layout: RosterLayout,
    decisions: RosterDecisions,
    key: PasswordKey = None,
) -> RosterReport:
    """CSV or .xlsx with a `username` column, and optionally `name`, `class` and `password`.

    It creates the missing accounts, and adds everyone to their classes. A bad line changes nothing.
    """
    roster = await HASHING.run(read_roster, await request.body(), layout)
    return await HASHING.run(enrolment.enrol, database, viewer, roster, decisions, key, locale)


@admin_router.post("/passwords")
async def reissue_passwords(
    wanted: PasswordReissue, viewer: Teacher, database: DatabaseDep, key: PasswordKey = None
) -> Page[Credentials]:
    """New passwords for the pupils of a class who have never logged in with theirs."""
    made = await HASHING.run(users.reissue_unused_passwords, database, viewer, wanted.class_name, key)
    return Page[Credentials](items=made)


@admin_router.post("/{username}/password")
async def reset_password(
    username: str,
    viewer: Teacher,
    database: DatabaseDep,
    reset: PasswordReset | None = None,
    key: PasswordKey = None,
) -> Credentials:
    """Revokes all the user's tokens."""
    given = reset.password if reset else None
    return await HASHING.run(users.reset_password, database, viewer, username, given, key)
