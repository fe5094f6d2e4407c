"""Worked steps, fresh inputs, and two mistakes at once."""

import pytest

from judge.authoring.verification import verify
from judge.grading import Grader
from judge.model.blobs import MemoryStore
from judge.model.problem import ProblemError, Source
from judge.packages import ProblemJson, read_json
from judge.tutor import hints
from judge.tutor.counterexample import find_counterexample
from judge.tutor.step_matching import Trace, mark_steps
from judge.tutor.tracing import Numbers, Snapshot
from tests.conftest import require

REFERENCE = """import math
x = list(map(float, input().split()))
scaled = [each / math.sqrt(len(x)) for each in x]
exps = [math.exp(each) for each in scaled]
weights = [each / sum(exps) for each in exps]
print(f"{sum(w * each for w, each in zip(weights, x)):.4f}")
"""
STEPS = [
    {"name": "scaled", "title": {"en": "Scaled", "zh": "缩放"}},
    {"name": "weights"},
    {"name": "mean", "of": "sum(w * each for w, each in zip(weights, x))"},
]
NUMPY = """import numpy as np
a = np.array(input().split(), float)
b = a / len(a) ** 0.5
c = np.exp(b - b.max())
c /= c.sum()
print("%.4f" % (c @ a))
"""
TORCH = NUMPY.replace("import numpy as np", "import torch as np").replace(
    "np.array(input().split(), float)", "np.tensor(list(map(float, input().split())), dtype=float)"
)
NO_ROOT, NO_SUM = ("math.sqrt(len(x))", "len(x)"), ("/ sum(exps)", "/ max(exps)")
GENERATOR = """from emberkit import Cases, Int, lines
with Cases() as cases:
    cases.hidden("secret", "99 98")
    cases.pool(1, lambda rng: lines(Int(1, 7).array(rng, rng.randint(1, 2))))
"""
AT_MOST_SIX = "exit(42 if max(map(int, input().split())) < 7 else 43)"


@pytest.fixture(scope="module")
def grader_of(scheduler):
    def grader_of(generator=None, **changes):
        cases = [
            {"input": "1.5 -2.25 3", "sample": True},
            *({"input": each} for each in ("5 5", "2 4.5", "3 1 -2")),
        ]
        store, fields = MemoryStore(), {"cases": cases, "reference": REFERENCE, "steps": STEPS} | changes
        problem, _ = scheduler.run(
            verify(read_json(ProblemJson(title="Mean", **fields), store).problem, store)
        )
        source = generator and Source(language="python", entry="g.py", files={"g.py": generator})
        return Grader(problem.model_copy(update={"generator": source}), store)

    return grader_of


@pytest.fixture(scope="module")
def grader(grader_of):
    edits = {"no-root": NO_ROOT, "no-sum": NO_SUM}
    mistakes = [
        {"name": name, "hint": f"{name}.", "source": REFERENCE.replace(*edit)} for name, edit in edits.items()
    ]
    return grader_of(GENERATOR, mistakes=mistakes)


@pytest.mark.parametrize(
    ("source", "language", "matched", "summary"),
    [
        (NUMPY.replace("** 0.5", ""), "python", [False] * 3, "The value 0.866025 of “Scaled” never appears"),
        (NUMPY.replace("c.sum()", "3"), "python", [True, False, False], "“Scaled” right (line 3). The value"),
        (
            TORCH.replace("c.sum()", "3"),
            "pytorch",
            [True, False, False],
            "“Scaled” right (line 3). The value",
        ),
        (
            NUMPY.replace("c @ a", "c @ b"),
            "python",
            [True, True, False],
            "“weights” right (line 5). The value",
        ),
        (NUMPY.replace("c @ a", "c @ a + 1"), "python", [True, True, False], "“mean” comes out wrong"),
        (NUMPY.replace("c /= c.sum()", "c[9]"), "python", [True, None, None], "“Scaled” right (line 3)."),
        # It skips a step, which is not its mistake.
        (
            NUMPY.replace("a / len(a) ** 0.5", "(a - a.max()) / len(a) ** 0.5").replace("c @ a", "c @ b"),
            "python",
            [None, True, False],
            "“weights” right",
        ),
        ("import random\nprint(random.random())", "python", [None] * 3, "None"),
        ('#include <stdio.h>\nint main() { puts("0"); }', "c", [None] * 3, "None"),
    ],
    ids=range(9),
)
def test_the_steps_that_a_program_reaches_are_marked(scheduler, grader, source, language, matched, summary):
    require(language in scheduler.host.runtimes, language)
    found = scheduler.run(find_counterexample(grader.runner, source, language))
    assert [step.matched for step in found.steps] == matched
    assert found.steps[0].values == [[0.866025, -1.29904, 1.73205]]
    assert summary in str(found.steps_summary)


def test_tracing_leaves_unusual_syntax_alone(scheduler, grader):
    source = """from __future__ import annotations
class A(dict):
    __hidden: int | None = -1
    def __init__(self): super().__init__(); self.__hidden += 1
match -1:
    case -1: counts = A(); counts[0] = 0; counts[next(iter(counts))] += 1
""" + NUMPY.replace("c @ a", "c @ b")
    found = scheduler.run(find_counterexample(grader.runner, source, "python"))
    assert [step.matched for step in found.steps] == [True, True, False]


