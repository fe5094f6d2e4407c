"""General hints, through real runs."""

import tracemalloc

import pytest

from judge.grading import Grader
from judge.languages import advice, python
from judge.model.blobs import FolderStore
from judge.model.problem import Mistake
from judge.model.results import Hint
from judge.model.sources import python_source
from judge.packages import ProblemJson, read_json
from judge.tutor import hints, runs
from judge.tutor.counterexample import find_counterexample

CASES = [
    {"input": "2\n", "answer": "Half\n1.00 0.00\n", "sample": True},
    {"input": "5\n", "answer": "Half\n2.50 0.00\n"},
]
READ = "n = int(input())\n"
IN_THREAD = "import threading\ndef main():\n    {}\nthreading.Thread(target=main).start()\n"


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    store = FolderStore(tmp_path_factory.mktemp("data"))
    return Grader(read_json(ProblemJson(title="Half", cases=CASES, time_limit_ms=500), store).problem, store)


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        (READ + "print(f'Half\\n{n / 2:.2f} 0.00')", None),
        (READ + "print(f'Half\\n{n:.2f} 0.00')", None),
        (READ + "print('Half', n / 2, 0)", hints.NUMBER_FORMAT),
        (READ + "print('Half', [n / 2 + 1e-9, 0.0])", hints.NUMBER_FORMAT),
        (READ + "import numpy\nprint('Half', numpy.array([n / 2, 0]))", hints.NUMBER_FORMAT),
        (READ + "print(f'Half\\n{n / 2:.2f} {-0.001:.2f}')", hints.NEGATIVE_ZERO),
        (READ + "print(f'HALF\\n{n / 2:.2f} 0.00')", hints.LETTER_CASE),
        ("n = int(input('n='))\nprint(f'Half\\n{n / 2:.2f} 0.00')", hints.PROMPT),
        ('n = int(input("请输入："))\nprint(f"Half\\n{n / 2:.2f} 0.00")', hints.PROMPT),
        ("print('Half')", hints.TOO_FEW_LINES),
        (READ + "print(n)\nprint(f'Half\\n{n / 2:.2f} 0.00')", hints.TOO_MANY_LINES),
        ("def main():\n    print(1)", python.NOT_CALLED),
        ("def main():\n    pass\nmain()", hints.NO_OUTPUT),
        ("print（1）", advice.FULL_WIDTH),
        (READ + READ, advice.END_OF_INPUT),
        ("import sys\nwords = iter(sys.stdin.read().split())\nnext(words), next(words)", advice.END_OF_INPUT),
        ("import sys\nint(sys.stdin.readline()), int(sys.stdin.readline())", advice.END_OF_INPUT),
        (READ + "int('x')", None),
        ("open(0).readline()\nopen(0).readline()", None),
        ("import sys\nnext(x for x in sys.stdin if x == 'x')", None),
        ("import sys\nlist(map(int, (sys.stdin.readline() + '  1').split(' ')))", None),
        (READ + "print(['Half', f'{n / 2:.2f}', '0.00'])", hints.BRACKETS),
        ("open('out.txt', 'w')", hints.WROTE_A_FILE),
        ("open('input.txt')", advice.NO_SUCH_FILE),
        ("open('../out.txt', 'w')", advice.CONFINED),
        ("import subprocess\nsubprocess.run(['true'])", advice.CONFINED),
        ("import multiprocessing\nmultiprocessing.Pool(2)", advice.CONFINED),
        ("import socket\nsocket.socket()", advice.CONFINED),
        ("import torch", python.NO_SUCH_MODULE),
        ("def f():\n    f()\nf()", python.DEEP_RECURSION),
        ("import ctypes\nctypes.string_at(0)", python.CRASHED),
        ("import time\ntime.sleep(5)", hints.WAITED),
        ("import queue\nqueue.Queue().get(timeout=5)", hints.WAITED),
        ("import time\ntime.sleep(0.1)\nfor _ in range(10**9): pass", None),
        (READ + "print(f'Half\\n{n / 2:.2f} 0.00')\nexit(1)", hints.EXIT_CODE),
        (IN_THREAD.format("raise type(input() + 'Error', (Exception,), {})"), hints.THREAD_RAISED),
        (IN_THREAD.format("1 / 0") + READ + "print(f'Half\\n{n / 2:.2f} 0.00')", None),
    ],
)
def test_general_hint(scheduler, grader, source, hint):
    assert scheduler.run(grader.grade(source, "python")).hint == (hint and Hint(text=hint))


@pytest.mark.parametrize("afterwards", ["", "threading.Event().wait(5)"])
def test_an_exception_in_a_thread_is_named(scheduler, grader, afterwards):
    result = scheduler.run(grader.grade(IN_THREAD.format("[][0]") + afterwards, "python"))
    assert "threads raised IndexError" in str(result.hint.text)


