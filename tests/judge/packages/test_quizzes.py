import io
import random
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from judge.authoring.scaffold import ExampleKind
from judge.checking.quiz import Carrier, is_right, mark
from judge.model.problem import ProblemError, Question
from judge.packages import ProblemJson, read_json, read_package
from tests.judge.packages.building import PNG, MemoryStore, read, report
from tests.judge.packages.test_export import exported
from tests.support.exports import hydro
from tests.support.quizzes import quiz


def brief(imported):
    """Each question's text, choices and key, in its first locale."""
    return [
        (*(next(iter(text.values())) for text in (each.text, *each.choices)), each.right or each.accepted)
        for each in imported.problem.questions
    ]


def from_json(*questions):
    return read_json(ProblemJson(**quiz(questions=list(questions))), MemoryStore()).problem


def workbook(*rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("key", "tolerance", "right", "wrong"),
    [
        ("ReLU", None, [" relu ", "ＲｅＬＵ\u3000"], ["re lu", "", None]),
        ("2.0", None, ["２．０"], ["2"]),
        ("23", None, ["23"], ["2³"]),
        ("0.7", 0.1, ["0.8", ".6", "7e-1", "2/3", "０。７"], ["0.81", "nan", "1e999", "1/0", "0.7x"]),
        ("-1", 0, ["\u22121.00"], ["1"]),
    ],
)
def test_what_a_blank_accepts(key, tolerance, right, wrong):
    question = Question(text={"en": "?"}, accepted=(key,), tolerance=tolerance)
    assert [each for each in right + wrong if is_right(question, each)] == right


def test_an_answer_keeps_its_meaning_when_questions_and_choices_move_come_and_go():
    for seed in range(100):
        draw = random.Random(seed)

        def asked(number, draw=draw):
            order = draw.sample(range(4), 4)
            choices = tuple({"en": f"c{number}x{each}"} for each in order)
            return Question(text={"en": f"q{number}"}, choices=choices, right=(order.index(0),))

        numbers = draw.sample(range(8), 6)
        old, new = list(map(asked, range(8))), list(map(asked, numbers))
        answers = [[draw.randrange(4)] for _ in old]
        was = mark(old, answers).cases
        now = mark(new, Carrier(old, new).carry(answers)).cases
        assert [case.verdict for case in now] == [was[number].verdict for number in numbers], seed


def test_an_answer_outlasts_a_reworded_question_and_a_new_one_before_it():
    first = {"text": "Which of these numbers is a prmie?", "choices": ["4", "5", "6"], "answer": [1]}
    mended = first | {"text": "Which of these numbers is a prime?", "choices": ["5", "4", "6"]}
    new = from_json({"text": "Red or blue?", "choices": ["red", "blue"], "answer": [0]}, mended)
    assert Carrier(from_json(first).questions, new.questions).carry([[1]]) == [None, [0]]


def test_the_example_reads_in_both_languages():
    imported = read_package(ExampleKind.QUIZ.folder, MemoryStore())
    single, several, blank = imported.problem.questions
    assert (single.right, single.multiple, several.right, several.multiple) == ((1,), False, (0, 1), True)
    assert (blank.accepted, blank.tolerance, list(blank.explanation)) == (("0.693",), 0.005, ["en", "zh"])
    assert "```python" in several.text["zh"] and not report(imported)


PIECES = [
    "## a",
    "### 1.",
    "# Topic: a",
    "- (x) b",
    "- [ ]",
    "- (=) 1 ± 2",
    "```",
    "~~~",
    "$$",
    "\\",
    "  ",
    "\t",
    "1 ± 2",
    "字",
]
LINES = st.lists(st.sampled_from([*PIECES, "\n", "\n", "\n"]), max_size=8).map("".join).filter(str.strip)
TEXTS = LINES | st.dictionaries(st.sampled_from(["en", "zh"]), LINES, min_size=1)
KEYS = st.fixed_dictionaries(
    {"choices": st.lists(TEXTS, min_size=2, max_size=3), "answer": st.just([1]), "multiple": st.booleans()}
) | st.fixed_dictionaries(
    {"answer": st.lists(st.sampled_from(PIECES).filter(str.strip), min_size=1, max_size=2)}
)
QUESTIONS = st.builds(
    lambda key, **rest: key | rest,
    KEYS,
    text=TEXTS,
    explanation=TEXTS,
    follows=st.booleans(),
    topic=st.sampled_from(["", "probability", "概率 ## 1"]),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(QUESTIONS, min_size=1, max_size=3))
