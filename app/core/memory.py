"""Makes freed memory go back soon, so that one burst's peak does not add to the next one's."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8
_OBJECTS_BETWEEN_COLLECTIONS = 700  # Python 3.11's default; the command raises it for its imports
_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call it before any thread starts. Each would keep a heap of its own, though only one runs at a time."""
    if _LIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def finish_starting() -> None:
    """Keeps the collector away from all that exists by now, and has it come often for the rest."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def return_free_memory() -> None:
    if _LIBC:
        _LIBC.malloc_trim(0)
