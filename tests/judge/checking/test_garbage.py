"""An output that breaks a sound checker or interactor is wrong, and a broken one is a judge error."""

import pytest

from judge.checking import tools
from judge.grading import Grader
from tests.conftest import require
from tests.judge.packages.building import CURRENT, MANIFEST, REFERENCE, case
from tests.judge.problems import read

ONE_CASE = CURRENT | dict.fromkeys(case("sample/1")) | case("secret/1")
NO_REFERENCE = {"submissions/accepted/sum.py": None}
INTERACTIVE = {"problem.yaml": MANIFEST.replace("1.5", "0.2") + "type: interactive\n"}

CHECKER = "import sys\nsys.exit(42 if int(sys.stdin.read().split()[0]) == 3 else 43)"
INTERACTOR = "print(1, 2, flush=True)\nexit(42 if int(input()) == 3 else 43)"
SPINS = "import sys\nprint(1, 2, flush=True)\nwhile sys.stdin.readline() != '3\\n': pass\nexit(42)"
GARBAGE = [
    "print('1' * 8_000_000)",
    "import sys; sys.stdout.buffer.write(b'\\xff\\xfe\\n')",
    "print('\\0' * 9)",
    "print('nan')",
    "pass",
]


@pytest.fixture
def grade(scheduler, tmp_path):
    def graded(tool, sources, changes=None, name="check.py"):
        grader = Grader(*read(tmp_path, ONE_CASE | {f"output_validator/{name}": tool} | (changes or {})))
        return [scheduler.run(grader.grade(source, "python")).cases[0] for source in sources]

    return graded


@pytest.fixture
def short_allowance(monkeypatch):
    monkeypatch.setattr(tools, "_LEAST_MS", 200)


@pytest.mark.parametrize("answer", ["3\n", "4\n", "any\n"], ids=["valid", "rejected", "unreadable"])
def test_garbage_that_breaks_a_checker_is_wrong(grade, answer):
    right, *others = grade(CHECKER, [REFERENCE, *GARBAGE], case("secret/1", answer=answer))
    assert (right.verdict, {each.verdict for each in others}) == ("AC", {"WA"})
    assert "ValueError at line 2" in others[0].staff_message


@pytest.mark.parametrize("changes", [{}, NO_REFERENCE], ids=["reference", "alone"])
def test_garbage_that_breaks_an_interactor_is_wrong(grade, changes):
    right, *others = grade(INTERACTOR, [REFERENCE, *GARBAGE], INTERACTIVE | changes)
    assert (right.verdict, {each.verdict for each in others}) == ("AC", {"WA"})


def test_a_checker_may_still_read_a_large_number(grade):
    checker = "exit(42 if int(input()) > 9 else 43)"
    assert grade(checker, ["print('7' * 50_000)"])[0].verdict == "AC"


@pytest.mark.parametrize(
    ("name", "checker"),
    [
        ("check.c", '#include <stdio.h>\nint main() { char s[9]; scanf("%s", s); return 42; }'),
        (
            "Check.java",
            "class Check { public static void main(String[] args) {\n"
            "new java.util.Scanner(System.in).nextInt(); System.exit(42); } }",
        ),
    ],
)
def test_a_compiled_checker_may_crash_too(scheduler, grade, name, checker):
    require(scheduler.self_tests.passes(name.partition(".")[2]), name)
    assert grade(checker, ["print('x' * 999_999)"], name=name)[0].verdict == "WA"


@pytest.mark.parametrize("changes", [{}, INTERACTIVE], ids=["checker", "interactor"])
def test_a_tool_that_garbage_sets_spinning_is_stopped(grade, short_allowance, changes):
    (result,) = grade(SPINS, ["pass"], changes)
    assert (result.verdict, "TLE" in result.staff_message) == ("WA", True)


def test_a_checker_that_is_slow_on_the_answer_too_gets_the_time(grade, short_allowance):
    slow = "import time\nwhile time.process_time() < 0.3: pass\n" + CHECKER
    assert [each.verdict for each in grade(slow, ["print(3, 0)"])] == ["AC"]


@pytest.mark.parametrize("reference", [{}, NO_REFERENCE], ids=["reference", "alone"])
@pytest.mark.parametrize("kind", [{}, INTERACTIVE], ids=["checker", "interactor"])
@pytest.mark.parametrize(
    "tool",
    [
        "int('x')",
        "print(1, 2, flush=True); input(); misspelt",
        "print(1, 2, flush=True); exit(42 if input() == '3' else 3)",
        "import sys; print(1, 2, flush=True)\n"
        "if input() != '3': open(sys.argv[3] + 'judgeerror.txt', 'w').write('beats the jury'); 1 / 0\n"
        "exit(42)",
    ],
    ids=["at once", "later", "by its exit code", "by its own word"],
)
def test_a_broken_tool_is_a_judge_error(grade, tool, kind, reference):
    assert grade(tool, ["input(); print(2)"], kind | reference)[0].verdict == "JE"
