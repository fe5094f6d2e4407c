"""The types that cross between sealed tests and their source as data, and how each is taken apart and made.

Only the type's own methods are used, so an instance of a subclass crosses as what it really holds. Types are
known by name, since importing their modules would make every zygote larger.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

ATOMS = frozenset((type(None), bool, int, float, complex, str, bytes))


class Kind:
    """Each function takes the type first. `parts` never change, and `make` gets a class and those.

    A mutable type also has `contents`, with which `fill` brings an object up to date.
    """

    def __init__(
        self,
        parts: Callable[[Any, Any], Iterable[Any]] = lambda base, value: (),
        make: Callable[..., Any] = lambda base, cls, *parts: base.__new__(cls, *parts),
        contents: Callable[[Any, Any], Any] | None = None,
        fill: Callable[[Any, Any, Any], object] | None = None,
        is_final: bool = False,  # an instance of a subclass crosses as one of the type itself
    ) -> None:
        self.parts, self.make, self.contents, self.fill, self.is_final = parts, make, contents, fill, is_final


def _fields(*names: str) -> Callable[[Any, Any], list[Any]]:
    return lambda base, value: [getattr(base, name).__get__(value) for name in names]


def _make_clock(base: Any, cls: Any, *parts: Any) -> Any:
    return base.__new__(cls, *parts[:-1], fold=parts[-1])


def _pairs(base: Any, mapping: Any) -> list[Any]:
    return [*base.keys(mapping), *base.values(mapping)]


def _fill_mapping(base: Any, mapping: Any, contents: Any) -> None:
    half, own = len(contents) // 2, base if base.__name__ == "OrderedDict" else dict
    own.clear(mapping)
    for key, value in zip(contents[:half], contents[half:]):
        own.__setitem__(mapping, key, value)


def _fill_defaultdict(base: Any, mapping: Any, contents: Any) -> None:
    base.default_factory.__set__(mapping, contents[-1])
    _fill_mapping(base, mapping, contents[:-1])


def _fill_deque(base: Any, queue: Any, contents: Any) -> None:
    base.__init__(queue, contents[1:], contents[0])


def _fill_bytes(base: Any, sequence: Any, contents: Any) -> None:
    base.__delitem__(sequence, slice(None))
    (base.extend if base is bytearray else base.frombytes)(sequence, contents[0])


def _describe(dtype: Any) -> Any:
    if dtype.names is None:
        return "T" if dtype.kind == "T" else dtype.str
    return tuple((name, _describe(dtype[name].base), dtype[name].shape) for name in dtype.names)


def _dtype(described: Any) -> Any:
    if type(described) is not str:
        described = [(name, _dtype(each), shape) for name, each, shape in described]
    return sys.modules["numpy"].dtype(described)


def _array_contents(base: Any, array: Any) -> list[Any]:
    array = base.view(array, base)
    return [array.shape, *(array.ravel().tolist() if array.dtype.hasobject else [array.tobytes()])]


def _fill_array(base: Any, array: Any, contents: Any) -> None:
    shape, *items = contents
    if array.dtype.hasobject:
        flat = sys.modules["numpy"].empty(len(items), array.dtype)
        for index, item in enumerate(items):
            flat[index] = item
    else:
        flat = sys.modules["numpy"].frombuffer(items[0], array.dtype)  # which refuses pointers
    if shape != array.shape and flat.size == array.size:
        array.resize(shape)
    array[...] = flat.reshape(shape)


def _make_scalar(base: Any, cls: Any, described: Any, data: Any) -> Any:
    numpy, dtype = sys.modules["numpy"], _dtype(described)
    return numpy.frombuffer(data, dtype)[0] if dtype.itemsize else dtype.type()


def _native(cls: Any) -> Any:
    return next(
        each for each in cls.__mro__ if each.__module__ == "builtins" and BaseException in each.__mro__
    )


def _exception_parts(base: Any, error: Any) -> list[Any]:
    return [_native(type(error)).__reduce__(error)[1], error.__cause__, attributes_of(error)]


def _make_exception(base: Any, cls: Any, args: Any, cause: Any, attributes: Any) -> Any:
    error = _native(cls).__new__(cls, *args)
    _native(cls).__init__(error, *args)
    if cause is not None:
        base.__cause__.__set__(error, cause)
    set_attributes(error, attributes)
    return error


def attributes_of(value: Any) -> tuple[Any, ...]:
    """The names of an instance's attributes, and then their values."""
    found = dict(_own_dict(value))
    for name, slot in _slots(type(value)):
        try:  # noqa: SIM105 (contextlib would make the zygote bigger)
            found[name] = slot.__get__(value)
        except AttributeError:
            pass
    return (*found, *found.values())


