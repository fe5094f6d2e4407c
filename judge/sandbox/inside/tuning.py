"""Prepares the interpreter so that children touch few pages. Nothing here changes what a program can do."""

from __future__ import annotations

import os
import sys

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


def rehearse(modules: list[str]) -> bool:
    """Runs a usual program on spare streams, so that children find the interpreter's caches filled.

    Returns whether it ran to its end. If not, as with a library that has changed, children are only slower.
    """
    source = f"import {', '.join(['sys', *modules])}\n{_REHEARSAL}"
    if "numpy" in modules:
        source += _NUMPY_REHEARSAL
    real = sys.stdin, sys.stdout
    reader, writer = os.pipe()
    try:
        with open(reader) as sys.stdin, open(writer, "w") as sys.stdout:
            # The first compile() also builds the types of the syntax tree, once for every later one.
            code = compile(source, "solution.py", "exec")
            _kept.append(code)  # the caches know a name only while its string lives
            exec(code, {})
    except Exception:
        return False
    finally:
        sys.stdin, sys.stdout = real
    return True
