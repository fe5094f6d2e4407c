"""Compares an output with its answer.

Both are split on ASCII whitespace, and must have equally many tokens. Two tokens match when their bytes are
equal or, under a tolerance, when both are plain decimal numbers and close enough. `nan` and `inf` are words.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import inf, nan

from pydantic import BaseModel

from judge.problem import Comparison

_WINDOW_BYTES = 64 * 1024
_BATCH_TOKENS = 8192
_SHOWN_TOKEN_BYTES = 100
_TOKEN_START = re.compile(rb"(?<=\s)\S")
_TOKEN_OR_SPACE = re.compile(rb"\s+|\S+")
_TOKEN = re.compile(rb"\S+")
_NUMBER_BYTES = b"0123456789+-.eE"


class Difference(BaseModel):
    """The first mismatch, placed in the output, or in the answer when the output ended early."""

    line: int
    token: int  # within that line; both count from 1
    expected: str | None  # None when the output goes on after the answer's end
    got: str | None


def matches(output: bytes, answer: bytes, comparison: Comparison) -> bool:
    return _first_mismatch(output, answer, comparison) is None


def first_difference(output: bytes, answer: bytes, comparison: Comparison) -> Difference | None:
    index = _first_mismatch(output, answer, comparison)
    if index is None:
        return None
    pattern = _TOKEN_OR_SPACE if comparison.space_sensitive else _TOKEN
    got, expected = (next(islice(pattern.finditer(text), index, None), None) for text in (output, answer))
    place = got or expected
    assert place is not None
    text, start = place.string, place.start()
    return Difference(
        line=text.count(b"\n", 0, start) + 1,
        token=sum(1 for _ in _TOKEN.finditer(text, text.rfind(b"\n", 0, start) + 1, start)) + 1,
        expected=expected[0][:_SHOWN_TOKEN_BYTES].decode(errors="replace") if expected else None,
        got=got[0][:_SHOWN_TOKEN_BYTES].decode(errors="replace") if got else None,
    )


def number(token: bytes) -> float | None:
    """Stricter than `float`, which also takes nan, inf and 1_000."""
    try:
        return None if token.translate(None, _NUMBER_BYTES) else float(token)
    except ValueError:
        return None


def _first_mismatch(output: bytes, answer: bytes, comparison: Comparison) -> int | None:
    if output == answer:
        return None
    outputs, answers = _tokens(output, comparison), _tokens(answer, comparison)
    passed = 0
    while True:
        got, expected = list(islice(outputs, _BATCH_TOKENS)), list(islice(answers, _BATCH_TOKENS))
        if got != expected and (index := _mismatch_in_batch(got, expected, comparison)) is not None:
            return passed + index
        if not got:
            return None
        passed += len(got)


def _tokens(text: bytes, comparison: Comparison) -> Iterator[bytes]:
    """A window at a time, since a list of all tokens takes many times the memory of the text."""

    def windows() -> Iterator[bytes]:
        start = 0
        while start < len(text):
            cut = _TOKEN_START.search(text, start + _WINDOW_BYTES)
            end = cut.start() if cut else len(text)
            yield text[start:end] if comparison.case_sensitive else text[start:end].lower()
            start = end

    split = _TOKEN_OR_SPACE.findall if comparison.space_sensitive else bytes.split
    return chain.from_iterable(map(split, windows()))


def _mismatch_in_batch(got: list[bytes], expected: list[bytes], comparison: Comparison) -> int | None:
    suspects: Iterable[int] = range(min(len(got), len(expected)))
    if comparison.absolute_tolerance is not None or comparison.relative_tolerance is not None:
        absolute, relative = comparison.absolute_tolerance or 0.0, comparison.relative_tolerance or 0.0
        suspects = [
            index
            for index, value, right in zip(suspects, _numbers(got), _numbers(expected), strict=False)
            if not (abs(value - right) <= absolute or abs(value - right) <= relative * abs(right) < inf)
        ]
    for index in suspects:
        if got[index] != expected[index]:
            return index
    return None if len(got) == len(expected) else min(len(got), len(expected))


def _numbers(tokens: list[bytes]) -> list[float]:
    """A word becomes NaN, which is close to nothing."""
    try:
        if not b"".join(tokens).translate(None, _NUMBER_BYTES):
            return list(map(float, tokens))
    except ValueError:
        pass
    return [nan if (value := number(token)) is None else value for token in tokens]