def test_any_quiz_reads_back_from_its_export(questions):
    problem = from_json(*questions)
    assert read(exported(problem, MemoryStore())).problem == problem


def test_a_translation_may_leave_the_key_to_the_other_language_and_show_images():
    files = {
        "questions.en.md": "## 1. A ![](a.png)\n- (x) p\n- ( ) q",
        "questions.zh.md": "## 甲\n-（ ）乙\n- () 丙",
    }
    imported = read(files | {"a.png": PNG})
    assert brief(imported) == [("A ![](a.png)", "p", "q", (0,))]
    assert list(imported.problem.images) == ["a.png"]


def test_a_topic_holds_until_the_next_and_a_translation_may_leave_it_out():
    asked = "## ?\n- (=) 1\n"
    english = f"# Week 1\n{asked}# Topic: probability\n{asked}{asked}# 知识点：矩阵\n{asked}# topic:\n{asked}"
    questions = read({"questions.en.md": english, "questions.zh.md": asked * 5}).problem.questions
    assert [each.topic for each in questions] == ["", "probability", "probability", "矩阵", ""]
    assert not any(each.explanation for each in questions)
    with pytest.raises(ProblemError, match="question 2: its topic differs between languages"):
        read({"questions.en.md": english, "questions.zh.md": "# Topic: sums\n" + asked * 5})
    with pytest.raises(ProblemError, match="question 1: a topic is one line"):
        from_json({"text": "?", "answer": ["1"], "topic": "a\n## b"})


def test_markdown_that_would_be_faulty_as_a_spreadsheet_is_read():
    text = b'## a, b, c or d?\n- (=) a\n## What does `s.split(",")` give?\n- (=) a list\n'
    assert len(read(text).problem.questions) == 2


def test_a_choice_is_read_however_its_mark_is_spaced():
    text = "## a\n- (x) p\n- ( )q\n-\xa0(\xa0)\xa0r\n-\u3000（\u3000）s\n"
    assert brief(read(text.encode())) == [("a", "p", "q", "r", "s", (0,))]


def test_a_blank_translation_is_passed_over():
    imported = read({"questions.zh-CN.md": "## a\n- (=) 1", "questions.zh-TW.md": ""})
    assert imported.problem.questions[0].text == {"zh": "a"}


def test_the_heading_answers_is_not_the_choice_s():
    assert brief(read(b"Questions,A,B,Answers\nx,p,q,B\n")) == [("x", "p", "q", (1,))]


SHEET = [
    ["期中测验"],
    ["序号", "题型", "题干", "选项A", "选项B", "选项C", "正确答案", "解析", "知识点"],
    [1, "单选题", "1+1=?", "A. 1", "B. 2", None, "Ｂ", "显然", "加法"],
    [2, "多选题", "奇数", 1, 2, 3, "A、C", None],
    [3, "判断题", "0 是偶数", None, None, None, "√", None],
    [4, "填空题", "ln 2", None, None, None, "0.69 ± 0.01|ln2", None],
]


@pytest.mark.parametrize("form", ["xlsx", "gbk", "utf-8-sig", "utf-16"])
def test_a_spreadsheet_reads_alike_however_it_is_saved(form):
    text = "\r\n".join("\t".join(str(cell or "") for cell in row) for row in SHEET)
    imported = read(workbook(*SHEET) if form == "xlsx" else text.encode(form))
    assert brief(imported) == [
        ("1+1=?", "1", "2", (1,)),
        ("奇数", "1", "2", "3", (0, 2)),
        ("0 是偶数", "正确", "错误", (0,)),
        ("ln 2", ("0.69", "ln2")),
    ]
    assert [each.multiple for each in imported.problem.questions] == [False, True, False, False]
    assert imported.problem.questions[3].tolerance == 0.01
    assert [each.topic for each in imported.problem.questions] == ["加法", "", "", ""]


