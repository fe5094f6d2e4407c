"""Shares the slots between everyone who wants programs run.

A workflow is a coroutine that asks for slots with `await on_slots(...)` or `await on_slot(...)`. It needs no
event loop: the slot that finishes its last step resumes it there and then, so its next steps are queued
before that slot looks for other work. `judge.scheduling.turns` decides whose step comes next.

A step may be interrupted in the middle of a run and started again, so it records nothing until its runs end.
"""

import os
import sys
import threading
import time
import types
import weakref
from collections import Counter, deque
from collections.abc import Callable, Coroutine, Generator, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from judge.sandbox.model import Cancelled, FolderLimits, SandboxError
from judge.sandbox.runtimes import DEFAULT_LANGUAGE, Runtime
from judge.scheduling.turns import Claimant, Turn, Turns

if TYPE_CHECKING:
    from judge.sandbox.host import Host
    from judge.sandbox.slot import Slot

Item = TypeVar("Item")
Value = TypeVar("Value")
Workflow = Coroutine[Any, Any, Value]

IDLE_S = 300

_is_scheduled = ContextVar("is_scheduled", default=False)


@types.coroutine
def on_slots(
    step: Callable[["Slot", Item], Value], items: Iterable[Item], is_slow: Callable[[], bool] | None = None
) -> Generator[Any, Any, list[Value]]:
    """Runs `step` for every item, started in order and spread over the slots.

    Once `is_slow` says so after a step, the rest of the workflow runs in the background.
    """
    if not _is_scheduled.get():
        raise RuntimeError(
            "A workflow cannot be awaited under asyncio. "
            "Use `await asyncio.wrap_future(scheduler.start(workflow))`."
        )
    items = list(items)
    values: list[Value] = (yield step, items, is_slow) if items else []
    return values


async def on_slot(step: Callable[["Slot"], Value]) -> Value:
    return (await on_slots(lambda slot, _: step(slot), [None]))[0]


@dataclass(eq=False)
class _Steps:
    """What one `await on_slots(...)` asks for."""

    function: Callable[["Slot", Any], Any]
    items: list[Any]
    is_slow: Callable[[], bool] | None

    def __post_init__(self) -> None:
        self.unstarted = deque(range(len(self.items)))
        self.values: list[Any] = [None] * len(self.items)
        self.running = 0
        self.error: Exception | None = None


@dataclass(eq=False)
class _Workflow(Claimant):
    coroutine: Workflow[Any]
    future: Future[Any] = field(default_factory=Future)
    steps: _Steps | None = None  # None while the coroutine itself runs, and after its end


class _Busy(NamedTuple):
    turn: Turn[_Workflow]
    since: float


