"""Arithmetic that rounds a little differently in each run, as differently written programs do.

An operation's operands and its result are each multiplied by a factor near 1. Moving the operands stands for
the error with which decimals are read, which a subtraction can magnify. The factor is a function of the value
and the run, so equal values stay equal, and a tie between identical points is no tie here.

There are three kinds of run, of which the first two come in pairs that move in opposite directions:

- A noisy run moves inexact values. Those with few significant bits are taken to be exact.
- An edge run moves every fraction the same way, exact ones such as 0.125 too, and makes each computed zero
  negative. It finds the last digits that are on an edge although this program computes them without error.
- The plain run moves nothing, and shows whether the rewritten program still works.
"""

from __future__ import annotations

import operator
import os
import sys
from math import frexp, sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

RUN_FILE = "rounding-run"
MOVED = b"<an inexact value was moved>"  # written to stderr, once
PLAIN_RUN, EDGE_RUNS = 0, (3, 4)

_DOUBLE_EPSILON = 2.0**-52
_DOUBLE_UNITS, _NARROW_UNITS = 8, 2  # the largest move; a narrow float has few digits to spare
_EDGE_UNITS = 2  # these moves all add up, and need only leave the edge
_DOUBLE_EXACT_BITS, _NARROW_EXACT_BITS = 32, 14
_EXACT_SCALE = 2.0**_DOUBLE_EXACT_BITS
_LARGEST_WHOLE = 2.0**53
_KEPT_OPERANDS = 50_000
_EXPONENT_WEIGHT = 1 / 2111  # so that x and 2x move differently, and by a gap that depends on x

_noise = _edge = 0.0  # the direction of this run's moves, for inexact and for exact values
_frequency = 1.0
_has_moved = False
_program = ""  # the name of its module


