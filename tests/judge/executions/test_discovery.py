"""Test functions and classes are found, and each is a case, whether or not the tests are sealed."""

from textwrap import dedent

import pytest

SOURCE = """
import os
def f(x):
    print(x)
    while x == "endless": pass
    if x == "exit": os._exit(0)
    if x == "large": return len(bytearray(b"x") * (100 << 20))
    return 2 * x
"""
CLASS = """
import unittest
class T(unittest.TestCase):
    def setUp(self): self.two = 2
    def test_a(self): self.assertEqual(f(1), self.two)
    def test_b(self): self.assertEqual(f(2), {})
"""


@pytest.fixture(params=[True, False], ids=["sealed", "shared"])
def judge(run, request):
    return lambda tests, source=SOURCE, **fields: run(source, tests=tests, sealed=request.param, **fields)


def told(result):
    return [(case.name, case.verdict) for case in result.cases] or result.error.code


def test_each_function_is_a_case_with_its_own_output(judge):
    result = judge("def test_a(): assert f(1) == 2\ndef test_b(): assert f(2) == 5\ndef test_c(): f(None)")
    assert told(result) == [("test_a", "AC"), ("test_b", "WA"), ("test_c", "RE")]
    assert (result.verdict, result.passed, result.total) == ("WA", 1, 3)
    assert [case.stdout for case in result.cases] == [b"1\n", b"2\n", b"None\n"]
    assert [b"TypeError" in case.stderr for case in result.cases] == [False, False, True]
    assert str(result.cases[1].message) == "Line 2 of the tests failed: def test_b(): assert f(2) == 5"


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "unittest.main()",
        "if __name__ == '__main__':\n    unittest.main(verbosity=2)",
        "assert unittest.main(exit=False).result.wasSuccessful()",
        "unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(T))",
        "unittest.TextTestRunner().run(T('test_a'))",
    ],
)
def test_a_classs_tests_run_once_whoever_runs_them(judge, ending):
    assert told(judge(CLASS.format(4) + ending)) == [("T.test_a", "AC"), ("T.test_b", "AC")]
    assert told(judge(CLASS.format(5) + ending)) == [("T.test_a", "AC"), ("T.test_b", "WA")]


def test_unittests_other_outcomes(judge):
    tests = """
        import unittest
        class A(unittest.TestCase):
            @unittest.skip("later")
            def test_skipped(self): assert 0
            def test_sub(self):
                for x in 1, 2:
                    with self.subTest(x): self.assertEqual(f(x), 2)
            @unittest.expectedFailure
            def test_known(self): self.assertEqual(f(1), 0)
        class B(unittest.TestCase):
            @classmethod
            def setUpClass(cls): f(None)
            def test_x(self): pass
    """
    assert told(judge(dedent(tests))) == [("A.test_known", "AC"), ("A.test_sub", "WA"), ("B.test_x", "RE")]


def test_pytests_usual_parts(judge):
    tests = """
        import pytest
        from solution import f
        @pytest.fixture
        def one(): yield 1
        @pytest.mark.parametrize("x, y", [(1, 2), (2, 5), pytest.param(0, 1, marks=pytest.mark.skip)])
        def test_rows(x, y, one): assert f(x * one) == y
        def test_helper(unknown): assert 0
        class TestMore:
            def setup_method(self): self.x = 0.1
            def test_near(self, capsys):
                assert [f(self.x) + 0.1] == pytest.approx([0.3]) and capsys.readouterr().out == "0.1\\n"
            def test_raises(self):
                with pytest.raises(TypeError): f(1)
        if __name__ == "__main__": raise SystemExit(pytest.main([]))
    """
    assert told(judge(dedent(tests))) == [
        ("test_rows[0]", "AC"),
        ("test_rows[1]", "WA"),
        ("TestMore.test_near", "AC"),
        ("TestMore.test_raises", "WA"),
    ]
    assert told(judge("def test_a(caplog): f(1)\ndef test_b(): f(1)")) == "tests_unsupported"


def test_a_function_that_the_text_runs_is_not_run_again(judge):
    result = judge("def test_a(): assert f(1) == 2\ntest_a()")
    assert (told(result), result.cases[0].stdout) == ([(None, "AC")], b"1\n")


@pytest.mark.parametrize(
    "tests",
    [
        "def test_a():\n    from solution import f as g\n    assert g(1) == 2",
        "import solution as s\nassert s.f(1) == 2",
        "from solution import *\nassert f(1) == 2",
        "import functools\nf = functools.cache(f)\nassert f(1) == 2",
        "\ufeffdef test_a():\r\n    assert (\r\n        f(1) == 2)\r\n",
        "import threading\ndef go(): f(1)\nt = threading.Thread(target=go)\nt.start(), t.join()",
    ],
)
def test_every_way_to_reach_the_source_counts_as_using_it(judge, tests):
    assert judge(tests).verdict == "AC"


def test_each_text_of_a_list_is_a_case(judge):
    tests = ["assert f(1) == 2", "assert f(1) == 3", "def test_a(): f(1)\ndef test_b(): f(1)"]
    assert told(judge(tests)) == [(None, "AC"), (None, "WA"), ("test_a", "AC"), ("test_b", "AC")]
    assert told(judge(tests, stop_at_first_failure=True)) == [(None, "AC"), (None, "WA"), (None, "SK")]


@pytest.mark.parametrize(("x", "verdict"), [("endless", "TLE"), ("exit", "RE"), ("large", "MLE")])
def test_a_test_that_ends_its_run_fails_alone(judge, x, verdict):
    tests = f"def test_a(): f(1)\ndef test_b(): f({x!r})\ndef test_c(): f(1)"
    limits = {"time_limit_ms": 100 if verdict == "TLE" else None, "memory_limit_mb": 64}
    assert [each for _, each in told(judge(tests, **limits))] == ["AC", verdict, "AC"]
    stopped = judge(tests, stop_at_first_failure=True, **limits)
    assert [each for _, each in told(stopped)] == ["AC", verdict, "SK"]


def test_each_test_may_use_the_whole_time_limit(judge):
    source = (
        "from time import process_time as now\ndef f():\n    end = now() + 0.08\n    while now() < end: pass"
    )
    tests = "".join(f"def test_{name}(): f()\n" for name in "abc")
    assert judge(tests, source, time_limit_ms=150).passed == 3


@pytest.mark.parametrize(
    "tests",
    [
        "pass",
        "assert 1 + 1 == 2",
        "assert len([1]) == 1",
        "def check(candidate): assert candidate(1) == 2",
        "from solution import f\ndef check(): assert f(1) == 2",
        "def f(x): return 2 * x\nassert f(1) == 2",
        "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\nunittest.main()",
        "import pytest\n@pytest.mark.skip\ndef test_f(): assert f(1) == 2",
        "def test_f(x): assert f(x) == 2",
        "import unittest\nclass T(unittest.TestCase):\n    def check_f(self): assert f(1) == 2",
        "if not __name__:\n    assert f(1) == 2",
        ["assert f(1) == 2", "import math"],
    ],
)
def test_tests_that_never_use_the_source_are_an_error(judge, tests):
    result = judge(tests)
    assert (result.verdict, result.passed, told(result)) == (None, 0, "tests_ignore_source")
