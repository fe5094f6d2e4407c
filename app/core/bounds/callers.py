"""Whose limits a request counts against."""

from contextvars import ContextVar
from typing import NamedTuple

from starlette.types import Scope


class Caller(NamedTuple):
    """A user, or else everyone at one address who has shown no token."""

    user_id: int | None = None
    address: str = ""
    is_unlimited: bool = False  # bound only by the limits of the whole server


ARRIVED_AT = "arrived_at"  # the key in a scope for when the request's last byte came

current_request: ContextVar[Scope | None] = ContextVar("current_request", default=None)


def identify(scope: Scope, user_id: int, is_unlimited: bool) -> None:
    scope["caller"] = Caller(user_id, is_unlimited=is_unlimited)


def caller_of(scope: Scope) -> Caller:
    return scope.get("caller") or Caller(address=scope["client"][0] if scope.get("client") else "")
