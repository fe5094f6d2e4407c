"""Turns tickets into stored results.

One clerk thread does all the reading and writing, so that slots never wait for the database, and so that
whatever has finished since its last round is stored with one commit.
"""

import asyncio
import os
import socket
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

import sqlalchemy as sa
import structlog

from app.database import Database, now
from app.dispatch import ledger
from app.dispatch.hub import Topic
from app.dispatch.ledger import Attempt
from app.dispatch.queue import Language, Ticket, WorkerInfo
from app.dispatch.tasks import Answer, Task
from app.errors import Unavailable
from app.metrics import Metrics
from app.problems.catalog import Catalog
from judge.results import JUDGE_FAILED, Result, Verdict
from judge.sandbox.model import SandboxError
from judge.scheduler import BACKGROUND, Scheduler, on_slot

MAX_ATTEMPTS = 5
GRACE_S = 8  # within the ten seconds that Docker allows before it kills

_PROGRESS_S = 0.1
_GATHER_S = 0.07
_RETRY_S = 1.0
_JUDGE_ERROR = Result(verdict=Verdict.JE, message=JUDGE_FAILED)

log = structlog.get_logger()

Announce = Callable[[sa.Connection, Topic, Sequence[int]], None]
"""Tells every node's hub about these ids, if and when the transaction commits."""


class _Entry(NamedTuple):
    id: int
    owner: Hashable
    on_settled: Callable[[], object]


