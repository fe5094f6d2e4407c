"""Checkers, validators and solutions in any language, run for real."""

import pytest

from judge.authoring.building import build
from judge.authoring.verification import verify
from judge.grading import Grader
from judge.languages import available_runtimes
from judge.model.problem import ProblemError
from judge.sandbox.slot import Slot
from judge.scheduling.scheduler import open_scheduler
from tests.conftest import require
from tests.judge.packages.building import CURRENT, REFERENCE, case
from tests.judge.packages.polyglot import CPP_SUM, CTD, PATCHED_TESTLIB, POLYGLOT, TESTLIB
from tests.judge.problems import read

TALKATIVE = "import sys\nfor _ in range(40):\n    print('x' * 100_000)\nsys.exit(42)\n"
JAVA_CHECKER = """
import java.nio.file.*;
public class Check {
    public static void main(String[] args) throws Exception {
        String got = new java.util.Scanner(System.in).next();
        Files.writeString(Path.of(args[2], "teammessage.txt"), "not " + got);
        System.exit(got.equals(Files.readString(Path.of(args[1])).strip()) ? 42 : 43);
    }
}
"""
CPP_GENERATOR = r"""
#include <cstdio>
int main(int, char **argv) { printf(R"({"name": "secret/2", "input": "%s 1\n"})", argv[1]); }
"""
WITHOUT_CHECKER = POLYGLOT | {"output_validator/check.cpp": None}


@pytest.fixture
def compilers(scheduler):
    require(all(map(scheduler.self_tests.passes, ("c", "cpp", "java"))), "gcc, g++ or a JDK")
    return scheduler


@pytest.fixture(scope="module")
def python_only():
    with open_scheduler([each for each in available_runtimes() if each.name == "python"], slots=1) as running:
        yield running


def test_every_program_is_verified_and_compiled_once(compilers, tmp_path, monkeypatch):
    compiled, compile_folder = [], Slot.compile_folder

    def counting(slot, language, entry, files, *options):
        compiled.append(tuple(files.items()))
        return compile_folder(slot, language, entry, files, *options)

    monkeypatch.setattr(Slot, "compile_folder", counting)
    problem, store = read(tmp_path, POLYGLOT | {"data/secret/1.ans": None})
    problem, report = compilers.run(verify(problem, store))
    assert [each.failed for each in report.solutions] == [[]] * 4
    result = compilers.run(Grader(problem, store).grade(REFERENCE.replace("+", "-"), "python"))
    assert result.hint.mistake == "minus"
    compiled = [files for files in compiled if not files[0][0].endswith(".py")]
    assert len(compiled) == len(set(compiled)) > 0


@pytest.mark.parametrize(("library", "message"), [(TESTLIB, "compared"), (PATCHED_TESTLIB, None)])
def test_checker_follows_the_testlib_that_it_brings(compilers, tmp_path, library, message):
    grader = Grader(*read(tmp_path, POLYGLOT | {"testlib.h": library, "emberjudge.yaml": None}))
    right, wrong = (compilers.run(grader.grade(f"print({number})", "python")) for number in (9, 0))
    assert (right.verdict, wrong.verdict, wrong.cases[0].message) == ("AC", "WA", message)


def test_java_checks_and_cpp_generates(compilers, tmp_path):
    tools = {"output_validator/Check.java": JAVA_CHECKER, "generators/generate.cpp": CPP_GENERATOR}
    problem, store = read(tmp_path, CURRENT | tools)
    assert compilers.run(build(problem, store, 5))["data/secret/2.ans"] == b"6\n"
    result = compilers.run(Grader(problem, store).grade("print(4)", "python"))
    assert ([case.verdict for case in result.cases], result.cases[0].message) == (["WA", "AC"], "not 4")


def test_testlib_validator_rejects_by_its_exit_code(compilers, tmp_path):
    with pytest.raises(ProblemError, match="secret/2: the input is invalid: FAIL too large"):
        compilers.run(verify(*read(tmp_path, WITHOUT_CHECKER | case("secret/2", "10 1\n", "11\n"))))


@pytest.mark.parametrize(
    ("script", "given", "cause"),
    [(CTD, "1 10\n", "invalid: 1:3 .*10"), (CTD, "1  2\n", "invalid: 1:3"), ("INT(1", "1\n", "not compile")],
)
def test_checktestdata_says_where_it_stopped(python_only, tmp_path, script, given, cause):
    files = CURRENT | {"input_validators/format.ctd": script} | case("secret/2", given)
    with pytest.raises(ProblemError, match=cause):
        python_only.run(verify(*read(tmp_path, files)))


@pytest.mark.parametrize("folder", ["input_validators", "output_validator"])
def test_tool_may_print_any_amount(python_only, tmp_path, folder):
    _, report = python_only.run(verify(*read(tmp_path, CURRENT | {f"{folder}/talk.py": TALKATIVE})))
    assert report.verified


def test_host_skips_what_it_cannot_run_and_says_so(python_only, tmp_path):
    problem, store = read(tmp_path, WITHOUT_CHECKER)
    verified, report = python_only.run(verify(problem, store, thorough=True))
    warnings = "\n".join(map(str, report.warnings))
    assert all(name in warnings for name in ("bounds.cpp", "accepted/a.cc", "accepted/java", "minus"))
    assert (report.verified, verified) == (True, problem)
    assert python_only.run(Grader(problem, store).grade("print(0)", "python")).verdict == "WA"


def test_nothing_is_judged_without_its_checker(python_only, tmp_path):
    problem, store = read(tmp_path, POLYGLOT)
    with pytest.raises(ProblemError, match=r"check\.cpp.*cpp"):
        python_only.run(verify(problem, store))
    assert python_only.run(Grader(problem, store).grade(REFERENCE, "python")).verdict == "JE"


def test_answers_need_a_reference_that_runs(python_only, tmp_path):
    change = {"submissions/accepted/sum.py": None, "submissions/accepted/a.cpp": CPP_SUM}
    with pytest.raises(ProblemError, match=r"accepted/a\.cpp.*cpp"):
        python_only.run(verify(*read(tmp_path, CURRENT | change | {"data/secret/1.ans": None})))


def test_misspelt_language_is_refused(python_only, tmp_path):
    with pytest.raises(ProblemError, match="pyhton"):
        python_only.run(verify(*read(tmp_path, CURRENT | {"emberjudge.yaml": "languages: [cpp, pyhton]"})))


def test_function_problem_must_allow_a_python(python_only, tmp_path):
    extras = "languages: [cpp, java]\nfunction: {name: f, parameters: {a: json}}"
    with pytest.raises(ProblemError, match="none of cpp, java can solve"):
        python_only.run(verify(*read(tmp_path, CURRENT | {"emberjudge.yaml": extras})))
