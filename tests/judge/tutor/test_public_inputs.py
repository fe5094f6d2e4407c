"""Runs on a learner's own input, counterexamples, and what each may show."""

import json
import tracemalloc

import pytest

from judge.checking.tools import QUOTED_BYTES
from judge.grading import Grader
from judge.tasks.case_runner import CaseRunner
from judge.tutor.counterexample import find_counterexample
from judge.tutor.runs import run_on_input
from tests.judge.packages.building import CURRENT, REFERENCE, case
from tests.judge.problems import REJECTING_CHECKER, read

EXACT_ON_THE_SAMPLE = "a, b = map(int, input().split())\nprint(3 if a == 1 else a + b + 1e-7)"
TOLERANT = {"data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '1e-4']\n"}


def pool(*examples):
    lines = (json.dumps({"input": given, "answer": answer}) + "\n" for given, answer in examples)
    return {"tutor/pool.jsonl": "".join(lines)}


@pytest.fixture
def runner_of(tmp_path):
    return lambda files: CaseRunner(*read(tmp_path, CURRENT | files))


@pytest.fixture
def run(scheduler):
    return lambda runner, source, stdin: scheduler.run(run_on_input(source, "python", stdin, runner))


@pytest.fixture
def search(scheduler):
    return lambda runner, source: scheduler.run(find_counterexample(runner, source, "python"))


def test_the_hidden_cases_tolerance_holds_for_other_inputs_but_not_for_a_sample(runner_of, run, search):
    runner = runner_of(TOLERANT | pool(("5 5\n", "10\n")))
    assert run(runner, EXACT_ON_THE_SAMPLE, b"7 7\n").verdict == "AC"
    assert run(runner, "print(3.0)", b"1 2").verdict == "WA"
    found = search(runner, EXACT_ON_THE_SAMPLE)
    assert (found.found, found.tried) == (False, 2)


def test_a_counterexample_locates_its_difference_beyond_the_text_that_it_shows(runner_of, search):
    runner = runner_of(TOLERANT | pool(("5 5\n", "1 " * 9000 + "2\n")))
    found = search(runner, "print(3 if input() == '1 2' else '1.00001 ' * 9000 + '4')")
    assert found.difference.model_dump() == {"line": 1, "token": 9001, "expected": "2", "got": "4"}


def test_a_hidden_case_is_no_counterexample_even_if_the_pool_repeats_it(runner_of, search):
    found = search(runner_of(pool(("2 2\n", "4\n"))), "print(3)")
    assert (found.found, found.tried) == (False, 1)


def test_a_run_does_not_tell_that_its_input_is_a_hidden_case(runner_of, run):
    report = run(runner_of({"submissions/accepted/sum.py": None}), "print(3)", b"2 2\n")
    assert (report.verdict, report.expected) == ("AC", None)


def test_an_own_input_is_valid_if_any_group_could_have_it(runner_of, run):
    validator = "import sys\nassert int(input().split()[0]) <= int(sys.argv[1]), sys.argv[1]\nsys.exit(42)"
    runner = runner_of(
        {
            "input_validators/check.py": validator,
            "data/sample/test_group.yaml": "input_validator_args: ['1']\n",
            "data/secret/test_group.yaml": "input_validator_args: ['100']\n",
        }
    )
    assert run(runner, REFERENCE, b"50 1\n").expected == "51\n"
    assert str(run(runner, REFERENCE, b"101 1\n").input_error) == "AssertionError: 100"


def test_a_run_says_when_the_reference_fails_on_its_input(runner_of, run):
    report = run(runner_of({}), "print(1)", b"x\n")
    assert (report.expected, str(report.input_error)) == (None, "the reference solution fails on it")


def test_a_library_that_the_reference_lacks_here_is_not_blamed_on_the_input(runner_of, run):
    runner = runner_of({"submissions/accepted/sum.py": f"import not_installed\n{REFERENCE}"})
    report = run(runner, REFERENCE, b"5 6\n")
    assert (report.verdict, report.stdout, report.expected, report.input_error) == ("AC", b"11\n", None, None)


def test_a_sample_with_texts_to_show_never_shows_its_real_ones(scheduler, runner_of, run, search):
    real = runner_of(case("sample/1", "real-input\n", "real-answer\n"))
    sample, *hidden = real.problem.cases
    shown = {"shown_input": real.data.put([b"shown\n"]), "shown_answer": real.data.put([b"public\n"])}
    problem = real.problem.model_copy(update={"cases": (sample.model_copy(update=shown), *hidden)})
    grader, source = Grader(problem, real.data), "print('REAL-ANSWER'.title(), 1)"
    for result in (
        scheduler.run(grader.grade(source, "python")).cases[0],
        run(grader.runner, source, b"shown\n"),
        search(grader.runner, source),
    ):
        assert (result.verdict, result.expected, result.difference) == ("WA", "public\n", None)
        assert "real-" not in repr(result)


def test_a_checkers_message_for_the_jury_is_kept_short_and_for_staff_alone(scheduler, tmp_path):
    grader = Grader(*read(tmp_path, CURRENT | {"output_validator/check.py": REJECTING_CHECKER}))
    sample, hidden = scheduler.run(grader.grade(REFERENCE, "python")).cases
    assert hidden.staff_message.startswith("wanted 4\nsecond line")
    assert len(hidden.staff_message) <= QUOTED_BYTES + 1
    assert (sample.staff_message[:8], sample.message) == ("wanted 3", None)


def test_runs_that_wait_for_their_turn_keep_no_long_answer(scheduler, runner_of):
    flood = "print('x' * (8 << 20))\nimport time; time.sleep(0.1)"
    runner = runner_of({"submissions/accepted/sum.py": flood})
    tracemalloc.start()
    try:
        runs = [scheduler.start(run_on_input("print(1)", "python", b"", runner), user) for user in range(16)]
        assert {run.result().verdict for run in runs} == {"WA"}
        assert tracemalloc.get_traced_memory()[1] < 110 << 20  # what two slots hold at once, and the reports
    finally:
        tracemalloc.stop()
