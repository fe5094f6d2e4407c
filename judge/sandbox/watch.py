"""Watches a running program from outside: collects its output, and kills it when it passes a limit."""

import contextlib
import os
import re
import signal
import time
from collections.abc import Callable
from typing import NamedTuple

from judge.sandbox.model import KEPT_STDERR_BYTES, MAX_THREADS, Limits, SandboxError, Stop
from judge.sandbox.zygote import Ending, Started, Zygote

_UNWATCHED_MS = 3
_TICK_S = 0.01
_PIPE_BYTES = 64 * 1024
_GAP = "\n…\n".encode()
_CLOCK_TICK_MS = 1000 / os.sysconf("SC_CLK_TCK")
_MEMORY_KIB = re.compile(rb"^Vm(?:RSS|PTE):\s*(\d+)", re.MULTILINE)


class Watched(NamedTuple):
    ending: Ending
    stopped: Stop | None
    stdout: bytes
    stderr: bytes
    report: bytes


def watch(zygote: Zygote, limits: Limits, is_cancelled: Callable[[], bool]) -> Watched:
    """Waits for the zygote's child to end. It is killed once it passes a limit or is cancelled."""
    output = _Output(zygote, limits.output_bytes)
    # Most cases end at once. Leaving their output in the pipes until then saves waking up for it.
    started, stopped = None, None
    if not zygote.has_ended(_UNWATCHED_MS):
        started, stopped = _follow(zygote, output, limits, is_cancelled)
    ending = zygote.ending()
    started = started or zygote.started()
    if started is None or started.own_pid != ending.own_pid:
        raise SandboxError("A child ended before it began its job.")
    output.drain()
    return Watched(ending, Stop.OUTPUT if output.overflowed() else stopped, *output.collected())


class _Output:
    """Reads a zygote's pipes, and keeps a bounded part of each."""

    __slots__ = ("_kept", "_limit_bytes", "_zygote")

    def __init__(self, zygote: Zygote, limit_bytes: int) -> None:
        self._zygote, self._limit_bytes = zygote, limit_bytes
        self._kept = {zygote.stdout: bytearray(), zygote.stderr: bytearray(), zygote.report: bytearray()}

    def collect(self, within_ms: float) -> bool:
        """Returns whether the child has ended."""
        ready = [pipe for pipe, _ in self._zygote.readable(within_ms)]
        for pipe in ready:
            if pipe in self._kept:
                self._read(pipe)
        return self._zygote.endings in ready

    def drain(self) -> None:
        """Goes on until the kernel says that all are empty, since the next run shares these pipes."""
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
    zygote: Zygote, output: _Output, limits: Limits, is_cancelled: Callable[[], bool]
) -> tuple[Started | None, Stop | None]:
    meter = _Meter(limits, zygote.preloaded_bytes)
    started, stopped = None, None
    next_tick = time.monotonic()
    while not output.collect(max(0.0, next_tick - time.monotonic()) * 1000):
        if time.monotonic() < next_tick:
            continue
        next_tick = time.monotonic() + _TICK_S
        started = started or zygote.started()
        if started is None:
            if meter.overdue():
                raise SandboxError("The zygote does not answer.")
        elif stopped is None:
            stopped = Stop.OUTPUT if output.overflowed() else meter.exceeded(started.pid)
            if (stopped or is_cancelled()) and not zygote.has_ended(0):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(started.pid, signal.SIGKILL)
    return started, stopped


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
        if self.overdue():
            return Stop.TIME
        process = _status(f"/proc/{pid}")
        if process is None:
            return None
        if process.threads > MAX_THREADS:
            return Stop.THREADS
        threads = [process] if process.threads == 1 else _threads(pid)
        if not any(thread.busy for thread in threads):
            self._asleep_ms += elapsed_ms
        # A main thread that has exited alone reports no memory, so the first that does is believed.
        used_bytes = next(filter(None, (_memory_bytes(thread.folder) for thread in threads)), 0)
        if used_bytes - self._preloaded_bytes > self._limits.memory_bytes:
            return Stop.MEMORY
        return Stop.TIME if max(process.cpu_ms, self._asleep_ms) > self._limits.cpu_ms else None

    def _advance(self) -> float:
        # A long gap means that we were paused, and that the program may have been waiting for us.
        before, self._sampled_at = self._sampled_at, time.monotonic()
        elapsed_ms = min(self._sampled_at - before, 3 * _TICK_S) * 1000
        self._watched_ms += elapsed_ms
        return elapsed_ms


class _Status(NamedTuple):
    folder: str
    busy: bool
    cpu_ms: float
    threads: int


def _threads(pid: int) -> list[_Status]:
    try:
        names = os.listdir(f"/proc/{pid}/task")
    except (FileNotFoundError, ProcessLookupError):
        return []
    return [status for name in names if (status := _status(f"/proc/{pid}/task/{name}"))]


def _status(folder: str) -> _Status | None:
    fields = _read(f"{folder}/stat").rpartition(b")")[2].split()  # from field 3 of proc_pid_stat(5)
    if not fields:
        return None
    cpu_ms = (int(fields[11]) + int(fields[12])) * _CLOCK_TICK_MS
    return _Status(folder, busy=fields[0] in (b"R", b"D"), cpu_ms=cpu_ms, threads=int(fields[17]))


def _memory_bytes(folder: str) -> int:
    """With page tables: scattered mappings can pile those up without making a single page resident."""
    return 1024 * sum(map(int, _MEMORY_KIB.findall(_read(f"{folder}/status"))))


def _read(path: str) -> bytes:
    """Empty once the process is gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(8192)
    except (FileNotFoundError, ProcessLookupError):
        return b""
