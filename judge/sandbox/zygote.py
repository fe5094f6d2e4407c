"""The server's end of one zygote: start it, hand its next child a request, and learn how the child ended."""

import errno
import fcntl
import logging
import marshal
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

from judge.sandbox import quick
from judge.sandbox.files import sealed_file
from judge.sandbox.folder import WorkingFolder
from judge.sandbox.inside import protocol
from judge.sandbox.inside.linux import members_of
from judge.sandbox.model import SOLUTION, UNRESPONSIVE_S, FolderLimits, SandboxError
from judge.sandbox.view import View, folder_rights, scopes

log = logging.getLogger(__name__)

_BOOT = "import sys; sys.path[0] = sys.argv[1]; from inside.{} import main; main()"
_START_TIMEOUT_S = 120  # PyTorch, from a cold disk
_EXIT_TIMEOUT_S = 0.2
_PEEK = os.WEXITED | os.WNOHANG | os.WNOWAIT
# What makes a program quicker, and a user could set too. The benchmarks give it to their cold runs.
TUNING = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # scikit-learn then ignores `n_jobs`
    "JE_ARROW_MALLOC_CONF": "background_thread:false",  # or importing pandas starts a thread, in pyarrow
    "PYPY_GC_NURSERY": "4MB",  # by default it follows the processor's cache, and can pass a memory limit
}
_ENVIRONMENT = TUNING | {
    "PYTHONHASHSEED": "0",  # so that a rejudge repeats
    "PYTHONINTMAXSTRDIGITS": "0",  # the time limit already bounds a slow conversion
    "LD_BIND_NOW": "1",  # or every child would look up the same symbols again
}
# The kernel sets aside room for the stack at exec, so its limit must be raised one exec ahead.
_LAUNCH = f"""
import posix, resource, sys
for limit in resource.RLIMIT_STACK, resource.RLIMIT_AS, resource.RLIMIT_DATA:
    hard = resource.getrlimit(limit)[1]
    resource.setrlimit(limit, (hard, hard))
posix.execve(sys.argv[1], sys.argv[1:], {_ENVIRONMENT!r})
"""
_SEND_TICK_S = 0.1
_CREDENTIALS = struct.Struct("iII")
_CREDENTIALS_SPACE = socket.CMSG_SPACE(_CREDENTIALS.size)
_ENDING = struct.Struct(protocol.ENDING_FORMAT)
_WRITE_ONLY = 0o222  # /dev/stdout can be opened, by any user, but never for reading


@dataclass(frozen=True)
class Blueprint:
    executable: str
    view: View
    zygote_filter: bytes
    child_filter: bytes
    namespaces: bool
    nobody: bool
    usual_path: str  # of a program of one file
    folder_parent: Path
    folder_limits: FolderLimits
    huge_pages: bool = True
    has_shortcuts: bool = True  # whether it may pack its memory, lend it to a child, or warm its JVM
    has_branches: bool = False
    launch: "protocol.Launch | None" = None  # for a zygote whose children execute a program
    max_int_digits: int = 0  # that a Python converts to or from text; 0 for any number

    @property
    def builds(self) -> bool:
        return bool(self.launch and self.launch["builds"])


class Started(NamedTuple):
    pid: int  # as we see it
    own_pid: int  # as the child and the zygote see it


class Ending(NamedTuple):
    own_pid: int
    exit_code: int
    cpu_ms: int
    peak_bytes: int


class _ShortcutFailed(SandboxError):
    """A zygote ended, or hung, after it had begun to pack its memory or to warm its JVM."""


