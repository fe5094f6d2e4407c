"""Runs a text of tests, then the test functions and classes that it has not run itself, and reports on each.

An exit status cannot show that tests ran, since any program can exit with 0. So each step is reported after
a token that is new for each run.
"""

from __future__ import annotations

import builtins
import sys
from os import _exit, write
from time import monotonic

from ..caller import flush_streams, show_without_our_frames
from ..protocol import TESTS_FILE
from . import pytest
from .records import BEGAN, ENDED, EXITED, FAILED, FINISHED, FOUND, PASSED, SKIPPED, UNSUPPORTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

    from .planner import Plan

# Our own copy, for the functions below: mocks may change the real ones.
_BUILTINS = dict(vars(builtins))
globals()["__builtins__"] = _BUILTINS

ORIGIN = "__origin__"  # on an exception from a sealed source: its traceback there, and its line in the source


class Runner:
    plan: Plan
    names: dict[str, Any]  # the tests' globals

    def __init__(self) -> None:
        self.is_source_used = False
        self._times: dict[str, int] = {}  # that each test has come up
        self._began_at = 0.0
        self._is_in_case = self._has_failed = False
        self._main_file = ""  # unittest's
        self._pytest = pytest.as_module(lambda name: self._end(UNSUPPORTED, name))

    def take(self, plan: Plan, token: bytes, done: list[str], most: int, stops: bool) -> None:
        """`done` names the cases that an earlier run has settled. It runs `most` others, or with -1 all."""
        self.plan, self._token, self._done, self._room, self._stops = plan, token, set(done), most, stops
        self.names, self._entry = sys.modules["__main__"].__dict__, sys.argv[0]
        sys.modules["pytest"] = self._pytest

    def run(self, load: Callable[[], None]) -> NoReturn:
        """`load` runs the source."""
        try:
            load()
            self.names["__name__"] = "__main__"
            if self.plan["has_unittest"]:
                self._watch_unittest()
            self._run_text()
            if self.plan["tests"] or self._main_file:
                self._run_the_rest()
        except BaseException as error:
            self.fail(error)
        self.finish(PASSED)

    def fail(self, error: BaseException) -> NoReturn:
        self.finish(*self._outcome(error))

    def finish(self, outcome: str, *details: object) -> NoReturn:
        self._end(FINISHED, outcome, self.is_source_used, *details)

    def watch_for_use(self) -> None:
        """Follows tests that share the source's process, until they come to a line that names the source."""
        uses, built_in = self.plan["uses"], self.plan["built_in"]

        def trace(frame: Any, event: str, argument: object) -> Any:
            code = frame.f_code
            if code.co_filename != TESTS_FILE:
                return None
            if event == "line" and any(
                name in code.co_names for name in (uses or {}).get(frame.f_lineno, ())
            ):
                self.is_source_used = True
                sys.settrace(None)
            return trace

        if uses is None:
            self.is_source_used = True
        elif not built_in or built_in in self.names:
            sys.settrace(trace)

    def _run_text(self) -> None:
        try:
            exec(self.plan["code"], self.names)
        except SystemExit as request:
            files = [file for file, _ in _places(request)]
            is_own = self.plan["exits"] and (not request.code or self._has_failed)
            if self._entry in files or ORIGIN in vars(request) or not (is_own or self._main_file in files):
                raise
        except AssertionError:
            if not self._has_failed:  # or else it only sums up the cases
                raise

    def _run_the_rest(self) -> None:
        self._announce()
        for name, call in pytest.collect(self.names, self.plan["tests"]):
            self._case(name, call)
        self._run_unittest()

    def _case(self, name: str, call: Callable[[], object]) -> None:
        self._times[name] = times = self._times.get(name, 0) + 1
        name = name if times == 1 else f"{name} ({times})"
        if name in self._done or not self._room or (self._stops and self._has_failed):
            return
        self._room -= 1
        self._began_at = self._began_at or monotonic()
        self._report(BEGAN, name, int((monotonic() - self._began_at) * 1000))
        write(2, self._token)
        self._is_in_case = True
        try:
            call()
            outcome: tuple[Any, ...] = (PASSED,)
        except BaseException as error:
            outcome = self._outcome(error)
        self._is_in_case = False
        self._has_failed |= outcome[0] in (FAILED, EXITED)
        self._report(ENDED, outcome[0], self.is_source_used, *outcome[1:])

    def _outcome(self, error: BaseException) -> tuple[Any, ...]:
        """Prints the traceback of a failure, and returns the fields of its record."""
        places = list(_places(error))
        lines, origin = dict(places), vars(error).get(ORIGIN)
        if _is_skip(error) and not origin and self._entry not in lines:
            return (SKIPPED,)
        if isinstance(error, SystemExit):
            return (EXITED,)
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        if origin:
            traceback, lines[self._entry] = origin
            ours = "".join(f'  File "{file}", line {line}\n' for file, line in places if file == TESTS_FILE)
            write(2, f"Traceback (most recent call last):\n{ours}{traceback}".encode(errors="replace"))
        else:
            show_without_our_frames(type(error), error, error.__traceback__)
        kind = next(each for each in type(error).__mro__ if _BUILTINS.get(each.__name__) is each)
        return FAILED, kind.__name__, lines.get(self._entry, 0), lines.get(TESTS_FILE, 0)

    def _announce(self) -> None:
        names = [name for name, _ in pytest.collect(self.names, self.plan["tests"])]
        if names := names + [_name_of(test) for test in self._unit_tests()]:
            self._report(FOUND, *names)

    def _watch_unittest(self) -> None:
        """Makes a case of each test that runs, whoever runs it: a text may ignore its own runner's result."""
        import unittest

        run, self._main_file = unittest.TestCase.run, sys.modules["unittest.main"].__file__ or ""

        def run_as_case(test: Any, result: Any = None) -> Any:
            if self._is_in_case:
                return run(test, result)
            result = test.defaultTestResult() if result is None else result
            if type(test).__module__ != "solution":
                if not self._times:
                    self._announce()
                self._case(_name_of(test), lambda: _Listener(result).raise_from(run, test))
            return result

        unittest.TestCase.run = run_as_case  # type: ignore[method-assign, assignment]

    def _unit_tests(self) -> list[Any]:
        """Those of the text's classes that have not come up yet."""
        if not self._main_file:
            return []
        unittest = sys.modules["unittest"]
        classes = dict.fromkeys(
            each
            for each in list(self.names.values())
            if type in type(each).__mro__
            and unittest.TestCase in each.__mro__
            and each.__module__ == "__main__"
        )
        tests = [test for each in classes for test in unittest.TestLoader().loadTestsFromTestCase(each)]
        return [test for test in tests if _name_of(test) not in self._times]

    def _run_unittest(self) -> None:
        if not (tests := self._unit_tests()):
            return
        unittest = sys.modules["unittest"]
        listener = _Listener(unittest.TestResult())
        unittest.TestSuite(tests).run(listener)
        # A class that cannot be set up fails its tests, and one that cannot be torn down fails the text.
        errors = listener.outside_tests
        if left := self._unit_tests():
            for test in left:
                self._case(_name_of(test), lambda: _throw(errors[0] if errors else unittest.SkipTest()))
        elif errors:
            raise errors[0]

    def _report(self, *fields: object) -> None:
        flush_streams()
        line = "\t".join(str(field).replace("\t", " ").replace("\n", " ") for field in fields)
        rest = self._token + line.encode(errors="replace") + b"\n"
        while rest:
            rest = rest[write(1, rest) :]

    def _end(self, *fields: object) -> NoReturn:
        self._report(*fields)
        _exit(0)


