"""Watches a running program from outside: collects its output, and kills it when it passes a limit."""

import contextlib
import os
import select
import signal
import time
from typing import NamedTuple

from judge.sandbox.model import KEPT_STDERR_BYTES, MAX_THREADS, Limits, SandboxError, Stop
from judge.sandbox.zygote import Ending, Started, Zygote

_UNWATCHED_MS = 3
_TICK_S = 0.01
_PIPE_BYTES = 64 * 1024
_PAGE_BYTES = os.sysconf("SC_PAGESIZE")
_CLOCK_TICK_MS = 1000 / os.sysconf("SC_CLK_TCK")


class Watched(NamedTuple):
    ending: Ending
    stopped: Stop | None
    stdout: bytes
    stderr: bytes


def watch(zygote: Zygote, stdout: int, stderr: int, limits: Limits) -> Watched:
    output, noise = _Capture(stdout, limits.output_bytes), _Capture(stderr, KEPT_STDERR_BYTES)
    # Most cases end at once. Leaving their output in the pipes until then saves waking up for it.
    if zygote.has_ended(_UNWATCHED_MS):
        started, stopped = None, None
    else:
        started, stopped = _follow(zygote, output, noise, limits)
    ending = zygote.ending()
    started = started or zygote.started()
    if started is None or started.own_pid != ending.own_pid:
        raise SandboxError("A child ended before it began its job.")
    output.drain()
    noise.drain()
    stderr_text = noise.collected()[:KEPT_STDERR_BYTES]
    return Watched(ending, Stop.OUTPUT if output.overflowed else stopped, output.collected(), stderr_text)


class _Capture:
    """Reads a pipe, and drops what comes after the limit has been passed."""

    __slots__ = ("_chunks", "_room", "overflowed", "pipe")

    def __init__(self, pipe: int, limit_bytes: int) -> None:
        self.pipe = pipe
        self.overflowed = False
        self._room = limit_bytes
        self._chunks = bytearray()

    def read(self) -> int:
        chunk = os.read(self.pipe, _PIPE_BYTES)
        if not self.overflowed:
            self._chunks += chunk
            self.overflowed = len(self._chunks) > self._room
        return len(chunk)

    def drain(self) -> None:
        """With the writer gone, a short read means that the pipe is empty."""
        while self.read() == _PIPE_BYTES:
            pass

    def collected(self) -> bytes:
        return bytes(self._chunks)


def _follow(
    zygote: Zygote, output: _Capture, noise: _Capture, limits: Limits
) -> tuple[Started | None, Stop | None]:
    captures = {output.pipe: output, noise.pipe: noise}
    poller = select.poll()
    for descriptor in (*captures, zygote.endings):
        poller.register(descriptor, select.POLLIN)
    meter = _Meter(limits, zygote.preloaded_bytes)
    started, stopped = None, None
    next_tick = time.monotonic()
    while True:
        for descriptor, _ in poller.poll(max(0.0, next_tick - time.monotonic()) * 1000):
            if descriptor == zygote.endings:
                return started, stopped
            if not captures[descriptor].read():
                poller.unregister(descriptor)
        if time.monotonic() < next_tick:
            continue
        next_tick = time.monotonic() + _TICK_S
        started = started or zygote.started()
        if started is None:
            if meter.overdue():
                raise SandboxError("The zygote does not answer.")
        elif stopped is None:
            stopped = Stop.OUTPUT if output.overflowed else meter.exceeded(started.pid)
            if stopped and not zygote.has_ended(0):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(started.pid, signal.SIGKILL)


class _Meter:
    """Samples a process through /proc.

    The clock on the wall counts only while every thread sleeps, so waiting for a busy processor is free.
    """

    def __init__(self, limits: Limits, preloaded_bytes: int) -> None:
        self._limits = limits
        self._preloaded_bytes = preloaded_bytes
        self._sampled_at = time.monotonic()
        self._watched_ms = 0.0
        self._asleep_ms = 0.0

    def overdue(self) -> bool:
        """The last resort, for a program that manages to be awake at every sample."""
        self._advance()
        return self._watched_ms > 30_000 + 50 * self._limits.cpu_ms

    def exceeded(self, pid: int) -> Stop | None:
        elapsed_ms = self._advance()
        process = _status(f"/proc/{pid}/stat")
        if process is None:
            return None
        if process.threads > MAX_THREADS:
            return Stop.THREADS
        threads = [process] if process.threads == 1 else _threads(pid)
        if not any(thread.busy for thread in threads):
            self._asleep_ms += elapsed_ms
        # A main thread that has exited alone reports no memory, so every thread is asked.
        resident_bytes = max((thread.resident_bytes for thread in threads), default=0)
        if resident_bytes - self._preloaded_bytes > self._limits.memory_bytes:
            return Stop.MEMORY
        if max(process.cpu_ms, self._asleep_ms) > self._limits.cpu_ms or self.overdue():
            return Stop.TIME
        return None

    def _advance(self) -> float:
        # A long gap means that we were paused, and that the program may have been waiting for us.
        before, self._sampled_at = self._sampled_at, time.monotonic()
        elapsed_ms = min(self._sampled_at - before, 3 * _TICK_S) * 1000
        self._watched_ms += elapsed_ms
        return elapsed_ms


class _Status(NamedTuple):
    busy: bool
    cpu_ms: float
    threads: int
    resident_bytes: int


def _threads(pid: int) -> list[_Status]:
    try:
        names = os.listdir(f"/proc/{pid}/task")
    except (FileNotFoundError, ProcessLookupError):
        return []
    return [status for name in names if (status := _status(f"/proc/{pid}/task/{name}/stat"))]


def _status(path: str) -> _Status | None:
    try:
        with open(path, "rb", buffering=0) as file:
            fields = file.read(1024).rpartition(b")")[2].split()  # from field 3 of proc_pid_stat(5)
    except (FileNotFoundError, ProcessLookupError):
        return None
    return _Status(
        busy=fields[0] in (b"R", b"D"),
        cpu_ms=(int(fields[11]) + int(fields[12])) * _CLOCK_TICK_MS,
        threads=int(fields[17]),
        resident_bytes=int(fields[21]) * _PAGE_BYTES,
    )
