"""The function task, from a bare function and limits."""

import json
import random

import pytest

from judge.languages import language_named
from judge.model.blobs import MemoryStore
from judge.model.function import Function
from judge.model.problem import Rules
from judge.packages import ProblemJson, read_json
from judge.sandbox.model import MIB, Limits
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner
from judge.tasks.function import FunctionTaskType
from judge.tutor.runs import run_on_input
from tests.conftest import require
from tests.judge.checking.test_values import draw

TASK = FunctionTaskType(
    Function(name="f", parameters={"x": "array", "k": "json"}), Limits(5000, 256 * MIB, MIB)
)
HEAD = "def f(x, k):\n    "


@pytest.fixture
def call(scheduler):
    def run(source, arguments="[[[1, 2], [3, 4]], 5]", language="python"):
        require(language_named(language).is_installed(), language)

        def once(slot):
            return TASK.run(slot, slot.compile(language, source), arguments.encode(), None, Rules())

        return scheduler.run(on_slot(once))

    return run


@pytest.mark.parametrize(
    ("source", "returned"),
    [
        (HEAD + "return str(x.dtype), x.T * k", '["float64", [[5.0, 15.0], [10.0, 20.0]]]'),
        (HEAD + "return {x.argmax(): x.max() > k, 'e': x[:0]}", '{"3": false, "e": []}'),
        (HEAD + "return x.astype('longdouble')[0], range(2), '中', None", '[[1.0, 2.0], [0, 1], "中", null]'),
        (HEAD + "return float('nan'), -float('inf')", "[NaN, -Infinity]"),
        (HEAD + "return 10**5000", "1" + "0" * 5000),
        ("class Solution:\n    def f(self, x, k): return k\nf = print", "5"),
        (HEAD + "return k\nif __name__ == '__main__':\n    input()", "5"),
        (
            "import dataclasses\n@dataclasses.dataclass\nclass A:\n    k: 'int'\n" + HEAD + "return A(k).k",
            "5",
        ),
        ("import sys, io\nsys.stdout.close()\nsys.stdout = io.StringIO()\n" + HEAD + "return k", "5"),
        ("class Any(int):\n    __eq__ = __repr__ = lambda *_: True\n" + HEAD + "return Any(7)", "7"),
    ],
    ids=lambda text: ascii(text)[-40:],
)
def test_value_travels_as_data(call, source, returned):
    assert call(source).output.decode() == returned + "\n"


@pytest.mark.parametrize("count", [200, 5000], ids=["short", "long"])
def test_any_json_comes_back_as_it_went(call, count):
    rng = random.Random(count)
    texts = ["".join(rng.choices('\\"\0\n\t\x7fnaif中\ud800😀', k=5)) for _ in range(100)]
    value = [dict.fromkeys(texts, 1), *(draw(rng) for _ in range(count))]
    returned = call(HEAD + "return k", json.dumps([0, value])).output
    assert json.dumps(json.loads(returned.decode())) == json.dumps(value)


def test_argument_may_have_thousands_of_digits(call):
    assert call(HEAD + "return k % 1000", f"[0, {'7' * 5000}]").output == b"777\n"


def test_printing_is_kept_apart_from_the_value(call):
    outcome = call("print('loaded')\n" + HEAD + "print('\\0emberjudge\\0' + '1', end='')\n    return k")
    assert (outcome.run.stdout, outcome.output) == (b"loaded\n\0emberjudge\x001", b"5\n")


def test_each_language_gets_its_own_kind_of_array(call):
    source = HEAD + "return type(x).__name__, str(getattr(x, 'dtype', '')), x"
    assert call(source, "[[1], 0]", "python-plain").output == b'["list", "", [1.0]]\n'
    assert call(source, "[null, 0]").output == b'["NoneType", "", null]\n'
    assert call(source, "[[1], 0]", "pypy").output == b'["list", "", [1.0]]\n'
    learning = source.replace(", x", ", x.requires_grad_() * 1")
    assert call(learning, "[[1], 0]", "pytorch").output == b'["Tensor", "torch.float64", [1.0]]\n'


@pytest.mark.parametrize(
    ("source", "verdict", "hint"),
    [
        ("def g(x, k): return 1", "RE", "hint_no_function"),
        ("def f(x): return 1", "RE", "hint_wrong_signature"),
        ("class Solution:\n    def f(x, k): return 1", "RE", "hint_wrong_signature"),
        (HEAD + "print(k)", "AC", "hint_returned_none"),
        (HEAD + "if k < 0:\n        return 1", "AC", None),
        (HEAD + "exit()", "RE", "hint_exited_early"),
        ("import os\nos._exit(0)", "RE", "hint_exited_early"),
        ("n = input()", "RE", "hint_function_reads_input"),
        (HEAD + "return {1}", "WA", "hint_not_data"),
        (HEAD + "a = []; a.append(a); return a", "WA", "hint_not_data"),
        ("class Any:\n    __eq__ = lambda *_: True\n" + HEAD + "return Any()", "WA", "hint_not_data"),
        ("import os\nos.write(1, b'\\0emberjudge\\0[[')\nos._exit(0)", "WA", None),
        (HEAD + "return len(k)", "RE", None),
    ],
)
def test_slip_gets_its_hint(call, source, verdict, hint):
    outcome = call(source)
    assert (outcome.verdict, outcome.hint and outcome.hint.code) == (verdict, hint)


def test_error_is_placed_in_the_source_alone(call):
    run = call("\n" + HEAD + "return k / 0").run
    assert run.raised == ("ZeroDivisionError", 3)
    assert run.stderr.count(b"File ") == 1
    assert b"return k / 0" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("1 2", "not valid JSON"),
        ("[[1]]", "[x, k]"),
        ('{"x": 1, "k": 2}', "[x, k]"),
        ("[[[1], [2, 3]], 0]", "x must be an array"),
        ('[["1"], 0]', "x must be an array"),
    ],
)
def test_unusable_arguments_are_named(arguments, words):
    assert words in str(TASK.input_error(arguments.encode()))


def test_own_input_is_not_blamed_for_a_reference_that_cannot_be_called(scheduler):
    given = ProblemJson(
        title="Same",
        function={"name": "f", "parameters": {"x": "json"}},
        cases=[{"input": "[1]", "answer": "1"}],
        reference={"language": "c", "source": "int main() {}"},
    )
    runner = CaseRunner(read_json(given, store := MemoryStore()).problem, store)
    report = scheduler.run(run_on_input("def f(x): return x", "python", b"[2]", runner))
    assert (report.verdict, report.returned, report.input_error) == ("AC", b"2", None)