PAPER = """Answer all.

1. Pick one. {{ select(1) }}
- A. yes
- B. no

---

2. Read this:

```c
{{ input(9) }}
```

It prints {{ input(2-1) }} and {{ dropdown(2-2)[a, b] }}.

{{ multiselect(3) }}

- x
- y

  more of y

3. Last {{ input(4) }}
"""
KEY = "type: objective\nanswers:\n  '1': [B, 5]\n  2-1: {'7': 5, seven: 5, six: 1}\n  2-2: [b, 5]\n"
KEY += "  3: [[A], 5]\n  4: [10, 9]\n"


def test_hydros_objective_form():
    imported = read(hydro(config=KEY, tests=[], statement=PAPER))
    questions = imported.problem.questions
    assert [each[1:] for each in brief(imported)] == [
        ("yes", "no", (1,)),
        (("7", "seven"),),
        ("a", "b", (1,)),
        ("x", "y\n\nmore of y", (0,)),
        (("10",),),
    ]
    assert [each.follows for each in questions] == [False, False, True, True, False]
    assert (imported.problem.statement, questions[0].text) == ({"zh": "Answer all."}, {"zh": "Pick one."})
    assert "{{ input(9) }}" in questions[1].text["zh"] and questions[3].multiple
    assert "partly right" in report(imported) and "weigh the same" in report(imported)


def test_hydros_questions_stay_with_their_program_and_keep_the_numbers_of_its_parts():
    choices = "\n- p\n- q\n- r\n\n"
    texts = ["```c\nf();\n```\n\n1. a", "### More\n\n2. b", "```c\ng();\n```\n\n3. c\n1) d\n2) e", ""]
    paper = "".join(f"{text}\n\n{{{{ multiselect({n}) }}}}{choices}" for n, text in enumerate(texts, 1))
    key = "type: objective\nanswers: {1: [A, 1], 2: ['A,C', 1], 3: {'B,C': 2, B: 1}, 4: [[B], 1]}"
    questions = read(hydro(config=key, tests=[], statement=paper)).problem.questions
    assert [each.follows for each in questions] == [False, True, False, True]
    assert [each.right for each in questions] == [(0,), (0, 2), (1, 2), (1,)]
    assert questions[3].text == {"zh": "(2)"}
    with pytest.raises(ProblemError, match="question 3: several answers each earn"):
        read(hydro(config=key.replace("B: 1", "B: 2"), tests=[], statement=paper))


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"## a\n- ( ) b\n- ( ) c\n", "question 1: no choice is marked"),
        (b"## a\n- (x) b\n- (x) c\n", "only one may be chosen"),
        (b"## a\n- (x) b\nrest of b\n- ( ) c\n", "line 4: a choice comes after"),
        (
            {"questions.en.md": "## a\n- (x) b\n- ( ) c", "questions.zh.md": "## a\n- ( ) b\n- (x) c"},
            "differ between languages",
        ),
        (b"question,A,B,answer\nx,2,1,1\n", "Line 2: the answer 1 does not plainly name"),
        (b"question,A,B,answer\nx,p,q,C\n", "does not plainly name"),
        (b"question,A,B,answer\nx,p,q,A,B\n", "more cells than headings"),
        (b"question,choice_0,choice_1,answer\nx,p,q,1\n", "the column choice_0 is read as a choice"),
        (b"Q,question,A,B,answer\n1,x,p,q,A\n", "the column Q is read as a choice"),
        (b'question,answer\nx,y\n"z,w\n' + b"a,b\n" * 40_000, "Line 3: a quotation mark is never closed"),
        (b"question,answer,a" + b" " * 100_000 + b"b\n", "has no questions"),
        (hydro(config=KEY, statement="".join(f"{{{{ input({n}) }}}}" for n in range(9000))), "at most 200"),
        (b"question,A,B\nx,p,q\n", "needs a row of headings"),
        (workbook(["question", "answer"], ["half", datetime(2027, 1, 2)]), "turned into the date"),
        (
            hydro(config=KEY.replace("  4:", "  5:"), tests=[], statement=PAPER),
            "question 4: it needs a marker",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_quiz_is_refused_with_its_place(upload, cause):
    with pytest.raises(ProblemError, match=cause):
        read(upload)