def set_attributes(value: Any, attributes: Any) -> None:
    """None of them may hide one of the class's methods."""
    half, cls, own = len(attributes) // 2, type(value), _own_dict(value)
    slots, own_classes = dict(_slots(cls)), [vars(each) for each in cls.__mro__]
    own.clear()
    for name, each in zip(attributes[:half], attributes[half:]):
        if name in slots:
            slots[name].__set__(value, each)
        elif not (name.startswith("__") or any(callable(names.get(name)) for names in own_classes)):
            own[name] = each


def _own_dict(value: Any) -> dict[str, Any]:
    try:
        own: dict[str, Any] = object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}
    return own


def _slots(cls: type) -> list[tuple[str, Any]]:
    classes = [vars(each) for each in cls.__mro__ if vars(each).get("__slots__")]
    return [
        pair for names in classes for pair in names.items() if type(pair[1]).__name__ == "member_descriptor"
    ]


def _view(make: Callable[[Any], Any]) -> Kind:
    return Kind(lambda base, view: view, lambda base, cls, *items: make(items), is_final=True)


_SIMPLE = Kind(lambda base, value: base.__getnewargs__(value))
_MAPPING = Kind(contents=_pairs, fill=_fill_mapping)
_SCALAR = Kind(lambda base, value: (_describe(value.dtype), value.tobytes()), _make_scalar, is_final=True)
_ARRAY = Kind(
    lambda base, array: (array.shape, _describe(array.dtype)),
    lambda base, cls, shape, described: sys.modules["numpy"].zeros(shape, _dtype(described)).view(cls),
    lambda base, array: _array_contents(sys.modules["numpy"].ndarray, array),
    _fill_array,
    is_final=True,
)
_CLOCK = "hour", "minute", "second", "microsecond", "tzinfo", "fold"
EXCEPTION = Kind(_exception_parts, _make_exception)
# Its attributes are all that it holds. So it is with the prompt's classes.
RECORD = Kind(make=lambda base, cls: object.__new__(cls) if base is object else base.__new__(cls))
MEMBER = Kind(lambda base, member: [member._name_], lambda base, cls, name: cls[name])  # of the prompt's enum
SET = Kind(
    contents=lambda base, items: [*base.__iter__(items)],
    fill=lambda base, items, contents: base.__init__(items, contents),
)

