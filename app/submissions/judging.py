"""Grades submissions on the scheduler, and tries again when the judge itself fails."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa
import structlog

from app.core.database import now
from app.core.metrics import Metrics
from app.problems.catalog import Catalog
from app.queue.queue import Ticket
from app.submissions.progress import Increment
from app.submissions.state import Pending
from judge.grading import Progress
from judge.model.results import JUDGE_FAILED, CaseResult, FirstFailure, Result, Verdict
from judge.sandbox.compile_group import CompileGroup
from judge.scheduling.scheduler import Scheduler, on_slot

MAX_FAILURES = 5  # of the judge on one submission; a crash of the whole process is none
CRASHES_BEFORE_WAITING = 5

_FIRST_RETRY_S = 1 / 16
_LONGEST_WAIT_S = 600
_JUDGE_ERROR = Result(verdict=Verdict.JE, message=JUDGE_FAILED)

log = structlog.get_logger()


class Checkpoint(NamedTuple):
    """How far a judging has come."""

    cases: int
    first_failure: FirstFailure | None


@dataclass(eq=False)
class Judging:
    """A submission in this worker's hands, from its ticket until its result is stored."""

    ticket: Ticket
    on_settled: Callable[[], object]
    submission: Pending
    source: str
    group: CompileGroup
    future: Future[Result] | None = None
    failures: int = 0
    started_at: float | None = None  # on the monotonic clock
    is_slow: bool = False
    cases: list[tuple[int, CaseResult]] = field(default_factory=list)
    first_failure: FirstFailure | None = None
    recorded: Checkpoint | None = None  # None until it has been recorded as running
    result: Result | None = None
    is_put_off: bool = False  # its result waits for a later round, and so still takes its lane's room
    is_dropped: bool = False

    def progress(self) -> Progress:
        return Progress(
            on_case=lambda position, case: self.cases.append((position, case)),
            on_first_failure=lambda failure: setattr(self, "first_failure", failure),
            on_slow=lambda: setattr(self, "is_slow", True),
        )

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(len(self.cases), self.first_failure)

    def increment_to(self, checkpoint: Checkpoint) -> Increment:
        before = self.recorded or Checkpoint(0, None)
        return Increment.model_construct(
            cases=dict(self.cases[before.cases : checkpoint.cases]),
            first_failure=None if before.first_failure else checkpoint.first_failure,
        )

    def drop(self) -> None:
        """Ends whatever still runs for it."""
        self.is_dropped = True
        if future := self.future:
            future.cancel()


@dataclass(frozen=True)
class Judge:
    catalog: Catalog
    scheduler: Scheduler
    metrics: Metrics
    on_result: Callable[[Judging, Result], None]  # called on a slot's thread

    def start(self, judging: Judging) -> None:
        # One that might be what kills the process waits longer each time, so that others get done.
        crashes = judging.submission.attempts - CRASHES_BEFORE_WAITING
        self._start_after(min(2**crashes, _LONGEST_WAIT_S) if crashes >= 0 else 0, judging)

    def _start_after(self, wait_s: float, judging: Judging) -> None:
        if wait_s:
            timer = threading.Timer(wait_s, self._start_after, (0, judging))
            timer.daemon = True
            timer.start()
        elif not judging.is_dropped:
            ticket = judging.ticket
            owner = ticket.lane if ticket.is_rejudge else ticket.user_id
            judging.future = self.scheduler.start(self._grade(judging), owner, background=ticket.is_rejudge)
            judging.future.add_done_callback(lambda future: self._on_graded(judging, future))

    def _on_graded(self, judging: Judging, future: Future[Result]) -> None:
        judging.future = None
        if judging.is_dropped or future.cancelled():
            return
        if (error := future.exception()) is None:
            self.on_result(judging, future.result())
            return
        log.error("judging failed", submission=judging.submission.id, exc_info=error)
        # An outage of the database is no fault of the submission, however long it lasts.
        judging.failures += not isinstance(error, sa.exc.OperationalError)
        self._start_after(_FIRST_RETRY_S * 2**judging.failures, judging)

    async def _grade(self, judging: Judging) -> Result:
        submission = judging.submission
        if judging.failures >= MAX_FAILURES:
            return _JUDGE_ERROR

        def begin(_: object) -> None:
            judging.started_at = time.monotonic()
            if not submission.rejudges:
                self.metrics.wait.observe(max(0.0, (now() - submission.created_at).total_seconds()))

        await on_slot(begin)
        grader = self.catalog.grader(submission.problem)
        return await grader.grade(judging.source, submission.language, judging.progress(), judging.group)
