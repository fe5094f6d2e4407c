"""The cases that building adds for small changes of the reference."""

import ast
import time

import pytest

from judge.authoring.building import build, write_files
from judge.authoring.mutants import mutants_of
from judge.authoring.verification import verify
from judge.grading import Grader
from judge.model.problem import Source
from judge.model.results import Verdict
from judge.model.sources import python_source
from judge.packages import read_package
from tests.judge.packages.building import MemoryStore
from tests.problems.packages import PACKAGES

REFERENCE = "submissions/accepted/reference.py"
GENERATOR = "generators/generate.py"
# Ties are rare among the hidden cases, and common in the pool.
LESS = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Less\nlimits: {time_limit: 1}\n",
    "statement/problem.en.md": "Is $a < b$?\n",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "yes\n",
    REFERENCE: "a, b = map(int, input().split())\nprint('yes' * (a < b) or 'no')\n",
    GENERATOR: """
from emberkit import Cases, Int, lines
with Cases() as cases:
    cases.hidden("less", lambda rng: lines([-rng.randint(1, 10**6), rng.randint(1, 10**6)]))
    cases.hidden("more", lambda rng: lines([rng.randint(1, 10**6), -rng.randint(1, 10**6)]))
    cases.pool(2, lambda rng: lines([a := rng.randint(1, 10**6), a + rng.randint(0, 1)]))
""",
}
OR_EQUAL = LESS[REFERENCE].replace("<", "<=")


def built(scheduler, folder, changes=None, seed=5, **options):
    """Builds the package in `folder`, and returns the added inputs and what the author is told."""
    write_files(folder, {name: text.encode() for name, text in (LESS | (changes or {})).items()})
    store, remarks = MemoryStore(), []
    problem = read_package(folder, store, require_cases=False).problem
    files = scheduler.run(build(problem, store, seed, tell=remarks.append, **options))
    write_files(folder, files)
    added = {name: text for name, text in files.items() if "mutant" in name and name.endswith(".in")}
    return added, "\n".join(map(str, remarks))


def test_a_case_from_the_seed_is_added_for_a_change_that_passed(scheduler, tmp_path):
    added, told = built(scheduler, tmp_path)
    (text,) = added.values()
    assert list(added) == ["data/secret/mutant-01.in"] and len(set(text.split())) == 1
    assert "Added secret/mutant-01, which catches: line 2, `a <= b` for `a < b`" in told
    assert "catch 4 of 4 small changes" in told
    store = MemoryStore()
    problem, report = scheduler.run(verify(read_package(tmp_path, store).problem, store))
    assert report.verified and text.decode() not in {each.input for each in problem.pool}
    assert scheduler.run(Grader(problem, store).grade(OR_EQUAL, "python")).verdict is Verdict.WA

    assert built(scheduler, tmp_path)[0] == added
    other, _ = built(scheduler, tmp_path, seed=6)
    assert other.keys() == added.keys() and other != added


REFUSES_TIES = "import sys\na, b = input().split()\nsys.exit(43 if a == b else 42)\n"
# Where the numbers are equal, only rounding makes one side less.
UNFAIR = "a, b = map(int, input().split())\nprint('yes' * (a / 7 + 0.1 < (b + 0.7) / 7) or 'no')\n"


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"submissions/accepted/second.py": OR_EQUAL}, "accepted/second.py and the reference differ"),
        ({"input_validators/validate.py": REFUSES_TIES}, "may be harmless: line 2, `a <= b`"),
        ({REFERENCE: UNFAIR}, "may be harmless: line 2, `a / 7 + 0.1 <= "),
    ],
    ids=["another solution", "validator", "fairness"],
)
def test_an_input_that_could_fail_a_right_program_is_not_added(scheduler, tmp_path, changes, said):
    # The pool's one input has no tie, so building goes on; those that are drawn later have them.
    generator = LESS[GENERATOR].replace("pool(2", "pool(1").replace("from", "import sys\nfrom", 1)
    generator = generator.replace("a + rng.randint(0, 1)", "a + (sys.argv[1] == '5')")
    added, told = built(scheduler, tmp_path, changes | {GENERATOR: generator})
    assert not added and said in told


def test_a_case_stays_in_the_group_of_its_recipe(scheduler, tmp_path):
    generator = """
import json, sys
seed = int(sys.argv[1])
for name, text in ("big/1", f"{seed} -1"), ("big/2", f"-1 {seed}"), ("close/1", f"{seed} {seed + seed % 2}"):
    print(json.dumps({"name": f"secret/{name}", "input": text}))
"""
    assert list(built(scheduler, tmp_path, {GENERATOR: generator})[0]) == ["data/secret/close/mutant-01.in"]


def test_the_work_ends_with_its_time_and_says_what_is_left(scheduler, tmp_path):
    slow = "import time\ntime.sleep(0.1)\n" + "unused = 1 + 2\n" * 30 + LESS[REFERENCE]
    began = time.monotonic()
    _, told = built(scheduler, tmp_path, {REFERENCE: slow}, mutants_budget_s=3)
    assert "were not tried, for lack of time" in told and time.monotonic() - began < 30


def test_every_change_to_a_built_in_reference_is_another_python_program():
    for package in list(PACKAGES.values())[::5]:
        text = (package / REFERENCE).read_text()
        mutants = {ast.dump(ast.parse(each.source.text)) for each in mutants_of(python_source(text))}
        assert len(mutants) >= 3 and ast.dump(ast.parse(text)) not in mutants


@pytest.mark.parametrize(
    ("expression", "other_order"),
    [
        ("sorted(range(3), key=x.__getitem__)", [2, 1, 0]),
        ("sorted(range(3), key=lambda i: (x[i], i))", [2, 1, 0]),
        ("max(range(3), key=x.__getitem__)", 2),
        ("x.index(7)", 2),
        ("np.argsort(x, kind='stable').tolist()", [2, 1, 0]),
        ("np.array([x]).argmin(axis=1).tolist()", [2]),
    ],
)
def test_some_change_prefers_the_last_of_equal_values(expression, other_order):
    values = []
    for mutant in mutants_of(python_source(f"import numpy as np\nvalue = {expression}")):
        scope = {"x": [7, 7, 7]}
        try:
            exec(mutant.source.text, scope)
        except (ValueError, IndexError, TypeError):
            continue
        values.append(scope["value"])
    assert other_order in values


def test_other_languages_are_changed_outside_comments_texts_and_templates():
    text = '#include <map>\n// a < b\nvector<pair<int, int>> v; cout << "1 + 2" << p->x; if (i<n) i++;\n'
    mutants = mutants_of(Source(language="cpp", entry="a.cpp", files={"a.cpp": text}))
    assert [each.source.text for each in mutants] == [text.replace("i<n", "i<=n")]
