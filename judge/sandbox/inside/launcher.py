"""The zygote of programs that are executed: its children confine themselves as others do, then call `exec`.

The filter lets `execve` through only with a secret in an argument that the call does not use. The secret is
gone with the rest of the child's memory, so the program itself can execute nothing.

The kernel also has us look at these calls of a program before they go on:

    exit_group  to read its peak memory, since that of `wait4` is never less than this interpreter's
    mmap        when large, to learn that memory is refused, which C shows only as a null pointer
    sysinfo     to answer with the size of the host's memory alone; without it, `qsort` is not stable
    futex       a shared wait, where that is refused: to fail it after a pause, or `pthread_join` would spin

A build's child may start processes, and we end those that outlive it. A child for Java executes nothing: it
runs the JVM that we have loaded. Neither is looked at.
"""

from __future__ import annotations

import ctypes
import errno
import fcntl
import marshal
import os
import resource
import select
import signal
import struct
import sys
from contextlib import suppress
from functools import lru_cache

from . import child, isolation, linux, protocol, spawning, zygote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_CONTINUE = 1
_LISTENER_FD = isolation.SHELL_FD + 1
_ENDING = struct.Struct(protocol.ENDING_FORMAT)
_NOTICE = struct.Struct("QI4xi12x6Q")  # seccomp_notif: its id, the thread, the call and the arguments
_RESPONSE = struct.Struct("QqiI")  # seccomp_notif_resp: the id, a result, an error and flags
_SYSINFO = struct.Struct("32xQ64xI4x")  # with only the total memory, and the unit that it is counted in
_HOST_BYTES = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
_PAUSE_STEP_S, _LONGEST_PAUSE_S = 0.0001, 0.005
_CHILD_GROWTH_KIB = 2048  # more than a child adds to our own size before its `exec`
_UNKNOWN_PEAK_KIB = 1024  # for a program that we did not see exit, and whose peak lies below our own


def main() -> None:
    settings: protocol.Settings = marshal.loads(os.pread(0, 1 << 20, 0))
    launch = settings["launch"]
    assert launch
    zygote.renumber(settings["descriptors"])
    isolation.isolate(settings)
    # With huge pages, touching one byte of an array would be charged as 2 MB.
    linux.call("prctl", linux.PR_SET_THP_DISABLE, 1, 0, 0, 0)
    os.set_inheritable(protocol.REPORT_FD, False)
    if launch["builds"]:
        _adopt_orphans(settings["namespaces"])
    if launch["jvm"]:
        from . import jvm  # which would make other launchers bigger

        jvm.serve(settings, launch["jvm"], lambda start: _serve(settings, launch, start))
    else:
        _serve(settings, launch, _executor(settings, launch))


def _serve(settings: protocol.Settings, launch: protocol.Launch, start: Callable[[], int]) -> None:
    """Calls `start` for each request. It returns the id of the child that takes it."""
    listener = None if launch["builds"] or launch["jvm"] else _listen(launch)
    try:
        linux.load_filter(settings["zygote_filter"])
        own_kib = 0
        os.write(protocol.ENDINGS_FD, bytes(protocol.LENGTH_BYTES))  # nothing is preloaded
        while True:
            select.select([protocol.REQUESTS_FD], [], [])  # it leaves the request for the child to read
            pid, run = start(), _Run(launch["calls"])
            if listener is not None:
                run.follow(pid, listener)
            _, status, usage = os.wait4(pid, 0)
            if launch["builds"]:
                _end_orphans()
            peak_kib = usage.ru_maxrss
            if not launch["jvm"]:
                own_kib = (
                    own_kib if peak_kib <= own_kib else _status_kib("self", b"VmHWM") + _CHILD_GROWTH_KIB
                )
                peak_kib = peak_kib if peak_kib > own_kib else run.peak_kib or _UNKNOWN_PEAK_KIB
            if status and run.was_refused_memory:
                os.write(protocol.REPORT_FD, protocol.OUT_OF_MEMORY)
            cpu_us = round((usage.ru_utime + usage.ru_stime) * 1e6)
            os.write(protocol.ENDINGS_FD, _ENDING.pack(pid, status, 0, cpu_us, 0, 0, peak_kib))
    finally:
        if listener is not None:
            linux.call("syscall", launch["calls"]["exit"], 1)  # exit_group would wait for our own answer


def _executor(settings: protocol.Settings, launch: protocol.Launch) -> Callable[[], int]:
    """Returns what starts a child that executes the program of its request."""
    borrows_memory = settings["shortcuts"] and spawning.IS_POSSIBLE

    def execute(code: bytes) -> int:
        stack_bytes, *arguments = _for_execve(code)
        resource.setrlimit(resource.RLIMIT_STACK, (stack_bytes, resource.RLIM_INFINITY))
        call = launch["calls"]["execve"], *arguments, launch["secret"]
        try:
            spawner.finish_with(*call) if borrows_memory else linux.call("syscall", *call)
        except OSError as error:
            _report_failure(error.errno or 0)
        return 127

    # A child in our memory must come back out of Python, and we could not answer its `exit_group`.
    become_child = child.prepare(settings, execute, leave=sys.exit if borrows_memory else os._exit)
    if not borrows_memory:
        return child.forking("fork", become_child)
    spawner = spawning.Spawner(launch["calls"]["exit"], become_child, _report_failure)
    return spawner.spawn


