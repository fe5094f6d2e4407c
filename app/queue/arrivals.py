"""Carries the ends of tasks from the slots' threads to the event loop.

Every run pushes the server's code out of the processor's caches, so a request that is answered alone costs
about twice as much as one of several. While the slots have enough to go on with, ends are therefore gathered
for a few milliseconds. On a judge with little to do, nothing waits.
"""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

_GATHERED_FOR_S = 0.008


class Arrivals:
    """For one event loop. Ends are gathered while more than `enough` tasks are unfinished."""

    def __init__(self, enough: int) -> None:
        self.loop = asyncio.get_running_loop()
        self._enough = enough
        self._lock = threading.Lock()
        self._unfinished = 0
        self._ended: list[asyncio.Future[None]] = []
        self._is_called = False
        self._timer: asyncio.TimerHandle | None = None

    async def end_of(self, future: Future[Any]) -> None:
        """Waits until the future is done. Cancelling the caller cancels the future."""
        waiter = self.loop.create_future()
        with self._lock:
            self._unfinished += 1
        future.add_done_callback(lambda _: self._announce(waiter))
        try:
            await waiter
        except asyncio.CancelledError:
            future.cancel()
            raise

    def _announce(self, waiter: asyncio.Future[None]) -> None:
        with self._lock:
            self._unfinished -= 1
            self._ended.append(waiter)
            is_first = len(self._ended) == 1
            is_urgent = self._unfinished <= self._enough and not self._is_called
            self._is_called |= is_urgent
        with suppress(RuntimeError):  # the loop has closed
            if is_urgent:
                self.loop.call_soon_threadsafe(self._wake)
            elif is_first:
                self.loop.call_soon_threadsafe(self._wake_later)

    def _wake_later(self) -> None:
        self._timer = self._timer or self.loop.call_later(_GATHERED_FOR_S, self._wake)

    def _wake(self) -> None:
        if self._timer:
            self._timer.cancel()
        with self._lock:
            ended, self._ended, self._is_called, self._timer = self._ended, [], False, None
        for waiter in ended:
            if not waiter.done():
                waiter.set_result(None)
