"""Lays the zygote out so that forking it is cheap. Nothing here changes what a program can do."""

from __future__ import annotations

import ctypes

from .linux import call, map_memory, memory_kib

_HUGE_PAGE = 2 << 20
_MADV_HUGEPAGE = 14
_READ_EXECUTE = 5
_MOVE_TO_FIXED_ADDRESS = 3


def put_interpreter_on_huge_pages() -> None:
    """Replaces the interpreter's machine code and constants with an equal copy on huge pages.

    Fork does not pass on a file's page tables, so each child would fault the code in again, piece by piece.
    A huge page is passed on as one entry.
    """
    start, end = _read_only_span(ctypes.cast(ctypes.pythonapi.PyEval_EvalCode, ctypes.c_void_p).value or 0)
    start, end = start + -start % _HUGE_PAGE, end - end % _HUGE_PAGE
    if start >= end:
        return
    size = end - start
    copy = map_memory(size + _HUGE_PAGE)
    copy += -copy % _HUGE_PAGE
    try:
        call("madvise", copy, size, _MADV_HUGEPAGE)
        huge_kib = memory_kib("AnonHugePages")
        ctypes.memmove(copy, start, size)
        if memory_kib("AnonHugePages") - huge_kib < size // 1024:
            raise OSError("this host gives no huge pages, and a copy on small ones would slow every fork")
        call("mprotect", copy, size, _READ_EXECUTE)
        call("mremap", copy, size, size, _MOVE_TO_FIXED_ADDRESS, start)
    except OSError:
        call("munmap", copy, size)


def _read_only_span(address: int) -> tuple[int, int]:
    """The run of adjoining read-only file mappings that holds this address."""
    start = end = 0
    with open("/proc/self/maps") as maps:
        for span, permissions, _, _, inode, *_ in map(str.split, maps):
            low, high = (int(bound, 16) for bound in span.split("-"))
            is_read_only = permissions in ("r--p", "r-xp") and inode != "0"
            if is_read_only and low == end:
                end = high
            elif start <= address < end:
                break
            else:
                start, end = (low, high) if is_read_only else (0, 0)
    return start, end
