"""Limits on request bodies: the size of each, the values in its JSON, and the memory that all take together.

They apply when a route first reads the body. By then a route that needs a token has checked it.
"""

from starlette.datastructures import Headers
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.types import Message, Receive, Scope

from app.core.bounds.budget import Budget, Reservation
from app.core.bounds.callers import caller_of
from app.core.bounds.json_size import ValueCounter
from app.core.errors import TooLarge
from judge.model.messages import msg
from judge.sandbox.model import MIB

TINY_BYTES = 16 * 1024  # a login, a form or a usual program: these never wait for room
_SMALL_BYTES = MIB // 2
_DEFAULT_BYTES = 2 * MIB  # the largest source, even with every character escaped
_IN_MEMORY_BYTES = 128 * MIB  # a route that allows more must write the body to disk as it arrives
_BYTES_PER_VALUE = 64  # what a value in JSON counts as, however short it is
_UNCOUNTED_BYTES = 2048  # too short for its values to matter


class Budgets:
    """Small bodies have a budget of their own, so that a long program never waits behind batches."""

    def __init__(self) -> None:
        self.small = Budget(total_bytes=16 * MIB, share_bytes=4 * MIB)
        self.large = Budget(total_bytes=40 * MIB, share_bytes=32 * MIB)
        # One emoji makes Python keep a whole text at four bytes a character, so such bodies queue once more.
        self.wide = Budget(total_bytes=8 * MIB, share_bytes=32 * MIB)


def body_limit(scope: Scope) -> int:
    """The route's own `max_body_size`, or else a default, which is tiny for a caller with no token."""
    default = TINY_BYTES if caller_of(scope).user_id is None else _DEFAULT_BYTES
    limit: int = scope.get(MAX_BODY_SIZE_SCOPE_KEY, default)
    return limit


def body_too_large(scope: Scope) -> TooLarge:
    limit = body_limit(scope)
    size = f"{limit // 1024} KiB" if limit % MIB else f"{limit // MIB} MiB"
    return TooLarge(
        msg("body_too_large", "The request body is too large: the limit here is {size}.", size=size)
    )


def reservation_of(scope: Scope) -> Reservation | None:
    return scope.get("reservation")


def release_body(scope: Scope) -> None:
    for key in ("reservation", "wide_reservation"):
        if reservation := scope.pop(key, None):
            reservation.budget.release(reservation)


class BodyReader:
    """Reads one request's body within the limits. Call `release_body` when the request is over."""

    def __init__(self, scope: Scope, receive: Receive, budgets: Budgets) -> None:
        self._scope, self._receive, self._budgets = scope, receive, budgets
        self._headers = Headers(scope=scope)
        self._limit = body_limit(scope)
        self._declared = int(self._headers.get("content-length", 0))
        self._received = 0
        self._values = ValueCounter()
        self._is_kept = self._limit <= _IN_MEMORY_BYTES
        self._is_counted = self._is_kept and not 0 < self._declared <= _UNCOUNTED_BYTES and self._is_json()

    async def receive(self) -> Message:
        self._require_size(self._declared)
        await self._make_room(self._declared)
        message = await self._receive()
        if message["type"] != "http.request":
            return message
        self._received += len(message["body"])
        self._require_size(self._received)
        if self._is_counted:
            self._count_values(message["body"])
        cost = max(self._received, self._values.count * _BYTES_PER_VALUE)
        if message["more_body"]:
            # Room for all of it at once, since bodies that each held a part could wait for each other.
            await self._make_room(self._limit if self._received > TINY_BYTES else 0)
        elif reservation := reservation_of(self._scope):
            reservation.budget.resize(reservation, cost)
            if self._values.is_wide and self._received > _SMALL_BYTES:
                wide = await self._budgets.wide.reserve(reservation.caller, self._received)
                self._scope["wide_reservation"] = wide
        else:
            await self._make_room(cost)
        return message

    def _require_size(self, size: int) -> None:
        if size > self._limit:
            raise body_too_large(self._scope)

    def _count_values(self, piece: bytes) -> None:
        self._values.feed(piece)
        if self._values.count > (most := max(self._limit, 8 * MIB) // _BYTES_PER_VALUE):
            cause = msg(
                "too_many_values", "The JSON has too many values: the limit here is {most}.", most=most
            )
            raise TooLarge(cause)

    async def _make_room(self, size: int) -> None:
        if size > TINY_BYTES and self._is_kept and not reservation_of(self._scope):
            budget = self._budgets.small if size <= _SMALL_BYTES else self._budgets.large
            self._scope["reservation"] = await budget.reserve(caller_of(self._scope), size)

    def _is_json(self) -> bool:
        if media_type := self._headers.get("content-type"):
            return "json" in media_type.lower()
        return getattr(self._scope.get("route"), "body_field", None) is not None
