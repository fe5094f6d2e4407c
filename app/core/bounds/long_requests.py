"""Dependencies for routes that stay open: each user has only so many, and they end when their client goes.

They are for routes that have checked the token, and do not read the body themselves.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

import anyio
from fastapi import Depends, HTTPException, Query, Request
from starlette.requests import ClientDisconnect

from app.core.bounds.callers import Caller, caller_of
from app.core.errors import Refusal, TooMany
from judge.model.messages import Message, msg

_UNWATCHED_S = 0.05


class OpenRequests:
    """Counts each caller's open requests of one kind. For the event loop only."""

    def __init__(self, most: int, refusal: Message) -> None:
        self._most, self._refusal = most, refusal
        self._counts: Counter[Caller] = Counter()

    @contextmanager
    def hold(self, caller: Caller) -> Iterator[None]:
        if self._counts[caller] >= self._most and not caller.is_unlimited:
            raise TooMany(self._refusal, 1)
        self._counts[caller] += 1
        try:
            yield
        finally:
            self._counts[caller] -= 1
            if not self._counts[caller]:
                del self._counts[caller]


class LongRequests:
    def __init__(self, max_waits: int, max_streams: int) -> None:
        self.waits = OpenRequests(
            max_waits,
            msg("too_many_waits", "You already have {most} requests waiting for results.", most=max_waits),
        )
        self.streams = OpenRequests(
            max_streams,
            msg("too_many_streams", "You already have {most} event streams open.", most=max_streams),
        )


@contextmanager
def while_connected(request: Request) -> Iterator[None]:
    """Cancels the block when the client goes. As always with anyio, a call on a thread finishes first."""

    async def watch() -> None:
        with suppress(Refusal, HTTPException):  # a body that nobody asked for, and too large
            while (await request.receive())["type"] != "http.disconnect":
                pass
        block.cancel()

    # Most requests are over before a watcher would have been worth its task.
    watchers: list[asyncio.Task[None]] = []
    loop = asyncio.get_running_loop()
    timer = loop.call_later(_UNWATCHED_S, lambda: watchers.append(loop.create_task(watch())))
    with anyio.CancelScope() as block:
        try:
            yield
        finally:
            timer.cancel()
            for watcher in watchers:
                watcher.cancel()
    if block.cancelled_caught:
        raise ClientDisconnect


async def _cancel_when_gone(request: Request) -> AsyncIterator[None]:
    with while_connected(request):
        yield


async def _wait(
    request: Request,
    wait: Annotated[float, Query(ge=0, le=60, description="Seconds to wait for the result.")] = 0,
) -> AsyncIterator[float]:
    if not wait:
        yield 0
        return
    with request.app.state.long_requests.waits.hold(caller_of(request.scope)), while_connected(request):
        yield wait


async def _count_stream(request: Request) -> AsyncIterator[None]:
    with request.app.state.long_requests.streams.hold(caller_of(request.scope)):
        try:
            yield
        except* anyio.BrokenResourceError:
            pass  # when a reader leaves early, FastAPI closes its queue of events before it stops filling it


CANCEL_WHEN_GONE = Depends(_cancel_when_gone, scope="function")
AS_STREAM = Depends(_count_stream)  # Starlette itself ends a stream whose client has gone
Wait = Annotated[float, Depends(_wait, scope="function")]
