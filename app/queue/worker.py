"""The judging side of one process: it performs tasks, and passes tickets on to their handler."""

import asyncio
import os
import socket
import threading
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Future
from typing import Any, Protocol

import structlog

from app.core.errors import Conflict, Unavailable
from app.queue.arrivals import Arrivals
from app.queue.hub import USER_STOPPED, Hub
from app.queue.queue import Language, Ticket, WorkerInfo
from app.queue.tasks import Answer, Task
from judge.model.messages import msg
from judge.sandbox.model import SandboxError
from judge.scheduling.scheduler import Scheduler

GRACE_S = 8  # within the ten seconds that Docker allows before it kills
RUN_CANCELLED = msg("run_cancelled", "An admin has cancelled this run.")
_ENOUGH_PER_SLOT = 3  # tasks, to keep it busy while the loop brings more

log = structlog.get_logger()


class TicketHandler(Protocol):
    def accept(self, tickets: Sequence[Ticket], on_settled: Callable[[], object] = ...) -> None:
        """Calls `on_settled` for each, once nothing more is needed from this ticket."""

    def with_room(self, lanes: Iterable[str]) -> set[str]:
        """The lanes from which it could start another ticket now."""

    def stop(self, grace_s: float) -> None:
        """Goes on for that long at most. What is unfinished then stays queued in the database."""


class Worker:
    def __init__(self, scheduler: Scheduler, hub: Hub, tickets: TicketHandler, catalog: object) -> None:
        self.scheduler, self.tickets, self._catalog = scheduler, tickets, catalog
        self._tasks: dict[Future[Any], int] = {}  # with their owners
        self._latest_arrivals: Arrivals | None = None
        self._changed = threading.Condition()
        hub.subscribe(USER_STOPPED, self._cancel_tasks_of)

    async def perform(self, task: Task[Answer]) -> Answer:
        future = self.scheduler.start(task.run(self._catalog), task.owner)
        with self._changed:
            self._tasks[future] = task.owner
        try:
            await self._arrivals().end_of(future)
            if future.cancelled():
                raise Conflict(RUN_CANCELLED)
            return future.result()
        except SandboxError as error:
            log.error("task failed", error=str(error))
            raise Unavailable(msg("run_failed", "The judge could not run this. Try again."), 5) from error
        finally:
            with self._changed:
                self._tasks.pop(future, None)
                self._changed.notify_all()

    def describe(self) -> WorkerInfo:
        """Leaves out the languages that failed their self-tests. One that is untested has no version yet."""
        host = self.scheduler.host
        untested, passed = host.self_tests.untested(), host.self_tests.passed()
        languages = [
            Language(name=name, **host.describe(name)._asdict())
            if name in passed
            else Language(name=name, version="", libraries=[])
            for name in host.runtimes
            if name in passed or name in untested
        ]
        return WorkerInfo(
            name=f"{socket.gethostname()}:{os.getpid()}",
            slots=self.scheduler.slots,
            busy_slots=self.scheduler.busy,
            languages=languages,
        )

    def finish_self_tests(self, names: Collection[str] | None) -> bool:
        """Waits for the self-tests of these languages, or of all. Returns whether any was outstanding."""
        tests = self.scheduler.host.self_tests
        outstanding = [name for name in tests.untested() if names is None or name in names]
        for name in outstanding:
            tests.failure(name)
        return bool(outstanding)

    def stop(self) -> None:
        deadline = time.monotonic() + GRACE_S
        self.tickets.stop(GRACE_S)
        with self._changed:
            self._changed.wait_for(lambda: not self._tasks, deadline - time.monotonic())

    def _arrivals(self) -> Arrivals:
        arrivals = self._latest_arrivals
        if not (arrivals and arrivals.loop is asyncio.get_running_loop()):
            arrivals = self._latest_arrivals = Arrivals(enough=_ENOUGH_PER_SLOT * self.scheduler.slots)
        return arrivals

    def _cancel_tasks_of(self, owners: Sequence[int]) -> None:
        with self._changed:
            theirs = [future for future, owner in self._tasks.items() if owner in owners]
        for future in theirs:
            future.cancel()
