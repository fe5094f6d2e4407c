"""Watches a running program from outside: collects its output, and kills it when it passes a limit."""

import contextlib
import os
import signal
import time
from collections.abc import Callable
from typing import NamedTuple

from judge.sandbox.meter import TICK_S, Meter
from judge.sandbox.model import KEPT_STDERR_BYTES, Limits, SandboxError, Stop
from judge.sandbox.zygote import Ending, Started, Zygote

_UNWATCHED_MS = 3
_PIPE_BYTES = 64 * 1024
_GAP = "\n…\n".encode()


class Watched(NamedTuple):
    ending: Ending
    stopped: Stop | None
    suspects_huge_pages: bool
    stdout: bytes
    stderr: bytes
    report: bytes


def watch(zygote: Zygote, limits: Limits, is_cancelled: Callable[[], bool]) -> Watched:
    """Waits for the zygote's child to end. It is killed once it passes a limit or is cancelled."""
    output = _Output(zygote, limits.output_bytes)
    # Most cases end at once. Leaving their output in the pipes until then saves waking up for it.
    started, stopped, suspects_huge_pages = None, None, False
    if not zygote.has_ended(_UNWATCHED_MS):
        meter = Meter(zygote, limits)
        started, stopped = _follow(zygote, output, meter, is_cancelled)
        suspects_huge_pages = meter.suspects_huge_pages
    ending = zygote.ending()
    started = started or zygote.started()
    if started is None or started.own_pid != ending.own_pid:
        raise SandboxError("A child ended before it began its job.")
    output.drain()
    return Watched(
        ending, Stop.OUTPUT if output.overflowed() else stopped, suspects_huge_pages, *output.collected()
    )


class _Output:
    """Reads a zygote's pipes, and keeps a bounded part of each."""

    __slots__ = ("_kept", "_limit_bytes", "_zygote")

    def __init__(self, zygote: Zygote, limit_bytes: int) -> None:
        self._zygote, self._limit_bytes = zygote, limit_bytes
        self._kept = {zygote.stdout: bytearray(), zygote.stderr: bytearray(), zygote.report: bytearray()}

    def collect(self, within_ms: float) -> bool:
        """Reads what arrives within this time, and returns whether the child has ended."""
        ready = [pipe for pipe, _ in self._zygote.readable(within_ms)]
        for pipe in ready:
            if pipe in self._kept:
                self._read(pipe)
        return self._zygote.endings in ready

    def drain(self) -> None:
        """Reads until the kernel says that every pipe is empty, since the next run shares them."""
        while ready := self._zygote.readable(0):
            for pipe, _ in ready:
                if pipe not in self._kept or not self._read(pipe):
                    raise SandboxError("The zygote died.")

    def overflowed(self) -> bool:
        feedback = self._zygote.feedback
        return self._stdout_overflowed() or (feedback is not None and feedback.overflowed())

    def _stdout_overflowed(self) -> bool:
        return len(self._kept[self._zygote.stdout]) > self._limit_bytes

    def collected(self) -> tuple[bytes, bytes, bytes]:
        stdout, stderr, report = self._kept.values()
        return bytes(stdout), bytes(stderr), bytes(report)

    def _read(self, pipe: int) -> int:
        chunk, kept = os.read(pipe, _PIPE_BYTES), self._kept[pipe]
        if pipe != self._zygote.stdout:
            kept += chunk
            if len(kept) > KEPT_STDERR_BYTES:  # the end is where a traceback is
                half = KEPT_STDERR_BYTES // 2
                kept[half : len(_GAP) - half] = _GAP
        elif not self._stdout_overflowed():
            kept += chunk
        return len(chunk)


def _follow(
    zygote: Zygote, output: _Output, meter: Meter, is_cancelled: Callable[[], bool]
) -> tuple[Started | None, Stop | None]:
    started, stopped, is_killed = None, None, False
    next_tick = time.monotonic()
    while not output.collect(max(0.0, next_tick - time.monotonic()) * 1000):
        if time.monotonic() < next_tick:
            continue
        next_tick = time.monotonic() + TICK_S
        started = started or zygote.started()
        if started is None or is_killed:
            meter.sample(None)
            continue
        stopped = Stop.OUTPUT if output.overflowed() else meter.sample(started.pid)
        is_killed = stopped is not None or is_cancelled()
        if is_killed and not zygote.has_ended(0):
            with contextlib.suppress(ProcessLookupError):
                os.kill(started.pid, signal.SIGKILL)
    return started, stopped
