"""Small pools of threads."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

import anyio

from app.core.callers import Caller, caller_of, current_request

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


class Threads:
    """A few threads for one kind of work, so that a rush of it leaves the common ones free for pages.

    A caller has only as many places in the queue as there are threads, so their own rush delays only them.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._limiter = anyio.CapacityLimiter(count)
        self._places: WeakValueDictionary[Caller, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, function: Callable[[*Arguments], Value], *args: *Arguments) -> Value:
        caller = caller_of(current_request.get() or {})
        async with self._places.setdefault(caller, asyncio.Semaphore(self._count)):
            return await anyio.to_thread.run_sync(function, *args, limiter=self._limiter)
