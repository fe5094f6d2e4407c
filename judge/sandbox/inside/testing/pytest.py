"""The part of pytest that tests of a function use. pytest itself need not be installed, and starts slowly."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

_lacks: Callable[[str], NoReturn]
_Namespace: Any = type(sys.implementation)
_MARKS, _FIXTURE = "_pytest_marks", "_pytest_fixture"
_GENERATOR = 0x20  # CO_GENERATOR


class Skipped(BaseException):
    """Ends a test, which is then no case."""


def as_module(lacks: Callable[[str], NoReturn]) -> Any:
    """`lacks` is called with the name of anything else that tests ask for."""
    global _lacks

    def missing(name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        lacks(f"pytest.{name}")

    _lacks, module = lacks, type(sys)("pytest")
    offered = approx, fail, fixture, importorskip, main, param, raises, skip, warns, xfail, MonkeyPatch
    vars(module).update({each.__name__: each for each in offered}, mark=_Marks(), __getattr__=missing)
    return module


def collect(names: dict[str, Any], candidates: list[str]) -> Iterator[tuple[str, Callable[[], object]]]:
    """Yields the name of each test among the candidates, and what runs it."""
    for name in candidates:
        found = names.get(name)
        if not isinstance(found, type):
            yield from _variants(names, name, found, None)
        elif not hasattr(found, "assertEqual") and found.__init__ is object.__init__:  # type: ignore[misc]
            members = {key: each for base in reversed(found.__mro__) for key, each in vars(base).items()}
            for key in members:
                if key.startswith("test"):
                    yield from _variants(names | members, f"{name}.{key}", getattr(found, key), found)


def _variants(
    scope: dict[str, Any], name: str, function: Any, owner: type | None
) -> Iterator[tuple[str, Callable[[], object]]]:
    if not callable(function) or hasattr(function, _FIXTURE):
        return
    marks = [*getattr(function, _MARKS, ()), *getattr(owner, _MARKS, ())]
    variants: list[tuple[dict[str, Any], list[Any]]] = [({}, marks)]
    for each in marks:
        if each.name == "parametrize":
            rows = _rows(*each.args, **each.kwargs)
            variants = [(given | more, own + added) for given, own in variants for more, added in rows]
    needed = _parameters(function)
    fixtures = _fixtures(scope)
    needed += [each for mark in marks if mark.name == "usefixtures" for each in mark.args]
    for key in _closure(needed, fixtures):
        if key in fixtures and (values := getattr(fixtures[key], _FIXTURE).params):
            variants = [(given | {f"{key}.param": each}, own) for given, own in variants for each in values]
    for index, (given, own) in enumerate(variants):
        if unknown := [
            each for each in needed if not (each in given or each in fixtures or each in _BUILT_IN)
        ]:
            if marks or unknown[0] in _LACKED:
                _lacks(f"the fixture {unknown[0]}")
            return  # it is a helper, whatever it is called
        test = _Test(scope, fixtures, given, own)
        yield (
            f"{name}[{index}]" if given else name,
            lambda test=test: test.run(function, owner, name.rpartition(".")[2]),  # type: ignore[misc]
        )


def _rows(argnames: Any, argvalues: Any, **options: Any) -> list[tuple[dict[str, Any], list[Any]]]:
    if options.get("indirect"):
        _lacks("indirect parameters")
    is_bare = isinstance(argnames, str) and "," not in argnames
    keys = argnames.replace(",", " ").split() if isinstance(argnames, str) else argnames
    rows = [row if isinstance(row, param) else param(row) if is_bare else param(*row) for row in argvalues]
    return [(dict(zip(keys, row.values)), row.marks) for row in rows]


def _parameters(function: Any) -> list[str]:
    """The names of the arguments that it needs, without `self` and those that a mock's decorator gives."""
    patches = getattr(function, "patchings", ())
    mocked = sum(
        not each.attribute_name and each.new is sys.modules["unittest.mock"].DEFAULT for each in patches
    )
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if not (code := getattr(function, "__code__", None)):
        return []
    needed = code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]
    return [name for name in needed if name not in ("self", "cls")][mocked:]


def _fixtures(scope: dict[str, Any]) -> dict[str, Any]:
    functions = [(key, each) for key, each in list(scope.items()) if type(each) is type(collect)]
    return {getattr(each, _FIXTURE).name or key: each for key, each in functions if hasattr(each, _FIXTURE)}


def _closure(needed: list[str], fixtures: dict[str, Any]) -> list[str]:
    found = [key for key, each in fixtures.items() if getattr(each, _FIXTURE).autouse] + needed
    for key in found:
        found += [each for each in _parameters(fixtures.get(key)) if each not in found]
    return list(dict.fromkeys(found))


_shared: dict[object, Any] = {}  # the values of fixtures that outlast a test, and what has been set up


