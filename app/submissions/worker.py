"""Turns tickets into stored results.

One thread does all the reading and writing, so that slots never wait for the database, and so that whatever
has finished since its last round is stored with one commit, but for a rush of large results.
"""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import sqlalchemy as sa
import structlog

from app.core.database import Database, now
from app.core.metrics import Metrics
from app.problems.catalog import Catalog
from app.queue.hub import Hub, Topic
from app.queue.queue import Ticket
from app.submissions import state
from app.submissions.progress import Increment
from judge.grading import Progress
from judge.model.results import JUDGE_FAILED, CaseResult, FirstFailure, Result, SampleResult, Verdict
from judge.sandbox.compile_group import CompileGroup
from judge.scheduling.scheduler import Scheduler, on_slot

MAX_FAILURES = 5  # of the judge on one submission; a crash of the whole process is none
CRASHES_BEFORE_WAITING = 5

_PROGRESS_S = 0.1
_GATHER_S = 0.07
_RETRY_S = 1.0
_LONGEST_WAIT_S = 600
_MOST_HELD = 512  # of all users together, which bounds the sources in memory
_MOST_LOADED = 64  # in one round
_SMALL_RESULT = 4096  # characters of samples' output
_MOST_OF_LARGE_RESULTS = 128 * 1024  # the same, in one round
_JUDGE_ERROR = Result(verdict=Verdict.JE, message=JUDGE_FAILED)

log = structlog.get_logger()


class _Entry(NamedTuple):
    ticket: Ticket
    on_settled: Callable[[], object]


class _Mark(NamedTuple):
    """How far an attempt has come."""

    cases: int
    first_failure: FirstFailure | None


@dataclass(eq=False)
class _Attempt:
    entry: _Entry
    submission: state.Pending
    source: str
    group: CompileGroup
    job: Future[Result] | None = None
    failures: int = 0
    started_at: float | None = None  # on the monotonic clock
    is_slow: bool = False
    cases: list[tuple[int, CaseResult]] = field(default_factory=list)
    first_failure: FirstFailure | None = None
    recorded: _Mark | None = None  # None until it has been recorded as running
    result: Result | None = None
    is_put_off: bool = False  # its result waits for a later round, and so still takes its lane's room

    def progress(self) -> Progress:
        return Progress(
            on_case=lambda position, case: self.cases.append((position, case)),
            on_first_failure=lambda failure: setattr(self, "first_failure", failure),
            on_slow=lambda: setattr(self, "is_slow", True),
        )

    def mark(self) -> _Mark:
        return _Mark(len(self.cases), self.first_failure)

    def increment_to(self, mark: _Mark) -> Increment:
        before = self.recorded or _Mark(0, None)
        return Increment.model_construct(
            cases=dict(self.cases[before.cases : mark.cases]),
            first_failure=None if before.first_failure else mark.first_failure,
        )


