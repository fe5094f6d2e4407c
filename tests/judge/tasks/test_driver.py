"""Function problems whose driver uses a class of the learner's."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.authoring.scaffold import ExampleKind
from judge.checking.spans import span_of
from judge.checking.values import Tolerance, value_difference
from judge.grading import Grader
from judge.model.blobs import MemoryStore
from judge.packages import read_package
from tests.conftest import require
from tests.judge.packages.building import read
from tests.judge.packages.test_export import exported

FOLDER = ExampleKind.MODULE.folder
RIGHT = (FOLDER / "submissions/accepted/reference.py").read_text()
AUTOGRAD = """import torch
class Linear(torch.nn.Module):
    def __init__(self, weight):
        super().__init__()
        self.weight = torch.nn.Parameter(weight)
    def forward(self, x):
        self.x = x.requires_grad_()
        self.y = torch.nn.functional.linear(self.x, self.weight)
        return self.y
    def backward(self, grad):
        self.y.backward(grad)
        self.grad = self.weight.grad
        return self.x.grad
"""


@pytest.fixture(scope="module")
def grader():
    store = MemoryStore()
    return Grader(read_package(FOLDER, store).problem, store)


@pytest.mark.parametrize(
    ("source", "language"), [(RIGHT, "python"), (AUTOGRAD, "pytorch")], ids=["numpy", "torch"]
)
def test_a_class_is_judged_through_the_driver(scheduler, grader, source, language):
    require(language in scheduler.host.runtimes, language)
    own_function = "\ndef run_layer(*_): pass\nclass Solution: run_layer = run_layer"
    assert scheduler.run(grader.grade(source + own_function, language)).verdict == "AC"


def test_an_error_points_at_the_learners_line_or_else_is_explained(scheduler, grader):
    own = scheduler.run(grader.grade(RIGHT.replace("self.x = x", "self.x = y"), "python"))
    assert (own.cases[0].error.line, own.hint) == (6, None)
    misnamed = scheduler.run(grader.grade(RIGHT.replace("def backward", "def back"), "python"))
    assert (misnamed.cases[0].error.line, misnamed.hint.text.code) == (None, "hint_driver_raised")
    assert "dx = layer.backward(grad)" in misnamed.cases[0].stderr


def test_the_driver_and_the_steps_survive_an_export(grader):
    problem = grader.runner.problem
    again = read(exported(problem, grader.runner.data)).problem
    assert (again.function, again.steps) == (problem.function, problem.steps)


VALUES = st.recursive(
    st.integers(0, 3) | st.text('a",] ', max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text("a'[:\"", max_size=2), inner, max_size=3)
    ),
    max_leaves=8,
)


@given(VALUES, VALUES, st.sampled_from([None, 1]))
def test_the_part_that_differs_is_found_in_the_text(before, after, indent):
    text = json.dumps([before, {"a'": [after, 7]}], indent=indent)
    difference = value_difference(
        text.encode(), json.dumps([before, {"a'": [after, 8]}]).encode(), Tolerance(0, 0)
    )
    assert text[slice(*span_of(text, difference.path))] == "7"
    assert span_of(text[: text.rindex("7")], difference.path) is None
