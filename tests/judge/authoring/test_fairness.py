"""Right programs pass however they round, and a case on which they cannot is refused or drawn again."""

import io
import json
import shutil

import pytest

from app.core.translation import translate
from judge.authoring.building import build, write_files
from judge.authoring.verification import verify
from judge.grading import Grader
from judge.model.problem import Leeway, ProblemError
from judge.model.results import Verdict
from judge.packages import ProblemJson, read_json, read_package, write_package
from judge.rounding.on_demand import SurveyingRunner
from judge.tutor.counterexample import find_counterexample
from judge.tutor.runs import run_on_input
from tests.conftest import require
from tests.judge.authoring.rounding_problems import STUDIES, tally
from tests.judge.packages.building import MANIFEST, MemoryStore, as_folder, read

NUMBERS = "xs = list(map(float, input().split()))\n"
MEAN = NUMBERS + "print(len(xs), f'{sum(xs) / len(xs):.1f}', f'{xs[0] / 3:.1f}')\n"
TIE = "0.1 0.2"  # their mean is 0.15
NEAREST = NUMBERS + "print('nearest')\nprint(int(abs(xs[0] - xs[1]) < abs(xs[0] - xs[2])))\n"
MIDWAY = "100.2 100.1 100.3"


@pytest.fixture
def verified(scheduler):
    def run(reference, *inputs, budget_ms=10_000, **fields):
        store = MemoryStore()
        cases = [each if isinstance(each, dict) else {"input": each} for each in inputs]
        given = read_json(ProblemJson(title="x", reference=reference, cases=cases, **fields), store).problem
        problem, report = scheduler.run(verify(given, store, rounding_budget_ms=budget_ms))
        return Grader(problem, store), report

    return run


def leeway_of(grader):
    return [case.leeway for case in grader.runner.problem.cases]


def package(reference, **files):
    return {"problem.yaml": MANIFEST, "submissions/accepted/reference.py": reference, **files}


@pytest.mark.parametrize("name", STUDIES)
def test_on_naive_data_right_programs_pass_every_case_that_is_kept_and_wrong_ones_do_not(scheduler, name):
    counts, unfair = scheduler.run(tally(STUDIES[name](), 40, seed=1))
    assert counts["failed a right program before"] > 0
    assert (unfair, counts["wrong programs that pass"], counts["unchecked"]) == ([], 0, 0)
    assert counts["refused"] < 20


def test_either_form_passes_at_the_tie_and_nowhere_else(scheduler, verified):
    grader, report = verified(MEAN, TIE)
    outputs = ["2 0.1 0.0", "2 0.2 0.0", "2 0.3 0.0", "2 0.15 0.0", "2 0.1 0.1", "2 0.1 -0.0", "3 0.1 0.0"]
    results = [scheduler.run(grader.grade(f"print('{each}')", "python")) for each in outputs]
    assert [each.verdict for each in results] == [Verdict.AC] * 2 + [Verdict.WA] * 5
    assert "either form passes, in secret/1" in str(report.notes[-1])


def test_differences_hints_and_named_mistakes_look_past_the_other_form(scheduler, verified):
    mistake = {"name": "double", "hint": "Halve it.", "source": MEAN.replace("len(xs),", "2 * len(xs),")}
    grader, _ = verified(MEAN, {"input": TIE, "sample": True}, mistakes=[mistake])
    assert scheduler.run(grader.grade("print('4 0.1 0.0')", "python")).hint.mistake == "double"
    result = scheduler.run(grader.grade("print('2 0.1 -0.0')", "python"))
    assert (result.cases[0].difference.token, result.hint.text.code) == (3, "hint_negative_zero")


