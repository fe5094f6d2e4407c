import pytest

from judge.model.problem import Example, ProblemError
from judge.packages import apply_edits
from tests.judge.packages.building import CURRENT, REFERENCE, read, report

EXTRAS = """
difficulty: hard
reveal: Always
reference: submissions/accepted/sum.py
mistakes:
  - name: minus
    hint: {zh: 符号, en: The sign}
    approximate: yes
    variants:
      - replace: {"a + b": "a - b", "print": ""}
      - file: submissions/wrong_answer/minus.py
"""
FULL = CURRENT | {
    "emberjudge.yaml": EXTRAS,
    "submissions/accepted/another.py": "print(3)\n",
    "submissions/wrong_answer/minus.py": "print(-1)\n",
    "submissions/rejected/minus-1.py": "print(0)\n",
    "solution/solution.zh-CN.md": "相加",
    "tutor/pitfalls.en.md": "Signs",
    "tutor/starter.py": "# start\n",
    "tutor/samples/1.en.md": "1 + 2",
    "tutor/pool.jsonl": '{"input": "0 0\\n", "answer": "0\\n"}\n\n{"input": "2 2", "answer": "4"}\n',
    "generators/generate.py": "import shapes\n",
    "generators/shapes.py": "",
    "generators/old.cpp": "",
}


def test_our_files_fill_the_model():
    imported = read(FULL)
    problem = imported.problem
    assert (problem.difficulty, problem.reveal) == ("hard", "always")
    assert [each.name for each in problem.solutions] == [
        "accepted/sum.py",
        "accepted/another.py",
        "rejected/minus-1.py",
    ]
    (mistake,) = problem.mistakes
    assert [each.text for each in mistake.sources] == [
        REFERENCE.replace("print(a + b)", "(a - b)"),
        "print(-1)\n",
    ]
    assert (mistake.hint, mistake.approximate) == ({"en": "The sign", "zh": "符号"}, True)
    assert (problem.editorial, problem.pitfalls) == ({"zh": "相加"}, {"en": "Signs"})
    assert (problem.starter, problem.cases[0].explanation) == ({"und": "# start\n"}, {"en": "1 + 2"})
    assert list(problem.generator.files) == ["generate.py", "shapes.py"]
    assert "generators/old.cpp: skipped" in report(imported)


def test_pool_never_holds_a_hidden_input():
    imported = read(FULL)
    assert imported.problem.pool == (Example(input="0 0\n", answer="0\n"),)
    assert "line 3 dropped" in report(imported)


def test_edits_apply_in_order_and_each_must_match_once():
    assert apply_edits("ab", {"a": "c", "cb": "d"}) == "d"
    with pytest.raises(ProblemError, match="more than once"):
        apply_edits("aaa", {"aa": "b"})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("difficulty", "dificulty", "dificulty is unknown; did you mean difficulty"),
        ("variants", "variant", "mistakes.0.variant is unknown; did you mean variants"),
        ("hard", "brutal", "difficulty: must be one of 'easy'"),
        ('"a + b"', '"a * b"', "mistake minus: the text to replace, 'a \\* b', does not occur"),
        ("minus.py", "gone.py", "gone.py is not in the package"),
        ("accepted/sum.py", "rejected/minus-1.py", "reference: .* is no solution in submissions/accepted"),
        ("{zh: 符号, en: The sign}", "", "needs a name, a hint"),
        ("reveal: Always", "case_names: {secret/1: ../x}", "not safe as a file name"),
        ("reveal: Always", "case_names: {secret/1: sample/1}", "used twice"),
    ],
)
def test_error_in_emberjudge_yaml_names_its_place(old, new, message):
    with pytest.raises(ProblemError, match=f"emberjudge.yaml: .*{message}"):
        read(FULL | {"emberjudge.yaml": EXTRAS.replace(old, new)})


def test_error_in_the_pool_names_its_line():
    with pytest.raises(ProblemError, match="line 2: answer: is required"):
        read(FULL | {"tutor/pool.jsonl": '\n{"input": "1"}'})
