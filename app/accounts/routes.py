from typing import Annotated

from fastapi import APIRouter, Query, Request

from app.accounts import enrolment, logic
from app.accounts.auth import AS_ADMIN, AdminRoute, SignedIn, UserRoute, address_of, token_of
from app.accounts.logic import HASHING
from app.accounts.parameters import LimitsDep, SuccessionDep
from app.accounts.roster import read_roster
from app.accounts.schemas import (
    Credentials,
    Login,
    NewUser,
    PasswordChange,
    PasswordReissue,
    PasswordReset,
    Registration,
    RosterReport,
    Session,
    User,
)
from app.core.encoding import StatedEncoding
from app.core.locale import Locale
from app.core.parts import DatabaseDep
from app.core.schemas import PAGE_SIZE, IdCursor, Page, PageSize, TextFilter, raw_body

router = APIRouter(tags=["accounts"])
user_router = APIRouter(tags=["accounts"], route_class=UserRoute)
admin_router = APIRouter(
    prefix="/admin/users", tags=["admin"], route_class=AdminRoute, dependencies=[AS_ADMIN]
)


@router.post("/users", status_code=201)
async def register(
    given: Registration, request: Request, database: DatabaseDep, limits: LimitsDep
) -> Session:
    return await HASHING.run(logic.register, database, limits, given, address_of(request))


@router.post("/tokens", status_code=201)
async def log_in(given: Login, request: Request, database: DatabaseDep, limits: LimitsDep) -> Session:
    return await HASHING.run(logic.log_in, database, limits, given, address_of(request))


@user_router.delete("/tokens/current", status_code=204)
def log_out(_: SignedIn, request: Request, database: DatabaseDep) -> None:
    logic.log_out(database, token_of(request))


@user_router.get("/users/me")
async def who_am_i(user: SignedIn) -> User:
    return user


@user_router.put("/users/me/password", status_code=204)
async def change_password(
    change: PasswordChange, user: SignedIn, request: Request, database: DatabaseDep, limits: LimitsDep
) -> None:
    """Revokes all your other tokens."""
    await HASHING.run(
        logic.change_password,
        database,
        limits,
        user,
        token_of(request),
        change,
        address_of(request),
    )


@admin_router.get("")
def list_users(
    database: DatabaseDep,
    q: TextFilter = "",
    class_name: TextFilter = "",
    cursor: IdCursor = None,
    limit: PageSize = PAGE_SIZE,
) -> Page[User]:
    """`q` finds a part of a username or a real name."""
    return logic.list_users(database, cursor, limit, q, class_name)


@admin_router.post("", status_code=201)
async def create_user(user: NewUser, database: DatabaseDep) -> Credentials:
    return await HASHING.run(logic.create_user, database, user)


@admin_router.post("/roster", status_code=201, openapi_extra=raw_body("text/csv"))
async def import_roster(
    request: Request,
    database: DatabaseDep,
    succession: SuccessionDep,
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
    return await HASHING.run(enrolment.enrol, database, succession, roster, decisions, locale)


@admin_router.post("/passwords")
async def reissue_passwords(wanted: PasswordReissue, database: DatabaseDep) -> Page[Credentials]:
    """New passwords for the pupils of a class who have never logged in with theirs."""
    made = await HASHING.run(logic.reissue_unused_passwords, database, wanted.class_name)
    return Page[Credentials](items=made)


@admin_router.post("/{username}/password")
async def reset_password(
    username: str, database: DatabaseDep, reset: PasswordReset | None = None
) -> Credentials:
    """Revokes all the user's tokens."""
    return await HASHING.run(logic.reset_password, database, username, reset.password if reset else None)