class Scheduler:
    def __init__(self, host: "Host", slots: int, idle_s: float = IDLE_S) -> None:
        """Returns once every slot has passed the default runtime's self-test.

        A zygote that has had no run for `idle_s` gives its memory back, and starts again when it is needed.
        """
        from judge.sandbox.self_tests import SelfTests  # Linux only
        from judge.sandbox.slot import Slot

        self.host = host
        self.slots = slots
        self.self_tests = SelfTests(host)
        self._idle_s = idle_s
        self._sweep_s = idle_s / 4
        self._slots = [Slot(host, self.self_tests.passes) for _ in range(slots)]
        self._busy: dict[Slot, _Busy] = {}
        self._turns = Turns[_Workflow]()
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)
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

    @property
    def busy(self) -> int:
        return len(self._busy)

    def start(
        self, workflow: Workflow[Value], owner: Hashable = None, *, background: bool = False
    ) -> Future[Value]:
        """Begins a workflow on its owner's turns. Cancelling the future ends the workflow and its runs."""
        started = _Workflow(workflow)
        # In a cycle with its workflow, a large result would stay in memory until the collector came by.
        started.future.add_done_callback(partial(self._note_done, weakref.ref(started)))
        with self._lock:
            self._turns.join(started, owner, background)
        self._resume(started, None, None)
        if not background and self.busy == self.slots:
            with self._lock:
                self._free_a_slot_for(owner)
        return started.future

    def run(self, workflow: Workflow[Value]) -> Value:
        return self.start(workflow).result()

    def self_test(self, language: str) -> None:
        self.run(on_slot(lambda slot: slot.self_test(language)))

    def close(self) -> None:
        """Unfinished workflows fail with a SandboxError."""
        with self._lock:
            self._closed = True
            self._changed.notify_all()
        for slot in self._slots:
            slot.interrupt()
        self.self_tests.close()
        for thread in self._threads:
            thread.join()
        with self._lock:
            waiting = [workflow for workflow in self._turns.waiting() if self._is_ready_to_resume(workflow)]
        for workflow in waiting:
            self._resume(workflow, None, None)

    def _resume(self, workflow: _Workflow, values: Sequence[Any] | None, error: Exception | None) -> None:
        outside = _is_scheduled.set(True)
        try:
            if self._closed or workflow.future.cancelled():
                workflow.coroutine.close()
                raise SandboxError("The judge is shutting down.")
            steps = _Steps(*(workflow.coroutine.throw(error) if error else workflow.coroutine.send(values)))
        except Exception as ending:
            self._end(workflow, ending)
            return
        finally:
            _is_scheduled.reset(outside)
        with self._lock:
            workflow.steps = steps
            self._turns.ask(workflow)
            self._changed.notify(len(steps.items))
        self._end_if_cancelled(workflow)

    def _end(self, workflow: _Workflow, ending: Exception) -> None:
        with self._lock:
            self._turns.leave(workflow)
        with suppress(InvalidStateError):  # it was cancelled
            if isinstance(ending, StopIteration):
                workflow.future.set_result(ending.value)
            else:
                workflow.future.set_exception(ending)

    def _note_done(self, reference: "weakref.ref[_Workflow]", _: Future[Any]) -> None:
        if workflow := reference():
            self._end_if_cancelled(workflow)

    def _end_if_cancelled(self, workflow: _Workflow) -> None:
        if not workflow.future.cancelled():
            return
        with self._lock:
            for slot, busy in self._busy.items():
                slot.cancelled |= busy.turn.workflow is workflow
            must_end = self._is_ready_to_resume(workflow)
        if must_end:
            self._resume(workflow, None, None)

    def _is_ready_to_resume(self, workflow: _Workflow) -> bool:
        """Gives up the workflow's unstarted steps. True, for one caller only, once none is running either."""
        if workflow.steps is None:
            return False
        workflow.steps.unstarted.clear()
        self._turns.stop_asking(workflow)
        if workflow.steps.running:
            return False
        workflow.steps = None
        return True

    def _free_a_slot_for(self, owner: Hashable) -> None:
        """Interrupts the newest step that runs beyond its owner's share, unless `owner` has a slot."""
        in_use = {slot: busy for slot, busy in self._busy.items() if not slot.cancelled}
        if any(
            turn.owner.name == owner and not turn.workflow.owner.is_background for turn, _ in in_use.values()
        ):
            return
        held = Counter(turn.owner.name for turn, _ in in_use.values())
        spare = [slot for slot, (turn, _) in in_use.items() if turn.may_yield(held[turn.owner.name])]
        if spare and len(in_use) == self.slots:
            max(spare, key=lambda slot: in_use[slot].since).cancelled = True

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
            swept_at = time.monotonic()
            while self._take_a_step(slot):
                if time.monotonic() - swept_at >= self._sweep_s:
                    slot.close_idle(self._idle_s)
                    swept_at = time.monotonic()
        finally:
            slot.close()

    def _take_a_step(self, slot: "Slot") -> bool:
        """Runs the next step, unless none comes before the next sweep. False once the scheduler is closed."""
        with self._lock:
            while self._closed or (turn := self._turns.take()) is None:
                if self._closed:
                    return False
                if not self._changed.wait(self._sweep_s):
                    return True
            workflow, began = turn.workflow, time.monotonic()
            steps = workflow.steps
            assert steps is not None
            position = steps.unstarted.popleft()
            steps.running += 1
            if not steps.unstarted:
                self._turns.stop_asking(workflow)
            slot.cancelled, self._busy[slot] = False, _Busy(turn, began)

        was_interrupted = False
        try:
            steps.values[position] = steps.function(slot, steps.items[position])
        except Cancelled:
            was_interrupted = True
        except Exception as error:
            steps.error = steps.error or error

        with self._lock:
            del self._busy[slot]
            steps.running -= 1
            self._turns.give_back(turn, time.monotonic() - began)
            if steps.is_slow and steps.is_slow():
                self._turns.send_to_background(workflow)
            if was_interrupted:
                steps.unstarted.appendleft(position)
                self._turns.ask(workflow)
                self._changed.notify()
            goes_on = steps.unstarted and not (steps.error or workflow.future.cancelled())
            must_resume = not goes_on and self._is_ready_to_resume(workflow)
        if must_resume:
            self._resume(workflow, steps.values, steps.error)
        return True


@contextmanager
def open_scheduler(
    runtimes: Iterable[Runtime],
    slots: int,
    private: Iterable[Path] = (),
    idle_s: float = IDLE_S,
    folder: FolderLimits | None = None,
) -> Iterator[Scheduler]:
    """Raises SandboxError where programs cannot be confined. `private` paths are never readable to them."""
    if sys.platform != "linux":
        raise SandboxError("Judging needs Linux. On Windows use WSL 2; on macOS use Docker.")
    from judge.sandbox.host import Host

    with (
        closing(Host(runtimes, private, folder)) as host,
        closing(Scheduler(host, slots, idle_s)) as scheduler,
    ):
        yield scheduler
