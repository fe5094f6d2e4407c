from fastapi import APIRouter, Request

from app.accounts import logic
from app.accounts.auth import SignedIn, UserRoute, address_of, token_of
from app.accounts.parameters import LimitsDep
from app.accounts.passwords import HASHING
from app.accounts.schemas import Account, Login, PasswordChange, Session
from app.core.parts import DatabaseDep

router = APIRouter(tags=["accounts"])
user_router = APIRouter(tags=["accounts"], route_class=UserRoute)


@router.post("/tokens", status_code=201)
async def log_in(given: Login, request: Request, database: DatabaseDep, limits: LimitsDep) -> Session:
    return await HASHING.run(logic.log_in, database, limits, given, address_of(request))


@user_router.delete("/tokens/current", status_code=204)
def log_out(_: SignedIn, request: Request, database: DatabaseDep) -> None:
    logic.log_out(database, token_of(request))


@user_router.get("/users/me")
def who_am_i(user: SignedIn, database: DatabaseDep) -> Account:
    with database.read() as connection:
        return logic.accounts_of(connection, [user.id])[0]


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
