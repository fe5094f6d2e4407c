"""Makes glibc give freed memory back, so that one burst's peak does not add to the next one's."""

import ctypes
import platform

_M_ARENA_MAX = -8
_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call it before any thread starts. Each would keep a heap of its own, though only one runs at a time."""
    if _LIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _LIBC:
        _LIBC.malloc_trim(0)
