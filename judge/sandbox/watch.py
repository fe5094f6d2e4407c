"""Watches a running program from outside: collects its output, and kills it when it passes a limit."""

import contextlib
import io
import os
import signal
import time
from collections.abc import Callable
from typing import NamedTuple

from judge.sandbox.meter import TICK_S, Meter
from judge.sandbox.model import KEPT_STDERR_BYTES, Limits, SandboxError, Stop
from judge.sandbox.zygote import Ending, Started, Zygote

UNWATCHED_MS = 3
_GAP = "\n…\n".encode()


class Watched(NamedTuple):
    ending: Ending
    stopped: Stop | None
    killed_by_other: bool  # from outside, unless the program killed itself
    suspects_huge_pages: bool
    stdout: bytes
    stderr: bytes
    report: bytes


class Watcher:
    """Follows the request that a zygote has just been sent, until its child ends."""

    __slots__ = ("_is_killed", "_meter", "_output", "_started", "_stopped", "limits", "zygote")

    def __init__(self, zygote: Zygote, limits: Limits) -> None:
        self.zygote, self.limits = zygote, limits
        self._output = _Output(zygote, limits)
        self._meter: Meter | None = None
        self._started: Started | None = None
        self._stopped: Stop | None = None
        self._is_killed = False

    @property
    def pid(self) -> int | None:
        """The child's process id, once it has its request."""
        self._started = self._started or self.zygote.started()
        return self._started.pid if self._started else None

    def wait(self, is_cancelled: Callable[[], bool]) -> Watched:
        """Waits for the child to end. It is killed once it passes a limit or is cancelled."""
        # Most cases end at once. Leaving their output in the pipes until then saves waking up for it.
        if not self.zygote.has_ended(UNWATCHED_MS):
            next_tick = time.monotonic()
            while not self.collect(max(0.0, next_tick - time.monotonic()) * 1000):
                if time.monotonic() >= next_tick:
                    next_tick = time.monotonic() + TICK_S
                    self.tick(must_end=is_cancelled())
        return self.finish()

    def collect(self, within_ms: float) -> bool:
        """Reads the output that arrives within this time, and returns whether the child has ended."""
        return self._output.collect(within_ms)

    def tick(self, must_end: bool, may_sleep: bool = False) -> None:
        """Samples the child, and kills it if it has passed a limit or must end anyway."""
        self._meter = self._meter or Meter(self.zygote, self.limits)
        if self._is_killed or (pid := self.pid) is None:
            self._meter.sample(None)
            return
        stopped = Stop.OUTPUT if self._output.overflowed() else self._meter.sample(pid, may_sleep)
        # A toolchain hides no files, and looking for those would slow a build.
        if not stopped and self.zygote.folder.is_overfull(None if self.zygote.blueprint.builds else pid):
            stopped = Stop.FOLDER
        if stopped or must_end:
            self.kill(stopped)

    def kill(self, reason: Stop | None) -> None:
        if self._is_killed or (pid := self.pid) is None:
            return
        self._is_killed, self._stopped = True, reason
        if not self.zygote.has_ended(0):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def finish(self) -> Watched:
        """Returns how the child ended, and leaves the zygote ready for its next request."""
        ending = self.zygote.ending()
        if ending.own_pid != (self._started.own_pid if self._started else self.zygote.started_as()):
            raise SandboxError("A child ended before it began its run.")
        self._output.drain()
        return Watched(
            ending,
            Stop.OUTPUT if self._output.overflowed() else self._stopped,
            ending.exit_code == -signal.SIGKILL and not self._is_killed,
            self._meter is not None and self._meter.suspects_huge_pages,
            *self._output.collected(),
        )


class _Output:
    """Reads a zygote's pipes, and keeps a bounded part of each."""

    __slots__ = ("_kept", "_limits", "_stdout", "_zygote")

    def __init__(self, zygote: Zygote, limits: Limits) -> None:
        self._zygote, self._limits = zygote, limits
        self._kept = {zygote.stdout: bytearray(), zygote.stderr: bytearray(), zygote.report: bytearray()}
        self._stdout = io.BytesIO()  # unless it is trimmed; this hands over its bytes without a copy

    def collect(self, within_ms: float) -> bool:
        """Reads what arrives within this time, and returns whether the child has ended."""
        ready = [pipe for pipe, _ in self._zygote.readable(within_ms)]
        for pipe in ready:
            if pipe in self._kept and (chunk := self._zygote.reader.read(pipe)):
                self._keep(pipe, chunk)
        return self._zygote.endings in ready

    def drain(self) -> None:
        """Reads until the kernel says that every pipe is empty, since the next run shares them."""
        for pipe in self._kept:
            while (chunk := self._zygote.reader.read(pipe)) is not None:
                if not chunk:
                    raise SandboxError("The zygote died.")
                self._keep(pipe, chunk)

    def overflowed(self) -> bool:
        return self._stdout.tell() > self._limits.output_bytes

    def collected(self) -> tuple[bytes, bytes, bytes]:
        stdout, stderr, report = self._kept.values()
        return self._stdout.getvalue() or bytes(stdout), bytes(stderr), bytes(report)

    def _keep(self, pipe: int, chunk: bytes) -> None:
        kept = self._kept[pipe]
        if pipe != self._zygote.stdout or self._limits.trims_stdout:
            kept += chunk
            most = self._limits.stderr_bytes if pipe == self._zygote.stderr else KEPT_STDERR_BYTES
            if len(kept) > most:  # the end is where a traceback is
                half = most // 2
                kept[half : len(_GAP) - half] = _GAP
        elif not self.overflowed():
            self._stdout.write(chunk)