class _Test:
    def __init__(
        self, scope: dict[str, Any], fixtures: dict[str, Any], given: dict[str, Any], marks: list[Any]
    ) -> None:
        self._scope, self._fixtures, self._values, self._marks = scope, fixtures, dict(given), marks
        self._undoing: list[Callable[[], object]] = []
        self._instance: Any = None

    def run(self, function: Any, owner: type | None, name: str) -> None:
        applying = {each.name for each in self._marks if each.name == "skip" or (each.args or [True])[0]}
        if applying & {"skip", "skipif", "xfail"}:
            skip()
        try:
            if owner:
                self._instance = owner()
                function = getattr(self._instance, name)
            self._set_up(function)
            for key in _closure([], self._fixtures):
                self._value(key)
            for key in [each for mark in self._marks if mark.name == "usefixtures" for each in mark.args]:
                self._value(key)
            returned = function(**{key: self._value(key) for key in _parameters(function)})
            if type(returned).__name__ == "coroutine":
                __import__("asyncio").run(returned)
            elif type(returned).__name__ == "generator":
                _lacks("tests that yield")
        finally:
            while self._undoing:
                self._undoing.pop()()

    def _set_up(self, function: Any) -> None:
        def call(hook: Any, argument: object) -> object:
            return hook(argument) if _parameters(hook) or "cls" in hook.__code__.co_varnames[:1] else hook()

        for hook, owner in ("setup_module", sys.modules["__main__"]), ("setup_class", type(self._instance)):
            if (found := getattr(owner, hook, None)) and (owner, hook) not in _shared:
                _shared[owner, hook] = found() if hasattr(found, "__self__") else call(found, owner)
        owner, level = (self._instance, "method") if self._instance else (sys.modules["__main__"], "function")
        if before := getattr(owner, f"setup_{level}", None):
            call(before, function)
        if after := getattr(owner, f"teardown_{level}", None):
            self._undoing.append(lambda: call(after, function))

    def _value(self, key: str) -> Any:
        if key not in self._values:
            self._values[key] = self._made(key)
        return self._values[key]

    def _made(self, key: str) -> Any:
        if not (make := self._fixtures.get(key) or _BUILT_IN.get(key)):
            _lacks(f"the fixture {key}")
        options = getattr(make, _FIXTURE)
        is_shared = options.scope != "function" and not options.params
        if is_shared and make in _shared:
            return _shared[make][0]
        request = _Namespace(param=self._values.get(f"{key}.param"), addfinalizer=self._undoing.append)
        arguments = {each: request if each == "request" else self._value(each) for each in _parameters(make)}
        own = [self._instance] if make.__code__.co_varnames[:1] == ("self",) else []
        value = steps = make(*own, **arguments)
        if make.__code__.co_flags & _GENERATOR:
            value = next(steps)
            if not is_shared:
                self._undoing.append(lambda: next(steps, None))
        if is_shared:
            _shared[make] = value, steps
        return value


class _Mark:
    def __init__(self, name: str, args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None) -> None:
        self.name, self.args, self.kwargs = name, args, kwargs or {}

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and callable(args[0]) and not kwargs:
            setattr(args[0], _MARKS, [*getattr(args[0], _MARKS, ()), self])
            return args[0]
        # The rows are read more than once.
        args = tuple(list(each) if hasattr(each, "__next__") else each for each in args)
        return _Mark(self.name, (kwargs["condition"],) if "condition" in kwargs else args, kwargs)


class _Marks:
    def __getattr__(self, name: str) -> _Mark:
        return _Mark(name)


class param:
    def __init__(self, *values: Any, marks: Any = (), id: str | None = None) -> None:
        self.values, self.marks = values, [marks] if isinstance(marks, _Mark) else list(marks)


def fixture(
    function: Any = None,
    *,
    scope: str = "function",
    params: Any = (),
    autouse: bool = False,
    ids: Any = None,
    name: str | None = None,
) -> Any:
    def mark(function: Any) -> Any:
        setattr(function, _FIXTURE, _Namespace(scope=scope, params=list(params), autouse=autouse, name=name))
        return function

    return mark(function) if function else mark


def main(*args: object, **kwargs: object) -> int:
    """The tests run when the text has ended."""
    return 0


def fail(reason: str = "", pytrace: bool = True) -> NoReturn:
    raise AssertionError(reason)


def skip(reason: str = "", allow_module_level: bool = False) -> NoReturn:
    raise Skipped(reason)


def xfail(reason: str = "") -> NoReturn:
    raise Skipped(reason)


def importorskip(name: str, **options: object) -> Any:
    try:
        return __import__("importlib").import_module(name)
    except ImportError:
        skip(name)


