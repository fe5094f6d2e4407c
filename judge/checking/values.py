"""Compares the value that a function returned with its answer. Both are JSON, with NaN and Infinity.

Lists must have equal shapes, and objects equal keys. Numbers agree within the tolerance, but an answer that
is written as an integer agrees with no other whole number. NaN agrees with NaN, and a boolean is no number.
The text of a value may be forged, so its size and nesting are bounded before anything walks it.
"""

import json
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from math import dist, isfinite
from typing import Any, NamedTuple

from judge.model.messages import Message, MessageError, msg
from judge.model.problem import Comparison
from judge.model.results import ValueDifference

MAX_ITEMS = 2_000_000
MAX_DEPTH = 100

_SPARE_ITEMS = 100_000  # beyond the answer's, so that a wrong shape can still be named
_LONGEST_INT_DIGITS = 300  # a longer one overflows a float, and `int` reads it in quadratic time
_SHOWN_CHARS = 80
_ROOT = "result"
_NUMBERS = (int, float, Decimal)
_TOO_DEEP = msg("value_too_deep", "is nested more than {most} levels deep", most=MAX_DEPTH)


class BadValue(MessageError):
    """A text is not a value within the bounds. The message is worded to follow the text's name."""


class Tolerance(NamedTuple):
    absolute: float
    relative: float

    @classmethod
    def of(cls, comparison: Comparison) -> "Tolerance":
        comparison = comparison.for_values()
        return cls(comparison.absolute_tolerance or 0.0, comparison.relative_tolerance or 0.0)


def parse_value(text: bytes, most_items: int = MAX_ITEMS) -> Any:
    """The value of a JSON text, in which very long integers are Decimals. Raises BadValue."""
    if _count_items(text) > most_items:
        raise BadValue(msg("value_too_many_items", "has more than {most:,} items", most=most_items))
    try:
        value = _DECODER.decode(text.decode())
    except RecursionError:
        raise BadValue(_TOO_DEEP) from None
    except UnicodeDecodeError:
        raise BadValue(msg("value_not_utf8", "is not UTF-8")) from None
    except json.JSONDecodeError as error:
        raise BadValue(
            msg(
                "value_not_json",
                "is not valid JSON at line {line}, column {column}",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    if text.count(b"[") + text.count(b"{") > MAX_DEPTH and _is_too_deep(value):
        raise BadValue(_TOO_DEEP)
    return value


def value_difference(output: bytes, answer: bytes, tolerance: Tolerance) -> ValueDifference | None:
    """Where a returned value first departs from the answer, which must be valid. None if it is right."""
    if output == answer:
        return None
    expected = parse_value(answer)
    try:
        got = parse_value(output, _count_items(answer) + _SPARE_ITEMS)
    except BadValue as error:
        message = msg("value_unreadable", "{path} {cause}", path=_ROOT, cause=error.message)
        return ValueDifference(path=_ROOT, expected=_brief(expected), got=None, message=message)
    return _difference(got, expected, (), tolerance)


def agree(got: object, expected: Any, tolerance: Tolerance) -> bool:
    """Whether two values that hold no others are the same."""
    if type(got) not in _NUMBERS or type(expected) not in _NUMBERS:
        return type(got) is type(expected) and got == expected
    assert isinstance(got, _NUMBERS)
    if got == expected or (got != got and expected != expected):
        return True
    if isinstance(got, Decimal) or isinstance(expected, Decimal):
        return False
    if not (isfinite(got) and isfinite(expected)) or (isinstance(expected, int) and got % 1 == 0):
        return False
    return bool(abs(got - expected) <= max(tolerance.absolute, tolerance.relative * abs(expected)))


def shape_of(value: object) -> tuple[int, ...] | None:
    """The shape that nested lists would have as an array, or None if they are ragged."""
    shape: list[int] = []
    level: list[Any] = [value]
    while list in (kinds := set(map(type, level))):
        if len(kinds) > 1 or len(set(map(len, level))) > 1:
            return None
        shape.append(len(level[0]))
        level = list(chain.from_iterable(level))
    return tuple(shape)


def flattened(value: object) -> Iterator[object]:
    """The parts of a value in order, with a word for each list and object, whose keys are sorted."""
    if isinstance(value, list):
        yield f"list of {len(value)}"
        yield from chain.from_iterable(map(flattened, value))
    elif isinstance(value, dict):
        yield f"object of {len(value)}"
        for key in sorted(value):
            yield key
            yield from flattened(value[key])
    else:
        yield value


def _integer(digits: str) -> int | Decimal:
    return int(digits) if len(digits) <= _LONGEST_INT_DIGITS else Decimal(digits)


_DECODER = json.JSONDecoder(parse_int=_integer)


def _count_items(text: bytes) -> int:
    """An upper bound that is found without parsing, since such bytes inside strings count too."""
    return len(text) - len(text.translate(None, b",[{"))


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        holders = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, list | dict)
        ]
        if not holders:
            return False
        level = list(chain.from_iterable(holders))
    return True


