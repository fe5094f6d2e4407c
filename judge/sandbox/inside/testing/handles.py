"""Handles, which stand for the other side's objects, and the rules on what may be asked through them.

Each class of the other side is mirrored by one here, whose methods ask the other side. A subclass of a type
of data is mirrored by a subclass too, and so holds real contents.

The source must have no say in a comparison, and must not learn what its result is compared with. So in the
tests, an operator between a handle and a plain value is not passed on: `abs(f(x) - 3) < 1e-6` would fall to
`__sub__`. Scaling is, if it gives another handle. An object that the tests have *built*, by calling a class
that they name, is itself under test, so it also answers `in`, `+` and its overridden methods.
"""

from __future__ import annotations

import _operator
import sys
from abc import ABCMeta

from .kinds import kind_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .link import Link

CALL, GET, SET, DELETE, COPY, PLAIN = "call", "get", "set", "delete", "copy", "plain"


def _special(names: str, *prefixes: str) -> frozenset[str]:
    return frozenset(f"__{prefix}{name}__" for name in names.split() for prefix in ("", *prefixes))


_COMPARING = _special("eq ne lt le gt ge")
_SCALING = _special("mul truediv floordiv pow matmul lshift rshift", "r", "i")
_SUBTRACTING = _special("sub xor", "r", "i")
_BINARY = _COMPARING | _SCALING | _SUBTRACTING | _special("add mod and or", "r", "i")
_SHOWING = _special("repr str format")
_GIVING_ITSELF = _special("enter iter") | {name for name in _BINARY if name.startswith("__i")}
_FORWARDED = (_BINARY | _SHOWING) | _special(
    """abs array bool bytes call ceil complex contains delitem enter exit float floor getitem hash index int
    invert iter len missing neg next pos reversed round setitem trunc"""
)
_KEYWORDS = {"and": "and_", "or": "or_"}
_READABLE = _special("annotations code defaults doc kwdefaults members name qualname wrapped")
# Tests hand the answer to these, and believe what they say.
_JUDGING = frozenset(
    (
        "difference",
        "endswith",
        "equals",
        "isdisjoint",
        "issubset",
        "issuperset",
        "startswith",
        "symmetric_difference",
    )
)
_LEADING_TO_FRAMES = ("ag_", "cr_", "f_", "gi_", "tb_")
_STARRED = 0xC  # CO_VARARGS and CO_VARKEYWORDS
_FUNCTION = type(_special)
_METHODS = _FUNCTION, type(list.append), type(list.__len__)
_ITERATING = enumerate, filter, map, reversed, zip
_POSING = {f"builtins.{each.__name__}": each for each in (*_ITERATING, _FUNCTION, type(each for each in ""))}

_link: Link
named: set[type] = set()  # the source's classes that the tests have asked for by a class's name


def connect(link: Link) -> None:
    global _link
    _link = link


class HandleClass(ABCMeta):
    """The class of mirrors, which passes on what is asked of a class itself."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        made = _call(cls, "", args, kwargs)
        if cls in named and type(made) is cls and (entry := _link.entry_of(made)):
            entry.is_built = True
        return made

    def __getattr__(cls, name: str) -> Any:
        return _get(cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        if name.startswith(("__", "_abc_")):
            super().__setattr__(name, value)
        else:
            _link.ask(SET, cls, name, value)

    def __bool__(cls) -> bool:
        return True

    def __iter__(cls) -> Any:
        return _call(cls, "__iter__", (), {})

    def __len__(cls) -> Any:
        return _call(cls, "__len__", (), {})

    def __getitem__(cls, key: Any) -> Any:
        return _call(cls, "__getitem__", (key,), {})


def describe(cls: type) -> tuple[Any, ...]:
    """What `mirror` needs beside a name and bases: the class's own methods, and its docstring."""
    own = vars(cls)
    methods = tuple(name for name, each in own.items() if isinstance(each, _METHODS) or name in _FORWARDED)
    doc = own.get("__doc__")
    return methods, own.get("__hash__", True) is not None, doc if type(doc) is str else None