class Worker:
    def __init__(
        self, database: Database, catalog: Catalog, scheduler: Scheduler, metrics: Metrics, announce: Announce
    ) -> None:
        self._database, self._catalog, self._metrics, self._announce = database, catalog, metrics, announce
        self.scheduler = scheduler
        # Enough of one user's submissions in memory to keep every slot busy between two rounds.
        self.window = 4 * scheduler.slots
        self._changed = threading.Condition()
        self._waiting: dict[Hashable, deque[_Entry]] = {}
        self._active: dict[Attempt, _Entry] = {}
        self._tasks = 0
        self._unfinished = 0  # of the active ones
        self._has_news = self._stopped = False
        metrics.slots.set(scheduler.slots)
        metrics.busy_slots.set_function(lambda: scheduler.busy)
        self._clerk = threading.Thread(target=self._keep_books, name="clerk", daemon=True)
        self._clerk.start()

    def judge(self, tickets: Sequence[Ticket], on_settled: Callable[[], object] = lambda: None) -> None:
        """Calls `on_settled` for each, once it needs nothing more from this ticket."""
        with self._changed:
            for ticket in tickets:
                owner = BACKGROUND if ticket.is_rejudge else ticket.user_id
                self._waiting.setdefault(owner, deque()).append(_Entry(ticket.id, owner, on_settled))
        self._notify()

    async def perform(self, task: Task[Answer]) -> Answer:
        with self._changed:
            self._tasks += 1
        try:
            return await asyncio.wrap_future(self.scheduler.start(task.run(self._catalog), task.owner))
        except SandboxError as error:
            log.error("task failed", error=str(error))
            raise Unavailable("The judge could not run this. Try again.", 5) from error
        finally:
            with self._changed:
                self._tasks -= 1
                self._changed.notify_all()

    def describe(self) -> WorkerInfo:
        host = self.scheduler.host
        return WorkerInfo(
            name=f"{socket.gethostname()}:{os.getpid()}",
            slots=self.scheduler.slots,
            busy_slots=self.scheduler.busy,
            languages=[Language(name=name, **host.describe(name)._asdict()) for name in host.runtimes],
        )

    def stop(self) -> None:
        """Goes on for a grace period. What is unfinished then stays queued in the database."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._stopped or not (self._waiting or self._active or self._tasks), GRACE_S
            )
            self._stopped = True
            self._changed.notify_all()
        self._clerk.join()

    def _notify(self) -> None:
        with self._changed:
            self._has_news = True
            self._changed.notify_all()

    def _keep_books(self) -> None:
        progress_due = 0.0
        while not self._stopped:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._has_news or self._stopped, _GATHER_S if self._active else None
                )
                self._has_news = False
            try:
                with_progress = time.monotonic() >= progress_due
                if with_progress:
                    progress_due = time.monotonic() + _PROGRESS_S
                self._admit()
                self._record(with_progress)
            except Exception:  # a full disk, or a database that is restarting: nothing is dropped meanwhile
                log.exception("results could not be stored; trying again")
                time.sleep(_RETRY_S)
                self._has_news = True
        try:
            self._record(with_progress=False)
            with self._database.write() as connection:
                ledger.hand_back(connection, list(self._active))
        except sa.exc.SQLAlchemyError:
            log.exception("unfinished submissions could not be handed back; they will be judged again")

    def _admit(self) -> None:
        running = Counter(entry.owner for attempt, entry in self._active.items() if attempt.result is None)
        with self._changed:
            entries = [
                queue[position]
                for owner, queue in self._waiting.items()
                for position in range(min(len(queue), self.window - running[owner]))
            ]
        if not entries:
            return
        with self._database.read() as connection:
            attempts = ledger.load(connection, [entry.id for entry in entries])
        for entry in entries:
            attempt = attempts.pop(entry.id, None)
            with self._changed:
                self._waiting[entry.owner].popleft()
                if not self._waiting[entry.owner]:
                    del self._waiting[entry.owner]
                if attempt:
                    self._active[attempt] = entry
                    self._unfinished += 1
            if attempt:
                self._start(attempt, entry.owner)
            else:
                entry.on_settled()
                self._notify()

    def _start(self, attempt: Attempt, owner: Hashable) -> None:
        def finished(future: Future[Result]) -> None:
            if self._stopped:
                return
            if (error := future.exception()) is None:
                with self._changed:
                    attempt.result = future.result()
                    self._unfinished -= 1
                    # While the slots have plenty left to do, results gather for one commit.
                    if self._unfinished <= self.scheduler.slots:
                        self._notify()
                return
            log.error("judging failed", submission=attempt.id, exc_info=error)
            # An outage of the database is no fault of the submission, however long it lasts.
            attempt.earlier_attempts += not isinstance(error, sa.exc.OperationalError)
            retry = threading.Timer(_RETRY_S / 5, self._start, (attempt, owner))
            retry.daemon = True
            retry.start()

        self.scheduler.start(self._grade(attempt), owner).add_done_callback(finished)

    async def _grade(self, attempt: Attempt) -> Result:
        if attempt.earlier_attempts >= MAX_ATTEMPTS:
            return _JUDGE_ERROR

        def begin(_: object) -> None:
            attempt.started_at, attempt.cases = time.monotonic(), []
            if not attempt.rejudges:
                self._metrics.wait.observe(max(0.0, (now() - attempt.created_at).total_seconds()))

        await on_slot(begin)
        grader = self._catalog.grader(attempt.problem)
        return await grader.grade(attempt.source, attempt.language, attempt.cases.append)

    def _record(self, with_progress: bool) -> None:
        results = {attempt: attempt.result for attempt in self._active if attempt.result}
        progress = {
            attempt: attempt.cases.copy()
            for attempt in (self._active if with_progress else ())
            if attempt not in results and attempt.started_at and attempt.cases_recorded != len(attempt.cases)
        }
        if not (results or progress):
            return
        with self._database.write() as connection:
            wanted = ledger.still_wanted(connection, [*progress, *results])
            if running := {attempt: cases for attempt, cases in progress.items() if attempt in wanted}:
                ledger.record_progress(connection, running)
                self._announce(connection, Topic.PROGRESS, [attempt.id for attempt in running])
            if stored := {attempt: result for attempt, result in results.items() if attempt in wanted}:
                ledger.record_results(connection, stored)
                self._announce(connection, Topic.DONE, [attempt.id for attempt in stored])
        for attempt, cases in progress.items():
            attempt.cases_recorded = len(cases)
        for attempt, result in stored.items():
            self._metrics.verdicts.labels(result.verdict.value).inc()
            if attempt.started_at:
                self._metrics.judging.observe(time.monotonic() - attempt.started_at)
            log.info(
                "judged", submission=attempt.id, problem=attempt.problem.slug, verdict=result.verdict.value
            )
        with self._changed:
            settled = [self._active.pop(attempt) for attempt in results]
            self._changed.notify_all()
        for entry in settled:
            entry.on_settled()
