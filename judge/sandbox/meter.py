"""Samples a running program through /proc: its time, its memory and its threads."""

import ctypes
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from judge.sandbox.huge_pages import stranded_bytes
from judge.sandbox.inside.protocol import NOBODY
from judge.sandbox.model import MAX_THREADS, UNRESPONSIVE_S, Limits, SandboxError, Stop

if TYPE_CHECKING:
    from judge.sandbox.zygote import Zygote

TICK_S = 0.01

_SEARCH_MS = 50  # between two searches of all processes for those of a build
_CLOCK_TICK_MS = 1000 / os.sysconf("SC_CLK_TCK")
_MEMORY_KIB = re.compile(rb"^Vm(?:RSS|PTE|Swap):\s*(\d+)", re.MULTILINE)
_ANONYMOUS_KIB = re.compile(rb"^(?:RssAnon|VmSwap):\s*(\d+)", re.MULTILINE)
_PARENT = re.compile(rb"^PPid:\s*(\d+)", re.MULTILINE)
_STACK_KIB = re.compile(rb"^VmStk:\s*(\d+)", re.MULTILINE)
_PIPE_WAIT = re.compile(rb"pipe_(read|write)$")  # the kernel's function, in which a thread sleeps
_SLEEPS = re.compile(rb"^voluntary_ctxt_switches:\s*(\d+)", re.MULTILINE)
_BUSY, _STOPPED, _ENDED = b"RD", b"Tt", b"ZX"  # states, as in proc_pid_stat(5)
_NOT_EXECUTED = 0x40  # the flag of a process that has not called `exec`

_libc = ctypes.CDLL(None)


class _Status(NamedTuple):
    folder: str
    state: bytes
    cpu_ms: float
    threads: int
    parent: int
    flags: int


class PipeWait(NamedTuple):
    """A thread that is blocked on a pipe. Two samples are equal only if it has not woken in between."""

    is_reading: bool
    sleeps: list[bytes]


class Activity(NamedTuple):
    is_busy: bool
    threads: int
    pipe_waits: list[PipeWait]  # none where the kernel does not tell us


def activity_of(pid: int | None) -> Activity:
    """Returns what a program is doing. One that has not started yet, or has just ended, counts as busy."""
    threads = list(_threads(f"/proc/{pid}")) if pid else []
    waits = [
        PipeWait(found[1] == b"read", _SLEEPS.findall(_read(f"{thread.folder}/status")))
        for thread in threads
        if (found := _PIPE_WAIT.search(_read(f"{thread.folder}/wchan")))
    ]
    is_busy = not threads or any(thread.state in _BUSY + _STOPPED for thread in threads)
    return Activity(is_busy, len(threads), waits)


def cpu_ms_of(pid: int | None) -> float:
    """Returns the CPU time that a program has used, or 0 unless it is running."""
    status = _status(f"/proc/{pid}") if pid else None
    return status.cpu_ms if status else 0


def transferred_bytes(pid: int | None, counter: str) -> int:
    """Returns a counter of proc_pid_io(5), or 0 where the kernel does not tell us."""
    with suppress(PermissionError):
        if pid and (found := re.search(rf"{counter}: (\d+)".encode(), _read(f"/proc/{pid}/io"))):
            return int(found[1])
    return 0


def removed_files(pid: int, folder: str, is_nobody: bool) -> tuple[list[os.stat_result], set[int]]:
    """Returns the removed files of a folder that a program holds open, and the inodes of those it maps."""
    held, mapped = [], set()
    # A main thread that has exited alone shows nothing.
    thread = next((each.folder for each in _threads(f"/proc/{pid}") if each.state not in _ENDED), None)
    with _as_nobody(is_nobody), suppress(FileNotFoundError, ProcessLookupError, PermissionError):
        for number in os.listdir(f"{thread}/fd") if thread else ():
            with suppress(FileNotFoundError):
                link = f"{thread}/fd/{number}"
                if os.readlink(link).startswith(folder) and not (status := os.stat(link)).st_nlink:
                    held.append(status)
        with open(f"{thread}/maps", "rb") as maps:
            removed = (line for line in maps if line.endswith(b"(deleted)\n") and os.fsencode(folder) in line)
            mapped = {int(line.split()[4]) for line in removed}
    return held, mapped


@contextmanager
def _as_nobody(is_nobody: bool) -> Iterator[None]:
    """Lets this thread look into a process of that user's, which root cannot do without CAP_SYS_PTRACE."""
    if not is_nobody:
        yield
        return
    group, user = _libc.setfsgid(NOBODY), _libc.setfsuid(NOBODY)
    try:
        yield
    finally:
        _libc.setfsuid(user)
        _libc.setfsgid(group)


def memory_beyond_parent(pid: int) -> int:
    """Returns how many more bytes of anonymous memory a process has than its parent."""
    own = _read(f"/proc/{pid}/status")
    parent = _read(f"/proc/{sum(map(int, _PARENT.findall(own)))}/status")
    own_kib, parent_kib = (sum(map(int, _ANONYMOUS_KIB.findall(each))) for each in (own, parent))
    return 1024 * max(own_kib - parent_kib, 0)


def kills_for_memory() -> int | None:
    """Returns how many processes the kernel has killed for lack of memory, in the host or in a container."""
    with suppress(OSError), open("/proc/vmstat", "rb") as counters:
        return next((int(line.split()[1]) for line in counters if line.startswith(b"oom_kill ")), None)
    return None


