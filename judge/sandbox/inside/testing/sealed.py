"""The two processes of sealed tests. Each has a socket to the other in place of its standard input.

The source's process holds nothing of the tests, and only answers. The tests' process has the prompt's helpers
and its own built-ins, and asks the source for any other name. What the source prints is printed by the
tests, so that they can capture it.
"""

from __future__ import annotations

import builtins
import sys
from _io import StringIO, TextIOWrapper, _RawIOBase
from os import _exit

from ..caller import is_our_frame
from ..linux import IS_PYPY
from . import handles
from .cases import ORIGIN
from .kinds import name_of, trusted_class
from .link import Link
from .planner import ENDINGS
from .records import EXITED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from .cases import Runner

_LOAD, _LOOK_UP, _BIND, _LIMIT = "load", "look up", "bind", "limit"
_STEPPING = ("__next__", "send", "throw")
_TESTS_RECURSION = 20_000  # the source may have been what raised the limit
_SHOWN_FRAMES = 40


class Source(Link):
    is_tests = False

    def __init__(self) -> None:
        super().__init__()
        self._usual_streams = sys.stdout, sys.stderr  # which would be closed if nothing held them
        self._streams = [
            TextIOWrapper(_Printer(self, number), "utf-8", errors, line_buffering=number == 2)
            for number, errors in ((1, "surrogateescape"), (2, "backslashreplace"))
        ]

    def run(self, load: Callable[[], None]) -> NoReturn:
        """`load` runs the source."""
        self.connect()
        self._load, self._file = load, sys.argv[0]
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__ = self._streams  # type: ignore[misc]
        self.serve()

    def perform(self, operation: str, *arguments: Any) -> Any:
        if operation == _LOOK_UP:
            return (self.names[arguments[0]],) if arguments[0] in self.names else ()
        if operation == _LOAD:
            self.shared = arguments
            return self._load()
        if operation == _BIND:
            return self.names.update([arguments])
        if operation == _LIMIT:
            return sys.setrecursionlimit(*arguments)
        return handles.perform(operation, *arguments)

    def before_sending(self) -> None:
        for stream in sys.stdout, *self._streams:
            try:  # noqa: SIM105 (contextlib would make the zygote bigger)
                stream.flush()
            except Exception:  # the source may have closed or replaced it
                pass

    def explain(self, error: BaseException) -> tuple[str, int]:
        """Its traceback, and its line in the source."""
        trace, frames, line = error.__traceback__, [], 0
        while trace:
            code = trace.tb_frame.f_code
            if not is_our_frame(trace):
                frames.append(f'  File "{code.co_filename}", line {trace.tb_lineno}, in {code.co_name}\n')
                line = trace.tb_lineno if code.co_filename == self._file else line
            trace = trace.tb_next
        error.__traceback__ = None  # or it would keep the call's arguments alive
        try:
            text = str(error)
        except Exception:
            text = ""
        return f"{''.join(frames[-_SHOWN_FRAMES:])}{type(error).__name__}{text and ': '}{text}\n", line

    def broken(self, error: BaseException | None) -> NoReturn:
        if error:
            sys.stderr = open(2, "w", closefd=False)  # noqa: SIM115
            print(f"A value could not be passed to the tests: {error!r}", file=sys.stderr, flush=True)
        _exit(0)


class _Printer(_RawIOBase):
    def __init__(self, link: Link, number: int) -> None:
        self._link, self._number, self.name = link, number, ("<stdout>", "<stderr>")[number - 1]

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number

    def write(self, data: Any) -> int:
        self._link.print(self._number, str(data, "utf-8", "surrogateescape"))
        return len(data)


