"""Lets a process with idle threads be forked whole: it stops them for good, and each child revives them.

A signal's handler holds each thread in `pause`, and the kernel has then saved all of its registers on its
stack. A child makes a new thread with the old one's storage, whose first act is to return from that handler.
"""

from __future__ import annotations

import ctypes
import os
import signal
import sys
import time
from ctypes import byref, c_int, c_long

from .linux import call, libc

# The numbers below are those of x86-64. From glibc 2.34, `_Fork` leaves other threads' stacks alone.
IS_POSSIBLE = os.uname().machine == "x86_64" and sys.maxsize > 1 << 32 and hasattr(libc, "_Fork")

_SYS_PAUSE, _SYS_FUTEX, _SYS_TGKILL, _SYS_GET_ROBUST_LIST = 34, 202, 234, 274
_AS_PTHREAD_CREATE = 0x3D0F00  # the flags of its `clone`
_SA_RESTART = 0x10000000
_CONTEXT_WORDS = 38  # of the kernel's `struct ucontext`
_SEARCHED_WORDS = 32  # more than `pause` puts on the stack
_TIMEOUT_S, _TICK_S = 20, 0.002


class _Action(ctypes.Structure):
    """`struct sigaction`."""

    _fields_ = (("handler", ctypes.c_void_p), ("mask", c_long * 16), ("flags", c_int), ("restorer", c_long))


class Threads:
    """All of this process's threads but its first and the caller. Raises OSError if they do not stop."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + _TIMEOUT_S
        threads = _others()
        while any(_call_of(thread)[0] != _SYS_FUTEX for thread in threads):  # a compiler may be at work
            self._wait()
            threads = _others()
        self._restorer = _stop(threads)
        self._contexts = [self._saved_context(thread) for thread in threads]
        if _others() != threads:
            raise OSError("a thread began or ended meanwhile")
        self._starts = list(map(self._start, threads, self._contexts))

    def revive(self) -> None:
        """Call this in a child of `_Fork`. The threads get the caller's confinement."""
        for start in self._starts:
            call("clone", *start)

    def _wait(self) -> None:
        if time.monotonic() > self._deadline:
            raise OSError("a thread does not come to rest")
        time.sleep(_TICK_S)

    def _saved_context(self, thread: int) -> ctypes.Array[c_long]:
        """Returns a copy of what follows the handler's return address, after three words of room."""
        while (now := _call_of(thread))[0] != _SYS_PAUSE:
            self._wait()
        stack = (c_long * (_SEARCHED_WORDS + _CONTEXT_WORDS)).from_address(now[1])[:]
        first = stack.index(self._restorer, 0, _SEARCHED_WORDS) + 1
        return (c_long * (3 + _CONTEXT_WORDS))(0, 0, 0, *stack[first : first + _CONTEXT_WORDS])

    def _start(self, thread: int, context: ctypes.Array[c_long]) -> tuple[int, ...]:
        """Returns the arguments with which `clone` calls the restorer, with the context atop its stack."""
        libc.pthread_self.restype = c_long
        storage = libc.pthread_self() + _robust_list(thread) - _robust_list(0)  # which lies inside it
        own_id = storage + (c_int * 3).in_dll(libc, "_thread_db_pthread_tid")[2]
        # The call pushes a word over the context's flags, which only a program of 32 bits needs.
        stack = ctypes.addressof(context) + 4 * 8
        if c_int.from_address(own_id).value != thread or stack % 16:
            raise OSError("libc keeps its threads in an unknown way")
        return self._restorer, stack, _AS_PTHREAD_CREATE, 0, own_id, storage, own_id


def _stop(threads: list[int]) -> int:
    """Sends the threads into `pause`, and returns the address to which their handler would return."""
    action = _Action(ctypes.cast(libc.pause, ctypes.c_void_p), (c_long * 16)(-1), _SA_RESTART)
    call("sigaction", signal.SIGPWR, byref(action), None)
    call("sigaction", signal.SIGPWR, None, byref(action))
    for thread in threads:
        call("syscall", _SYS_TGKILL, os.getpid(), thread, signal.SIGPWR)
    return int(action.restorer)


def _others() -> list[int]:
    return sorted(set(map(int, os.listdir("/proc/self/task"))) - {os.getpid(), libc.gettid()})


def _call_of(thread: int) -> tuple[int, int]:
    """Returns the system call in which a thread sleeps, and its stack pointer, or -1 for both."""
    with open(f"/proc/self/task/{thread}/syscall") as file:
        words = file.read().split()
    return (int(words[0]), int(words[-2], 16)) if len(words) > 1 else (-1, -1)


def _robust_list(thread: int) -> int:
    head = c_long()
    call("syscall", _SYS_GET_ROBUST_LIST, thread, byref(head), byref(c_long()))
    return head.value
