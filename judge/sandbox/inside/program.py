"""Runs a program as `python solution.py` would, down to what it can observe of the interpreter's end.

Full finalisation costs many times what an ordinary case does, so `_shut_down` takes only the steps that
show: joining threads, `atexit`, finalising `__main__`, and flushing.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import ctypes
import errno
import os
import sys
from _io import _IOBase
from _weakref import ref
from atexit import _run_exitfuncs
from gc import collect, get_objects
from importlib._bootstrap_external import SourceFileLoader
from marshal import dumps, loads
from os import chdir, environ, write
from time import process_time

from .caller import call
from .linux import IS_PYPY, libc
from .protocol import LENGTH_BYTES, REPORT_FD, SEVERAL, Invocation
from .tester import test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from random import Random
    from types import CodeType, TracebackType
    from typing import Any

# Our own copy, for the functions below: the program may change the real ones.
_BUILTINS = dict(vars(builtins))
globals()["__builtins__"] = _BUILTINS

_FRAMES_BELOW_PROGRAM = 4 + (sys.version_info < (3, 12))  # boot, main, become_child, run; and exec itself
_SHORT_RUN_S = 0.02
_FLUSH_FAILED = 120

# Merely loading an object writes to its page, which a child must then copy. So the usual run loads few.
_entry = entry_path = ""
_main_globals: dict[str, object] = {}
_marker: object = None  # is in the collector's sight for as long as `__main__` is
_INERT = frozenset(
    map(type, ((), [], {}, set(), sys, SourceFileLoader("", ""), lambda: 0, len, iter([]), map(len, ())))
)
_are_inert = _INERT.issuperset

unseeded: dict[int, Random] = {}  # the generators that libraries have made for themselves, by their ids

_modules = sys.modules
_system = vars(sys)
_flush_c_streams = libc.fflush
# Unlike calling __del__, it runs at most once. PyPy lacks it, and ends by its own steps.
_call_finaliser = id if IS_PYPY else ctypes.pythonapi.PyObject_CallFinalizer


def make_main(usual_invocation: Invocation) -> None:
    """Call this after freezing the heap: the program's globals must stay in the collector's sight."""
    global _main_globals, _marker
    main = _modules["__main__"] = type(sys)("__main__")
    _main_globals, _marker = vars(main), lambda: None
    if sys.version_info < (3, 14):
        _main_globals["__annotations__"] = {}
    _main_globals["__builtins__"] = builtins
    if sys.version_info < (3, 15):
        _main_globals["__cached__"] = None
    sys.path.append("")
    enter(usual_invocation)


def enter(invocation: Invocation) -> None:
    global _entry, entry_path
    folder, path, sys.argv[:] = invocation
    _entry, entry_path, beside = sys.argv[0], path, path.rpartition("/")[0]
    chdir(folder)
    if environ["HOME"] != folder:
        environ["HOME"] = environ["TMPDIR"] = folder
    # Tracebacks find the source's lines through the last.
    sys.path[0], sys.path[-1] = beside if beside.startswith(folder) else folder, beside
    _main_globals.update(__file__=path, __loader__=SourceFileLoader("__main__", path))


def reseeders() -> list[Callable[[], object]]:
    """Preloaded random generators would otherwise start every case from the same state."""
    found: list[Callable[[], object]] = [generator.seed for generator in unseeded.values()]
    if "random" in _modules:
        generator = _modules["random"].random.__self__
        found.append(super(type(generator), generator).seed)  # the C method, without its wrapper
    if "numpy.random" in _modules:
        found.append(_modules["numpy.random"].seed)
    if "sympy.core.random" in _modules:
        found.append(_modules["sympy.core.random"].seed)
    if "torch" in _modules:
        found.append(_modules["torch"].default_generator.seed)
    return found


def compile_entry() -> int:
    if sys.argv[1:] == [SEVERAL]:
        return _compile_several()
    source = sys.stdin.buffer.read().decode()  # as text, so that a stale coding comment is ignored
    try:
        sys.stdout.buffer.write(_compiled(source))
    except Exception as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return _flush_standard_streams(1)
    return _flush_standard_streams(0)


def _compile_several() -> int:
    for source in loads(sys.stdin.buffer.read()):
        try:
            code = _compiled(source)
        except Exception:
            code = b""
        sys.stdout.buffer.write(len(code).to_bytes(LENGTH_BYTES, "little") + code)
    return _flush_standard_streams(0)


def _compiled(source: str) -> bytes:
    code = compile(source, sys.argv[0], "exec", dont_inherit=True)
    marshalled = dumps(code)
    # Marshal can reorder a set literal. Then each run compiles the source itself.
    return marshalled if _set_literals(loads(marshalled)) == _set_literals(code) else dumps(source)


def run(marshalled: bytes) -> int:
    """Returns the exit status."""
    try:
        code = loads(marshalled)
        if code is None:
            call()
        elif type(code) is str:
            code = compile(code, _entry, "exec", dont_inherit=True)
        elif type(code) is tuple:
            test(*code)
        exec(code, _main_globals)
        status = 0
    except SystemExit as request:
        status = _exit_status(request)
    except BaseException as error:
        status = _uncaught(error)
    if IS_PYPY and status >= 0:
        raise SystemExit(status)  # PyPy's own end is short, and only it knows which files to flush
    return _shut_down(status)


def _set_literals(code: CodeType) -> list[list[object]]:
    """The members of each, in the order in which they iterate."""
    found, pending = [], [code]
    while pending:
        constants = pending.pop().co_consts
        found += [list(each) for each in constants if isinstance(each, frozenset)]
        pending += [each for each in constants if isinstance(each, type(code))]
    return found


def hide_our_frames() -> None:
    """Gives the program the full recursion depth that it asks for."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def getrecursionlimit() -> int:
        return get_limit() - _FRAMES_BELOW_PROGRAM

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(limit)  # raises what the program would expect
        set_limit(min(limit + _FRAMES_BELOW_PROGRAM, 2**31 - 1))

    setrecursionlimit(get_limit())
    sys.getrecursionlimit, sys.setrecursionlimit = getrecursionlimit, setrecursionlimit


