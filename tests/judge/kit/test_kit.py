import io
import json
import subprocess
import sys
import zipfile
from random import Random

import pytest

from app.core.translation import translate
from judge.authoring.building import build
from judge.kit.emberkit import Int, OneOf, Real, Word, lines
from judge.model.problem import ProblemError
from judge.packages import write_package
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner
from tests.judge.packages.building import CURRENT, MemoryStore, read, zipped

VALIDATOR = "from emberkit import *\nwith Input() as read:\n    "
GENERATOR = """from emberkit import Cases, Int, lines
def pair(rng, high):
    a, b = Int(1, high).array(rng, 2)
    return lines([a, b]) if a <= b else None
with Cases() as cases:
    cases.hidden("fixed", "9 9\\n")
    cases.hidden("large/one", pair, high=10**9)
    cases.hidden("large/two", pair, 10**9)
    cases.pool(6, pair, 3)
"""
PACKAGE = CURRENT | {
    "generators/generate.py": GENERATOR,
    "input_validators/validate.py": VALIDATOR + "read.row('a b', Int(1, 10**9), 2)\n",
}
MATRIX = "n, d = read.values(n=Int(1, 3), d=Int(1, 3)); read.matrix('X', Real(-1, 1, 2), n, d)"
COMMAS = "read.row('x', Real(0, 9, 1) | OneOf('nan'), Int(1, 3), sep=',')"
BRACKETS = "read.check('x', read.json('x'), Int(0, 9), Int(1, 2), Int(1, 2))"
OBJECT = "k, w = read.fields('d', read.json('d'), 'k', 'w'); read.check('w', w, Word('ab', 1, 2), k)"
FUNCTION = (
    "x, w = read.arguments('x', 'w'); (n,) = read.check('x', x, Real(0, 1, 2), Int(1, 3)); "
    "read.check('w', w, OneOf(True, float('-inf')), n)"
)


def reason(scheduler, validator, stdin):
    store = MemoryStore()
    runner = CaseRunner(read(CURRENT | {"input_validators/v.py": validator}, store).problem, store)
    return scheduler.run(on_slot(lambda slot: runner.validate_input(slot, stdin, ())))


@pytest.mark.parametrize(
    ("rules", "stdin", "en", "zh"),
    [
        (MATRIX, "1  2 \r\n-1 +0.25\r\n\r\n", None, None),
        (MATRIX, "1 4", "Line 1: d must be an integer from 1 to 3.", "第 1 行：d 必须是 1 到 3 之间的整数。"),
        (MATRIX, "１ 1", "n must be an integer", "n 必须是"),
        (MATRIX, "1\u30001", "expected 2 values for n d", "实际有 1 个"),
        (MATRIX, "2 1\n0", "Line 3: the input ends where row 2 of X", "第 3 行：这里应当是 X 第 2 行"),
        (MATRIX, "1 2\n0 1.01", "value 2 of row 1 of X must be a plain number from -1 to 1", "-1 到 1 之间"),
        (MATRIX, "1 1\n0.125", "at most 2 decimals", "至多 2 位小数"),
        (MATRIX, "1 1\n1e-1", "plain number", "第 2 行"),
        (MATRIX, "1 1\n0\n0", "Line 3: the input should have ended", "第 3 行：输入应当已经结束"),
        (COMMAS, "0, nan,2.5", None, None),
        (COMMAS, "1,,2", "value 2 of x", "或 nan"),
        (COMMAS, "1,2,3,4", 'expected 1 to 3 values for x, separated by ","', "用“,”分隔"),
        ("read.row('x', Int(0, 1), read.value(n=Int(0, 1)))", "0\n\n", None, None),
        (BRACKETS, "[[1, 2], [3, 4]]", None, None),
        (BRACKETS, "[[1, 2], [3]]", "x[1] must be a list of 2 values", "x[1] 必须是含 2 个值的列表"),
        (BRACKETS, "[[true]]", "x[0][0] must be an integer", "x[0][0] 必须是"),
        pytest.param(BRACKETS, "[" * 100_000, "must be valid JSON", "合法的 JSON", id="deep"),
        (OBJECT, '{"k": 2, "w": ["a", "ba"]}', None, None),
        (OBJECT, '{"k": 1, "w": ["c"]}', 'w[0] must be 1 to 2 of the characters "ab"', "1 到 2 个字符"),
        (OBJECT, '{"k": 1}', "exactly the keys k, w", "k、w"),
        (FUNCTION, "[[0.07, 1],\n [true, -Infinity]]", None, None),
        (FUNCTION, "[[NaN], [true]]", "x[0] must be a plain number", "x[0] 必须是"),
        (FUNCTION, "[[0], [1]]", "w[0] must be true or -Infinity", "true 或 -Infinity"),
        (FUNCTION, "[[0]]", "[x, w] must be a list of 2 values", "2 个值"),
        (
            "read.text('x'); read.require(False, 'a {b}', '甲 {b}')",
            "1",
            "Line 1: a {b}.",
            "第 1 行：甲 {b}。",
        ),
    ],
)
def test_a_refusal_names_the_line_and_the_bound_in_both_locales(scheduler, rules, stdin, en, zh):
    error = reason(scheduler, VALIDATOR + rules, stdin.encode())
    if en is None:
        assert error is None
    else:
        stored = error.model_validate_json(error.model_dump_json())
        assert en in translate(stored, "en")
        assert zh in translate(stored, "zh")