class _Listener:
    """Stands in front of one of unittest's results, and keeps the exceptions that it is told of."""

    def __init__(self, result: Any) -> None:
        self._result = result
        self._errors: list[BaseException] = []
        self.outside_tests: list[BaseException] = []  # from setting up a class, or tearing it down

    def __getattr__(self, name: str) -> Any:
        return getattr(self._result, name)

    def raise_from(self, run: Callable[[Any, Any], object], test: Any) -> None:
        """Runs a test, and raises its first failure, or else why it was skipped."""
        run(test, self)
        if self._errors:
            raise min(self._errors, key=_is_skip)

    def addError(self, test: Any, raised: Any) -> None:
        self._errors.append(raised[1])
        if not hasattr(test, "setUp"):
            self.outside_tests.append(raised[1])
        self._result.addError(test, _stripped(raised))

    def addFailure(self, test: Any, raised: Any) -> None:
        self._errors.append(raised[1])
        self._result.addFailure(test, _stripped(raised))

    def addSubTest(self, test: Any, subtest: Any, raised: Any) -> None:
        self._errors += raised[1:2] if raised else ()
        self._result.addSubTest(test, subtest, raised and _stripped(raised))

    def addSkip(self, test: Any, reason: str) -> None:
        if not hasattr(test, "test_case"):  # a subtest
            raised = sys.exc_info()[1]
            self._errors.append(raised or sys.modules["unittest"].SkipTest(reason))
        self._result.addSkip(test, reason)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self._errors.append(AssertionError("the test was expected to fail"))
        self._result.addUnexpectedSuccess(test)


def _is_skip(error: BaseException) -> bool:
    return type(error) in (pytest.Skipped, getattr(sys.modules.get("unittest"), "SkipTest", None))


def _stripped(raised: Any) -> Any:
    """Without its traceback, which unittest would cut short, and which we print ourselves."""
    return raised[0], raised[1], None


def _name_of(test: Any) -> str:
    return str(test.id()).removeprefix("__main__.")


def _throw(error: BaseException) -> NoReturn:
    raise error


def _places(error: BaseException) -> Iterator[tuple[str, int]]:
    trace = error.__traceback__
    while trace:
        yield trace.tb_frame.f_code.co_filename, trace.tb_lineno
        trace = trace.tb_next
