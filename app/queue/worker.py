"""The judging side of one process: it performs tasks, and passes submissions on to their handler."""

import asyncio
import os
import socket
import threading
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, Protocol

import structlog

from app.core.errors import Conflict, Unavailable
from app.queue.hub import USER_STOPPED, Hub
from app.queue.queue import STORED_LANE, Language, TaskTicket, Ticket, WorkerInfo
from app.queue.stored_tasks import StoredTasks
from app.queue.tasks import Answer, Task
from judge.model.messages import msg
from judge.sandbox.model import SandboxError
from judge.scheduling.scheduler import Scheduler

GRACE_S = 8  # within the ten seconds that Docker allows before it kills
RUN_CANCELLED = msg("run_cancelled", "An admin has cancelled this run.")
RUN_FAILED = msg("run_failed", "The judge could not run this. Try again.")

log = structlog.get_logger()


class TicketHandler(Protocol):
    def accept(self, tickets: Sequence[Ticket], on_settled: Callable[[], object] = ...) -> None:
        """Calls `on_settled` for each, once nothing more is needed from this ticket."""

    def with_room(self, lanes: Iterable[str]) -> set[str]:
        """The lanes from which it could start another ticket now."""

    def stop(self, grace_s: float) -> None:
        """Goes on for that long at most. What is unfinished then stays queued in the database."""


class Worker:
    def __init__(
        self,
        scheduler: Scheduler,
        hub: Hub,
        submissions: TicketHandler,
        catalog: object,
        perform_stored: Callable[["Worker", int], object],
    ) -> None:
        """`perform_stored` loads the task with that id, has it started, waits, and stores its result."""
        self.scheduler, self._submissions, self._catalog = scheduler, submissions, catalog
        self._stored = StoredTasks(partial(perform_stored, self), scheduler.slots)
        self._tasks: dict[Future[Any], int] = {}  # with their owners
        self._changed = threading.Condition()
        hub.subscribe(USER_STOPPED, self._cancel_tasks_of)

    def accept(
        self, tickets: Sequence[Ticket | TaskTicket], on_settled: Callable[[], object] = lambda: None
    ) -> None:
        if submissions := [each for each in tickets if isinstance(each, Ticket)]:
            self._submissions.accept(submissions, on_settled)
        if stored := [each for each in tickets if isinstance(each, TaskTicket)]:
            self._stored.accept(stored, on_settled)

    def with_room(self, lanes: set[str]) -> set[str]:
        """The lanes from which it wants another ticket now."""
        stored = {lane for lane in lanes if lane.startswith(STORED_LANE)}
        return self._stored.with_room(stored) | self._submissions.with_room(lanes - stored)

    def start(self, task: Task[Answer]) -> Future[Answer]:
        """The future is cancelled if an admin cancels its owner's work."""
        future = self.scheduler.start(task.run(self._catalog), task.owner)
        with self._changed:
            self._tasks[future] = task.owner
        future.add_done_callback(self._forget)
        return future

    async def perform(self, task: Task[Answer]) -> Answer:
        try:
            return await asyncio.wrap_future(self.start(task))
        except asyncio.CancelledError:
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise
            raise Conflict(RUN_CANCELLED) from None
        except SandboxError as error:
            log.error("task failed", error=str(error))
            raise Unavailable(RUN_FAILED, 5) from error

    def offers(self, language: str) -> bool:
        """Whether it has the language. This waits for its self-test."""
        return self.scheduler.self_tests.passes(language)

    def importable(self) -> dict[str, list[str]]:
        return self.scheduler.host.importable()

    def describe(self) -> WorkerInfo:
        """Leaves out the languages that failed their self-tests. One that is untested has no version yet."""
        host = self.scheduler.host
        untested, passed = self.scheduler.self_tests.untested(), self.scheduler.self_tests.passed()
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
            modules=host.importable(passed),
        )

    def finish_self_tests(self, names: Collection[str] | None) -> bool:
        """Waits for the self-tests of these languages, or of all. Returns whether any was outstanding."""
        tests = self.scheduler.self_tests
        outstanding = [name for name in tests.untested() if names is None or name in names]
        for name in outstanding:
            tests.failure(name)
        return bool(outstanding)

    def stop(self) -> None:
        deadline = time.monotonic() + GRACE_S
        self._stored.begin_no_more()
        self._submissions.stop(GRACE_S)
        self._stored.wait_for_the_begun(deadline - time.monotonic())
        with self._changed:
            self._changed.wait_for(lambda: not self._tasks, deadline - time.monotonic())

    def _forget(self, future: Future[Any]) -> None:
        with self._changed:
            del self._tasks[future]
            self._changed.notify_all()

    def _cancel_tasks_of(self, owners: Sequence[int]) -> None:
        with self._changed:
            theirs = [future for future, owner in self._tasks.items() if owner in owners]
        for future in theirs:
            future.cancel()