def test_only_a_sample_has_an_exit_code(scheduler, grader):
    sample, hidden = scheduler.run(grader.grade("exit(70 + int(input()))", "python")).cases
    assert sample.exit_code == 72
    assert "exit_code" not in hidden.model_dump()


@pytest.mark.parametrize(
    ("reference", "stdin", "hint"),
    [
        (READ + "print(f'Half\\n{n / 2:.2f} 0.00')", b"", runs.MEND_THE_INPUT),
        (READ + "print(f'Half\\n{n / 2:.2f} 0.00')", b"7\n", advice.END_OF_INPUT),
        (None, b"7\n", runs.INPUT_RAN_OUT),
        (None, b"2\n", advice.END_OF_INPUT),  # the sample
    ],
)
def test_the_program_is_blamed_only_for_an_input_known_to_be_whole(scheduler, grader, reference, stdin, hint):
    store = grader.runner.data
    runner = Grader(
        read_json(ProblemJson(title="Half", cases=CASES, reference=reference), store).problem.model_copy(
            update={"time_limit_ms": 500}
        ),
        store,
    ).runner
    assert scheduler.run(runs.run_on_input(READ + READ, "python", stdin, runner)).hint == Hint(text=hint)


def test_a_hidden_case_shows_nothing_of_its_data(scheduler, grader):
    source = (
        "import sys\ntext = input() * 9\nprint(text)\nprint(text, file=sys.stderr)\nraise ValueError(text)"
    )
    shown = scheduler.run(grader.grade(source, "python")).model_dump_json()
    assert "2" * 9 in shown
    assert "5" * 9 not in shown
    assert "2.50" not in shown


@pytest.mark.parametrize(
    ("known", "theirs"), [("while True: pass", "import time; time.sleep(5)"), ("pass", "n = 1")]
)
def test_failing_everywhere_with_no_output_names_no_mistake(scheduler, grader, known, theirs):
    mistakes = (Mistake(name="known", hint={"en": "A hint."}, sources=(python_source(known),)),)
    problem = grader.runner.problem.model_copy(update={"mistakes": mistakes, "time_limit_ms": 100})
    hint = scheduler.run(Grader(problem, grader.runner.data).grade(theirs, "python")).hint
    assert hint in (Hint(text=hints.WAITED), Hint(text=hints.NO_OUTPUT))


@pytest.mark.matrix
def test_submissions_in_flight_do_not_keep_their_floods(scheduler, grader):
    flood = "print('x' * (15 << 20))\nimport time; time.sleep(0.15)"
    problem = grader.runner.problem  # with more cases than slots, so that submissions take turns
    grader = Grader(problem.model_copy(update={"cases": problem.cases * 2}), grader.runner.data)
    tracemalloc.start()
    try:
        for job in [scheduler.start(grader.grade(flood, "python"), user) for user in range(12)]:
            assert job.result().verdict == "WA"
        assert tracemalloc.get_traced_memory()[1] < 130 << 20  # what two slots hold at once
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("leak", ["print(text)", "raise EOFError(text)", "open(text)", "input(text)"])
def test_a_hint_is_the_same_whatever_the_hidden_case_holds(scheduler, grader, leak):
    source = f"text = input()\nif text == '2':\n    print('Half 1.00 0.00')\nelse:\n    {leak}"
    store, given = grader.runner.data, []
    for secret in ("secret", "another"):
        cases = [CASES[0], CASES[1] | {"input": secret}]
        problem = read_json(ProblemJson(title="Half", cases=cases), store).problem
        given.append(scheduler.run(Grader(problem, store).grade(source, "python")).hint)
    assert given[0] == given[1] is not None


def test_without_a_pool_only_samples_are_counterexamples(scheduler, grader):
    wrong_on_the_sample = scheduler.run(find_counterexample(grader.runner, "print(1)", "python"))
    assert (wrong_on_the_sample.input, wrong_on_the_sample.stdout) == ("2\n", "1\n")
    wrong_in_secret = scheduler.run(find_counterexample(grader.runner, "print('Half 1.00 0.00')", "python"))
    assert (wrong_in_secret.found, wrong_in_secret.tried) == (False, 1)


def test_a_source_over_the_problems_own_limit_is_told_so(scheduler, grader):
    strict = Grader(grader.runner.problem.model_copy(update={"source_limit_kb": 1}), grader.runner.data)
    fitting, over = (scheduler.run(strict.grade("#" * size, "python")) for size in (1024, 1025))
    assert (fitting.verdict, over.verdict) == ("WA", "CE")
    assert "1 KiB" in str(over.message)