class Meter:
    """Tells which limit a zygote's child has passed.

    The clock on the wall counts only while every thread sleeps of its own accord. Waiting for a processor,
    for us to read its output, or for a stopped process to be resumed is free.
    """

    def __init__(self, zygote: "Zygote", limits: Limits) -> None:
        self._zygote = zygote
        self._limits = limits
        self._sampled_at = time.monotonic()
        self._watched_ms = 0.0
        self._asleep_ms = 0.0
        self._stalled_ms = 0.0
        self._searched_at_ms = 0.0
        self._started: set[int] = set()
        self._stranded_before = stranded_bytes() if zygote.blueprint.huge_pages else None
        self.suspects_huge_pages = False  # whether its `Stop.MEMORY` rests on an estimate

    def sample(self, pid: int | None, may_sleep: bool = False) -> Stop | None:
        """Call this at every tick. `pid` is None before the child has started, and once it is killed."""
        # A long gap means that we were paused, and that the program may have been waiting for us.
        before, self._sampled_at = self._sampled_at, time.monotonic()
        elapsed_ms = min(self._sampled_at - before, 3 * TICK_S) * 1000
        process = _status(f"/proc/{pid}") if pid else None
        if pid is None or process is None or (process.state in _ENDED and process.threads == 1):
            self._wait_for_sandbox(elapsed_ms)
            return None
        if self._watched_ms > self._searched_at_ms + _SEARCH_MS:
            self._searched_at_ms, self._started = (
                self._watched_ms,
                self._zygote.started_by(pid, process.parent),
            )
        others = [status for each in self._started if (status := _status(f"/proc/{each}"))]
        if process.threads + sum(each.threads for each in others) > MAX_THREADS:
            return Stop.THREADS
        threads = [process] if process.threads == 1 else _threads_until_busy(process.folder)
        threads += [thread for each in others for thread in _threads_until_busy(each.folder)]
        if any(thread.state in _STOPPED for thread in threads):
            self._wait_for_sandbox(elapsed_ms)
            return None

        self._watched_ms += elapsed_ms
        is_asleep = not may_sleep and not any(thread.state in _BUSY for thread in threads)
        if is_asleep and not self._zygote.has_backlog():
            self._asleep_ms += elapsed_ms
        launch = self._zygote.blueprint.launch
        if launch and not launch["jvm"] and process.flags & _NOT_EXECUTED:
            threads = []  # its memory is still the launcher's
        # A main thread that has exited alone reports no memory, so the first that does is believed.
        used_bytes = next(filter(None, (_memory_bytes(thread.folder) for thread in threads)), 0)
        used_bytes += sum(_memory_bytes(each.folder) for each in others)
        spare_bytes = self._limits.memory_bytes + self._zygote.preloaded_bytes - used_bytes
        if spare_bytes < 0:
            stack_bytes = 1024 * sum(map(int, _STACK_KIB.findall(_read(f"{process.folder}/status"))))
            return Stop.STACK if stack_bytes > used_bytes / 2 else Stop.MEMORY
        if (
            self._stranded_before is not None
            and (stranded_bytes() or 0) - self._stranded_before > spare_bytes
        ):
            self.suspects_huge_pages = True
            return Stop.MEMORY
        # The last resort, for a program that manages to be awake at every sample.
        cpu_ms, sleep_ms = self._limits.cpu_ms, self._limits.sleep_ms or self._limits.cpu_ms
        is_overdue = self._watched_ms > 30_000 + max(50 * cpu_ms, sleep_ms)
        used_ms = process.cpu_ms + sum(each.cpu_ms for each in others)
        return Stop.TIME if is_overdue or used_ms > cpu_ms or self._asleep_ms > sleep_ms else None

    def _wait_for_sandbox(self, elapsed_ms: float) -> None:
        """Resumes whatever was stopped. A program cannot stop itself, so that came from outside."""
        if self._stalled_ms > UNRESPONSIVE_S * 1000:
            raise SandboxError("The zygote does not answer.")
        if self._stalled_ms:  # a single such tick is usual, as a child starts or ends
            self._zygote.resume()
        self._stalled_ms += elapsed_ms


def _threads(folder: str) -> Iterator[_Status]:
    try:
        names = os.listdir(f"{folder}/task")
    except (FileNotFoundError, ProcessLookupError):
        return iter(())
    return filter(None, (_status(f"{folder}/task/{name}") for name in names))


def _threads_until_busy(folder: str) -> list[_Status]:
    """One busy thread settles a sample, and a JVM has a dozen more that sleep."""
    found = []
    for thread in _threads(folder):
        found.append(thread)
        if thread.state in _BUSY:
            break
    return found


def _status(folder: str) -> _Status | None:
    fields = _read(f"{folder}/stat").rpartition(b")")[2].split()  # from field 3 of proc_pid_stat(5)
    if not fields:
        return None
    cpu_ms = sum(map(int, fields[11:15])) * _CLOCK_TICK_MS  # with that of the children that it has reaped
    return _Status(
        folder,
        state=fields[0],
        cpu_ms=cpu_ms,
        threads=int(fields[17]),
        parent=int(fields[1]),
        flags=int(fields[6]),
    )


def _memory_bytes(folder: str) -> int:
    """Resident and swapped memory, and page tables, which scattered mappings can pile up on their own."""
    return 1024 * sum(map(int, _MEMORY_KIB.findall(_read(f"{folder}/status"))))


def _read(path: str) -> bytes:
    """The file's contents, or nothing once the process is gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(8192)
    except (FileNotFoundError, ProcessLookupError):
        return b""
