from fastapi import APIRouter, Request

from app.accounts import logic, roster
from app.accounts.auth import AS_ADMIN, AdminRoute, SignedIn, UserRoute, address_of, token_of
from app.accounts.schemas import (
    Credentials,
    Login,
    NewUser,
    PasswordChange,
    PasswordReset,
    Registration,
    RosterReport,
    Session,
    User,
)
from app.encoding import StatedEncoding
from app.schemas import PAGE_SIZE, IdCursor, Page, PageSize, raw_body
from app.service import Services

router = APIRouter(tags=["accounts"])
user_router = APIRouter(tags=["accounts"], route_class=UserRoute)
admin_router = APIRouter(
    prefix="/admin/users", tags=["admin"], route_class=AdminRoute, dependencies=[AS_ADMIN]
)


@router.post("/users", status_code=201)
async def register(given: Registration, request: Request, service: Services) -> Session:
    return await service.hashing.run(
        logic.register, service.database, service.limits, given, address_of(request)
    )


@router.post("/tokens", status_code=201)
async def log_in(given: Login, request: Request, service: Services) -> Session:
    return await service.hashing.run(
        logic.log_in, service.database, service.limits, given, address_of(request)
    )


@user_router.delete("/tokens/current", status_code=204)
def log_out(_: SignedIn, request: Request, service: Services) -> None:
    logic.log_out(service.database, token_of(request))


@user_router.get("/users/me")
async def who_am_i(user: SignedIn) -> User:
    return user


@user_router.put("/users/me/password", status_code=204)
async def change_password(
    change: PasswordChange, user: SignedIn, request: Request, service: Services
) -> None:
    """Revokes all your other tokens."""
    await service.hashing.run(
        logic.change_password,
        service.database,
        service.limits,
        user,
        token_of(request),
        change,
        address_of(request),
    )


@admin_router.get("")
def list_users(service: Services, cursor: IdCursor = None, limit: PageSize = PAGE_SIZE) -> Page[User]:
    return logic.list_users(service.database, cursor, limit)


@admin_router.post("", status_code=201)
async def create_user(user: NewUser, service: Services) -> Credentials:
    return await service.hashing.run(logic.create_user, service.database, user)


@admin_router.post("/roster", status_code=201, openapi_extra=raw_body("text/csv"))
async def import_roster(request: Request, service: Services, encoding: StatedEncoding = None) -> RosterReport:
    """CSV with a `username` column, and optionally `password` and `name`. A bad line creates nobody."""
    data = await request.body()
    return await service.hashing.run(roster.import_roster, service.database, data, encoding)


@admin_router.post("/{username}/password")
async def reset_password(username: str, service: Services, reset: PasswordReset | None = None) -> Credentials:
    """Revokes all the user's tokens."""
    return await service.hashing.run(
        logic.reset_password, service.database, username, reset.password if reset else None
    )