def require_paths_to_exist() -> None:
    """The filter lets these calls succeed for any path, and `Path.touch` would then create no file."""
    for name in ("chmod", "chown", "utime"):
        real = getattr(os, name)
        setattr(os, name, checked := _OnlyIfItExists(real))
        if accessor := getattr(_modules.get("pathlib"), "_NormalAccessor", None):  # before Python 3.11
            setattr(accessor, name, checked)
        for functions in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if real in functions:
                functions.add(checked)


class _OnlyIfItExists:
    """Unlike a function, and like the one that it stands for, it does not become a method in a class."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._function, self._stat, self.__name__ = function, os.stat, function.__name__

    def __call__(self, path: str, *args: object, **options: Any) -> None:
        self._function(path, *args, **options)
        self._stat(path, **{name: options[name] for name in ("dir_fd", "follow_symlinks") if name in options})


def _exit_status(request: SystemExit) -> int:
    if request.code is None:
        return 0
    if isinstance(request.code, int):
        return request.code & 0xFF if -sys.maxsize - 1 <= request.code <= sys.maxsize else 0xFF
    print(request.code, file=sys.stderr or sys.__stderr__)
    return 1


def _uncaught(error: BaseException) -> int:
    trace = error.__traceback__ and error.__traceback__.tb_next  # without our own frame
    _report(error, trace)
    try:
        sys.excepthook(type(error), error.with_traceback(trace), trace)
    except SystemExit as request:
        return _exit_status(request)
    except BaseException:
        sys.__excepthook__(type(error), error, trace)
    return -_signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1


def _report(error: BaseException, trace: TracebackType | None) -> None:
    kind = next(each for each in type(error).__mro__ if _BUILTINS.get(each.__name__) is each)
    if isinstance(error, OSError) and error.errno == errno.EROFS:
        kind = PermissionError  # what Landlock says where there is no mount namespace
    line = 0
    while trace:
        if trace.tb_frame.f_code.co_filename == _entry:
            line = trace.tb_lineno
        trace = trace.tb_next
    _quietly(lambda: write(REPORT_FD, f"{kind.__name__} {line}".encode()))


def _shut_down(status: int) -> int:
    if "threading" in _modules:
        _quietly(_modules["threading"]._shutdown)
    _run_exitfuncs()
    status = _flush_standard_streams(status)
    # After a short run there are few objects, and looking through them is cheaper than finalising them.
    if not IS_PYPY and (process_time() > _SHORT_RUN_S or _anything_to_finalise()):
        _finalise_main()
    _flush_c_streams(None)
    if status < 0:
        _signal.signal(-status, _signal.SIG_DFL)
        _signal.raise_signal(-status)
    return status


def _flush_standard_streams(status: int) -> int:
    for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
        stream = _system.get(name)
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except BaseException:
            if name == "stdout":
                status = _FLUSH_FAILED
    return status


def _anything_to_finalise() -> bool:
    """The zygote's objects are frozen, so these are the program's alone, unless it has frozen its own too."""
    objects = get_objects()
    if _are_inert(map(type, objects)):
        return _marker not in objects
    kinds = set(map(type, objects)) - _INERT
    if id(_marker) not in map(id, objects) or any(hasattr(kind, "__del__") for kind in kinds):
        return True
    # Every class has a weak reference to it, but only one with a callback does anything.
    return ref in kinds and any(type(each) is ref and each.__callback__ is not None for each in objects)


def _finalise_main() -> None:
    global _main_globals
    _main_globals = {}
    collect()  # also orders the heap so that a file is finalised before the buffer under it
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    _modules.pop("__main__", None)
    collect()
    # What is left is held by other modules, which a real interpreter would now tear down too.
    survivors = get_objects()
    finalisable = {kind for kind in set(map(type, survivors)) if hasattr(kind, "__del__")}
    survivors = [each for each in survivors if type(each) in finalisable] if finalisable else []
    for each in survivors:
        if not isinstance(each, _IOBase):
            _call_finaliser(ctypes.py_object(each))
    for each in survivors:
        if isinstance(each, _IOBase):
            _quietly(each.flush)
    _flush_standard_streams(0)


def _quietly(step: Callable[[], object]) -> None:
    try:  # noqa: SIM105 (contextlib would make the zygote bigger)
        step()
    except BaseException:
        pass
