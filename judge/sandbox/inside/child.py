"""A child's first steps: confine itself for good, take one request, and close the way back."""

from __future__ import annotations

import _socket
import ctypes
from marshal import loads
from os import _exit, closerange, dup2, fsencode, read, write
from resource import RLIMIT_AS, RLIMIT_CPU, RLIMIT_NOFILE, setrlimit

from . import linux, program, protocol
from .isolation import SHELL_FD
from .linux import (
    PR_SET_PDEATHSIG,
    PR_SET_SECCOMP,
    SECCOMP_MODE_FILTER,
    SIGKILL,
    SYS_LANDLOCK_RESTRICT_SELF,
    libc,
)
from .protocol import LENGTH_BYTES, REPORT_FD, REQUESTS_FD, RULESET_FD, USUAL_STACK_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_OPEN_FILES = (64, 64)  # each pipe or socket holds memory that the resident size does not count
_FIRST_ARRIVAL = RULESET_FD + 1
_F_SETFL = 4


def prepare(
    settings: protocol.Settings,
    run: Callable[[bytes], int] = program.run,
    confine: Callable[[], int] | None = None,
    leave: Callable[[int], object] = _exit,
) -> Callable[[], None]:
    """Does in the zygote all that can be done ahead. The function that it returns never returns."""
    closerange(_FIRST_ARRIVAL, REPORT_FD)  # whatever a preloaded library left open
    receive = _socket.socket(fileno=REQUESTS_FD).recvmsg
    # Made together, these share a page, where each of `os` would cost the child a page of its own.
    prctl, syscall, fcntl = libc.prctl, libc.syscall, libc.fcntl
    getpid, getppid, chdir = libc.getpid, libc.getppid, libc.chdir
    fchdir = None if settings["namespaces"] else libc.fchdir  # quicker than the way through /proc
    usual_folder = fsencode(protocol.WORK if fchdir else settings["usual_invocation"][0])
    zygote = getpid()

    template = settings["child_filter"]
    instructions = ctypes.create_string_buffer(template, len(template))
    words = memoryview(instructions).cast("B").cast("I")
    pid_indices = [index for index, word in enumerate(words) if word == protocol.PID_PLACEHOLDER]
    own_pid = words[pid_indices[0] : pid_indices[0] + 1]
    rules = ctypes.byref(linux.Filter(len(template) // 8, ctypes.cast(instructions, ctypes.c_char_p)))
    from_bytes = int.from_bytes
    reseeders = program.reseeders()
    set_thread_stack = linux.thread_stack_setter()
    set_thread_stack(USUAL_STACK_BYTES)

    def become_child() -> None:
        try:
            pid = getpid()
            for index in pid_indices:
                words[index] = pid
            if (
                prctl(PR_SET_PDEATHSIG, SIGKILL)
                or (confine() if confine else syscall(SYS_LANDLOCK_RESTRICT_SELF, RULESET_FD, 0))
                or prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, rules)
                or getppid() != zygote
                # The run before shared these pipes, and may have left flags on them.
                or fcntl(1, _F_SETFL, 0)
                or fcntl(2, _F_SETFL, 0)
                or fcntl(REPORT_FD, _F_SETFL, 0)
            ):
                raise OSError("the child could not confine itself with Landlock and seccomp")
            for reseed in reseeders:
                reseed()

            message, extras, _, _ = receive(LENGTH_BYTES, 1024)
            length = from_bytes(message, "little")
            body = read(REQUESTS_FD, length)
            while len(body) < length:
                if not (more := read(REQUESTS_FD, length - len(body))):
                    leave(0)  # the server is gone
                body += more
            code, invocation, cpu_seconds, address_bytes, stack_bytes, has_stdout, merges = loads(body)
            # They have arrived at the lowest free numbers, in order.
            dup2(_FIRST_ARRIVAL, 0)
            file = len(extras[0][2]) // 4 - 1
            if has_stdout:
                dup2(_FIRST_ARRIVAL + file, 1)
                file -= 1
            if merges:
                dup2(1, 2)
            while file:
                dup2(_FIRST_ARRIVAL + file, REPORT_FD + file)
                file -= 1
            if invocation:
                program.enter(invocation)
            elif (fchdir and fchdir(SHELL_FD)) or chdir(usual_folder):  # it may have been replaced
                raise OSError("the working folder is gone")
            if stack_bytes != USUAL_STACK_BYTES:
                set_thread_stack(stack_bytes)
            setrlimit(RLIMIT_CPU, (cpu_seconds, cpu_seconds))
            setrlimit(RLIMIT_AS, (address_bytes, address_bytes))
            setrlimit(RLIMIT_NOFILE, _OPEN_FILES)
            write(REQUESTS_FD, own_pid)
            closerange(3, REPORT_FD)
        except BaseException as error:
            try:
                write(REQUESTS_FD, repr(error).encode())
            finally:
                leave(1)
        try:
            leave(run(code) if code else program.compile_entry())
        except SystemExit:
            raise  # from `leave`, or on PyPy, which then ends as it always does
        except BaseException:
            leave(1)

    return become_child


def forking(call: str, become_child: Callable[[], int | None]) -> Callable[[], int]:
    """Returns what starts a child by this function of the C library, and gives its id."""
    return lambda: linux.call(call) or become_child() or 0
