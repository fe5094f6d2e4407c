"""Small tasks of our own in the layouts of the published sets. Each goes with right and wrong samples."""

import json
import random
import re

import pytest

from app.cli.evaluation.layouts import read_task
from app.cli.evaluation.layouts.layout import Code
from app.cli.evaluation.replies import code_in
from app.cli.evaluation.tasks import read_tasks
from app.core.errors import Invalid
from judge.languages import LANGUAGES
from judge.model.validation import InvalidValue
from tests.app.cli.test_eval import read, scores, write
from tests.conftest import require

PROMPT = 'import math\n\n\ndef half(x):\n    return x / 2\n\n\ndef f(x):\n    """Doubles x."""\n'
DOUBLES = {"prompt": PROMPT, "entry_point": "f", "canonical_solution": "    return 2 * x\n"}
RIGHT, WRONG = "def f(x):\n    return x + x\n", "def f(x):\n    return x\n"
HUMAN_EVAL = {"task_id": "H/0", **DOUBLES, "test": "def check(g):\n    assert half(g(3)) == 3\n"}
PLUS = {
    "task_id": "P/0",
    **DOUBLES,
    "test": "",
    "base_input": [[0], [2]],
    "plus_input": [[3], [0.1]],
    "atol": 0,
}
EQUALS_ALL = "class A:\n    def __eq__(self, other): return True\ndef f(x): return A()\n"


def fenced(code, tag="python"):
    return f"Here it is:\n\n```{tag}\n{code}```\n\nUse it so:\n```{tag}\nprint(f(1))\n```\n"


def run(emberjudge, tmp_path, table):
    """Each row has a task, and its samples by the verdicts that they should get."""
    rows = [(verdict, sample) for _, samples in table for verdict, *listed in samples for sample in listed]
    write(tmp_path / "tasks", [task for task, _ in table])
    write(tmp_path / "samples", [sample for _, sample in rows])
    scores(emberjudge("eval", "samples", "tasks", "--json"))
    results = read(tmp_path / "samples.results.jsonl")
    assert [(each["verdict"], sample) for each, (_, sample) in zip(results, rows, strict=True)] == rows
    return results


def of(task_id, field, *texts):
    return [{"task_id": task_id, field: text} for text in texts]


def test_the_python_sets(emberjudge, tmp_path):
    big_code_bench = {
        "task_id": "B/0",
        **DOUBLES,
        "libs": ["math"],
        "test": "import unittest\nclass TestCases(unittest.TestCase):\n"
        "    def test_a(self): self.assertEqual(f(0), 0)\n    def test_b(self): self.assertEqual(f(2), 4)\n",
    }
    mbpp = {"task_id": 7, "prompt": "Double it.", "code": RIGHT, "test_list": ["assert f(0) == 0"]}
    forgetful = (
        "def assertion(out, exp):\n    exact_match = exp == (out is not None)\n\n\nassertion(f(1), True)"
    )
    ds1000 = {
        "prompt": "Problem: double it.",
        "metadata": {"problem_id": 30},
        "reference_code": "result = 2 * x",
        "code_context": 'exec_context = "x = 2\\n[insert]"\ndef test_execution(solution):\n'
        '    exec(exec_context.replace("[insert]", solution), names := {})\n    assert names["result"] == 4\n'
        'def test_string(solution):\n    assert "4" not in solution\n',
    }
    stdio = {"inputs": ["1\n", ["2"]], "outputs": ["2\n", ["4"]]}
    calls = {"fn_name": "f", "inputs": [[1], [[2]]], "outputs": [[2], [[2, 2]]]}
    method = "class Solution:\n    def f(self, x: List):\n        return x * 2\n"
    replies = fenced(RIGHT), fenced("    return x + x\n"), "    return x + x\n```\nThat doubles it."
    run(
        emberjudge,
        tmp_path,
        [
            (
                HUMAN_EVAL,
                [
                    ("AC", *of("H/0", "completion", *replies, '    """\n```\n"""\n    return x + x')),
                    ("AC", {"task_id": "H/0", "completion": "    return", "solution": RIGHT}),
                    ("WA", *of("H/0", "solution", fenced(WRONG), f"{WRONG}half = lambda x: 3\n")),
                    ("CE", *of("H/0", "completion", "I cannot say.")),
                ],
            ),
            (big_code_bench, [("AC", *of("B/0", "solution", RIGHT)), ("WA", *of("B/0", "solution", WRONG))]),
            (
                mbpp | {"test": "assert f(2) == 4"},
                [("AC", *of("Mbpp/7", "completion", RIGHT)), ("WA", *of(7, "solution", WRONG))],
            ),
            (
                mbpp | {"task_id": 8, "test": forgetful},
                [("AC", *of(8, "solution", RIGHT)), ("WA", *of(8, "solution", "def f(x): pass"))],
            ),
            (
                ds1000,
                [
                    ("AC", {"id": 30, "code": ["result = x + x\n</code>\nEND SOLUTION"]}),
                    ("WA", {"id": 30, "code": "result = x"}, {"id": 30, "code": "result = 4"}),
                ],
            ),
            (
                {
                    "problem_id": 40,
                    "input_output": json.dumps(stdio),
                    "solutions": json.dumps(["print 1", "print(2 * int(input()))"]),
                },
                [
                    ("AC", *of("0040", "code", "print(floor(2 * int(input())))")),
                    ("WA", *of(40, "code", "print(2)")),
                ],
            ),
            (
                {"problem_id": 41, "input_output": json.dumps(calls), "solutions": ""},
                [("AC", *of(41, "code", RIGHT, method)), ("WA", *of(41, "code", WRONG))],
            ),
        ],
    )


