"""The submissions that have reached this server and are not stored yet.

A deadline goes by arrival, so a grade sheet that is asked for just after one must wait for these, on every
server. The one that makes the sheet announces a number, and each answers with that number plus its own id.
"""

import asyncio
import secrets
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from datetime import datetime
from typing import Any

from fastapi import Request, Response

from app.accounts.auth import UserRoute
from app.core.bounds.callers import ARRIVED_AT
from app.core.database import Database, now
from app.core.errors import Conflict
from app.queue.hub import Hub, Topic
from judge.model.messages import msg

_ASKED = Topic("asked_if_stored")
_STORED = Topic("all_stored")
_ANSWER_WITHIN_S = 10
_BUSY = msg("grades_server_busy", "The grades are not ready. A server may still be storing submissions.")

_unstored: dict[int, tuple[Request, Future[None]]] = {}


class ArrivalRoute(UserRoute):
    """Notes a POST before it queues for anything, even for the check of its token."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def note_then_handle(request: Request) -> Response:
            if request.method == "POST":
                _unstored[id(request.scope)] = request, Future()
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
        noted[1].set_result(None)


async def until_all_stored(database: Database, hub: Hub) -> None:
    """Waits until each submission that has reached any server by now is stored or refused."""
    await asyncio.to_thread(wait, _arrived())
    number = secrets.randbits(30) << 32
    answers = {number + id for id in await asyncio.to_thread(_servers, database, hub)}
    with hub.listen(_STORED, answers) as listener, suppress(TimeoutError):
        if answers:
            await asyncio.to_thread(_publish, database, hub, _ASKED, number)
        if await asyncio.wait_for(listener.until_all(answers), _ANSWER_WITHIN_S):
            return
    raise Conflict(_BUSY, 2)


def answer_other_servers(database: Database, hub: Hub) -> None:
    """Has this server answer `until_all_stored` from now on."""

    def answer(number: int) -> None:
        if not wait(_arrived(), _ANSWER_WITHIN_S).not_done:
            _publish(database, hub, _STORED, number + hub.server_id)

    hub.subscribe(_ASKED, lambda numbers: threading.Thread(target=answer, args=numbers, daemon=True).start())


def _arrived() -> list[Future[None]]:
    return [stored for request, stored in _unstored.copy().values() if ARRIVED_AT in request.scope]


def _servers(database: Database, hub: Hub) -> list[int]:
    with database.read() as connection:
        return hub.servers(connection)


def _publish(database: Database, hub: Hub, topic: Topic, number: int) -> None:
    with database.write() as connection:
        hub.publish(connection, topic, [number])
