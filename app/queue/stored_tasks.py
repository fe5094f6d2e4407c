"""Performs the tasks that nobody waits for, whose input and result lie in the database."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import structlog

from app.queue.backlog import Backlog, Waiting
from app.queue.queue import TaskTicket

_THREADS_PER_SLOT = 8  # each holds one task's data, so this bounds their memory
_BEGUN_PER_SLOT = 2  # of one lane, like the next
_HELD_PER_SLOT = 8
_RETRY_S = 1

log = structlog.get_logger()


class StoredTasks:
    """A lane's next ticket joins the end of the threads' line, so lanes take turns."""

    def __init__(self, perform: Callable[[int], object], slots: int) -> None:
        self._perform, self._slots = perform, slots
        self._threads = ThreadPoolExecutor(_THREADS_PER_SLOT * slots, "stored-task")
        self._backlog = Backlog[TaskTicket]()
        self._begun = Counter[str]()  # by lane
        self._changed = threading.Condition()
        self._stopping = threading.Event()

    def accept(self, tickets: Iterable[TaskTicket], on_settled: Callable[[], object] = lambda: None) -> None:
        with self._changed:
            self._backlog.add(tickets, on_settled)
            self._begin_more()

    def with_room(self, lanes: Iterable[str]) -> set[str]:
        with self._changed:
            return self._backlog.with_room(lanes, self._room(_HELD_PER_SLOT))

    def begin_no_more(self) -> None:
        self._stopping.set()

    def wait_for_the_begun(self, timeout_s: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._begun, timeout_s)

    def _room(self, per_slot: int) -> Callable[[str], int]:
        return lambda lane: per_slot * self._slots - self._begun[lane]

    def _begin_more(self) -> None:
        for each in () if self._stopping.is_set() else self._backlog.ready(self._room(_BEGUN_PER_SLOT)):
            self._backlog.remove_first(each.ticket.lane)
            self._begun[each.ticket.lane] += 1
            self._threads.submit(self._settle, each)

    def _settle(self, waiting: Waiting[TaskTicket]) -> None:
        while not self._stopping.is_set():
            try:
                self._perform(waiting.ticket.id)
            except Exception as error:  # a full disk, or a database that is restarting: nothing is dropped
                if not self._stopping.wait(_RETRY_S):
                    log.warning("a stored task is delayed", error=repr(error))
            else:
                waiting.on_settled()
                break
        with self._changed:
            self._begun -= Counter([waiting.ticket.lane])
            self._begin_more()
            self._changed.notify_all()