Path = tuple[int | str, ...]


def _difference(got: Any, expected: Any, path: Path, tolerance: Tolerance) -> ValueDifference | None:
    if type(got) is type(expected) is list:
        return _list_difference(got, expected, path, tolerance)
    if type(got) is type(expected) is dict:
        return _object_difference(got, expected, path, tolerance)
    if agree(got, expected, tolerance):
        return None
    spelled, ours, right = _spelled(path), _brief(got), _brief(expected)
    message = msg(
        "value_differs", "{path} is {got}, expected {expected}", path=spelled, got=ours, expected=right
    )
    return ValueDifference(path=spelled, expected=right, got=ours, message=message)


def _list_difference(
    got: list[Any], expected: list[Any], path: Path, tolerance: Tolerance
) -> ValueDifference | None:
    found = None
    if len(got) == len(expected):
        # Most rows are far within the tolerance, and then so is the whole row as one vector.
        if {*map(type, got), *map(type, expected)} == {float} and dist(got, expected) <= tolerance.absolute:
            return None
        for index, pair in enumerate(zip(got, expected, strict=True)):
            if found := _difference(*pair, (*path, index), tolerance):
                break
        else:
            return None
    spelled, shape, right_shape = _spelled(path), shape_of(got), shape_of(expected)
    message: Message
    if shape and right_shape and shape != right_shape:
        ours, right = str(shape), str(right_shape)
        message = msg(
            "value_shape_differs",
            "{path} has shape {got}, expected {expected}",
            path=spelled,
            got=ours,
            expected=right,
        )
    elif found:
        return found
    else:
        ours, right = str(len(got)), str(len(expected))
        message = msg(
            "value_length_differs",
            "{path} has length {got}, expected {expected}",
            path=spelled,
            got=ours,
            expected=right,
        )
    return ValueDifference(path=spelled, expected=right, got=ours, message=message)


def _object_difference(
    got: dict[str, Any], expected: dict[str, Any], path: Path, tolerance: Tolerance
) -> ValueDifference | None:
    for key, value in expected.items():
        if key not in got:
            spelled, right = _spelled((*path, key)), _brief(value)
            message = msg(
                "value_key_missing", "{path} is missing, expected {expected}", path=spelled, expected=right
            )
            return ValueDifference(path=spelled, expected=right, got=None, message=message)
        if found := _difference(got[key], value, (*path, key), tolerance):
            return found
    for key, value in got.items():
        if key not in expected:
            spelled = _spelled((*path, key))
            message = msg("value_key_extra", "{path} should not be there", path=spelled)
            return ValueDifference(path=spelled, expected=None, got=_brief(value), message=message)
    return None


def _spelled(path: Path) -> str:
    return _ROOT + "".join(f"[{_brief(step)}]" for step in path)


def _brief(value: object) -> str:
    """The start of a value as Python writes it."""
    text = ""
    for piece in _pieces(value):
        if len(text := text + piece) > _SHOWN_CHARS:
            return text[:_SHOWN_CHARS] + "…"
    return text


def _pieces(value: object) -> Iterator[str]:
    if not isinstance(value, list | dict):
        yield repr(value[:_SHOWN_CHARS]) if isinstance(value, str) else str(value)
        return
    yield "[" if isinstance(value, list) else "{"
    for index, item in enumerate(value):
        yield ", " if index else ""
        yield from _pieces(item)
        if isinstance(value, dict):
            yield ": "
            yield from _pieces(value[item])
    yield "]" if isinstance(value, list) else "}"