class Tests(Link):
    is_tests = True

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner, self._is_loaded = runner, False
        self._set_recursion_limit = sys.setrecursionlimit
        self.helpers: dict[str, Any] = {}
        self._built_ins, self._solution = _Names(vars(builtins)), _Solution(self)
        self._built_ins.look_up = self._global
        self._definitions: dict[str, Any] = {}  # the source's functions and classes, which are asked for once

    def load(self) -> None:
        """Gives the tests their names, and has the source run."""
        self.connect()
        plan, names = self._runner.plan, self.names
        self._offered = plan["offered"]
        names["__builtins__"] = self._built_ins
        self._built_ins.pop(plan["built_in"], None)
        if IS_PYPY:  # which ignores `__builtins__`
            names = self.names = self._runner.names = _Names(names)
            names.look_up = self._built_ins.__getitem__
        sys.modules["solution"] = self._solution  # type: ignore[assignment]
        self._set_recursion_limit(_TESTS_RECURSION)
        sys.setrecursionlimit = self._share_recursion_limit
        getattr(sys, "set_int_max_str_digits", id)(0)  # our zygote is a checker's, which has a limit
        for name, (module, *inner) in plan["modules"].items():
            names[name] = getattr(__import__(module), *inner) if inner else __import__(module)
        if plan["helpers"]:
            names["__name__"], stdout, sys.stdout = "solution", sys.stdout, StringIO()
            exec(plan["helpers"], names)
            sys.stdout = stdout
            self.helpers = {name: each for name, each in names.items() if not name.startswith("__")}
        self._load_source()

    def _load_source(self) -> None:
        """That waits for the prompt's classes, unless the prompt itself needs the source before its end."""
        if not self._is_loaded:
            classes = [(name, each) for name, each in self.names.items() if isinstance(each, type)]
            self.shared = [name for name, each in classes if each.__module__ == "solution"]
            self._is_loaded = True
            self.ask(_LOAD, *self.shared)

    def look_up(self, name: str) -> tuple[Any, ...]:
        """The source's global of that name, in a tuple that is empty if it has none."""
        self._load_source()
        if self._offered:
            self._offer()
        if name in self._definitions:
            return (self._definitions[name],)
        found = tuple(self.ask(_LOOK_UP, name))
        if found:
            self._runner.is_source_used = True
            if isinstance(found[0], handles.HandleClass) and name[0].isupper():
                handles.named.add(found[0])
            if type(found[0]) in (handles.FUNCTION, handles.HandleClass):
                self._definitions[name] = found[0]
        return found

    def bind(self, name: str, value: Any) -> None:
        self._definitions.pop(name, None)
        self.ask(_BIND, name, value)

    def perform(self, operation: str, *arguments: Any) -> Any:
        handles.require_allowed(operation, *arguments)
        return handles.perform(operation, *arguments)

    def raised(self, request: tuple[Any, ...], error: BaseException, *explanation: Any) -> NoReturn:
        if not isinstance(error, BaseException):
            self.broken(ValueError("not an exception"))
        expected = self._runner.plan["endings"] + ["StopIteration"] * (request[2:3] in zip(_STEPPING))
        ends = [
            name for name in ENDINGS if isinstance(error, getattr(builtins, name)) and name not in expected
        ]
        if ends or not (self._runner.plan["endings"] or isinstance(error, Exception)):
            if not isinstance(error, Exception):
                self.broken(None)
            error = RuntimeError(f"the source raised {ends[0]}")
        traceback, line = explanation
        vars(error)[ORIGIN] = str(traceback), int(line)
        raise error

    def printed(self, stream: int, text: str) -> None:
        (sys.stdout if stream == 1 else sys.stderr).write(text)

    def may_make(self, cls: Any) -> bool:
        """The source may not make up an instance of one of our own classes."""
        entry = self.entry_of(cls)
        return isinstance(cls, type) and not (
            entry and entry.is_ours and trusted_class(name_of(cls)) is not cls
        )

    def broken(self, error: BaseException | None) -> NoReturn:
        if error is None:
            self._runner.finish(EXITED)
        self._runner.fail(error)

    def _global(self, name: str) -> Any:
        if found := self.look_up(name):
            return found[0]
        return vars(builtins)[name]

    def _offer(self) -> None:
        for name in [name for name in self._offered if name in self.names]:
            self._offered.remove(name)
            self.bind(name, self.names[name])

    def _share_recursion_limit(self, limit: int, /) -> None:
        self._set_recursion_limit(max(limit, _TESTS_RECURSION))
        self.ask(_LIMIT, limit)


class _Names(dict):  # type: ignore[type-arg]
    look_up: Callable[[str], Any]

    def __missing__(self, name: str) -> Any:
        return self.look_up(name)


class _Solution:
    """The module `solution`, as sealed tests import it. With `*` they get nothing, and find names later."""

    __all__, __name__, __spec__ = (), "solution", None

    def __init__(self, link: Tests) -> None:
        vars(self)["_link"] = link

    def __getattr__(self, name: str) -> Any:
        link = vars(self)["_link"]
        if name in link.helpers:
            return link.helpers[name]
        if name.startswith("__") or not (found := link.look_up(name)):
            raise AttributeError(f"module 'solution' has no attribute {name!r}")
        return found[0]

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self)["_link"].bind(name, value)
