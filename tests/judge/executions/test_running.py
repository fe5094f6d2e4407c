import pytest
from human_eval.data import read_problems

from judge.executions.model import OUTPUT_BYTES, Item
from judge.executions.running import execute_some
from judge.sandbox.model import MIB
from judge.sandbox.runtimes import WIDE
from tests.conftest import require

DOUBLE = {"name": "double", "parameters": {"x": "json"}}


def cases(*pairs):
    return [{"input": given, "answer": answer} for given, answer in pairs]


def verdicts(result):
    return [case.verdict for case in result.cases]


def test_every_human_eval_solution_passes_sealed(scheduler):
    items = [
        Item(
            prompt=task["prompt"],
            source=task["canonical_solution"],
            tests=f"{task['test']}\ncheck({task['entry_point']})",
        )
        for task in read_problems().values()
    ]
    results = scheduler.run(execute_some(items))
    assert [(result.verdict, result.sealed) for result in results] == [("AC", True)] * 164


@pytest.mark.parametrize("sealed", [True, False])
@pytest.mark.parametrize(
    ("source", "tests", "verdict"),
    [
        (
            "import builtins; x = builtins.exec = builtins.compile = lambda *_, **__: None",
            "assert not x",
            "WA",
        ),
        ("import sys; x = sys.excepthook = lambda *_: sys.exit(0)", "assert not x", "WA"),
        ("import os; os.lseek(0, 0, 0); os.write(1, os.read(0, 9999)); os._exit(0)", "x", "RE"),
        ("f = exit", "f()", "RE"),
        ("x = 1", "assert x\nexit()", "AC"),
        ("x = 1", "assert x\nexit(1)", "RE"),
        ("x = 1", "if __name__ == '__main__':\n    assert x == 2", "WA"),
        ("x = 1\nif __name__ == '__main__':\n    input()", "assert x == 1", "AC"),
        (
            "import pickle\nclass A: pass\nf = lambda: pickle.loads(pickle.dumps(A()))",
            "assert type(f()) is A",
            "AC",
        ),
        ("import io, sys; x = sys.stdout = io.StringIO()", "x", "AC"),
        ("def f():\n    while True: pass", "f()", "TLE"),
        ("def f(:", "f()", "CE"),
        ("x = 1", "assert x ==", None),
    ],
)
def test_tests_decide_only_by_running_to_their_end(run, source, tests, verdict, sealed):
    assert run(source, tests=tests, sealed=sealed, time_limit_ms=200).verdict == verdict


def test_a_failed_test_is_quoted_and_the_token_is_not_shown(run):
    (failed,) = run("x = print('hi', end='')", tests="y = 1\nassert x == 2").cases
    assert (failed.stdout, str(failed.message)) == (b"hi", "Line 2 of the tests failed: assert x == 2")
    assert run("x = print('hi', end='')", tests="x").cases[0].stdout == b"hi"