class Zygote:
    """A warm interpreter that forks a child for each request. It dies with the thread that made it.

    Its children inherit the pipes `stdout`, `stderr` and `report`, which only we can read. Whoever sends a
    request must empty them once it has ended, or else close the zygote.
    """

    # What branches have added on the way to this zygote, and the CPU time that it took them.
    names: frozenset[str] = frozenset()
    loading_ms = 0

    def __init__(self, blueprint: Blueprint, preload: Sequence[str]) -> None:
        self.blueprint = blueprint
        self.reader = quick.Reader()
        self.used_at = time.monotonic()
        try:
            try:
                shortcuts = blueprint.has_shortcuts if blueprint.launch else blueprint.huge_pages
                self.close = self._start(preload, shortcuts).close
            except _ShortcutFailed as error:
                step = "Warming a JVM" if blueprint.launch else "Packing"
                log.warning("%s failed, so cases will start more slowly. %s", step, error)
                self.close = self._start(preload, shortcuts=False).close
        except OSError as error:
            raise SandboxError(f"A zygote could not be started: {error}") from error

    def send(self, request: protocol.Request, descriptors: Sequence[int]) -> None:
        body = marshal.dumps(request, protocol.MARSHAL_VERSION)
        message = len(body).to_bytes(protocol.LENGTH_BYTES, "little") + body
        rights = socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack(f"{len(descriptors)}i", *descriptors)
        sent = self._requests.sendmsg([message], [rights], socket.MSG_DONTWAIT)
        if sent < len(message):
            self._send_rest(memoryview(message)[sent:])

    def started(self) -> Started | None:
        """The child's word, given once, that it is confined and has its request. None until it comes."""
        try:
            word, extras, _, _ = self._requests.recvmsg(400, _CREDENTIALS_SPACE, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return None
        own_pid = _own_pid_in(word)
        return Started(_CREDENTIALS.unpack(extras[0][2])[0], own_pid)

    def started_as(self) -> int | None:
        """Takes that word more quickly, for a child that has ended. Returns its `own_pid` alone."""
        word = self.reader.receive(self._requests.fileno())
        return None if word is None else _own_pid_in(word)

    def has_ended(self, within_ms: int) -> bool:
        return bool(self._ended.poll(within_ms))

    def readable(self, within_ms: float) -> list[tuple[int, int]]:
        """Which of `endings` and the three pipes have something to read, as `poll` says it."""
        return self._anything.poll(within_ms)

    def has_backlog(self) -> bool:
        """Whether a pipe holds so much that the child may be blocked until we read it."""
        counts = (fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)) for pipe in (self.stdout, self.stderr))
        return any(int.from_bytes(count, sys.byteorder) >= select.PIPE_BUF for count in counts)

    def ending(self) -> Ending:
        self.used_at = time.monotonic()
        record = self.reader.read(self.endings, _ENDING.size)
        if not record:
            raise SandboxError("The zygote died.")
        pid, status, user_s, user_us, system_s, system_us, peak_kib = _ENDING.unpack(record)
        cpu_ms = (user_s + system_s) * 1000 + (user_us + system_us + 500) // 1000
        return Ending(pid, os.waitstatus_to_exitcode(status), cpu_ms, peak_kib * 1024)

    def kill(self) -> None:
        """Kills the keeper, the zygote, its child and whatever a build has started."""
        self._signal(signal.SIGKILL)

    def resume(self) -> None:
        """Continues the same processes, if a signal from outside has stopped any."""
        self._signal(signal.SIGCONT)

    def started_by(self, child: int, zygote: int) -> set[int]:
        """Returns the processes that a build's child has started. No other child can start any."""
        if not (self._process and self.blueprint.builds):
            return set()
        return members_of(self._process.pid) - {self._process.pid, zygote, child}

    def _signal(self, number: int) -> None:
        if self._process and self._process.returncode is None:  # or the id may be another's by now
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, number)

    def _send_rest(self, rest: memoryview) -> None:
        """Sends what did not fit in the socket's buffer, without waiting for good on a stopped zygote."""
        room = select.poll()
        room.register(self._requests, select.POLLOUT)
        waited_s = 0.0
        while rest:
            if room.poll(_SEND_TICK_S * 1000):
                rest = rest[self._requests.send(rest, socket.MSG_DONTWAIT) :]
            elif (waited_s := waited_s + _SEND_TICK_S) < UNRESPONSIVE_S:
                self.resume()
            else:
                raise SandboxError("The zygote does not take its request.")

    def _reap(self) -> None:
        """Waits briefly for the zygote to end by itself, which lets its keeper reap it, and then kills it."""
        if self._process:
            deadline, leader = time.monotonic() + _EXIT_TIMEOUT_S, self._process.pid
            # It stays unreaped meanwhile, so that its id still names the group.
            while not os.waitid(os.P_PID, leader, _PEEK) and time.monotonic() < deadline:
                time.sleep(0.001)
            self.kill()
            self._process.wait()

    def _start(self, preload: Sequence[str], shortcuts: bool) -> ExitStack:
        """Starts the process and waits until it is ready. Returns what ends it."""
        plan = self.blueprint
        with ExitStack() as ours:
            self.folder = WorkingFolder(
                plan.folder_parent, plan.folder_limits, is_mounted=plan.namespaces, for_nobody=plan.nobody
            )
            ours.callback(self.folder.close)
            self.usual_invocation: protocol.Invocation = self.folder.lasting_path, plan.usual_path, [SOLUTION]
            with ExitStack() as theirs:
                self._spawn(preload, shortcuts, ours, theirs)
            self.preloaded_bytes = self._wait_until_ready()
            self.folder.attach(self._received_descriptor())
            return ours.pop_all()

    def _received_descriptor(self) -> int:
        room = _CREDENTIALS_SPACE + socket.CMSG_SPACE(4)
        for _, kind, data in self._requests.recvmsg(1, room, socket.MSG_CMSG_CLOEXEC)[1]:
            if kind == socket.SCM_RIGHTS and data:
                return int.from_bytes(data, sys.byteorder)
        raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))  # why the kernel drops one

    def _spawn(self, preload: Sequence[str], shortcuts: bool, ours: ExitStack, theirs: ExitStack) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        ruleset = self.blueprint.view.ruleset(self.blueprint.namespaces)
        theirs.callback(os.close, ruleset)
        ours.callback(self._reap)  # after our ends are closed
        self.stdout, their_stdout = _pipe(ours, theirs)
        self.stderr, their_stderr = _pipe(ours, theirs)
        self.report, their_report = _pipe(ours, theirs)
        descriptors = [*self._connect(ours, theirs), ruleset, their_report]
        settings = cast(Any, _settings(self, preload, shortcuts, descriptors))
        # An in-memory file, as a run's input is, so that children can keep Python's `sys.stdin`.
        stdin = sealed_file(marshal.dumps(settings, protocol.MARSHAL_VERSION))
        theirs.callback(os.close, stdin)
        python = self.blueprint.executable
        boot = _BOOT.format("launcher" if self.blueprint.launch else "zygote")
        self._process = subprocess.Popen(
            [python, "-IS", "-c", _LAUNCH, python, "-s", "-c", boot, str(Path(__file__).parent)],
            stdin=stdin,
            stdout=their_stdout,
            stderr=their_stderr,
            pass_fds=descriptors,
            env={},
            cwd="/",
            start_new_session=True,  # Ctrl+C is for the server, which then drains
        )

    def _connect(self, ours: ExitStack, theirs: ExitStack) -> list[int]:
        """Makes the socket of requests and the pipe of endings, and returns the zygote's ends of them."""
        self.endings, their_endings = _pipe(ours, theirs)
        self.descriptors = self.stdout, self.stderr, self.report, self.endings
        self._anything, self._ended = select.poll(), select.poll()
        for pipe in self.descriptors:
            self._anything.register(pipe, select.POLLIN)
        self._ended.register(self.endings, select.POLLIN)
        self._requests, their_requests = socket.socketpair()
        ours.enter_context(self._requests).setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, True)
        return [theirs.enter_context(their_requests).fileno(), their_endings]

    def _wait_until_ready(self) -> int:
        """Returns how many bytes the zygote preloaded, and discards what libraries printed as they loaded."""
        printed = b""
        while ready := [descriptor for descriptor, _ in self.readable(_START_TIMEOUT_S * 1000)]:
            news = b"".join(os.read(pipe, 1 << 16) for pipe in ready if pipe != self.endings)
            printed += news
            if self.endings in ready and not news:
                if word := os.read(self.endings, protocol.LENGTH_BYTES):
                    self.modules = protocol.modules_listed(printed)
                    return int.from_bytes(word, "little") * 1024
                break
        _, began_shortcut, printed = printed.rpartition(protocol.SHORTCUT)
        last_words = printed.decode(errors="replace").strip().splitlines() or ["no reason given"]
        failure = _ShortcutFailed if began_shortcut else SandboxError
        raise failure(f"A zygote could not start: {last_words[-1]}")


