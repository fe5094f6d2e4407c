import re
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.checking.compare import first_difference, matches
from judge.model.problem import Comparison
from judge.model.results import Difference

EXACT = Comparison()
ABSOLUTE = Comparison(absolute_tolerance=1e-3)
RELATIVE = Comparison(relative_tolerance=1e-3)
quick = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.mark.parametrize(
    ("comparison", "answer", "accepted", "rejected"),
    [
        (
            EXACT,
            "1 2\n",
            ["1 2", "1\n2\n\n", " 1\t2 \r\n"],
            ["1", "1 2 3", "12", "", "1\u30002", "\ufeff1 2"],
        ),
        (EXACT, "1.00 0.0000 Yes", [], ["1.0 0.0000 Yes", "1.00 -0.0000 Yes", "1.00 0.0000 yes"]),
        (EXACT, "", ["", "\n"], ["0", "\0"]),
        (Comparison(case_sensitive=False), "Yes É", ["YES É"], ["yes é"]),
        (
            Comparison(space_sensitive=True),
            "a b\n",
            ["a b", "a b\r\n"],
            ["a  b\n", "a b ", " a b\n", "a b\n\n"],
        ),
        (ABSOLUTE, "1000", ["1e3", "+1000.0009", "999.9995"], ["1000.002", "1_000", "0x3e8", "1000 0"]),
        (ABSOLUTE, "0", ["-0.0", ".0001", "0."], ["nan", "NaN", "inf", "1e999", "-", "e", "zero"]),
        (ABSOLUTE, "Case 1.5", ["Case 1.5001"], ["case 1.5", "1.5 1.5"]),
        (RELATIVE, "1000 0", ["1000.9 0"], ["1002 0", "1000 0.0001", "inf 0"]),
        (RELATIVE, "1e999", ["1e999"], ["1", "2e999", "nan"]),
        (Comparison(absolute_tolerance=0.1, relative_tolerance=0.1), "100 0", ["109 0.09"], ["111 0"]),
        (Comparison(absolute_tolerance=1e-4), "0.0760", ["0.0759", "0.0761"], ["0.07589999999999999999"]),
        (ABSOLUTE, "100000000000000000", ["1e17", "100000000000000000.001"], ["100000000000000001"]),
        (ABSOLUTE, "0.001", ["1e-999999999"], ["-1e-999999999", "1e999999999", "1e" + "9" * 30]),
        (Comparison(absolute_tolerance=0), "0.5 0", ["0.50 -0"], ["0.5 1e-400"]),
    ],
)
def test_outputs_that_pass_and_fail(comparison, answer, accepted, rejected):
    passing = [each for each in accepted + rejected if matches(each.encode(), answer.encode(), comparison)]
    assert passing == accepted


@pytest.mark.parametrize(
    ("output", "found"),
    [
        (b"1 2\n3 5\n", Difference(line=2, token=2, expected="4", got="5")),
        (b"\n\n1 2 3 x", Difference(line=3, token=4, expected="4", got="x")),
        (b"1 2\n", Difference(line=2, token=1, expected="3", got=None)),
        (b"1 2\n3 4\n\xff", Difference(line=3, token=1, expected=None, got="\ufffd")),
        (b"1 2 3 4", None),
    ],
)
def test_the_first_difference_is_located(output, found):
    assert first_difference(output, b"1 2\n3 4\n", EXACT) == found


@pytest.mark.parametrize("comparison", [EXACT, ABSOLUTE])
@pytest.mark.parametrize("wrong", [0, 8191, 8192, 12_773, 59_999])
def test_one_wrong_token_is_found_anywhere_in_a_long_output(comparison, wrong):
    tokens = [b"%d" % number for number in range(60_000)]
    answer = b" ".join(tokens)
    assert matches(b"\r\n".join(tokens), answer, comparison)
    tokens[wrong] = b"-1"
    assert first_difference(b"\n".join(tokens), answer, comparison).line == wrong + 1


def plainly_matches(output, answer, tolerance):
    """The rule again, slowly and in exact arithmetic."""

    def same(got, expected):
        if tolerance and all(re.fullmatch(rb"[-+]?(\d+\.?\d*|\.\d+)", each) for each in (got, expected)):
            return abs(Fraction(got.decode()) - Fraction(expected.decode())) <= tolerance
        return got == expected

    return len(output.split()) == len(answer.split()) and all(map(same, output.split(), answer.split()))


pieces = st.lists(
    st.sampled_from([b" ", b"\n", b"\r", b"0", b"1", b".", b"-", b"_", b"nan", b"\xa0"]), max_size=7
)
texts = pieces.map(b"".join)


@quick
@given(texts, texts, texts, st.sampled_from([None, 0.25]))
def test_it_agrees_with_the_rule_written_plainly(common, output, answer, tolerance):
    comparison = Comparison(absolute_tolerance=tolerance)
    for pair in ((common + output, common + answer), (common + output[:1], common + answer[:1])):
        expected = plainly_matches(*pair, tolerance)
        assert matches(*pair, comparison) == expected
        assert (first_difference(*pair, comparison) is None) == expected


@quick
@given(st.binary(), st.sampled_from([b" ", b"\r\n", b"\t \n"]))
def test_spacing_never_matters(answer, space):
    assert matches(space + space.join(answer.split()), answer, EXACT)


@quick
@given(
    digits=st.integers(-(10**20), 10**20),
    exponent=st.integers(-25, 10) | st.integers(-400, 400),
    tolerance=st.sampled_from(["1e-4", "1e-6", "1e-9", "0.005", "0.3", "1", "2.5", "1e-18", "1e-310"]),
    kind=st.sampled_from(["absolute_tolerance", "relative_tolerance"]),
    closeness=st.integers(1, 40),
)
def test_the_tolerance_is_exact_at_every_magnitude(digits, exponent, tolerance, kind, closeness):
    comparison = Comparison(**{kind: float(tolerance)})
    with localcontext(prec=2000):
        answer, nudge = Decimal(digits).scaleb(exponent), Decimal(1).scaleb(-closeness)
        allowed = Decimal(tolerance) * (abs(answer) if kind == "relative_tolerance" else 1)
        for gap in (allowed, allowed * (1 - nudge), allowed * (1 + nudge), 2 * allowed):
            for output in (answer + gap, answer - gap):
                assert matches(str(output).encode(), str(answer).encode(), comparison) == (gap <= allowed)


_GAPS = st.sampled_from([b" ", b"\n", b"\r\n", b" \t\v\f   "])
_WORDS = st.sampled_from(
    [
        b"1",
        b"1.0",
        b"1.04",
        b"1.2",
        b"11",
        b"-0",
        b"0",
        b"+1",
        b"1e999",
        b"9" * 400,
        b"1,1",
        b"true",
        b"A",
        b"a",
    ]
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.tuples(_WORDS, st.none() | _WORDS | st.just(b""), _GAPS, _GAPS), max_size=8),
    st.sampled_from(
        [{}, {"case_sensitive": False}, {"absolute_tolerance": 0.1}, {"relative_tolerance": 0.1}]
    ),
    st.integers(1, 12),
)
def test_whole_windows_compare_as_single_tokens_do(pairs, rule, window_bytes):
    answer = b"".join(word + gap for word, _, gap, _ in pairs)
    output = b"".join(gap + (word if other is None else other) for word, other, _, gap in pairs)
    comparison = Comparison(**rule)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("judge.checking.compare._WINDOW_BYTES", window_bytes)
        assert matches(output, answer, comparison) == (first_difference(output, answer, comparison) is None)