@pytest.mark.parametrize(
    "body",
    [
        "import math\ny = math.fsum(xs) / 2",
        "import statistics\ny = statistics.fmean(xs)",
        "import numpy as np\ny = np.array(xs).mean()",
        "import numpy as np\na = np.zeros((2, 2)); b = a\nfor x in xs: a[1:, 0] += x\na /= 2\ny = b[1, 0]",
        "import numpy as np\ny = (np.array([xs], dtype='float32') @ np.full((2, 1), 0.5, 'float32'))[0, 0]",
        "class Total:\n    __y = 0\n    def add(s, x):\n        s.__y += x / 2\n        return s.__y\n"
        "y = list(map(Total().add, xs))[-1]",
        "t, order = [0], iter([0, 0])\nfor x in xs: t[next(order)] += x\ny = [t[0] * h for h in [0.5]][0]",
        "def mean(v):\n    v.append(0)\n    return sum(v) / 2\ny = mean(xs)\nassert len(xs) == 3",
        pytest.param(
            "import torch\nw = torch.ones(2, dtype=torch.float64, requires_grad=True)\n"
            "t = w * torch.tensor(xs, dtype=torch.float64)\nt *= 1\n"
            "t.mean().backward()\ny = w.grad.sum().item()",
            id="torch",
        ),
    ],
)
def test_a_tie_is_found_however_the_reference_is_written(verified, body):
    if "torch" in body:
        pytest.importorskip("torch")
    source = f"from __future__ import annotations\n{NUMBERS}{body}\nprint('mean: %.1f' % y)"
    grader, report = verified(source, TIE, "0.1 0.3", memory_limit_mb=1024)
    assert (leeway_of(grader), report.warnings) == ([Leeway(places={2: "0.1 0.2"}), None], [])


@pytest.mark.parametrize(
    ("shown", "given", "leeway"),
    [
        ("y", "0.1 0.2 -0.3", Leeway(every_zero=True)),
        ("y", "1 2 -3", Leeway(every_zero=True)),
        ("y", "-0.001", Leeway(every_zero=True)),
        ("y", "0.001", None),
        ("round(y, 2) + 0.0", "0.1 0.2 -0.3", None),
        ("0 if abs(y) < 0.005 else y", "1 2 -3", None),
        ("0.0 * y + xs[0]", "0.135", Leeway(places={1: "0.13 0.14"})),
        ("y / 8", "1", Leeway(places={1: "0.12 0.13"})),
    ],
)
def test_zeros_and_exact_ties(verified, shown, given, leeway):
    assert leeway_of(verified(f"{NUMBERS}y = sum(xs)\nprint(format({shown}, '.2f'))", given)[0]) == [leeway]


def test_a_mistake_that_only_signs_a_zero_keeps_exact_zeros_exact(verified):
    source = NUMBERS + "print(f'{xs[0] * 2:.1f}')"
    mistake = {"name": "sign", "hint": "Mind the sign.", "source": "print('-0.0')"}
    assert leeway_of(verified(source, "0", mistakes=[mistake])[0]) == [None]


@pytest.mark.parametrize(
    ("reference", "given", "place"),
    [
        (NEAREST, MIDWAY, "line 2 of the answer"),
        (NUMBERS + "print(f'{xs[0] * 10:.0f}')", "0.35", "line 1 of the answer (4 or 3)"),
        (NUMBERS + "print(sum(xs) / 7)", TIE, "line 1 of the answer"),
        (
            "import math\n" + NUMBERS + "print(int(math.sqrt(sum(xs))))",
            "0.1 0.2 -0.3",
            "whether the reference fails",
        ),
    ],
)
def test_a_case_is_refused_where_rounding_decides_more(verified, reference, given, place):
    with pytest.raises(ProblemError) as refusal:
        verified(reference, given, given)
    assert f"secret/1: rounding decides {place}" in str(refusal.value)
    assert str(refusal.value).endswith("The same holds for secret/2.")
    assert "舍入" in translate(refusal.value.message, "zh")


def test_identical_points_exact_values_and_listed_ties_are_fair(verified):
    grader, _ = verified(NEAREST, "0.1 0.7 0.7", "2 1.5 2.5", MIDWAY, deliberate_ties=["secret/3"])
    assert leeway_of(grader) == [None] * 3
    with pytest.raises(ProblemError, match="there is no case secret/9"):
        verified(NEAREST, MIDWAY, deliberate_ties=["secret/9"])


