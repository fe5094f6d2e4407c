"""Lifts the fixed limit that Python 3.12 and 3.13 put on recursion through C, as in a cached function.

That limit guards a small stack, and `sys.setrecursionlimit` does not raise it. A program's stack may grow to
its memory limit. Other versions have no such limit, or derive it from the stack's size.
"""

from __future__ import annotations

import _thread
import ctypes
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SEARCHED_WORDS = 32
_DEPTH = 1 << 28


def lift_c_limit() -> None:
    """Lifts the limit for this thread, and for every thread that Python starts later."""
    if sys.version_info[:2] not in ((3, 12), (3, 13)):
        return
    address_of_state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))
    words_at = (ctypes.c_int * _SEARCHED_WORDS).from_address
    # The thread's state has no public layout, so the count is found as the one word that this call raises.
    state = words_at(address_of_state())
    before = state[:]
    ctypes.pythonapi.Py_LeaveRecursiveCall()
    (remaining,) = (index for index, word in enumerate(state[:]) if word == before[index] + 1)
    state[remaining] = _DEPTH

    def lifting(start_thread: Callable[..., object]) -> Callable[..., object]:
        def start(function: Callable[..., object], /, *details: object, **options: object) -> object:
            def run(*args: object, **keywords: object) -> None:
                words_at(address_of_state())[remaining] = _DEPTH
                function(*args, **keywords)

            return start_thread(run, *details, **options)

        return start

    for name in vars(_thread).keys() & {"start_new_thread", "start_joinable_thread"}:
        setattr(_thread, name, lifting(getattr(_thread, name)))
        if "threading" in sys.modules:  # it has already taken its own reference
            setattr(sys.modules["threading"], f"_{name}", getattr(_thread, name))
