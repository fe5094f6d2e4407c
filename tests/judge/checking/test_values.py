"""The comparison of a function's value with its answer."""

import json
import math
import random

import pytest

from judge.checking.values import MAX_DEPTH, BadValue, Tolerance, parse_value, value_difference

USUAL = Tolerance(1e-6, 1e-6)
HUGE = "9" * 6000


def said(got, expected, tolerance=USUAL):
    found = value_difference(got.encode(errors="surrogateescape"), expected.encode() + b"\n", tolerance)
    return found and str(found.message)


@pytest.mark.parametrize(
    ("got", "expected", "words"),
    [
        ("0.9999999", "1", None),
        ("1", "1.0000001", None),
        ("-0.0", "0", None),
        ("[1000000.5]", "[1000000.0]", None),
        ("[NaN, Infinity, -Infinity]", "[NaN,Infinity,-Infinity]", None),
        ('{"b": null, "a": []}', '{"a": [], "b": null}', None),
        (HUGE, HUGE, None),
        ("1000000008", "1000000007", "result is 1000000008, expected 1000000007"),
        ("1000000008.0", "1000000007", "result is 1000000008.0, expected 1000000007"),
        (HUGE, "1.5", f"result is {'9' * 80}…, expected 1.5"),
        ("[NaN]", "[1.0]", "result[0] is nan, expected 1.0"),
        ("[1e308]", "[Infinity]", "result[0] is 1e+308, expected inf"),
        ("[1]", "[true]", "result[0] is 1, expected True"),
        ("false", "0", "result is False, expected 0"),
        ('"A"', '"a"', "result is 'A', expected 'a'"),
        ("null", "[]", "result is None, expected []"),
        ("[[1, 0], [0.27, 0]]", "[[1, 0], [0.73, 0]]", "result[1][0] is 0.27, expected 0.73"),
        ("[1, 2, 3, 4]", "[[1, 2], [3, 4]]", "result has shape (4,), expected (2, 2)"),
        ("[[1], [2]]", "[1, 2]", "result has shape (2, 1), expected (2,)"),
        ("[[]]", "[]", "result has shape (1, 0), expected (0,)"),
        ("[[1], [2, 3]]", "[[1], [2], []]", "result has length 2, expected 3"),
        ("{}", '{"w": [1]}', "result['w'] is missing, expected [1]"),
        ('[{"w": 1}]', "[{}]", "result[0]['w'] should not be there"),
        ("[1,", "1", "result is not valid JSON at line 1, column 4"),
        ("\udcff", "1", "result is not UTF-8"),
        ("[" * 50_000, "1", "result is nested more than 100 levels deep"),
        ("[" + "0," * 200_000 + "0]", "1", "result has more than 100,000 items"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_difference(got, expected, words):
    assert said(got, expected) == words


def test_nesting_is_bounded_exactly():
    assert parse_value(b"[" * MAX_DEPTH + b'"["' + b"]" * MAX_DEPTH)
    with pytest.raises(BadValue):
        parse_value(b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1))


def draw(rng, depth=4):
    kind = rng.randrange(7 if depth else 4)
    if kind == 0:
        return rng.choice([None, True, False, "", "é,[", math.nan, math.inf, -math.inf])
    if kind == 1:
        return rng.randint(-(10 ** rng.randrange(30)), 10)
    if kind < 4:
        return rng.uniform(-1, 1) * 10 ** rng.randint(-9, 12)
    items = [draw(rng, depth - 1) for _ in range(rng.randrange(4))]
    return {f"k{at}": item for at, item in enumerate(items)} if kind == 4 else items


def blurred(value, rng):
    """The same value as another right program would give it."""
    if isinstance(value, list):
        return [blurred(item, rng) for item in value]
    if isinstance(value, dict):
        return {key: blurred(value[key], rng) for key in reversed(value)}
    if isinstance(value, float) and math.isfinite(value):
        return value + rng.uniform(-0.99e-6, 0.99e-6) * max(1, abs(value))
    return value


def spoiled(value, rng):
    """The value with one part changed beyond the tolerance, and the path to that part."""
    if isinstance(value, list | dict) and value:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key], path = spoiled(value[key], rng)
        return copy, f"[{key!r}]{path}"
    if isinstance(value, float) and math.isfinite(value):
        return value + rng.choice([-2.1e-6, 2.1e-6]) * max(1, abs(value)), ""
    if type(value) is int:
        return value + 1, ""
    return ([None] if value == [] else "other"), ""


def test_right_values_pass_and_a_wrong_part_is_found():
    rng = random.Random(16)
    for _ in range(2000):
        value = draw(rng)
        answer, right = json.dumps(value, indent=1).encode(), blurred(value, rng)
        assert value_difference(json.dumps(right).encode(), answer, USUAL) is None
        wrong, path = spoiled(right, rng)
        found = value_difference(json.dumps(wrong).encode(), answer, USUAL)
        assert found.path == f"result{path}" or "shape" in str(found.message)


def test_any_bytes_get_a_short_answer():
    rng = random.Random(17)
    for _ in range(2000):
        answer = json.dumps(draw(rng)).encode()
        forged = bytearray(answer)
        for _ in range(rng.randint(1, 3)):
            forged[rng.randrange(len(forged))] = rng.choice(b'[]{},:"\\e9-\xff\0')
        found = value_difference(bytes(forged), answer, USUAL)
        assert found is None or len(found.model_dump_json()) < 2000
