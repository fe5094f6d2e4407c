"""Shares the slots between everyone who wants programs run.

A job is a coroutine that asks for slots with `await on_slots(...)` or `await on_slot(...)`. It needs no
event loop: the slot that finishes a job's last step resumes it there and then, so its next steps are queued
before that slot looks for other work.

Users take turns by the time that they have used, one case at a time. A newcomer therefore waits for at most
one case, however much others have queued and however slow their programs are. One user's jobs share that
user's turns in the same way, so a corrected program does not wait for the endless loop that it replaces.
"""

import itertools
import os
import sys
import threading
import time
import types
from collections import deque
from collections.abc import Callable, Coroutine, Generator, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from judge.sandbox.model import SandboxError
from judge.sandbox.runtimes import DEFAULT_LANGUAGE, Runtime

if TYPE_CHECKING:
    from judge.sandbox.host import Host
    from judge.sandbox.slot import Slot

Item = TypeVar("Item")
Value = TypeVar("Value")
Job = Coroutine[Any, Any, Value]

BACKGROUND = object()
"""The owner of work that runs only when nobody else's is waiting."""

# Those within one turn of each other go in order of arrival, so that short jobs finish one after another.
_TURN_S = 0.1


@types.coroutine
def on_slots(
    step: Callable[["Slot", Item], Value], items: Iterable[Item]
) -> Generator[Any, Any, list[Value]]:
    """Runs `step` for every item, started in order and spread over the slots."""
    items = list(items)
    values: list[Value] = (yield step, items) if items else []
    return values


async def on_slot(step: Callable[["Slot"], Value]) -> Value:
    return (await on_slots(lambda slot, _: step(slot), [None]))[0]


@dataclass(eq=False)
class _Owner:
    name: Hashable
    number: int
    used_s: float
    jobs: int = 0
    waiting: list["_Batch"] = field(default_factory=list)  # those with steps not yet started

    def rank(self) -> tuple[bool, float, int]:
        return self.name is BACKGROUND, self.used_s // _TURN_S, self.number


@dataclass(eq=False)
class _Running:
    number: int
    owner: _Owner
    coroutine: Job[Any]
    future: Future[Any]
    used_s: float = 0.0
    rank: tuple[float, int] = field(init=False)  # kept, since every step compares all its owner's jobs

    def __post_init__(self) -> None:
        self.charge(0)

    def charge(self, elapsed_s: float) -> None:
        self.used_s += elapsed_s
        self.rank = self.used_s // _TURN_S, self.number


@dataclass(eq=False)
class _Batch:
    job: _Running
    step: Callable[["Slot", Any], Any]
    unstarted: deque[tuple[int, Any]]
    values: list[Any]
    unfinished: int
    error: Exception | None = None


class Scheduler:
    def __init__(self, host: "Host", slots: int) -> None:
        """Returns once every slot has passed the default runtime's self-test."""
        from judge.sandbox.slot import Slot  # Linux only

        self.host = host
        self._slots = [Slot(host) for _ in range(slots)]
        self.slots = slots
        self.busy = 0
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)
        self._owners: dict[Hashable, _Owner] = {}
        self._numbers = itertools.count()
        self._fair_share_s = 0.0  # what an owner who had always been here would have used
        self._closed = False
        ready: list[Future[None]] = [Future() for _ in range(slots)]
        self._threads = [
            threading.Thread(
                target=self._serve, args=(number, ready[number]), name=f"slot-{number}", daemon=True
            )
            for number in range(slots)
        ]
        for thread in self._threads:
            thread.start()
        try:
            for future in ready:
                future.result()
        except BaseException:
            self.close()
            raise

    def start(self, job: Job[Value], owner: Hashable = None) -> Future[Value]:
        future: Future[Value] = Future()
        future.set_running_or_notify_cancel()
        with self._lock:
            if owner not in self._owners:
                self._owners[owner] = _Owner(owner, next(self._numbers), self._fair_share_s)
            self._owners[owner].jobs += 1
            running = _Running(next(self._numbers), self._owners[owner], job, future)
        self._resume(running, None, None)
        return future

    def run(self, job: Job[Value]) -> Value:
        return self.start(job).result()

    def self_test(self, language: str) -> None:
        self.run(on_slot(lambda slot: slot.self_test(language)))

    def close(self) -> None:
        """Unfinished jobs fail with a SandboxError."""
        with self._lock:
            self._closed = True
            self._changed.notify_all()
        for slot in self._slots:
            slot.interrupt()
        for thread in self._threads:
            thread.join()
        for batch in [batch for owner in list(self._owners.values()) for batch in owner.waiting]:
            self._resume(batch.job, None, None)

    def _resume(self, job: _Running, values: Sequence[Any] | None, error: Exception | None) -> None:
        try:
            if self._closed:
                job.coroutine.close()
                raise SandboxError("The judge is shutting down.")
            step, items = job.coroutine.throw(error) if error else job.coroutine.send(values)
        except StopIteration as finished:
            self._forget(job)
            job.future.set_result(finished.value)
        except Exception as failure:
            self._forget(job)
            job.future.set_exception(failure)
        else:
            batch = _Batch(job, step, deque(enumerate(items)), [None] * len(items), len(items))
            with self._lock:
                job.owner.waiting.append(batch)
                self._changed.notify(len(items))

    def _forget(self, job: _Running) -> None:
        with self._lock:
            job.owner.jobs -= 1
            if not job.owner.jobs:
                del self._owners[job.owner.name]

    def _serve(self, number: int, ready: Future[None]) -> None:
        slot = self._slots[number]
        # With a processor for each slot, staying on it keeps caches warm. Its zygotes inherit this.
        if len(processors := sorted(os.sched_getaffinity(0))) == self.slots:
            os.sched_setaffinity(0, {processors[number]})
        try:
            slot.self_test(DEFAULT_LANGUAGE)
        except Exception as error:
            ready.set_exception(error)
        else:
            ready.set_result(None)
            while self._take_a_step(slot):
                pass
        finally:
            slot.close()

    def _take_a_step(self, slot: "Slot") -> bool:
        with self._lock:
            while not (owners := [owner for owner in self._owners.values() if owner.waiting]) or self._closed:
                if self._closed:
                    return False
                self._changed.wait()
            owner = min(owners, key=_Owner.rank)
            batch = min(owner.waiting, key=attrgetter("job.rank"))
            position, item = batch.unstarted.popleft()
            if not batch.unstarted:
                owner.waiting.remove(batch)
            self.busy += 1

        began = time.monotonic()
        try:
            if batch.error is None:
                batch.values[position] = batch.step(slot, item)
        except Exception as error:
            batch.error = error
        elapsed_s = time.monotonic() - began

        with self._lock:
            self.busy -= 1
            batch.job.charge(elapsed_s)
            if owner.name is not BACKGROUND:
                owner.used_s += elapsed_s
                self._fair_share_s += elapsed_s / (len(self._owners) - (BACKGROUND in self._owners))
            batch.unfinished -= 1
            is_last = not batch.unfinished
        if is_last:
            self._resume(batch.job, batch.values, batch.error)
        return True


@contextmanager
def open_scheduler(
    runtimes: Iterable[Runtime], slots: int, private: Iterable[Path] = ()
) -> Iterator[Scheduler]:
    """Raises SandboxError where programs cannot be confined. `private` paths are never readable to them."""
    if sys.platform != "linux":
        raise SandboxError("Judging needs Linux. On Windows use WSL 2; on macOS use Docker.")
    from judge.sandbox.host import Host

    with closing(Host(runtimes, private)) as host, closing(Scheduler(host, slots)) as scheduler:
        yield scheduler
