"""Passes the numbers that are plainly within a tolerance, far more quickly than decimals could."""

from collections.abc import Iterator
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from simdjson import Array, Parser

_TO_JSON_ITEMS = bytes(
    byte if byte in b"0123456789+-.eE" else ord("," if bytes([byte]).isspace() else "?")
    for byte in range(256)
)
# More than floats lose in parsing and subtracting: as a share of the numbers' size, and near zero.
_FLOAT_ERROR = 1e-15
_FLOAT_UNDERFLOW = 1e-300


def unsure_positions(values: ArrayLike, rights: ArrayLike, absolute: float, relative: float) -> list[int]:
    """The positions that floats cannot pass. NaN and the infinities are close to nothing."""
    with np.errstate(all="ignore"):
        gaps, sizes = np.abs(np.subtract(values, rights)), np.abs(rights)
        lost = (sizes + gaps) * _FLOAT_ERROR + _FLOAT_UNDERFLOW
        return np.flatnonzero(~(gaps + lost < np.maximum(absolute, sizes * min(relative, 1)))).tolist()


def are_surely_close(
    outputs: Iterator[bytes], answers: Iterator[bytes], absolute: float, relative: float
) -> bool:
    """Whether two texts, given in pieces of whole tokens, hold only such numbers. False decides nothing."""
    parser, values, rights = Parser(), np.empty(0), np.empty(0)
    try:
        while True:
            values = values if len(values) else _next_numbers(parser, outputs)
            rights = rights if len(rights) else _next_numbers(parser, answers)
            if not (shared := min(len(values), len(rights))):
                return len(values) == len(rights)
            if unsure_positions(values[:shared], rights[:shared], absolute, relative):
                return False
            values, rights = values[shared:], rights[shared:]
    except ValueError:
        return False


def _next_numbers(parser: Parser, pieces: Iterator[bytes]) -> NDArray[np.float64]:
    """Reads a piece as a JSON array, which makes no object for each number.

    Raises ValueError at a word, and at the numbers that JSON lacks, such as `+1` and `.5`.
    """
    listed = next(filter(None, map(bytes.strip, pieces)), b"").translate(_TO_JSON_ITEMS)
    try:
        array = parser.parse(b"[%b]" % listed)
    except ValueError:
        array = parser.parse(b"[%b]" % b",".join(filter(None, listed.split(b","))))
    return np.frombuffer(cast(Array, array).as_buffer(of_type="d"))
