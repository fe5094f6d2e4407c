"""The submissions that have reached this server and are not stored yet. For the event loop only.

A deadline goes by arrival, so a grade sheet that is asked for just after one must wait for these.
"""

import asyncio
from collections.abc import Callable, Coroutine
from datetime import datetime
from typing import Any

from fastapi import Request, Response

from app.accounts.auth import UserRoute
from app.core.bounds.callers import ARRIVED_AT
from app.core.database import now
from app.core.errors import Conflict
from app.queue.queue import Queue
from judge.model.messages import msg

_unstored: dict[int, tuple[Request, asyncio.Event]] = {}


class ArrivalRoute(UserRoute):
    """Notes a POST before it queues for anything, even for the check of its token."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def note_then_handle(request: Request) -> Response:
            if request.method == "POST":
                _unstored[id(request.scope)] = request, asyncio.Event()
            try:
                return await handle(request)
            finally:
                mark_stored(request)

        return note_then_handle


def arrival_of(request: Request) -> datetime:
    """When the last byte of a request came, so that a body sent slowly gains no time."""
    arrived_at: datetime = request.scope.get(ARRIVED_AT) or now()
    return arrived_at


def mark_stored(request: Request) -> None:
    if noted := _unstored.pop(id(request.scope), None):
        noted[1].set()


async def until_stored(queue: Queue) -> None:
    """Waits until each submission that has reached any server by now is stored or refused."""
    await catch_up()
    if not await queue.call_roll():
        cause = msg(
            "grades_server_busy", "The grades are not ready. A server may still be storing submissions."
        )
        raise Conflict(cause, 2)


async def catch_up() -> None:
    """Waits until each submission that has reached this server by now is stored or refused."""
    for stored in [stored for request, stored in _unstored.values() if ARRIVED_AT in request.scope]:
        await stored.wait()