class SubmissionWorker:
    def __init__(
        self,
        database: Database,
        catalog: Catalog,
        scheduler: Scheduler,
        hub: Hub,
        metrics: Metrics,
        quota_bytes: int,
    ) -> None:
        self._database, self._catalog, self._scheduler = database, catalog, scheduler
        self._hub, self._metrics, self._quota_bytes = hub, metrics, quota_bytes
        # Enough of one user's submissions in memory to keep every slot busy between two rounds.
        self._window = 4 * scheduler.slots
        self._changed = threading.Condition()
        self._waiting: dict[str, deque[_Entry]] = {}  # by lane
        self._active: dict[state.Pending, _Attempt] = {}
        self._unfinished = 0  # of the active ones
        self._has_news = self._is_unsure = self._stopped = False
        metrics.slots.set(scheduler.slots)
        metrics.busy_slots.set_function(lambda: scheduler.busy)
        hub.subscribe(Topic.TAKEN_BACK, self._check_soon)
        self._result_writer = threading.Thread(target=self._write_results, name="results", daemon=True)
        self._result_writer.start()

    def accept(self, tickets: Sequence[Ticket], on_settled: Callable[[], object] = lambda: None) -> None:
        with self._changed:
            for ticket in tickets:
                self._waiting.setdefault(ticket.lane, deque()).append(_Entry(ticket, on_settled))
            self._notify()

    def with_room(self, lanes: Iterable[str]) -> set[str]:
        with self._changed:
            room = self._room()
            return {lane for lane in lanes if room(lane) > len(self._waiting.get(lane, ()))}

    def stop(self, grace_s: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not (self._waiting or self._active), grace_s)
            self._stopped = True
            self._changed.notify_all()
        self._result_writer.join()

    def _notify(self) -> None:
        with self._changed:
            self._has_news = True
            self._changed.notify_all()

    def _check_soon(self, _: Sequence[int]) -> None:
        """The database has the last word, since news of a rejudge may arrive after its new ticket."""
        self._is_unsure = True
        self._notify()

    def _room(self) -> Callable[[str], int]:
        """How many more submissions each lane may start. In a crowd, each gets only a few."""
        held, slow = Counter[str](), Counter[str]()
        for attempt in self._active.values():
            if attempt.result is None or attempt.is_put_off:
                (slow if attempt.is_slow else held)[attempt.entry.ticket.lane] += 1
        most = self._window if self._unfinished < 8 * self._window else 2
        spare = max(_MOST_HELD, 16 * self._window) - self._unfinished
        # A few slow programs do not count, or they would keep their owner's next ones waiting.
        return lambda lane: min(spare, most - held[lane] - max(0, slow[lane] - 3 * most))

    def _write_results(self) -> None:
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
                state.hand_back(connection, self._active)
        except sa.exc.SQLAlchemyError:
            log.exception("unfinished submissions could not be handed back; they will be judged again")

    def _admit(self) -> None:
        with self._changed:
            room = self._room()
            ready = (
                entry for lane, queue in self._waiting.items() for entry in islice(queue, max(0, room(lane)))
            )
            entries = list(islice(ready, _MOST_LOADED))
        if not entries:
            return
        with self._database.read() as connection:
            loaded = state.load(connection, [entry.ticket.id for entry in entries])
        groups = _compile_groups(loaded.values())
        for entry in entries:
            found, lane = _take_submission(loaded, entry.ticket), entry.ticket.lane
            attempt = found and _Attempt(entry, *found, groups[found[0].user_id, found[0].language])
            with self._changed:
                self._waiting[lane].popleft()
                if not self._waiting[lane]:
                    del self._waiting[lane]
                if attempt:
                    self._active[attempt.submission] = attempt
                    self._unfinished += 1
                if not attempt or len(entries) == _MOST_LOADED:
                    self._notify()  # there is room for more
            if attempt:
                self._start_after(_wait_after_crashes_s(attempt.submission.attempts), attempt)
            else:
                entry.on_settled()

    def _start_after(self, wait_s: float, attempt: _Attempt) -> None:
        if wait_s:
            timer = threading.Timer(wait_s, self._start_after, (0, attempt))
            timer.daemon = True
            timer.start()
        elif attempt.submission in self._active:
            ticket = attempt.entry.ticket
            owner = ticket.lane if ticket.is_rejudge else ticket.user_id
            attempt.job = self._scheduler.start(self._grade(attempt), owner, background=ticket.is_rejudge)
            attempt.job.add_done_callback(lambda job: self._on_graded(attempt, job))

    def _on_graded(self, attempt: _Attempt, job: Future[Result]) -> None:
        attempt.job = None
        if self._stopped or job.cancelled():
            return
        if (error := job.exception()) is None:
            with self._changed:
                if attempt.submission in self._active:
                    attempt.result = job.result()
                    self._unfinished -= 1
                # While the slots have plenty left to do, results gather for one commit.
                if self._unfinished <= self._scheduler.slots:
                    self._notify()
            return
        log.error("judging failed", submission=attempt.submission.id, exc_info=error)
        # An outage of the database is no fault of the submission, however long it lasts.
        attempt.failures += not isinstance(error, sa.exc.OperationalError)
        self._start_after(_RETRY_S * 2**attempt.failures / 16, attempt)

    async def _grade(self, attempt: _Attempt) -> Result:
        submission = attempt.submission
        if attempt.failures >= MAX_FAILURES:
            return _JUDGE_ERROR

        def begin(_: object) -> None:
            attempt.started_at = time.monotonic()
            if not submission.rejudges:
                self._metrics.wait.observe(max(0.0, (now() - submission.created_at).total_seconds()))

        await on_slot(begin)
        grader = self._catalog.grader(submission.problem)
        return await grader.grade(attempt.source, submission.language, attempt.progress(), attempt.group)

    def _record(self, with_progress: bool) -> None:
        is_unsure, self._is_unsure = self._is_unsure, False
        done = {key: attempt.result for key, attempt in self._active.items() if attempt.result}
        running = {key: attempt for key, attempt in self._active.items() if key not in done}
        results = done if self._stopped else _one_round_of(done)
        for key in done.keys() - results.keys():
            self._active[key].is_put_off = True
        if any(self._active[key].is_put_off for key in done):
            self._notify()  # for the rest of them, or for the room that the last one leaves
        news = {
            key: mark
            for key, attempt in (running.items() if with_progress else ())
            if attempt.started_at and attempt.recorded != (mark := attempt.mark())
        }
        checked = list(running if is_unsure else news)
        if not (results or checked):
            return
        with self._database.write() as connection:
            wanted = set[state.Pending]()
            if checked:
                state.lock_users(connection, {key.user_id for key in results})
                wanted.update(state.still_pending(connection, [*checked, *results]))
            if new := {key: running[key].increment_to(mark) for key, mark in news.items() if key in wanted}:
                state.record_progress(connection, new, (key for key in new if running[key].recorded is None))
                self._hub.publish(connection, Topic.PROGRESS, [key.id for key in new])
            stored = state.record_results(connection, results, self._quota_bytes) if results else []
            self._hub.publish(connection, Topic.DONE, [key.id for key in stored])
        for key, mark in news.items():
            running[key].recorded = mark
        for key in stored:
            self._count(self._active[key], results[key].verdict)
        self._settle([*results, *(key for key in checked if key not in wanted)])

    def _count(self, attempt: _Attempt, verdict: Verdict) -> None:
        submission = attempt.submission
        # Anyone can read the metrics, and on a quiet server they would tell what an exam withholds.
        if submission.exam_id is None or verdict is Verdict.JE:
            self._metrics.verdicts.labels(verdict.value).inc()
            if attempt.started_at:
                self._metrics.judging.observe(time.monotonic() - attempt.started_at)
        log.info("judged", submission=submission.id, problem=submission.problem.slug, verdict=verdict.value)

    def _settle(self, submissions: Iterable[state.Pending]) -> None:
        """Lets go of submissions that have a result, ours or not, and ends what still runs for them."""
        with self._changed:
            settled = [self._active.pop(key) for key in submissions]
            if dropped := sum(attempt.result is None for attempt in settled):
                self._unfinished -= dropped
                self._has_news = True
            self._changed.notify_all()
        for attempt in settled:
            if job := attempt.job:
                job.cancel()
            attempt.entry.on_settled()