def start(program: str) -> None:
    """Sets up the run whose number the judge has left in the working folder."""
    global _noise, _edge, _frequency, _program
    with open(RUN_FILE, "rb") as file:
        run = int(file.read())
    direction = 1.0 if run % 2 else -1.0
    _noise = 0.0 if run == PLAIN_RUN or run in EDGE_RUNS else direction
    _edge = direction if run in EDGE_RUNS else 0.0
    _frequency = sqrt(2 + (run + 1) // 2 * 1.7320508) % 1 + 0.618034
    _program = program


def _note_move() -> None:
    global _has_moved
    _has_moved = True
    os.write(2, MOVED)


def _moved_float(value: float, spread: float = 1.0) -> float:
    mantissa, exponent = frexp(value)
    digits = abs(mantissa) * _EXACT_SCALE
    rest = digits % 1
    if (
        not _edge
        and rest > 0
        and (exponent <= _DOUBLE_EXACT_BITS or value % 1 or abs(value) > _LARGEST_WHOLE)
    ):
        if not _has_moved:
            _note_move()
        leading = digits - rest
        units = ((leading + leading * exponent * _EXPONENT_WEIGHT) * _frequency % 2 - 1) * _noise * spread
        return value * (1 + units * _DOUBLE_UNITS * _DOUBLE_EPSILON)
    if not _edge:
        return value
    if not value:
        return -abs(value)
    return value * (1 + _edge * _EDGE_UNITS * _DOUBLE_EPSILON) if value % 1 else value


class _Operands(dict[float, float]):
    """Moved operands, since loops use the same ones again and again."""

    def __missing__(self, value: float) -> float:
        if len(self) > _KEPT_OPERANDS:
            self.clear()
        moved = self[value] = _moved_float(value)
        return moved


_operands = _Operands()


def _library_of(value: Any) -> Any:
    """numpy or torch, if the value is one of their arrays or scalars of floats. Otherwise None."""
    numpy, torch = sys.modules.get("numpy"), sys.modules.get("torch")
    if numpy and (type(value) is numpy.ndarray or isinstance(value, numpy.generic)):
        return numpy if value.dtype.kind == "f" else None
    if torch and isinstance(value, torch.Tensor) and value.is_floating_point():
        return torch
    return None


def _factors(library: Any, array: Any, spread: float = 1.0) -> Any:
    """What `_moved_float` would multiply each element by. Autograd sees them as constants."""
    epsilon = float(library.finfo(array.dtype).eps)
    is_narrow = epsilon > _DOUBLE_EPSILON
    values = library.asarray(array.detach() if hasattr(array, "detach") else array, dtype=library.float64)
    values = library.where(library.isfinite(values), values, 1.0)
    mantissas, exponents = library.frexp(values)
    digits = abs(mantissas) * 2.0 ** (_NARROW_EXACT_BITS if is_narrow else _DOUBLE_EXACT_BITS)
    leading = library.floor(digits)
    is_whole = (values == library.floor(values)) & (abs(values) <= 2 / epsilon)
    is_inexact = (digits != leading) & ~is_whole
    if not _has_moved and is_inexact.any():
        _note_move()
    units = ((leading + leading * exponents * _EXPONENT_WEIGHT) * _frequency % 2 - 1) * (_noise * spread)
    units = library.where(is_inexact, units * (_NARROW_UNITS if is_narrow else _DOUBLE_UNITS), 0.0)
    factors = 1 + library.where(is_whole, 0.0, units + _edge * _EDGE_UNITS) * epsilon
    if _edge:
        factors = library.where((values == 0) & ~library.signbit(values), -1.0, factors)
    return library.asarray(factors, dtype=array.dtype)


def _moved(value: Any, spread: float = 1.0) -> Any:
    if isinstance(value, float):
        return _moved_float(value, spread)
    if type(value) is int or not (library := _library_of(value)):
        return value
    return value * _factors(library, value, spread)


def _is_real(value: Any) -> bool:
    return isinstance(value, float) or _library_of(value) is not None


def _binary(operate: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        result = operate(left, right)
        if type(result) is int:
            return result
        if type(result) is float is type(left) is type(right):
            if not _edge and result in (left, right):  # adding 0 or multiplying by 1 loses nothing
                return result
            # A zero stays out of the cache, in which 0.0 and -0.0 are one key.
            return _moved_float(operate(left and _operands[left], right and _operands[right]))
        return _moved(operate(_moved(left), _moved(right))) if _is_real(result) else result

    return apply


def _in_place(
    operate: Callable[[Any, Any], Any], apply: Callable[[Any, Any], Any]
) -> Callable[[Any, Any], Any]:
    def update(target: Any, operand: Any) -> Any:
        if isinstance(target, (int, float)):
            return apply(target, operand)
        library = _library_of(target)
        target = operate(target, _moved(operand) if library else operand)
        if library:
            target *= _factors(library, target)
        return target

    return update


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul"):
    globals()[_name] = _binary(getattr(operator, _name))
    globals()[f"i{_name}"] = _in_place(getattr(operator, f"i{_name}"), globals()[_name])


def _size(value: Any) -> int:
    if isinstance(value, (list, tuple)):
        return len(value)
    return max(value.reshape(-1).shape[0], 1) if _library_of(value) else 1


def _moved_argument(value: Any) -> Any:
    return type(value)(map(_moved, value)) if type(value) in (list, tuple) else _moved(value)


def computing(function: Any) -> Any:
    """A library's function, such as `exp` or `sum`, with its arguments and its result moved."""
    owner = getattr(function, "__self__", None)
    is_method = _is_real(owner)
    is_ours = getattr(function, "__module__", None) == _program  # its own arithmetic is already rewritten
    if is_ours or not callable(function) or not (is_method or owner is None or isinstance(owner, type(sys))):
        return function

    def call(*given: Any, **options: Any) -> Any:
        arguments = [list(each) if hasattr(each, "__next__") else each for each in given]
        result = function(*arguments, **options)
        inputs = [owner, *arguments] if is_method else arguments
        writes_in_place = "out" in options or any(result is each for each in inputs if _library_of(each))
        if not (inputs and _is_real(result)) or writes_in_place:
            return result
        again = getattr(_moved(owner), function.__name__) if is_method else function
        # The order of a long sum matters by more than one rounding.
        spread = max(sqrt(_size(inputs[0]) / _size(result)) / 2, 1.0)
        return _moved(again(*map(_moved_argument, arguments), **options), spread)

    return call


def chosen(value: Any) -> Any:
    """The result of `max` or its like, which is exact. Only a zero's sign depends on how it is written."""
    if not _edge or not _is_real(value):
        return value
    if isinstance(value, float):
        return value or -abs(value)
    return _library_of(value).where(value == 0, -abs(value), value)


class _Key:
    def __getitem__(self, key: Any) -> Any:
        return key


key = _Key()  # `key[1:, 0]` is that subscript as a value
