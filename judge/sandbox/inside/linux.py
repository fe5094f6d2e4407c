"""The few Linux calls that Python's own modules lack."""

from __future__ import annotations

import ctypes
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
PR_SET_THP_DISABLE = 41
SECCOMP_MODE_FILTER = 2
SYS_LANDLOCK_CREATE_RULESET = 444
SYS_LANDLOCK_ADD_RULE, SYS_LANDLOCK_RESTRICT_SELF = 445, 446  # the same on every processor
SIGKILL = 9
POLLIN = 1
O_PATH = 0o10000000  # which PyPy does not name

IS_PYPY = sys.implementation.name == "pypy"

_Library = ctypes.CDLL if IS_PYPY else ctypes.PyDLL
libc = _Library(None)  # for the calls made at every fork, where keeping errno costs page faults
_libc_with_errno = _Library(None, use_errno=True)


def call(name: str, *args: object) -> int:
    result: int = getattr(_libc_with_errno, name)(
        *(ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args)
    )
    if result == -1:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
    return result


def die_with_parent() -> None:
    call("prctl", PR_SET_PDEATHSIG, SIGKILL)


def thread_stack_setter() -> Callable[[int], None]:
    """A function that sets the stack size, in bytes, of new threads that ask for none."""
    attributes = (ctypes.c_long * 16)()  # room for a `pthread_attr_t` on any processor
    libc.pthread_attr_init(attributes)
    set_size, make_default = libc.pthread_attr_setstacksize, libc.pthread_setattr_default_np

    def set_thread_stack(size: int) -> None:
        if set_size(attributes, ctypes.c_long(size)) or make_default(attributes):
            raise OSError("the size of threads' stacks could not be set")

    return set_thread_stack


class Filter(ctypes.Structure):
    """`struct sock_fprog`: a BPF program of eight-byte instructions."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def load_filter(instructions: bytes) -> None:
    rules = Filter(len(instructions) // 8, instructions)
    call("prctl", PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.byref(rules))


class Poll(ctypes.Structure):
    """`struct pollfd`."""

    _fields_ = (("descriptor", ctypes.c_int), ("wanted", ctypes.c_short), ("happened", ctypes.c_short))


def map_memory(size: int) -> int:
    read_write, private_anonymous = 3, 0x22
    _libc_with_errno.mmap.restype = ctypes.c_long
    return call("mmap", 0, size, read_write, private_anonymous, -1, 0)


def private_memory(size: int) -> int:
    """The address of new memory that children see as zeros, whatever we write there."""
    wipe_on_fork = 18
    address = map_memory(size)
    call("madvise", address, size, wipe_on_fork)
    return address


def make_context(
    context: int, following: int, stack: int, size: int, function: object, *args: object
) -> None:
    """Has a context that `getcontext` filled call a C function on this stack, and then go on to the next."""
    # After its flags, a `ucontext_t` has the next context, and its stack's address, flags and size.
    (ctypes.c_long * 5).from_address(context)[1:] = [following, stack, 0, size]
    values = (ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args)
    libc.makecontext(ctypes.c_long(context), function, len(args), *values)


def memory_kib(kind: str) -> int:
    with open("/proc/self/smaps_rollup") as totals:
        return next(int(line.split()[1]) for line in totals if line.startswith(f"{kind}:"))


def members_of(group: int) -> set[int]:
    """The ids of the processes in a process group."""
    return {pid for pid in map(int, filter(str.isdigit, os.listdir("/proc"))) if libc.getpgid(pid) == group}


def thread_count() -> int:
    return os.stat("/proc/self/task").st_nlink - 2
