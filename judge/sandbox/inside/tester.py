"""Runs a source and then its tests in one namespace, and prints a token if the tests reach their end.

The tests and the token are in no file, argument or global. The source does share this process, so one that
searches its callers' frames or its memory can find both.
"""

from __future__ import annotations

import sys
from marshal import loads
from os import _exit, write

from .caller import flush_streams, show_without_our_frames
from .protocol import TESTS_FILE


def test(source: bytes, tests: str, passed: bytes, faulty: bytes) -> None:
    """Ends the process, or raises what the source or the tests raised."""
    sys.excepthook = show_without_our_frames
    try:
        checks = compile(tests, TESTS_FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        write(1, faulty)
        raise
    code = loads(source)
    if type(code) is str:
        code = compile(code, sys.argv[0], "exec", dont_inherit=True)
    # Bound first, since the source may replace what these names stand for.
    run, flush, send, end = exec, flush_streams, write, _exit
    sys.modules["solution"] = sys.modules["__main__"]
    names = sys.modules["__main__"].__dict__
    # A main block in the source is its author's trial. One in the tests holds checks, and has to run.
    names["__name__"] = "solution"
    run(code, names)
    names["__name__"] = "__main__"
    run(checks, names)
    flush()
    send(1, passed)
    end(0)
