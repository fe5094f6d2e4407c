"""Starts a child that borrows our memory until it executes its program, as one of `vfork` does.

A fork would copy this interpreter's page tables, and then each page that either side writes to, only for
`exec` to drop them all. That costs more than a short program's whole run.

We are suspended while the child runs our Python, which must therefore have returned before the `exec`. So
the child follows a chain of C contexts: our callback, `execve`, a callback for its failure, and `exit`.
"""

from __future__ import annotations

import ctypes
import os
import signal

from .linux import call, libc, make_context, map_memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Only glibc has contexts, and no other processor has been tried.
IS_POSSIBLE = os.uname().machine == "x86_64" and hasattr(libc, "makecontext")

_CLONE_VM, _CLONE_VFORK = 0x100, 0x4000
_CONTEXT_BYTES, _STACK_BYTES = 8 << 10, 256 << 10
_OUR_STACK_BYTES = 1 << 20  # more than we ever use
_NOT_EXECUTED = 127
_Callback = ctypes.CFUNCTYPE(None, use_errno=True)


class Spawner:
    def __init__(self, exit_call: int, prepare: Callable[[], None], fail: Callable[[int], None]) -> None:
        """The child runs `prepare`, which may call `finish_with`. `fail` gets the error of that call."""
        self._exit_call = exit_call
        self._is_in_python = False
        self._arguments: tuple[object, ...] = ()
        self._callbacks = self._callback(prepare), self._callback(lambda: fail(ctypes.get_errno()))
        room = map_memory(4 * _CONTEXT_BYTES)
        self._contexts = [room + step * _CONTEXT_BYTES for step in range(4)]
        # From 3.14, Python takes any address outside its thread's stack for an overflow.
        top = ctypes.c_long.in_dll(libc, "__libc_stack_end").value - _OUR_STACK_BYTES
        self._stacks = [top - step * _STACK_BYTES for step in range(1, 6)]
        for context in self._contexts:
            call("getcontext", context)
        self._set(3, libc.syscall, exit_call, _NOT_EXECUTED)

    def spawn(self) -> int:
        """Returns the child's id, once it has executed its program or has ended."""
        self._set(0, self._callbacks[0])  # a context serves once
        self.finish_with(self._exit_call, 1)  # a child that could not confine itself must execute nothing
        self._set(2, self._callbacks[1])
        flags = _CLONE_VM | _CLONE_VFORK | signal.SIGCHLD
        pid = call("clone", libc.setcontext, self._stacks[-1], flags, self._contexts[0])
        if self._is_in_python:  # it was killed there, and has left the interpreter in an unknown state
            libc.syscall(self._exit_call, 1)
        return pid

    def finish_with(self, *arguments: object) -> None:
        """Names the system call that the child makes once `prepare` is over."""
        self._arguments = arguments  # which must live until then
        self._set(1, libc.syscall, *arguments)

    def _set(self, step: int, function: object, *arguments: object) -> None:
        following = self._contexts[min(step + 1, len(self._contexts) - 1)]
        make_context(self._contexts[step], following, self._stacks[step], _STACK_BYTES, function, *arguments)

    def _callback(self, function: Callable[[], None]) -> object:
        def run() -> None:
            self._is_in_python = True
            try:
                function()
            except SystemExit:
                pass
            finally:
                self._is_in_python = False

        return _Callback(run)
