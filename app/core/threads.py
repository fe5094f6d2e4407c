"""Small pools of threads."""

import asyncio
from collections.abc import Callable, Hashable
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

import anyio

from app.core.bounds.callers import caller_of, current_request

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


class Threads:
    """A few threads for one kind of work, so that a rush of it leaves the common ones free for pages.

    A caller has only as many calls in the queue as there are threads, so their own rush delays only them.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._limiter = anyio.CapacityLimiter(count)
        self._permits: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, function: Callable[[*Arguments], Value], *args: *Arguments) -> Value:
        return await self.run_for(caller_of(current_request.get() or {}), function, *args)

    async def run_for(
        self, caller: Hashable, function: Callable[[*Arguments], Value], *args: *Arguments
    ) -> Value:
        async with self._permits.setdefault(caller, asyncio.Semaphore(self._count)):
            return await anyio.to_thread.run_sync(function, *args, limiter=self._limiter)