def test_a_tolerance_needs_leeway_only_where_it_is_finer_than_the_last_digit(verified):
    assert leeway_of(verified(NUMBERS + "print(sum(xs) / 7, -0.0)", TIE, float_tolerance=1e-9)[0]) == [None]
    assert leeway_of(verified(MEAN, TIE, float_tolerance=1e-9)[0]) == [Leeway(places={2: "0.1 0.2"})]


def test_a_function_is_refused_only_where_rounding_decides_beyond_its_tolerance(verified):
    function = {"name": "f", "parameters": {"x": "array", "c": "json"}}
    source = (
        "def f(x, c):\n    print('working')\n    gaps = abs(x - c)\n    return gaps.mean(), gaps.argmin()"
    )
    grader, report = verified(source, "[[0.1, 0.7, 0.1], 0.2]", function=function)
    assert (leeway_of(grader), report.warnings) == ([None], [])
    with pytest.raises(ProblemError, match=r"secret/1: rounding decides the result \(result\[1\] is"):
        verified(source, "[[100.1, 100.3], 100.2]", function=function)


def test_a_given_answer_may_round_the_other_way_but_not_be_wrong(verified):
    assert verified(MEAN, {"input": TIE, "answer": "2 0.1 0.0"})[1].verified
    for wrong in ("2 0.2 0.1", "2 0.7 0.0"):
        with pytest.raises(ProblemError, match="gets WA on secret/1"):
            verified(MEAN, {"input": TIE, "answer": wrong})


def test_an_integer_problem_has_no_runs_to_make(scheduler):
    source = "from math import gcd\nprint(min(float('inf'), gcd(*map(int, input().split())) % 10**9, 1e18))"
    store, steps = MemoryStore(), []
    problem = read_json(ProblemJson(title="x", reference=source, cases=[{"input": "4 6"}]), store).problem
    scheduler.run(
        verify(problem, store, progress=lambda step, runs: steps.append(step.code) or (lambda: None))
    )
    assert steps == ["step_running"]


@pytest.mark.parametrize(
    ("source", "budget_ms", "cause"),
    [
        (MEAN, 0, "ran out of time"),
        (NUMBERS + "while xs[0] / 3 * 3 != 0.1: pass\nprint(1)", 300, "takes too long"),
        (
            "assert '_rounding' not in dir()\n" + MEAN.replace("xs = ", "xs = 1 / 2 and "),
            10_000,
            "does not give the answer",
        ),
    ],
)
def test_the_report_names_the_cases_that_were_not_checked(verified, source, budget_ms, cause):
    _, report = verified(source, TIE, budget_ms=budget_ms)
    assert report.verified
    assert [line for line in map(str, report.warnings) if "not checked on secret/1" in line and cause in line]


def test_a_reference_on_pypy_is_checked_like_any_other(scheduler, verified):
    require(shutil.which("pypy3"), "PyPy")
    source = MEAN.replace("sum(xs)", "math.fsum(xs)").replace(NUMBERS, f"import math\n{NUMBERS}xs[0] *= 1\n")
    grader, report = verified({"language": "pypy", "source": source}, TIE, "0.1 0.3")
    assert (leeway_of(grader), report.warnings) == ([Leeway(places={2: "0.1 0.2"}), None], [])


@pytest.mark.parametrize(("kind", "codes"), [("double", ["rounding_needs_python"]), ("int", [])])
def test_a_reference_in_c_is_said_to_be_unchecked_if_it_uses_floats(verified, kind, codes):
    require(shutil.which("gcc"), "GCC")
    source = f'#include <stdio.h>\nint main() {{ {kind} x = 3; printf("%d", x / 2 > 1); }}'
    _, report = verified({"language": "c", "source": source}, TIE)
    assert [each.code for each in report.warnings] == codes


def test_leeway_is_repeatable_survives_an_export_and_lapses_with_an_edit(scheduler, verified):
    runner, out = verified(MEAN, TIE, "1 2", deliberate_ties=["secret/2"])[0].runner, io.BytesIO()
    write_package(runner.problem, runner.data, out, "mean")
    again = read(out.getvalue()).problem
    assert again.cases[0].leeway
    assert again.fingerprint() == runner.problem.fingerprint()
    assert scheduler.run(verify(again, runner.data))[0] == again
    line = json.dumps({"case": "secret/1", "input": again.cases[0].input.digest[:16], "every_zero": True})
    files = package(MEAN) | {"leeway.jsonl": line}
    leeways = [read(files | {"data/secret/1.in": each}).problem.cases[0].leeway for each in (TIE, "7")]
    assert leeways == [Leeway(every_zero=True), None]
    with pytest.raises(ProblemError, match="line 1 is damaged"):
        read(files | {"data/secret/1.in": TIE, "leeway.jsonl": "{"})


