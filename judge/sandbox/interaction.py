"""Watches a submission and an interactor that run at once, each writing to the other's standard input.

The two talk directly, but we hold both ends of each pipe too. A side sees the end of its input only after
we have seen the other side end, so whichever ended first did not do so because of the other. What is
written to a side that has ended is discarded.
"""

import os
import select
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from judge.sandbox.meter import TICK_S, Activity, activity_of, transferred_bytes
from judge.sandbox.model import Stop
from judge.sandbox.watch import Watched, Watcher

_STUCK_TICKS = 5
_STUCK_TICKS_WITH_THREADS = 50  # one of the others may be about to wake and write
_PIPE_BYTES = 64 * 1024


class Pipe:
    def __init__(self) -> None:
        self.reader, self.writer = os.pipe()
        self._is_writable = True
        os.fchmod(self.reader, 0o666)  # a program that runs as another user may open /dev/stdin

    def release_writer(self) -> None:
        if self._is_writable:
            self._is_writable = False
            os.close(self.writer)

    def close(self) -> None:
        self.release_writer()
        os.close(self.reader)


class Side(NamedTuple):
    watcher: Watcher
    input: Pipe
    output: Pipe


class Conversation:
    def __init__(self, submission: Side, interactor: Side) -> None:
        self._submission, self._interactor = self._sides = submission, interactor
        self.ended: dict[Side, Watched] = {}  # in the order of their endings
        self.deadlocked = False
        self._stuck_at: object = None
        self._stuck_ticks = 0
        self._unread: int | None = None  # the input of the side that has ended
        self._events = select.poll()
        for side in self._sides:
            for descriptor in side.watcher.zygote.descriptors:
                self._events.register(descriptor, select.POLLIN)

    def follow(self, accepts: Callable[[int], bool], is_cancelled: Callable[[], bool]) -> None:
        """Returns once both sides have ended. When either fails, the other is not waited for."""
        next_tick = time.monotonic() + TICK_S
        while len(self.ended) < 2:
            ready = dict(self._events.poll(max(0.0, next_tick - time.monotonic()) * 1000))
            if self._unread is not None and self._unread in ready:
                self._discard(self._unread)
            # When both have ended, neither knew of the other, and the interactor has judged on its own.
            for side in (self._interactor, self._submission):
                if side not in self.ended and side.watcher.collect(0):
                    self._finish(side)
            if time.monotonic() >= next_tick:
                next_tick = time.monotonic() + TICK_S
                self._tick(is_cancelled() or self._has_failed(accepts))

    def _has_failed(self, accepts: Callable[[int], bool]) -> bool:
        if submitted := self.ended.get(self._submission):
            return bool(submitted.ending.exit_code or submitted.stopped)
        judged = self.ended.get(self._interactor)
        return judged is not None and not accepts(judged.ending.exit_code)

    def _finish(self, side: Side) -> None:
        self.ended[side] = side.watcher.finish()
        for descriptor in side.watcher.zygote.descriptors:
            self._events.unregister(descriptor)
        side.output.release_writer()
        self._unread = side.input.reader
        os.set_blocking(self._unread, False)
        self._events.register(self._unread, select.POLLIN)

    def _discard(self, reader: int) -> None:
        with suppress(BlockingIOError):
            if not os.read(reader, _PIPE_BYTES):
                self._events.unregister(reader)

    def _tick(self, is_over: bool) -> None:
        running = [side.watcher for side in self._sides if side not in self.ended]
        if len(running) < 2:
            for watcher in running:
                watcher.tick(must_end=is_over)
            return
        submission, interactor = running
        ours, theirs = activity_of(submission.pid), activity_of(interactor.pid)
        submission.tick(must_end=is_over, may_sleep=theirs.is_busy or bool(ours.pipe_waits))
        interactor.tick(must_end=is_over, may_sleep=ours.is_busy or bool(theirs.pipe_waits))
        # Either count alone includes other files, such as stderr and the case's input.
        sent = min(transferred_bytes(submission.pid, "wchar"), transferred_bytes(interactor.pid, "rchar"))
        if sent > submission.limits.output_bytes:
            submission.kill(Stop.OUTPUT)
        self._notice_deadlock(ours, theirs)

    def _notice_deadlock(self, ours: Activity, theirs: Activity) -> None:
        waits = ours.pipe_waits, theirs.pipe_waits
        if not all(waits) or waits != self._stuck_at:
            self._stuck_at, self._stuck_ticks = waits, 0
        elif not ours.is_busy and not theirs.is_busy:
            self._stuck_ticks += 1
        most_ticks = _STUCK_TICKS if ours.threads == theirs.threads == 1 else _STUCK_TICKS_WITH_THREADS
        if self._stuck_ticks == most_ticks:
            for side in self._sides:  # one may have closed its output, for the other to see that
                side.output.release_writer()
        elif self._stuck_ticks > most_ticks + _STUCK_TICKS:
            self.deadlocked = all(wait.is_reading for side in waits for wait in side)
            self._submission.watcher.kill(Stop.TIME)
