from fastapi import APIRouter, Request

from app.accounts import logic
from app.accounts.auth import AS_ADMIN, AdminRoute, SignedIn, UserRoute, address_of, token_of
from app.accounts.logic import HASHING
from app.accounts.parameters import LimitsDep
from app.accounts.schemas import (
    Credentials,
    Login,
    NewUser,
    PasswordChange,
    PasswordReissue,
    PasswordReset,
    Registration,
    Session,
    User,
)
from app.core.parts import DatabaseDep
from app.core.schemas import PAGE_SIZE, IdCursor, Page, PageSize, TextFilter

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