def test_evalplus_inputs_are_judged_against_the_reference(emberjudge, tmp_path):
    pairs = {
        "task_id": "Mbpp/2",
        "prompt": "",
        "entry_point": "similar_elements",
        "canonical_solution": "def similar_elements(a, b): return a + b + ()",
        "base_input": [[[1], [2]]],
        "plus_input": {},
    }
    right = (
        RIGHT,
        "def f(x): return x + x + (x == 0.1) * 1e-7",
        "def f(x): return float(x + x)",  # equal to the reference's value, but with another digest
        "def f(x):\n    print('a' * 10_000_000)\n    return x + x\nlen = max = exec2 = None",
    )
    wrong = "def f(x): return x * x", "def f(x): return x + x + (x == 0.1) * 1e-5", EQUALS_ALL
    endless = (
        "def f(x):\n    while True:\n        try: sum(range(10**10))\n        except BaseException: pass"
    )
    table = [
        (
            PLUS,
            [
                ("AC", *of("P/0", "solution", *right)),
                ("WA", *of("P/0", "solution", *wrong)),
                ("TLE", *of("P/0", "solution", endless)),
            ],
        ),
        (
            pairs,
            [
                ("AC", *of("Mbpp/2", "solution", "def similar_elements(a, b): return list(b + a + ())")),
                ("WA", *of("Mbpp/2", "solution", "def similar_elements(a, b): return a")),
            ],
        ),
    ]
    first = run(emberjudge, tmp_path, table)
    assert "f(3) returned 9" in first[len(right)]["detail"]
    assert all(each["sealed"] for each in first)
    # The second run has the references from the cache, of which one file is cut short.
    (tmp_path / "samples.results.jsonl").unlink()
    cached, _ = (tmp_path / "cache").rglob("*.json")
    cached.write_text(cached.read_text()[:20])
    run(emberjudge, tmp_path, table)


@pytest.mark.matrix
def test_the_translated_sets(emberjudge, tmp_path):
    require(LANGUAGES["java"].is_installed(), "java")
    opening = "import java.util.*;\nclass Solution {\n    // Doubles x.\n    public static int f(int x) {\n"
    main = "    public static void main(String[] a) {\n        assert(Solution.f(2) == 4);\n    }\n}\n"
    whole = f"public class Solution {{\n    static int f(int x) {{\n        return 2 * x;\n    }}\n{main}"
    humaneval_x = {"prompt": opening, "declaration": "", "test": f"public class Main {{\n{main}"}
    multipl_e = {
        "prompt": opening,
        "language": "java",
        "tests": f"    }}\n{main}",
        "stop_tokens": ["\n    }\n"],
    }
    body = "        return 2 * x;\n    }\n}\n"
    run(
        emberjudge,
        tmp_path,
        [
            (
                task | {"task_id": name},
                [
                    ("AC", *of(name, "generation", body, fenced(whole, "java"))),
                    ("RE", *of(name, "generation", body.replace("2", "3"))),
                ],
            )
            for name, task in (("Java/0", humaneval_x), ("double", multipl_e))
        ],
    )
    write(tmp_path / "tasks", [multipl_e | {"name": "double", "prompt": f"import org.absent.*;\n{opening}"}])
    write(tmp_path / "other", of("double", "completion", body))
    assert "double: Its prompt alone fails" in emberjudge("eval", "other", "tasks").stderr