def test_the_pool_gets_leeway_and_loses_its_unfair_inputs(scheduler):
    source, store = NEAREST + "print(f'{(xs[0] + xs[1]) / 2:.1f}')", MemoryStore()
    pool = [{"input": "0.1 0.2 9", "answer": "nearest 1 0.2"}, {"input": MIDWAY, "answer": "nearest 0 100.2"}]
    files = {"data/secret/1.in": "1 3 9", "tutor/pool.jsonl": "\n".join(map(json.dumps, pool))}
    problem, report = scheduler.run(verify(read(package(source) | files, store).problem, store))
    assert "1 of the pool's inputs, which are left out" in str(report.warnings[-1])
    found = scheduler.run(
        find_counterexample(Grader(problem, store).runner, "print('nearest 1 0.1')", "python")
    )
    assert (found.found, found.tried) == (False, 1)


def test_a_learners_own_input_follows_the_same_rule(scheduler, verified):
    def run(grader, output, given):
        return scheduler.run(run_on_input(f"print('{output}')", "python", given.encode(), grader.runner))

    mean, nearest = verified(MEAN, "1 3")[0], verified(NEAREST, "1 2 5")[0]
    assert [run(mean, f"2 0.{digit} 0.0", TIE).verdict for digit in "123"] == [
        Verdict.AC,
        Verdict.AC,
        Verdict.WA,
    ]
    report = run(nearest, "nearest 1", MIDWAY)
    assert (report.verdict, report.expected, report.difference) == (Verdict.AC, None, None)
    assert "rounding decides line 2" in str(report.input_error)


def test_a_package_that_was_never_verified_gives_the_same_verdicts(scheduler):
    store = MemoryStore()
    files = package(MEAN) | {"data/secret/1.in": TIE, "data/secret/1.ans": "2 0.2 0.0"}
    grader = Grader(read(files, store).problem, store, SurveyingRunner)
    results = [
        scheduler.run(grader.grade(f"print('{each}')", "python")) for each in ("2 0.1 0.0", "2 0.2 0.1")
    ]
    assert [each.verdict for each in results] == [Verdict.AC, Verdict.WA]


GENERATOR = """
import json, sys
seed = int(sys.argv[1])
for name, given in {"secret/drawn": f"%s", "secret/mean": "0.1 0.2 9", "pool": "100.2 100.1 100.3"}.items():
    print(json.dumps({"name": name, "input": given}))
"""


def built(scheduler, folder, drawn):
    source, store, remarks = NEAREST + "print(f'{(xs[0] + xs[1]) / 2:.1f}')", MemoryStore(), []
    as_folder(package(source) | {"generators/generate.py": GENERATOR % drawn}, folder)
    problem = read_package(folder, store, require_cases=False).problem
    write_files(folder, scheduler.run(build(problem, store, 0, tell=remarks.append)))
    return read_package(folder, store).problem, store, remarks


def test_building_draws_an_unfair_case_again_and_records_the_leeway(scheduler, tmp_path):
    problem, store, remarks = built(scheduler, tmp_path, "100.2 100.1 {100.3 + seed}")
    assert store.read(problem.cases[0].input).strip() != MIDWAY.encode()
    assert (problem.cases[1].leeway, problem.pool) == (Leeway(places={3: "0.1 0.2"}), ())
    assert str(remarks[0]).endswith("their answers: secret/drawn")
    assert scheduler.run(verify(problem, store))[0] == problem


def test_building_refuses_an_unfair_case_that_no_seed_changes(scheduler, tmp_path):
    with pytest.raises(ProblemError, match="secret/drawn: rounding decides line 2"):
        built(scheduler, tmp_path, MIDWAY)
