"""The zygote of programs that are executed: its children confine themselves as others do, then call `exec`.

The filter lets `execve` through only with a secret in an argument that the call does not use. The secret is
gone with the rest of the child's memory, so the program itself can execute nothing.

The kernel also has us look at these calls of a program before they go on:

    exit_group  to read its peak memory, since that of `wait4` is never less than this interpreter's
    mmap        when large, to learn that memory is refused, which C shows only as a null pointer
    sysinfo     to answer with the size of the host's memory alone; without it, `qsort` is not stable
    futex       a shared wait, where that is refused: to fail it after a pause, or `pthread_join` would spin

A build's child may start processes, and we end those that outlive it. A child for Java executes nothing: it
starts the JVM that we have loaded. Neither is looked at.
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

from . import child, isolation, jvm, linux, program, protocol, zygote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_RECEIVE, _SEND, _CONTINUE = 0xC0502100, 0xC0182101, 1
_NOTICE = struct.Struct("QI4xi12x6Q")  # seccomp_notif: its id, the thread, the call and the arguments
_RESPONSE = struct.Struct("QqiI")  # seccomp_notif_resp: the id, a result, an error and flags
_SYSINFO = struct.Struct("32xQ64xI4x")  # with only the total memory, and the unit that it is counted in
_HOST_BYTES = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
_PAUSE_STEP_S, _LONGEST_PAUSE_S = 0.0001, 0.005
_CHILD_GROWTH_KIB = 2048  # more than a child adds to our own size before its `exec`


def main() -> None:
    settings: protocol.Settings = marshal.loads(os.pread(0, 1 << 20, 0))
    launch = settings["launch"]
    assert launch
    zygote.renumber(settings["descriptors"])
    isolation.isolate(settings)
    # With huge pages, touching one byte of an array would be charged as 2 MB.
    linux.call("prctl", linux.PR_SET_THP_DISABLE, 1, 0, 0, 0)
    os.set_inheritable(protocol.REPORT_FD, False)
    machine = jvm.load(launch["jvm"]) if launch["jvm"] else None
    become_child = child.prepare(settings, lambda code: _execute(launch, machine, *marshal.loads(code)))
    listener = [] if launch["builds"] or machine else _listen(launch)
    if launch["builds"]:
        _adopt_orphans(settings["namespaces"])
    try:
        os.write(protocol.ENDINGS_FD, bytes(protocol.LENGTH_BYTES))  # nothing is preloaded
        while True:
            _launch_one(settings["zygote_filter"], launch, listener, become_child)
    finally:
        linux.call("syscall", launch["calls"]["exit"], 1)  # exit_group would wait for our own answer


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


def _listen(launch: protocol.Launch) -> list[int]:
    """Returns the descriptor on which notices arrive, or none where a container already listens itself."""
    rules = ctypes.byref(linux.Filter(len(launch["notice_filter"]) // 8, launch["notice_filter"]))
    try:
        return [linux.call("syscall", launch["calls"]["seccomp"], _SET_MODE_FILTER, _NEW_LISTENER, rules)]
    except OSError:
        linux.load_filter(launch["unnoticed_filter"])
        return []


def _launch_one(
    allowlist: bytes, launch: protocol.Launch, listener: list[int], become_child: Callable[[], None]
) -> None:
    select.select([protocol.REQUESTS_FD], [], [])  # it looks, but leaves the request for the child to read
    pid = linux.call("fork")
    if not pid:
        os.closerange(protocol.RULESET_FD + 1, protocol.REPORT_FD)
        linux.load_filter(allowlist)
        become_child()
    run = _Run(launch["calls"])
    if listener:
        ended = linux.call("syscall", launch["calls"]["pidfd_open"], pid, 0)
        while ended not in (ready := select.select([ended, *listener], [], [], run.pause_s)[0]):
            with suppress(FileNotFoundError, ProcessLookupError):  # the caller was killed meanwhile
                run.answer(listener[0]) if ready else run.end_waits(listener[0])
        os.close(ended)
    _, status, usage = os.wait4(pid, 0)
    if launch["builds"]:
        _end_orphans()
    peak_kib = usage.ru_maxrss
    if run.peak_kib and peak_kib < _status_kib("self", "VmHWM") + _CHILD_GROWTH_KIB:
        peak_kib = run.peak_kib
    if status and run.was_refused_memory:
        os.write(protocol.REPORT_FD, protocol.OUT_OF_MEMORY)
    cpu_us = round((usage.ru_utime + usage.ru_stime) * 1e6)
    os.write(protocol.ENDINGS_FD, struct.pack(protocol.ENDING_FORMAT, pid, status, 0, cpu_us, 0, 0, peak_kib))


class _Run:
    """What one program's calls have shown."""

    def __init__(self, calls: dict[str, int]) -> None:
        self._calls = calls
        self.peak_kib = 0
        self.was_refused_memory = False
        self._waiting: dict[int, int] = {}  # the notice of each thread
        self._waits = 0

    @property
    def pause_s(self) -> float | None:
        """How long the threads that wait are kept. Most wait for one that is about to end."""
        return min(self._waits * _PAUSE_STEP_S, _LONGEST_PAUSE_S) if self._waiting else None

    def end_waits(self, listener: int) -> None:
        while self._waiting:
            fcntl.ioctl(listener, _SEND, _RESPONSE.pack(self._waiting.popitem()[1], 0, -errno.EAGAIN, 0))

    def answer(self, listener: int) -> None:
        notice, thread, call, address, length, *_ = _NOTICE.unpack(
            fcntl.ioctl(listener, _RECEIVE, bytes(_NOTICE.size))
        )
        flags = _CONTINUE
        if call == self._calls["futex"]:
            self._waits += 1
            self._waiting[thread] = notice
            return
        if call == self._calls["exit_group"]:
            self.peak_kib = _status_kib(thread, "VmHWM")
        elif call == self._calls["mmap"]:
            room = resource.prlimit(thread, resource.RLIMIT_AS)[0] - 1024 * _status_kib(thread, "VmSize")
            self.was_refused_memory |= length > min(room, _HOST_BYTES)
        else:
            flags = 0
            with suppress(OSError, OverflowError, ValueError), open(f"/proc/{thread}/mem", "wb", 0) as memory:
                os.pwrite(memory.fileno(), _SYSINFO.pack(_HOST_BYTES, 1), address)
        fcntl.ioctl(listener, _SEND, _RESPONSE.pack(notice, 0, 0, flags))


def _status_kib(process: int | str, field: str) -> int:
    with open(f"/proc/{process}/status", "rb") as lines:
        return next((int(line.split()[1]) for line in lines if line.startswith(f"{field}:".encode())), 0)


def _execute(
    launch: protocol.Launch, machine: ctypes.CDLL | None, stack_bytes: int, settings: dict[str, str]
) -> int:
    """Becomes the program that `sys.argv` names. It returns only if that fails."""
    if machine:
        jvm.start(machine, sys.argv[1:], stack_bytes)
    path, argv = os.fsencode(program.entry_path), _strings(sys.argv)
    settings = {name: os.environ[name] for name in ("HOME", "TMPDIR")} | settings
    environment = _strings([f"{name}={value}" for name, value in settings.items()])
    try:
        resource.setrlimit(
            resource.RLIMIT_STACK, (min(stack_bytes, _HOST_BYTES // 2), resource.RLIM_INFINITY)
        )
        linux.call("syscall", launch["calls"]["execve"], path, argv, environment, launch["secret"])
    except OSError as error:
        os.write(protocol.REPORT_FD, f"{sys.argv[0]} could not be executed: {error.strerror}".encode())
    return 127


def _strings(words: list[str]) -> object:
    return (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words))
