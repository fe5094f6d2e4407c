import pytest

from tests.conftest import require

DIVISOR = """
import sys
n, d = int(open(sys.argv[1]).read().strip("[]")), int(input())
if n % d or d in (1, n):
    open(sys.argv[3] + "judgemessage.txt", "w").write(f"{d} will not do")
    sys.exit(43)
sys.exit(42)
"""
CASES = [{"input": "6", "answer": "2"}, {"input": "9", "answer": None}]


@pytest.mark.parametrize(
    ("source", "verdicts"),
    [
        ("print(3)", ["AC", "AC"]),
        ("print(2)", ["AC", "WA"]),
        ("print('x')", ["WA", "WA"]),
        ("1 / 0", ["RE"] * 2),
    ],
)
def test_a_checker_judges_every_output(run, source, verdicts):
    assert [case.verdict for case in run(source, cases=CASES, checker=DIVISOR).cases] == verdicts


def test_a_checker_gets_a_functions_value_and_says_why(run):
    function, cases = {"name": "f", "parameters": {"n": "json"}}, [{"input": "[6]", "answer": "2"}]
    assert run("def f(n): return 3", function=function, cases=cases, checker=DIVISOR).verdict == "AC"
    (case,) = run("def f(n): return 4", function=function, cases=cases, checker=DIVISOR).cases
    assert (case.verdict, str(case.message)) == ("WA", "4 will not do")


def test_a_checker_may_be_in_another_language(run, scheduler):
    require("c" in scheduler.host.runtimes, "c")
    checker = {
        "language": "c",
        "source": '#include "a.h"\nint main() { return A; }',
        "headers": {"a.h": "#define A 43"},
    }
    assert run("print(2)", cases=CASES, checker=checker).verdict == "WA"


@pytest.mark.parametrize("checker", ["def (", "undefined", "pass", {"language": "cobol", "source": "x"}])
def test_a_broken_checker_is_an_error_of_the_item(run, checker):
    result = run("print(3)", cases=CASES, checker=checker)
    assert (result.verdict, result.error.code) == (None, "item_checker_broken")