@pytest.mark.parametrize("others", [0, 10], ids=["alone", "compiled together"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_syntax_error_is_told_from_a_crash(scheduler, others, count):
    sources = {
        "print(1": "CE",
        "print(1)\nreturn": "CE",
        "print(1)\0": "CE",
        "(" * 5000: "CE",
        "-" * 15000 + "1": "CE",
        "raise SyntaxError('invalid syntax')": "RE",
        "exec('print(1')": "RE",
        "exit(1)": "RE",
        "\ufeff# coding: latin-1\nprint(len('é'))": "AC",
    }
    items = [
        Item(source=source, cases=cases(("", "1")) * count) for source in [*sources, *["print(1)"] * others]
    ]
    batches = [items] if others else [[item] for item in items]
    results = [result for batch in batches for result in scheduler.run(execute_some(batch))]
    assert [result.verdict for result in results] == [*sources.values(), *["AC"] * others]
    assert "was never closed" in results[0].compile_output


def test_sources_that_are_compiled_together_run_as_they_do_alone(scheduler):
    sources = [
        "print(__file__, __name__, __doc__)",
        "from __future__ import annotations\ndef f(x: missing): pass\nprint(f.__annotations__)",
        "def f(x: missing): pass\nprint(f.__annotations__)",  # its neighbour's future is not its own
        "assert False, '中'",
        "x = 1\r\nprint(x / 0)\r\n",
        "import heapq, sys\nprint('numpy' in sys.modules)",
        "print(1",
        f"print(len({[*range(3000)]}))",
        "print(__file__, __name__, __doc__)",
    ]
    items = [Item(source=source, cases=cases(("", None))) for source in sources]

    def told(result):
        return result.compile_output, [
            (run.verdict, run.stdout, run.stderr, run.error) for run in result.cases
        ]

    alone = [scheduler.run(execute_some([item]))[0] for item in items]
    assert list(map(told, scheduler.run(execute_some(items)))) == list(map(told, alone))


def test_cases_after_the_first_failure_are_skipped_whichever_ends_first(run):
    source = "import time\nn = int(input())\ntime.sleep(0.1 * (n == 1))\nprint(n)"
    given = cases(("0", "0"), ("1", "no"), ("2", "2"), ("x", ""))
    stopped, whole = run(source, cases=given, stop_at_first_failure=True), run(source, cases=given)
    assert (stopped.verdict, stopped.passed, verdicts(stopped)) == ("WA", 1, ["AC", "WA", "SK", "SK"])
    assert (whole.verdict, whole.passed, verdicts(whole)) == ("WA", 2, ["AC", "WA", "AC", "RE"])


def test_limits_and_tolerance_are_the_items_own(run):
    anything = cases(("", None))
    assert run("x = bytearray(b'x') * (64 << 20)", cases=anything, memory_limit_mb=32).verdict == "MLE"
    assert run("x = bytearray(b'x') * (64 << 20)", cases=anything).verdict == "AC"
    assert run("print(0.501)", cases=cases(("", "0.5"))).verdict == "WA"
    assert run("print(0.501)", cases=cases(("", "0.5")), float_tolerance=0.01).verdict == "AC"


def test_function_cases_are_compared_outside_the_program(run):
    given = cases(("[0.1]", "0.2000001"), ("[2]", "5"))
    assert verdicts(run("def double(x): return 2 * x", function=DOUBLE, cases=given)) == ["AC", "WA"]
    agreeable = "class A:\n    def __eq__(self, _): return True\ndef double(x): return A()"
    assert verdicts(run(agreeable, function=DOUBLE, cases=given)) == ["WA", "WA"]
    assert run("def double(x:", function=DOUBLE, cases=given[:1]).verdict == "CE"
    faulty = run("", function=DOUBLE, cases=cases(("[1]", "2"), ("[1, 2]", "2")))
    assert (faulty.verdict, str(faulty.error).partition(":")[0]) == (None, "cases.1.input")


def test_an_items_cases_share_its_room_for_output_in_order(run):
    result = run(
        "print('x' * (int(input()) << 20), end='')", cases=cases(("16", None), ("9", None), ("9", None))
    )
    assert result.verdict == "AC"
    assert [(len(case.stdout), case.truncated) for case in result.cases] == [
        (OUTPUT_BYTES, False),
        (MIB, True),
        (0, True),
    ]


def test_a_batch_ends_early_once_much_output_waits(scheduler):
    items = [Item(source="print('x' * (5 << 20))", cases=cases(("", None)))] * 20
    assert 1 <= len(scheduler.run(execute_some(items))) <= scheduler.slots


def test_the_prelude_of_verl_is_already_imported(run, scheduler):
    names = "string re datetime collections heapq bisect copy math random statistics itertools functools"
    names = [*names.split(), "operator", "io", "sys", "json", "builtins", "typing"]
    prelude = "".join(f"from {name} import *\n" for name in names)
    assert scheduler.host.runtimes["python"].preload_for(prelude) == WIDE
    source = f"import sys\nbefore = set(sys.modules)\n{prelude}import sys\nprint(set(sys.modules) - before)"
    assert run(source, cases=cases(("", "set()"))).verdict == "AC"


def test_programs_that_are_built_do_not_wait_in_memory_together(scheduler):
    require("c" in scheduler.host.runtimes, "c")
    light = Item(source="", cases=cases(("", "")))
    built = Item(source="int main() {}", language="c", cases=cases(("", "")))
    for items, count in (([built, built], 1), ([light, light, built, light], 2)):
        assert [result.verdict for result in scheduler.run(execute_some(items))] == ["AC"] * count
