"""Accepts either form of a number at the places where right programs round differently.

Two forms are interchangeable only if they differ by one unit in the last decimal, or in the sign of a zero.
"""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal

from judge.model.problem import Leeway

TOKEN = re.compile(rb"\S+")
# A number may stand in a token with brackets, a label or a unit, as in "[0.25," or "p=25.0%".
_NUMBER = re.compile(rb"([^\d.+-]{0,40})([+-]?\d{1,40}(\.\d{1,40})?(?:[eE][+-]\d{1,3})?)([^\d.]{0,40})")


def are_interchangeable(forms: Collection[bytes]) -> bool:
    """Whether these tokens are one number but for a unit in its last decimal, or the sign of a zero."""
    found = list(filter(None, map(_NUMBER.fullmatch, forms)))
    if len(found) < len(forms) or len({(each[1], each[4]) for each in found}) > 1:
        return False
    values = [Decimal(each[2].decode()) for each in found]
    if not any(values):
        return len({each[2].lstrip(b"+-") for each in found}) == 1
    unit = Decimal(1).scaleb(min(int(value.as_tuple().exponent) for value in values))
    return all(each[3] for each in found) and max(values) - min(values) == unit


def is_zero(token: bytes) -> bool:
    found = _NUMBER.fullmatch(token)
    return found is not None and not float(found[2])


def differing_tokens(output: bytes, answer: bytes) -> Iterator[tuple[int, re.Match[bytes], re.Match[bytes]]]:
    """Each pair of unequal tokens with its position, counted from 1, as far as the shorter text goes."""
    for position, (got, right) in enumerate(zip(TOKEN.finditer(output), TOKEN.finditer(answer)), 1):  # noqa: B905
        if got[0] != right[0]:
            yield position, got, right


def settle(output: bytes, answer: bytes, leeway: Leeway) -> bytes:
    """The output, with the answer's form of a number wherever it has another that the leeway allows."""
    settled, copied = bytearray(), 0
    for position, got, right in differing_tokens(output, answer):
        if _allows(leeway, position, got[0], right[0]):
            settled += output[copied : got.start()] + right[0]
            copied = got.end()
    return bytes(settled) + output[copied:]


def _allows(leeway: Leeway, position: int, got: bytes, right: bytes) -> bool:
    is_listed = position in leeway.places and {got, right} <= set(leeway.places[position].encode().split())
    is_other_zero = (
        leeway.every_zero and got.replace(b"-", b"") == right.replace(b"-", b"") and is_zero(right)
    )
    return (is_listed or is_other_zero) and are_interchangeable((got, right))
