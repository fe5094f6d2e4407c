"""Makes freed memory go back soon, so that one burst's peak does not add to the next one's."""

import ctypes
import gc
import platform

SERVER_OBJECTS = 500_000  # more than its start makes

_CROWD = 50
_M_ARENA_MAX = -8
_USUAL_THRESHOLDS = gc.get_threshold()  # they differ between Pythons
_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def begin_starting(objects: int = 50_000) -> None:
    """Has the collector wait for this many new objects, since importing makes many and little garbage."""
    gc.set_threshold(objects)


def share_one_heap() -> None:
    """Call it before any thread starts. Each would keep a heap of its own, though only one runs at a time."""
    if _LIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def finish_starting() -> None:
    """Keeps the collector away from all that exists by now, and has it come as usual for the rest."""
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLDS)


def pace_collector(open_requests: int) -> None:
    """Makes full collections rarer in a crowd, since each looks through every request while all wait."""
    youngest, middle, oldest = _USUAL_THRESHOLDS
    gc.set_threshold(youngest, middle, oldest * (10 if open_requests > _CROWD else 1))


def return_free_memory() -> None:
    if _LIBC:
        _LIBC.malloc_trim(0)