def test_any_validator_may_translate_its_reason(scheduler):
    error = reason(scheduler, "print('too long\\n[zh] 太长'); exit(43)", b"")
    assert [translate(error, locale) for locale in ("en", "zh", "fr")] == ["too long", "太长", "too long"]


@pytest.mark.parametrize(
    "kind",
    [
        Int(-(10**18), 10**18),
        Real(-1e6, 1e6),
        Real(0, 1e-6, 9),
        Real(-3, 3, 0),
        Word("ab", 1, 3) | OneOf(2, 3),
    ],
)
def test_what_a_kind_draws_it_reads_back(kind):
    values = kind.array(Random(0), 500)
    assert [kind.parse(word) for word in lines(values).split()] == values
    assert all(map(kind.allows, json.loads(json.dumps(values))))


def test_floats_are_written_plainly():
    assert (
        lines([0.1 + 0.2, -0.0, 1e-7, 5.0, 1e16], 3, "a b") == "0.3 0 0.0000001 5 10000000000000000\n3\na b\n"
    )
    assert lines([1, 0.5, -0.001], sep=",", places=2) == "1,0.50,0.00\n"


def built(scheduler, files, seed):
    store = MemoryStore()
    return scheduler.run(build(read(files, store).problem, store, seed))


def test_the_seed_decides_the_hidden_cases_and_never_the_pool(scheduler):
    first, again, other = (built(scheduler, PACKAGE, seed) for seed in (1, 1, 2))
    inputs = ["data/secret/01-fixed.in", "data/secret/large/01-one.in", "data/secret/large/02-two.in"]
    assert first == again
    assert [name for name in first if name.endswith(".in")] == inputs
    assert [first[name] == other[name] for name in [*inputs, "tutor/pool.jsonl"]] == [
        True,
        False,
        False,
        True,
    ]
    assert len(set(first["tutor/pool.jsonl"].splitlines())) == 6


def test_a_recipe_that_runs_out_of_inputs_is_named(scheduler):
    with pytest.raises(ProblemError, match="pool input 7: 5000 draws"):
        built(scheduler, PACKAGE | {"generators/generate.py": GENERATOR.replace("pool(6", "pool(7")}, 0)


def exported(files):
    store, out = MemoryStore(), io.BytesIO()
    problem = read(files, store).problem
    write_package(problem, store, out, "sum")
    with zipfile.ZipFile(out) as archive:
        return problem, {name.removeprefix("sum/"): archive.read(name) for name in archive.namelist()}


def test_an_export_stands_alone_and_reads_back_as_the_same_problem(tmp_path):
    def run(*arguments, stdin=""):
        command = [sys.executable, "-EsS", *arguments]
        return subprocess.run(command, input=stdin, cwd=tmp_path, capture_output=True, text=True, timeout=30)

    problem, files = exported(PACKAGE)
    assert "class Input" not in problem.model_dump_json()
    assert read(files).problem == problem
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path)
    assert [run("input_validators/validate", stdin=each).returncode for each in ("1 2", "0 2")] == [42, 43]
    assert len(run("generators/generate.py", "0").stdout.splitlines()) == 9


def test_a_package_keeps_its_own_version_of_the_kit(scheduler):
    _, files = exported(PACKAGE)
    files["input_validators/validate/emberkit.py"] += b"sys.exit('an older kit')\n"
    problem, again = exported(files)
    assert read(again).problem == problem
    with pytest.raises(ProblemError, match="an older kit"):
        built(scheduler, again, 0)
