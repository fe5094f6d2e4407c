"""Lays the zygote out so that forking it is cheap. Nothing here changes what a program can do."""

from __future__ import annotations

import ctypes
import os
import sys

from .linux import call, libc, map_memory, memory_kib

_HUGE_PAGE = 2 << 20
_MADV_HUGEPAGE = 14
_READ_EXECUTE = 5
_MOVE_TO_FIXED_ADDRESS = 3
_REHEARSAL = """
print(1, 2, sep=" ", end="\\n", flush=True), sys.stdout.write("3\\n4\\n")
sys.stdout.flush(), sys.stdout.closed
[].append(" ".join(map(str, list(map(int, input().strip().split())))))
sys.stdin.readline(), sys.stdin.read(1), sys.stdin.buffer.read(0).split(), sys.stdin.buffer.readline(0)
"""
_NUMPY_REHEARSAL = """
for kind in int, float:
    values = numpy.array(["1", "2"], dtype=kind).reshape(1, 2)
    print(values.sum(), values.max(), *(values * 2 - values / 2 + numpy.zeros(2))[0].tolist())
"""

_kept: list[object] = []


def put_interpreter_on_huge_pages() -> None:
    _put_on_huge_pages(ctypes.pythonapi.PyEval_EvalCode)


def put_numpy_on_huge_pages() -> None:
    if core := sys.modules.get("numpy._core._multiarray_umath"):
        _put_on_huge_pages(ctypes.PyDLL(core.__file__).PyInit__multiarray_umath)


def _put_on_huge_pages(function: ctypes._NamedFuncPointer) -> None:
    """Replaces the machine code and constants of this function's library with an equal copy on huge pages.

    Fork does not pass on a file's page tables, so each child would fault the code in again, piece by piece.
    A huge page is passed on as one entry.
    """
    start, end = _read_only_span(ctypes.cast(function, ctypes.c_void_p).value or 0)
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


def merge_library_mappings() -> None:
    """Fork copies each mapping. With one protection, a library's code and constants become one."""
    mappings = _file_mappings()
    code = {
        (bound, inode)
        for *bounds, permissions, inode in mappings
        if permissions == "r-xp"
        for bound in bounds
    }
    for low, high, permissions, inode in mappings:
        if permissions == "r--p" and ((low, inode) in code or (high, inode) in code):
            libc.mprotect(ctypes.c_long(low), ctypes.c_long(high - low), _READ_EXECUTE)


def rehearse(modules: list[str]) -> None:
    """Runs a usual program on spare streams, so that children find the interpreter's caches filled."""
    source = f"import {', '.join(['sys', *modules])}\n{_REHEARSAL}"
    if "numpy" in modules:
        source += _NUMPY_REHEARSAL
    real = sys.stdin, sys.stdout
    reader, writer = os.pipe()
    with open(reader) as sys.stdin, open(writer, "w") as sys.stdout:
        # The first compile() also builds the types of the syntax tree, once for every later one.
        code = compile(source, "solution.py", "exec")
        _kept.append(code)  # the caches know a name only while its string lives
        exec(code, {})
    sys.stdin, sys.stdout = real


def _read_only_span(address: int) -> tuple[int, int]:
    """The run of adjoining read-only file mappings that holds this address."""
    start = end = 0
    for low, high, permissions, _ in _file_mappings():
        is_read_only = permissions in ("r--p", "r-xp")
        if is_read_only and low == end:
            end = high
        elif start <= address < end:
            break
        else:
            start, end = (low, high) if is_read_only else (0, 0)
    return start, end


def _file_mappings() -> list[tuple[int, int, str, str]]:
    """The bounds, permissions and inode of each, in order of address."""
    with open("/proc/self/maps") as maps:
        lines = [line.replace("-", " ", 1).split() for line in maps]
    return [(int(line[0], 16), int(line[1], 16), line[2], line[5]) for line in lines if line[5] != "0"]