def _pipe(ours: ExitStack, theirs: ExitStack) -> tuple[int, int]:
    reader, writer = os.pipe()
    ours.callback(os.close, reader)
    theirs.callback(os.close, writer)
    os.fchmod(reader, _WRITE_ONLY)
    os.set_blocking(reader, False)
    return reader, writer


def _own_pid_in(word: bytes) -> int:
    if len(word) != 4:  # a process id; an error's text is longer
        raise SandboxError(f"A run could not be set up: {word.decode(errors='replace') or 'no zygote'}")
    return int.from_bytes(word, sys.byteorder)


def _settings(
    zygote: Zygote, preload: Sequence[str], shortcuts: bool, descriptors: list[int]
) -> "protocol.Settings":
    blueprint, view = zygote.blueprint, zygote.blueprint.view
    return {
        "server": os.getpid(),
        "descriptors": descriptors,
        "zygote_filter": blueprint.zygote_filter,
        "child_filter": blueprint.child_filter,
        "namespaces": blueprint.namespaces,
        "nobody": blueprint.nobody,
        "huge_pages": blueprint.huge_pages,
        "shortcuts": shortcuts,
        "roots": [str(path) for path in view.roots],
        "hidden": [str(path) for path in view.hidden],
        "libraries": [str(path) for path in view.libraries],
        "import_path": view.import_path,
        "usual_invocation": zygote.usual_invocation,
        "preload": list(preload),
        "has_branches": blueprint.has_branches,
        "scopes": scopes(),
        "shell": zygote.folder.settings(folder_rights()),
        "max_int_digits": blueprint.max_int_digits,
        "launch": blueprint.launch,
    }