@lru_cache(1)  # the cases of a submission come one after another
def _for_execve(code: bytes) -> tuple[int, bytes, object, object]:
    """Returns the limit on the program's stack, its path, its arguments and its environment."""
    stack_bytes, path, argv, environment = marshal.loads(code)
    settings = [f"{name}={value}" for name, value in environment.items()]
    return min(stack_bytes, _HOST_BYTES // 2), os.fsencode(path), _strings(argv), _strings(settings)


def _report_failure(error: int) -> None:
    os.write(protocol.REPORT_FD, f"A program could not be executed: {os.strerror(error)}".encode())


def _adopt_orphans(has_namespaces: bool) -> None:
    """Makes a build's processes end with us. With namespaces, the kernel sees to that."""
    if not has_namespaces:
        linux.call("prctl", linux.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        signal.signal(signal.SIGTERM, lambda *_: os.killpg(0, signal.SIGKILL))
        linux.call("prctl", linux.PR_SET_PDEATHSIG, signal.SIGTERM)


def _end_orphans() -> None:
    """Kills and reaps whatever a build has left running. All of it is in our process group."""
    with suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for pid in linux.members_of(os.getpgrp()) - {os.getpid()}:
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)
                os.wait()


def _listen(launch: protocol.Launch) -> int | None:
    """Returns the descriptor on which notices arrive, or None where a container already listens itself."""
    rules = ctypes.byref(linux.Filter(len(launch["notice_filter"]) // 8, launch["notice_filter"]))
    try:
        first = linux.call("syscall", launch["calls"]["seccomp"], _SET_MODE_FILTER, _NEW_LISTENER, rules)
    except OSError:
        linux.load_filter(launch["unnoticed_filter"])
        return None
    os.dup2(first, _LISTENER_FD, inheritable=False)  # a request's files must arrive at the lowest numbers
    os.close(first)
    return _LISTENER_FD


class _Run:
    """What one program's calls have shown."""

    def __init__(self, calls: dict[str, int]) -> None:
        self._calls = calls
        self.peak_kib = 0
        self.was_refused_memory = False
        self._waiting: dict[int, int] = {}  # the notice of each thread
        self._waits = 0

    def follow(self, pid: int, listener: int) -> None:
        """Answers the program's calls until it has ended."""
        ended = linux.call("syscall", self._calls["pidfd_open"], pid, 0)
        while ended not in (ready := select.select([ended, listener], [], [], self._pause_s())[0]):
            with suppress(FileNotFoundError, ProcessLookupError):  # the caller was killed meanwhile
                self._answer(listener) if ready else self._end_waits(listener)
        os.close(ended)

    def _pause_s(self) -> float | None:
        """How long the threads that wait are kept. Most wait for one that is about to end."""
        return min(self._waits * _PAUSE_STEP_S, _LONGEST_PAUSE_S) if self._waiting else None

    def _end_waits(self, listener: int) -> None:
        while self._waiting:
            fcntl.ioctl(
                listener,
                protocol.ANSWER_NOTICE,
                _RESPONSE.pack(self._waiting.popitem()[1], 0, -errno.EAGAIN, 0),
            )

    def _answer(self, listener: int) -> None:
        notice, thread, call, address, length, *_ = _NOTICE.unpack(
            fcntl.ioctl(listener, protocol.RECEIVE_NOTICE, bytes(_NOTICE.size))
        )
        flags = _CONTINUE
        if call == self._calls["futex"]:
            self._waits += 1
            self._waiting[thread] = notice
            return
        if call == self._calls["exit_group"]:
            self.peak_kib = _status_kib(thread, b"VmHWM")
        elif call == self._calls["mmap"]:
            room = resource.prlimit(thread, resource.RLIMIT_AS)[0] - 1024 * _status_kib(thread, b"VmSize")
            self.was_refused_memory |= length > min(room, _HOST_BYTES)
        else:
            flags = 0
            with suppress(OSError, OverflowError, ValueError), open(f"/proc/{thread}/mem", "wb", 0) as memory:
                os.pwrite(memory.fileno(), _SYSINFO.pack(_HOST_BYTES, 1), address)
        fcntl.ioctl(listener, protocol.ANSWER_NOTICE, _RESPONSE.pack(notice, 0, 0, flags))


def _status_kib(process: int | str, field: bytes) -> int:
    with open(f"/proc/{process}/status", "rb", buffering=0) as status:
        return int(status.read(8192).partition(b"\n%b:" % field)[2].partition(b"kB")[0] or 0)


def _strings(words: list[str]) -> object:
    return (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words))
