"""Small pools of threads."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import anyio

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


class Threads:
    """A few threads for one kind of work, so that a rush of it leaves the common ones free for pages."""

    def __init__(self, count: int) -> None:
        self._limiter = anyio.CapacityLimiter(count)

    async def run(self, function: Callable[[*Arguments], Value], *args: *Arguments) -> Value:
        return await anyio.to_thread.run_sync(function, *args, limiter=self._limiter)