KINDS = {
    **{f"builtins.{name}": _SIMPLE for name in ("int", "float", "complex", "str", "bytes", "tuple")},
    "builtins.frozenset": Kind(lambda base, items: [tuple(base.__iter__(items))]),
    "builtins.range": Kind(_fields("start", "stop", "step")),
    "builtins.slice": Kind(_fields("start", "stop", "step")),
    "builtins.ellipsis": Kind(make=lambda base, cls: ...),
    "builtins.NotImplementedType": Kind(make=lambda base, cls: NotImplemented),
    "builtins.list": Kind(
        contents=lambda base, items: base.copy(items),
        fill=lambda base, items, contents: base.__setitem__(items, slice(None), contents),
    ),
    "builtins.dict": _MAPPING,
    "builtins.set": SET,
    "builtins.bytearray": Kind(contents=lambda base, data: [bytes(base.copy(data))], fill=_fill_bytes),
    "builtins.dict_keys": _view(lambda items: dict.fromkeys(items).keys()),
    "builtins.dict_values": _view(lambda items: dict(enumerate(items)).values()),
    "builtins.dict_items": _view(lambda items: dict(items).items()),
    "builtins.mappingproxy": Kind(lambda base, view: [dict(view)]),
    "builtins.BaseException": EXCEPTION,
    "array.array": Kind(
        _fields("typecode"), contents=lambda base, data: [base.tobytes(data)], fill=_fill_bytes
    ),
    "collections.Counter": _MAPPING,
    "collections.OrderedDict": _MAPPING,
    "collections.defaultdict": Kind(
        contents=lambda base, mapping: [*_pairs(base, mapping), base.default_factory.__get__(mapping)],
        fill=_fill_defaultdict,
    ),
    "collections.deque": Kind(
        contents=lambda base, queue: [base.maxlen.__get__(queue), *base.__iter__(queue)], fill=_fill_deque
    ),
    **{f"collections.{name}": RECORD for name in ("ChainMap", "UserDict", "UserList", "UserString")},
    "types.SimpleNamespace": RECORD,
    "datetime.date": Kind(_fields("year", "month", "day")),
    "datetime.time": Kind(_fields(*_CLOCK), _make_clock),
    "datetime.datetime": Kind(_fields("year", "month", "day", *_CLOCK), _make_clock),
    "datetime.timedelta": Kind(_fields("days", "seconds", "microseconds")),
    "datetime.timezone": Kind(lambda base, zone: zone.__getinitargs__()),
    "zoneinfo.ZoneInfo": Kind(_fields("key")),
    "decimal.Decimal": Kind(lambda base, number: [base.__str__(number)]),
    "fractions.Fraction": Kind(_fields("numerator", "denominator")),
    "re.Pattern": Kind(
        _fields("pattern", "flags"), lambda base, cls, *parts: __import__("re").compile(*parts)
    ),
    "numpy.ndarray": _ARRAY,
    "numpy.matrix": _ARRAY,
    "numpy.generic": _SCALAR,
    "numpy.str_": _SCALAR,
    "numpy.bytes_": _SCALAR,
    "numpy.dtype": Kind(
        lambda base, dtype: [_describe(dtype)], lambda base, cls, one: _dtype(one), is_final=True
    ),
}
# Built-in types that are no attribute of `builtins`.
_UNNAMED = {
    each.__name__: each
    for each in map(type, (None, ..., NotImplemented, {}.keys(), {}.values(), {}.items(), vars(type)))
}
_PLAIN_CLASSES = frozenset(("builtins.object", "builtins.bool", "builtins.NoneType", "datetime.tzinfo"))


def name_of(cls: type) -> str:
    return f"{vars(cls).get('__module__') or cls.__module__}.{cls.__qualname__}"


def trusted_class(name: str) -> Any:
    """This process's own class of that name, if the other may ask for it: one of data, or an exception."""
    module, _, attribute = name.rpartition(".")
    if name in KINDS or name in _PLAIN_CLASSES or (module == "collections.abc" and attribute[:1].isupper()):
        return _UNNAMED.get(attribute) or getattr(__import__(module, fromlist=[attribute]), attribute)
    if (
        module.partition(".")[0] in ("solution", "__main__", "unittest", "pytest")
        or module not in sys.modules
    ):
        return None
    found = vars(sys.modules[module]).get(attribute)
    roots = BaseException, getattr(sys.modules.get("numpy"), "generic", BaseException)
    return found if isinstance(found, type) and issubclass(found, roots) else None


def kind_of(cls: type) -> tuple[Any, Kind | None]:
    """The nearest base of a class that is data, and its kind."""
    for base in cls.__mro__:
        if (kind := KINDS.get(name := name_of(base))) and trusted_class(name) is base:
            return base, kind
    return object, None