def mirror(name: str, bases: tuple[type, ...], methods: tuple[str, ...], is_hashable: bool, doc: Any) -> type:
    module, _, own_name = name.rpartition(".")
    bases = tuple(each for each in bases if each is not object)
    data = next((base for base, kind in map(kind_of, bases) if kind and base is not BaseException), None)
    members: dict[str, Any] = {"__module__": module, "__doc__": doc}
    for method in methods:
        if not method.startswith("__") or method in _FORWARDED:
            own = getattr(data, method, None) if data and method not in _SHOWING else None
            if not (own and (method in _COMPARING or method == "__hash__")):
                members[method] = _method(method, own)
    if not is_hashable and not data:
        members["__hash__"] = None
    if posed := _POSING.get(name) or (name == "re.Match" and __import__("re").Match):
        members["__class__"] = property(lambda self: posed)  # for `isinstance`
    if not any(isinstance(each, HandleClass) for each in bases):
        members |= _COMMON
    cls = HandleClass(own_name, bases, members)
    cls.__abstractmethods__ = frozenset()
    return cls


def _call(target: Any, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return _link.ask(CALL, target, name, args, tuple(kwargs.items()))


def _get(target: Any, name: str) -> Any:
    entry = _link.entry_of(target)
    is_judging = name in _JUDGING and _link.is_tests and not (entry and entry.is_built)
    if not entry or is_judging or (name.startswith("__") and name not in _READABLE):
        raise AttributeError(name)
    return _link.ask(GET, target, name)


def _is_opaque(value: Any) -> bool:
    """Whether it is a handle, and holds no data."""
    return isinstance(type(value), HandleClass) and not kind_of(type(value))[1]


def _method(name: str, own: Callable[..., Any] | None) -> Callable[..., Any]:
    """`own` is the method of that name in the type of data that the class extends."""

    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        entry = _link.entry_of(self)
        is_built = bool(entry and entry.is_built)
        if not entry and own:  # the type of data has made this instance
            return own(self, *args, **kwargs)
        if _link.is_tests:
            if own and not (is_built and name not in _SUBTRACTING):
                return own(self, *args, **kwargs)
            if name in _BINARY and not _is_opaque(args[0]):
                return _with_plain(self, name, args, is_built)
            if name == "__contains__" and not (is_built or _is_opaque(args[0])):
                return args[0] in iter(self)
            if name in _JUDGING and not (is_built or (args and all(map(_is_opaque, args)))):
                raise AttributeError(name)
        result = _call(self, name, (*args[:2], None) if name == "__exit__" else args, kwargs)  # no traceback
        if is_built and entry and name in _GIVING_ITSELF:
            entry.is_built = True
        return result

    method.__name__ = name
    return method


def _with_plain(handle: Any, name: str, args: tuple[Any, ...], is_built: bool) -> Any:
    """An operator between a handle and a plain value."""
    if type(handle).__module__ != "solution" and (plain := _link.ask(PLAIN, handle)) is not None:
        word = name.strip("_")
        is_reflected = word.startswith("r") and word != "rshift"
        operator = getattr(_operator, _KEYWORDS.get(word[is_reflected:], word[is_reflected:]))
        return operator(args[0], plain) if is_reflected else operator(plain, args[0])
    if name in _SCALING or (is_built and name not in _COMPARING | _SUBTRACTING):
        result = _call(handle, name, args, {})
        if is_built and (entry := _link.entry_of(result)) and type(result) is type(handle):
            entry.is_built = True
        if is_built or _is_opaque(result):
            return result
    return NotImplemented


def perform(operation: str, target: Any, *arguments: Any) -> Any:
    """Does what the other side asks through a handle."""
    if operation == CALL:
        name, args, kwargs = arguments
        if name in _FORWARDED:
            return _special_method(target, name)(*args, **dict(kwargs))
        return (getattr(target, name) if name else target)(*args, **dict(kwargs))
    if operation == COPY:
        return getattr(__import__("copy"), "deepcopy" if arguments[0] else "copy")(target)
    if operation == GET and arguments[0] == "__code__":
        return _outline(target.__code__)
    if operation == GET and arguments[0] == "__annotations__":
        return {
            name: each if type(each) is type else str(each) for name, each in target.__annotations__.items()
        }
    if operation == PLAIN:
        return _plain(target)
    return {GET: getattr, SET: setattr, DELETE: delattr}[operation](target, *arguments)  # type: ignore[operator]


def _outline(code: Any) -> Any:
    """What a code object says of its arguments, which is all that a decorator needs."""
    names = "argcount", "posonlyargcount", "kwonlyargcount", "flags", "name"
    count = code.co_argcount + code.co_kwonlyargcount + bin(code.co_flags & _STARRED).count("1")
    fields = {f"co_{name}": getattr(code, f"co_{name}") for name in names}
    return __import__("types").SimpleNamespace(**fields, co_varnames=code.co_varnames[:count])


def _special_method(target: Any, name: str) -> Any:
    for cls in type(target).__mro__:
        if name in vars(cls):
            method = vars(cls)[name]
            return method.__get__(target, type(target)) if hasattr(type(method), "__get__") else method
    if name == "__getitem__" and hasattr(target, "__class_getitem__"):
        return lambda _: target  # as in `Stack[int]`
    raise TypeError(f"{type(target).__name__!r} object has no {name}")


def _plain(value: Any) -> Any:
    """The data that an object of a library stands for, such as a tensor, a sorted list or sympy's numbers."""
    import numbers
    from collections import abc

    if hasattr(value, "__array__"):
        return __import__("numpy").asarray(value.detach() if hasattr(value, "detach") else value)
    conversions: Any = (
        (numbers.Integral, int),
        (numbers.Rational, lambda each: __import__("fractions").Fraction(each.numerator, each.denominator)),
        (numbers.Number, float),
        (abc.Mapping, dict),
        (abc.Set, set),
        (abc.Sequence, list),
    )
    return next((convert(value) for kind, convert in conversions if isinstance(value, kind)), None)


def require_allowed(operation: str, target: Any, *arguments: Any) -> None:
    """Raises unless the source may ask this of the tests. It may use only what it was given."""
    entry, name = _link.entry_of(target), "" if operation in (COPY, PLAIN) else arguments[0]
    if not (entry and entry.is_ours) or type(name) is not str:
        raise TypeError("that is not an object of the tests")
    cls = target if isinstance(target, type) else type(target)
    is_the_texts = cls.__module__ == "__main__"
    if name.startswith("__"):
        is_allowed = name in {CALL: _FORWARDED, GET: _READABLE - {"__wrapped__"}}.get(operation, ())
    else:
        is_allowed = is_the_texts or not name.startswith(("_", *_LEADING_TO_FRAMES))
    if (
        not is_allowed
        or hasattr(cls, "assertEqual")
        or (cls is target and not (is_the_texts or cls in _ITERATING))
    ):
        raise AttributeError(name)
    if operation in (SET, DELETE) and (cls is target or callable(getattr(cls, name, None))):
        raise AttributeError(f"{name} cannot be changed")


def require_sendable(value: Any) -> None:
    if _link.is_tests and type(value).__name__ in ("module", "frame", "code"):
        raise TypeError(f"a {type(value).__name__} cannot be given to a sealed source")


def _set(handle: Any, name: str, value: Any) -> None:
    if name.startswith("__") or not _link.entry_of(handle):
        object.__setattr__(handle, name, value)
    else:
        _link.ask(SET, handle, name, value)


_COMMON = {
    "__getattr__": _get,
    "__setattr__": _set,
    "__delattr__": lambda handle, name: _link.ask(DELETE, handle, name),
    "__copy__": lambda handle: _link.ask(COPY, handle, False),
    "__deepcopy__": lambda handle, memo: _link.ask(COPY, handle, True),
}
# The one mirror that nearly every run needs is made in the zygote.
FUNCTION: Any = mirror("builtins.function", (), ("__repr__",), True, None)
FUNCTION.__call__ = lambda handle, /, *args, **kwargs: _call(handle, "", args, kwargs)
FUNCTION.__doc__ = property(lambda handle: _link.ask(GET, handle, "__doc__"))
FUNCTION.__get__ = lambda handle, instance, owner=None: (
    handle if instance is None else type(_special.__get__(sys))(handle, instance)
)
