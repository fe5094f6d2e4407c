"""Prepares the interpreter so that children touch few pages. Nothing here changes what a program can do."""

from __future__ import annotations

import ctypes
import gc
import os
import sys

_SIZE_CLASSES = range(16, 513, 16)
_POOL_BYTES = 16 << 10
_MOST_FILLED_BYTES = 256 << 10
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


def fill_pools() -> None:
    """Fills the gaps in the small-object allocator, so that new objects lie together on a few new pages."""
    gc.collect()  # also empties the lists of spare objects
    allocate = ctypes.pythonapi["PyObject_Malloc"]
    allocate.restype = ctypes.c_size_t
    for size in _SIZE_CLASSES:
        pool = taken = 0
        for _ in range(_MOST_FILLED_BYTES // size):
            previous, pool = pool, allocate(size) // _POOL_BYTES
            if pool != previous and taken * size > _POOL_BYTES * 0.9:
                break  # that pool was new, and so is this one
            taken = taken + 1 if pool == previous else 1