@pytest.mark.parametrize(
    ("step", "cause"), [({"name": "wieghts"}, "wieghts gets no value"), ({"name": "a b"}, "SyntaxError")]
)
def test_a_step_that_the_reference_lacks_is_refused(grader_of, step, cause):
    with pytest.raises(ProblemError, match=cause):
        grader_of(steps=[step])


def test_a_fresh_input_is_the_smallest_that_is_valid_and_no_hidden_case(scheduler, grader_of, grader):
    def found(grader, condition):
        return scheduler.run(
            find_counterexample(grader.runner, f"{REFERENCE}assert not ({condition})", "python")
        )

    assert found(grader, "x[0] == 6").input == "6\n"
    assert found(grader, "x == [7, 7] or x == [5, 5]").input == "7 7\n"
    assert not found(grader, "x == [5, 5] or x == [99, 98]").found
    validated = grader_of(GENERATOR, validator=AT_MOST_SIX, cases=[{"input": "1 2"}])
    assert not found(validated, "7 in x").found


@pytest.mark.parametrize(
    ("edits", "mistakes"),
    [([NO_SUM], ["no-sum"]), ([NO_ROOT, NO_SUM], ["no-root", "no-sum"]), ([NO_ROOT, ("w * each", "w")], [])],
)
def test_two_known_mistakes_are_both_named(scheduler, grader, edits, mistakes):
    source = REFERENCE
    for edit in edits:
        source = source.replace(*edit)
    hint = scheduler.run(grader.grade(source, "python")).hint
    assert (hint.mistakes if hint else []) == mistakes
    assert all(f"{name}." in next(iter(hint.text.values())) for name in mistakes)


@pytest.mark.parametrize("value", ["nan", "-inf"])
def test_an_output_that_is_not_finite_gets_a_hint(scheduler, grader, value):
    assert scheduler.run(grader.grade(f"print(float('{value}'))", "python")).hint.text == hints.NOT_FINITE


def test_values_in_another_order_get_a_hint(scheduler, grader_of):
    ordering = "print(*sorted(map(float, input().split())))"
    grader = grader_of(reference=ordering, steps=[])
    assert scheduler.run(grader.grade(ordering.replace("sorted", "list"), "python")).hint.text == hints.ORDER


@pytest.mark.parametrize(
    ("rows", "matched"),
    [
        ([[0.25, 0.75], [0.125, 0.875]], True),
        ([[1], [0.125, 0.875]], None),  # the row that leads to the fault has nothing to look for
        ([[12, 11], [13, 14]], None),  # any loop over the input counts through these
    ],
)
def test_a_step_is_not_called_right_by_chance(rows, matched):
    results = [-34.567], [-29.941]
    snapshots = [
        Snapshot(step, value) for pair in zip(rows, results, strict=True) for step, value in enumerate(pair)
    ]
    computed = Numbers({float(each): 1 for row in rows for each in row})
    trace = Trace(snapshots, computed, b"50 " * 20, b"-34.567 -29.941", b"23.312 -29.941")
    assert [mark.matched for mark in mark_steps(2, [trace], []).marks] == [matched, False]


@pytest.mark.parametrize(("last", "matched"), [(b"0.000", True), (b"0.625", None)])
def test_a_printed_zero_is_not_called_right_for_another_zero_in_the_output(last, matched):
    snapshots = [Snapshot(0, 0.625), Snapshot(0, 0.0), Snapshot(1, 0.3125)]
    trace = Trace(snapshots, Numbers({0.625: 1}), b"", b"0 0.625 0.000 0.3125", b"0 0.625 %b 0.875" % last)
    assert [mark.matched for mark in mark_steps(2, [trace], []).marks] == [matched, False]


@pytest.mark.parametrize(("second", "matched"), [(b"0.088", True), (b"0.44", None)])
def test_a_repeated_value_is_not_called_right_for_its_other_place_in_the_output(second, matched):
    snapshots = [Snapshot(0, 0.293), Snapshot(0, 0.088), Snapshot(0, 0.088)]
    computed = Numbers({0.293: 1, 0.088: 1})
    trace = Trace(snapshots, computed, b"", b"0.293 0.088 0.088 7", b"0.293 %b 0.088 8" % second)
    assert [mark.matched for mark in mark_steps(1, [trace], []).marks] == [matched]


def test_a_tiny_number_in_an_answer_is_read_whole():
    snapshots = [Snapshot(0, [1.5e-206, 0.625]), Snapshot(1, 0.3125)]
    answer, output = b"[1.5e-206, 0.625, 0.3125]", b"[1.5e-206, 0.875, 0.3125]"
    trace = Trace(snapshots, Numbers({0.3125: 1}), b"", answer, output)
    assert mark_steps(2, [trace], []).first_wrong == 0


def test_a_step_is_wrong_where_the_output_lacks_its_infinity():
    snapshots = [Snapshot(0, [float("-inf")]), Snapshot(0, [0.4632])]
    trace = Trace(snapshots, Numbers({0.4632: 1}), b"", b"[[-Infinity], [0.4632]]", b"[[0.0], [0.4632]]")
    assert mark_steps(1, [trace], []).first_wrong == 0