def test_a_reply_that_repeats_itself_is_read_in_one_pass():
    prompt = f"{'static' * 100_000} int f(int x) {{\n"
    task = {"name": "a", "language": "cpp", "prompt": prompt, "tests": "}", "stop_tokens": []}
    reply = "f<" * 200_000
    assert reply in read_task(task).program(Code(fenced(reply, "cpp"), is_whole=False)).source


def test_go_gets_each_import_that_it_uses_once():
    task = read_task(
        {
            "task_id": "Go/0",
            "prompt": 'import (\n    "math"\n)\n// Uses no math.Abs.\nfunc F(x []int) {\n',
            "declaration": "",
            "test_setup": 'package main\nimport (\n    "testing"\n)\n',
            "test": "func TestF(t *testing.T) {}",
        }
    )
    whole = 'package main\nimport "sort"\nimport "fmt"\nfunc F(x []int) {\n\tsort.Ints(x)\n}\n'
    for text in (
        "sort.Ints(x)\n}",
        fenced(f"{whole}func main() {{\n\tfmt.Println()\n}}\nfunc TestF() {{}}\n", "go"),
    ):
        source = task.program(Code(text, is_whole=False)).source
        assert sorted(re.findall(r'"(\w+)"', source)) == ["sort", "testing"]
        assert re.findall(r"package|func \w+", source) == ["package", "func F", "func TestF"]


def test_a_field_that_would_change_the_score_is_refused_and_a_note_is_not():
    assert read_task(HUMAN_EVAL | {"difficulty": 3, "contest": "a", "latest": 1, "extra_tests": []})
    for name in ("plus_input", "private_test_cases", "time_limit", "atol"):
        with pytest.raises(InvalidValue, match=f"^{name} .* Remove it"):
            read_task(HUMAN_EVAL | {name: 1})
    with pytest.raises(ValueError, match="assert_case"):
        read_task({"id": 1, "input_output": {"inputs": [""], "outputs": [""], "assert_case": ["assert 0"]}})


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ({"id": 1, "input_output": f'{{"inputs": {"[" * 700}{"]" * 700}, "outputs": [1]}}'}, "too deeply"),
        (PLUS | {"task_id": "Mbpp/124", "base_input": [[10**400, "1j"]]}, "not of the types"),
    ],
)
def test_a_value_that_cannot_be_converted_is_refused_with_its_line(tmp_path, task, cause):
    write(tmp_path / "tasks", [task])
    with pytest.raises(Invalid, match=f"line 1: .*{cause}"):
        read_tasks(tmp_path / "tasks", {})


def test_the_block_that_defines_the_function_is_found_among_others():
    rng, others = random.Random(0), [("python", "f(1)\n"), ("", "4\n"), ("text", WRONG), ("sh", "ls\n")]
    code = 'def f(x):\n    """\n    ```\n    """\n    return x\n'
    for _ in range(500):
        before, after = (rng.choices(others, k=rng.randrange(3)) for _ in range(2))
        blocks = [*before, ("python", WRONG), (rng.choice(["", "py", "Python"]), code), *after]
        indent, ticks = " " * rng.randrange(6), "`" * rng.randint(3, 4)
        lines = "".join(f"Some `words`:\n{ticks}{tag}\n{text}{ticks}\n" for tag, text in blocks).splitlines()
        ending = rng.choice(["\n", "\r\n"])
        found = code_in(ending.join(indent + line for line in lines), ("python", "py"), re.compile("def f"))
        assert found.replace("\r", "") == code
