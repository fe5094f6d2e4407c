"""Takes each part in an item's tests: their planner, the tests, their source, or those two in one process."""

from __future__ import annotations

import sys
from marshal import loads
from os import _exit

from .testing import planner, sealed
from .testing.cases import Runner
from .testing.records import PLANNER, SOURCE, TESTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# Made in a child, these would have it copy a hundred pages.
_runner = Runner()
_source, _tests = sealed.Source(), sealed.Tests(_runner)


def test(part: str, source: bytes = b"", plan: bytes = b"", *orders: Any) -> NoReturn:
    """`orders` are the runner's."""
    if part == PLANNER:
        planner.plan_all()
        _exit(0)
    if part == SOURCE:
        _source.run(lambda: _load(source))
    _runner.take(loads(plan), *orders)
    if part == TESTS:
        _runner.run(_tests.load)

    def load() -> None:
        _load(source)
        _runner.watch_for_use()

    _runner.run(load)


def _load(source: bytes) -> None:
    code = loads(source)
    if type(code) is str:
        code = compile(code, sys.argv[0], "exec", dont_inherit=True)
    module = sys.modules["solution"] = sys.modules["__main__"]
    # A main block in the source is its author's trial. One in the tests holds checks, and has to run.
    module.__name__ = "solution"
    exec(code, vars(module))