class raises:
    def __init__(self, expected: Any, *call: Any, match: Any = None, **kwargs: Any) -> None:
        self._expected, self._pattern = expected, match
        if call:
            with self:
                call[0](*call[1:], **kwargs)

    def __enter__(self) -> raises:
        return self

    def __exit__(self, kind: Any, error: Any, trace: Any) -> bool:
        if kind is None:
            fail(f"DID NOT RAISE {self._expected}")
        if not issubclass(kind, self._expected):
            return False
        self.type, self.value, self.tb, self.typename = kind, error, trace, kind.__name__
        return self._pattern is None or self.match(self._pattern)

    def match(self, pattern: Any) -> bool:
        if not __import__("re").search(pattern, str(self.value)):
            fail(f"{pattern!r} does not match {str(self.value)!r}")
        return True


def warns(expected: Any = Warning, *, match: str = "") -> Any:
    return __import__("unittest").TestCase().assertWarnsRegex(expected, match or ".*")


class approx:
    __array_ufunc__ = None  # so that an array leaves the comparison to us

    def __init__(self, expected: Any, rel: Any = None, abs: Any = None, nan_ok: bool = False) -> None:
        self._expected, self._nan_ok = expected, nan_ok
        self._relative = rel if rel is not None else 1e-6 if abs is None else 0
        self._absolute = 1e-12 if abs is None else abs

    def __repr__(self) -> str:
        return f"approx({self._expected!r})"

    def __eq__(self, actual: object) -> bool:
        return self._is_close(actual, self._expected)

    def _is_close(self, actual: Any, expected: Any) -> bool:
        actual, expected = (each.tolist() if hasattr(each, "tolist") else each for each in (actual, expected))
        if isinstance(expected, dict):
            is_alike = isinstance(actual, dict) and actual.keys() == expected.keys()
            return is_alike and all(self._is_close(actual[key], each) for key, each in expected.items())
        if isinstance(expected, (list, tuple)):
            is_alike = isinstance(actual, (list, tuple)) and len(actual) == len(expected)
            return is_alike and all(map(self._is_close, actual, expected))
        if isinstance(actual, bool) != isinstance(expected, bool):
            return False
        if actual == expected or (self._nan_ok and actual != actual and expected != expected):
            return True
        try:
            tolerance = max(float(self._relative) * float(abs(expected)), float(self._absolute))
            return bool(abs(actual - expected) <= tolerance < float("inf"))
        except TypeError:
            return False


class MonkeyPatch:
    def __init__(self) -> None:
        self._patches: list[Any] = []
        self._mock = __import__("unittest.mock").mock

    def setattr(self, target: Any, *change: Any, raising: bool = True) -> None:
        patch = self._mock.patch if isinstance(target, str) else self._mock.patch.object
        self._start(patch(target, *change, create=not raising))

    def setitem(self, mapping: Any, key: Any, value: Any) -> None:
        self._start(self._mock.patch.dict(mapping, {key: value}))

    def delitem(self, mapping: Any, key: Any, raising: bool = True) -> None:
        self._start(self._mock.patch.dict(mapping))
        if raising or key in mapping:
            del mapping[key]

    def setenv(self, name: str, value: object) -> None:
        self.setitem(sys.modules["os"].environ, name, str(value))

    def delenv(self, name: str, raising: bool = True) -> None:
        self.delitem(sys.modules["os"].environ, name, raising)

    def chdir(self, path: Any) -> None:
        os, before = sys.modules["os"], sys.modules["os"].getcwd()
        self._patches.append(_Namespace(stop=lambda: os.chdir(before)))
        os.chdir(path)

    def undo(self) -> None:
        while self._patches:
            self._patches.pop().stop()

    def _start(self, patch: Any) -> None:
        patch.start()
        self._patches.append(patch)


def _monkeypatch() -> Iterator[MonkeyPatch]:
    yield (patches := MonkeyPatch())
    patches.undo()


def _tmp_path() -> Any:
    return __import__("pathlib").Path(__import__("tempfile").mkdtemp())


def _capsys() -> Iterator[Any]:
    def readouterr() -> Any:
        texts = [stream.getvalue() for stream in streams]
        for stream in streams:
            stream.truncate(stream.seek(0))
        return __import__("collections").namedtuple("CaptureResult", "out err")(*texts)

    before, streams = (sys.stdout, sys.stderr), [sys.modules["_io"].StringIO() for _ in range(2)]
    sys.stdout, sys.stderr = streams
    yield _Namespace(readouterr=readouterr)
    sys.stdout, sys.stderr = before


_BUILT_IN = {"capsys": fixture(_capsys), "monkeypatch": fixture(_monkeypatch), "tmp_path": fixture(_tmp_path)}
_LACKED = ("benchmark", "capfd", "caplog", "mocker", "recwarn", "subtests", "tmp_path_factory", "tmpdir")
