"""Turns tickets into stored results: it decides when each begins, and when to store what has finished.

One thread does all the reading and writing, so that slots never wait for the database, and so that whatever
has finished since its last round is stored with one commit.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import sqlalchemy as sa
import structlog

from app.core.database import Database
from app.core.metrics import Metrics
from app.problems.catalog import Catalog
from app.queue.backlog import Backlog, Room
from app.queue.hub import TAKEN_BACK, Hub
from app.queue.queue import Ticket
from app.submissions import state
from app.submissions.judging import Judge, Judging
from app.submissions.recording import Recorder
from app.submissions.state import Pending
from judge.model.results import Result
from judge.sandbox.compile_group import CompileGroup
from judge.scheduling.scheduler import Scheduler

_PROGRESS_S = 0.1
_GATHER_S = 0.07
_RETRY_S = 1.0
_MOST_HELD = 512  # of all users together, which bounds the sources in memory
_MOST_LOADED = 64  # in one round

log = structlog.get_logger()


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
        self._database, self._slots = database, scheduler.slots
        self._judge = Judge(catalog, scheduler, metrics, self._on_result)
        self._recorder = Recorder(database, hub, metrics, quota_bytes)
        self._changed = threading.Condition()
        self._backlog = Backlog[Ticket]()
        self._active: dict[Pending, Judging] = {}
        self._unfinished = 0  # of the active ones
        self._has_news = self._is_unsure = self._stopped = False
        metrics.slots.set(scheduler.slots)
        metrics.busy_slots.set_function(lambda: scheduler.busy)
        hub.subscribe(TAKEN_BACK, self._check_soon)
        self._thread = threading.Thread(target=self._work, name="results", daemon=True)
        self._thread.start()

    def accept(self, tickets: Sequence[Ticket], on_settled: Callable[[], object] = lambda: None) -> None:
        with self._changed:
            self._backlog.add(tickets, on_settled)
            self._notify()

    def with_room(self, lanes: Iterable[str]) -> set[str]:
        with self._changed:
            return self._backlog.with_room(lanes, self._room())

    def stop(self, grace_s: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not (self._backlog or self._active), grace_s)
            self._stopped = True
            self._changed.notify_all()
        self._thread.join()

    def _notify(self) -> None:
        with self._changed:
            self._has_news = True
            self._changed.notify_all()

    def _check_soon(self, _: Sequence[int]) -> None:
        """The database has the last word, since news of a rejudge may arrive after its new ticket."""
        self._is_unsure = True
        self._notify()

    def _room(self) -> Room:
        """How many more submissions each lane may start. In a crowd, each gets only a few."""
        held, slow = Counter[str](), Counter[str]()
        for judging in self._active.values():
            if judging.result is None or judging.is_put_off:
                (slow if judging.is_slow else held)[judging.ticket.lane] += 1
        window = 4 * self._slots  # enough of one user's to keep every slot busy between two rounds
        most = window if self._unfinished < 8 * window else 2
        spare = max(_MOST_HELD, 16 * window) - self._unfinished
        # A few slow programs do not count, or they would keep their owner's next ones waiting.
        return lambda lane: min(spare, most - held[lane] - max(0, slow[lane] - 3 * most))

    def _work(self) -> None:
        progress_due = 0.0
        while not self._stopped:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._has_news or self._stopped, _GATHER_S if self._active else None
                )
                is_unsure, self._has_news, self._is_unsure = self._is_unsure, False, False
            try:
                if is_due := time.monotonic() >= progress_due:
                    progress_due = time.monotonic() + _PROGRESS_S
                self._begin_more()
                self._settle(self._recorder.record(self._active, progress=is_due, check_all=is_unsure))
            except Exception:  # a full disk, or a database that is restarting: nothing is dropped meanwhile
                log.exception("results could not be stored; trying again")
                time.sleep(_RETRY_S)
                self._has_news = self._is_unsure = True
        for judging in self._active.values():
            judging.drop()
        try:
            self._recorder.hand_back(self._active)
            self._settle([key for key, judging in self._active.items() if judging.result])
        except sa.exc.SQLAlchemyError:
            log.exception("unfinished submissions could not be handed back; they will be judged again")

    def _begin_more(self) -> None:
        with self._changed:
            ready = self._backlog.ready(self._room(), _MOST_LOADED)
        if not ready:
            return
        with self._database.read() as connection:
            loaded = state.load(connection, [ticket.id for ticket, _ in ready])
        groups = _compile_groups(loaded.values())
        for ticket, on_settled in ready:
            judging = None
            # After a rejudge on another version, which may need other languages, there is a newer ticket.
            if ticket.id in loaded and ticket.problem == loaded[ticket.id][0].problem:
                submission, source = loaded.pop(ticket.id)
                group = groups[submission.user_id, submission.language]
                judging = Judging(ticket, on_settled, submission, source, group)
            with self._changed:
                self._backlog.remove_first(ticket.lane)
                if judging:
                    self._active[judging.submission] = judging
                    self._unfinished += 1
                if not judging or len(ready) == _MOST_LOADED:
                    self._notify()  # there is room for more
            if judging:
                self._judge.start(judging)
            else:
                on_settled()

    def _on_result(self, judging: Judging, result: Result) -> None:
        with self._changed:
            if judging.submission in self._active and not self._stopped:
                judging.result = result
                self._unfinished -= 1
            # While the slots have plenty left to do, results gather for one commit.
            if self._unfinished <= self._slots:
                self._notify()

    def _settle(self, submissions: Iterable[Pending]) -> None:
        """Lets go of submissions that have a result, ours or not."""
        with self._changed:
            settled = [self._active.pop(key) for key in submissions]
            dropped = sum(judging.result is None for judging in settled)
            self._unfinished -= dropped
            if dropped or any(each.is_put_off for each in (*settled, *self._active.values())):
                self._has_news = True  # there is room for more, or results are left for another round
            self._changed.notify_all()
        for judging in settled:
            judging.drop()
            judging.on_settled()


def _compile_groups(loaded: Iterable[tuple[Pending, str]]) -> dict[tuple[int, str], CompileGroup]:
    """A group for each user and language. Two users' sources never meet in one process."""
    sources: dict[tuple[int, str], list[str]] = {}
    for submission, source in loaded:
        sources.setdefault((submission.user_id, submission.language), []).append(source)
    return {(user, language): CompileGroup(language, each) for (user, language), each in sources.items()}