def _one_round_of(done: dict[state.Pending, Result]) -> dict[state.Pending, Result]:
    """All small results, and the first few large ones. Whoever submits meanwhile waits for the round."""
    chosen, room = {}, _MOST_OF_LARGE_RESULTS
    for key, result in done.items():
        samples = (case for case in result.cases if isinstance(case, SampleResult))
        size = sum(len(case.stdout) + len(case.stderr) for case in samples)
        if size <= _SMALL_RESULT or room > 0:
            chosen[key], room = result, room - size
    return chosen


def _compile_groups(loaded: Iterable[tuple[state.Pending, str]]) -> dict[tuple[int, str], CompileGroup]:
    """A group for each user and language. Two users' sources never meet in one process."""
    sources: dict[tuple[int, str], list[str]] = {}
    for submission, source in loaded:
        sources.setdefault((submission.user_id, submission.language), []).append(source)
    return {(user, language): CompileGroup(language, each) for (user, language), each in sources.items()}


def _take_submission(
    loaded: dict[int, tuple[state.Pending, str]], ticket: Ticket
) -> tuple[state.Pending, str] | None:
    """The ticket's submission, unless a rejudge has moved it to another version of its problem.

    That version may need other languages, and the rejudge has issued a ticket that asks for them.
    """
    if not (found := loaded.get(ticket.id)):
        return None
    is_current = ticket.problem is None or tuple(ticket.problem) == found[0].problem
    return loaded.pop(ticket.id) if is_current else None


def _wait_after_crashes_s(crashes: int) -> float:
    """A submission that might be what kills the process waits longer each time, so that others get done."""
    return (
        0
        if crashes < CRASHES_BEFORE_WAITING
        else min(2 ** (crashes - CRASHES_BEFORE_WAITING), _LONGEST_WAIT_S)
    )
