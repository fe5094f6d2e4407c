"""Compares an output with its answer.

Both are split on ASCII whitespace, and must have equally many tokens. Two tokens match when their bytes are
equal or, under a tolerance, when both are plain decimal numbers and close enough. `nan` and `inf` are words.
Closeness is that of the decimals as written, so a difference of exactly the tolerance passes.
"""

import decimal
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, compress, count, islice
from math import nan
from operator import ne

from judge.model.problem import Comparison
from judge.model.results import Difference

_WINDOW_BYTES = 64 * 1024
_BATCH_TOKENS = 8192
_SHOWN_TOKEN_BYTES = 100
_UP_TO_A_TOKEN = re.compile(rb"\S*\s*")
_TOKEN_OR_SPACE = re.compile(rb"\s+|\S+")
_TOKEN = re.compile(rb"\S+")
_NUMBER_BYTES = b"0123456789+-.eE"
_SPACE_BYTES = b" \t\n\r\v\f"
_TO_SPACES = bytes.maketrans(_SPACE_BYTES, b" " * len(_SPACE_BYTES))
_TOLERANCE_DIGITS = 17  # the most that a float's `repr` has


def matches(output: bytes, answer: bytes, comparison: Comparison) -> bool:
    if output == answer:
        return True
    if comparison.space_sensitive:
        output, answer = _as_stored(output), _as_stored(answer)
    else:
        outputs, answers = _windows(output, comparison), _windows(answer, comparison)
        absolute, relative = comparison.absolute_tolerance, comparison.relative_tolerance
        if absolute is None and relative is None:
            return _has_same_tokens(outputs, answers)
        from judge.checking.floats import are_surely_close  # numpy would slow every start

        if are_surely_close(outputs, answers, absolute or 0.0, relative or 0.0):
            return True
    return _first_mismatch(output, answer, comparison) is None


def first_difference(output: bytes, answer: bytes, comparison: Comparison) -> Difference | None:
    if comparison.space_sensitive:
        output, answer = _as_stored(output), _as_stored(answer)
    index = _first_mismatch(output, answer, comparison)
    if index is None:
        return None
    pattern = _TOKEN_OR_SPACE if comparison.space_sensitive else _TOKEN
    got, expected = (next(islice(pattern.finditer(text), index, None), None) for text in (output, answer))
    token = got or expected
    assert token is not None
    text, start = token.string, token.start()
    return Difference(
        line=text.count(b"\n", 0, start) + 1,
        token=sum(1 for _ in _TOKEN.finditer(text, text.rfind(b"\n", 0, start) + 1, start)) + 1,
        expected=expected[0][:_SHOWN_TOKEN_BYTES].decode(errors="replace") if expected else None,
        got=got[0][:_SHOWN_TOKEN_BYTES].decode(errors="replace") if got else None,
    )


def number(token: bytes) -> float | None:
    """The value of a plain decimal number, or None. `float` alone would also take nan, inf and 1_000."""
    try:
        return None if token.translate(None, _NUMBER_BYTES) else float(token)
    except ValueError:
        return None


def _as_stored(text: bytes) -> bytes:
    """Answers are stored with LF and a final newline, whatever their author wrote, so neither may count."""
    text = text.replace(b"\r\n", b"\n")
    return text + b"\n" if text and not text.endswith(b"\n") else text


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


def _windows(text: bytes, comparison: Comparison) -> Iterator[bytes]:
    """The text in pieces of whole tokens, since a list of all tokens takes many times its memory."""
    start = 0
    while start < len(text):
        rest = _UP_TO_A_TOKEN.match(text, start + _WINDOW_BYTES)
        assert rest
        end = rest.end()
        yield text[start:end] if comparison.case_sensitive else text[start:end].lower()
        start = end


def _tokens(text: bytes, comparison: Comparison) -> Iterator[bytes]:
    split = _TOKEN_OR_SPACE.findall if comparison.space_sensitive else bytes.split
    return chain.from_iterable(map(split, _windows(text, comparison)))


def _has_same_tokens(outputs: Iterator[bytes], answers: Iterator[bytes]) -> bool:
    """Compares two texts' windows as bytes, evening out their spacing only as far as is needed."""

    def refilled(rest: bytes, windows: Iterator[bytes]) -> bytes:
        rest = rest.lstrip()
        while not rest and (window := next(windows, None)):
            rest = (window.strip() + b" ").translate(_TO_SPACES).lstrip()
        return rest

    got = expected = b""
    while True:
        got, expected = refilled(got, outputs), refilled(expected, answers)
        if not (got and expected):
            return got == expected
        if not _begin_alike(got, expected):
            got = b" ".join(got.split()) + b" "
        if not _begin_alike(got, expected):
            expected = b" ".join(expected.split()) + b" "
        if not _begin_alike(got, expected):
            return False
        got, expected = got[len(expected) :], expected[len(got) :]


def _begin_alike(one: bytes, other: bytes) -> bool:
    return one.startswith(other) or other.startswith(one)


def _mismatch_in_batch(got: list[bytes], expected: list[bytes], comparison: Comparison) -> int | None:
    absolute, relative = comparison.absolute_tolerance, comparison.relative_tolerance
    if absolute is None and relative is None:
        index = next(compress(count(), map(ne, got, expected)), None)
    else:
        index = _first_not_close(got, expected, absolute or 0.0, relative or 0.0)
    return min(len(got), len(expected)) if index is None and len(got) != len(expected) else index


def _first_not_close(got: list[bytes], expected: list[bytes], absolute: float, relative: float) -> int | None:
    from judge.checking.floats import unsure_positions

    shared = min(len(got), len(expected))
    unsure = unsure_positions(_numbers(got[:shared]), _numbers(expected[:shared]), absolute, relative)
    suspects = [index for index in unsure if got[index] != expected[index]]
    if not suspects:
        return None
    exact_absolute, exact_relative = Decimal(repr(absolute)), Decimal(repr(relative))
    # What is allowed fits in this many digits, so rounding a difference up to them never changes the outcome.
    # An output such as 1e-999999999 therefore costs no more than its length.
    digits = max(len(expected[index]) for index in suspects) + _TOLERANCE_DIGITS
    with decimal.localcontext(
        prec=digits, rounding=decimal.ROUND_UP, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX
    ):
        for index in suspects:
            if (got[index] + expected[index]).translate(None, _NUMBER_BYTES):
                return index
            try:
                right = Decimal(expected[index].decode())
                gap = abs(Decimal(got[index].decode()) - right)
                if gap > exact_absolute and gap > exact_relative * abs(right):
                    return index
            except decimal.DecimalException:
                return index
    return None


def _numbers(tokens: list[bytes]) -> list[float]:
    """The tokens as floats. A word becomes NaN or an infinity, which are close to nothing."""
    try:
        if b"_" not in b"".join(tokens):  # `float` would take 1_000
            return list(map(float, tokens))
    except ValueError:
        pass
    return [nan if (value := number(token)) is None else value for token in tokens]
