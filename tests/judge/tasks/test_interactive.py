"""Interactive problems, from verification to hints."""

import pytest

from judge.authoring.building import build
from judge.authoring.verification import verify
from judge.grading import Grader
from judge.tasks.interactive import NOT_FLUSHED
from judge.tutor.counterexample import find_counterexample
from judge.tutor.runs import run_on_input
from tests.judge.packages.building import CURRENT, MANIFEST
from tests.judge.packages.polyglot import BISECTING, COUNTING, GUESSING, GUESSING_INTERACTOR
from tests.judge.problems import ENDLESS, read

EIGHT_GUESSES = "for _ in range(8): print(0, flush=True)\n"


@pytest.fixture(scope="module")
def grader(scheduler, tmp_path_factory):
    files = GUESSING | {"problem.yaml": GUESSING["problem.yaml"].replace("1.5", "0.3")}
    problem, store = read(tmp_path_factory.mktemp("guessing"), files)
    problem, report = scheduler.run(verify(problem, store, thorough=True))
    assert report.verified
    return Grader(problem, store)


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (BISECTING, "AC"),
        (BISECTING + "1 / 0", "RE"),  # though the interactor was content
        (BISECTING + ENDLESS, "TLE"),
        ("1 / 0", "RE"),  # though the interactor then crashes at the end of its input
        (EIGHT_GUESSES + ENDLESS, "WA"),
        (EIGHT_GUESSES + "while True: input()", "WA"),
        ("print('word', flush=True)\nwhile True: input()", "WA"),
        ("print(open('.case/input').read())", "RE"),
    ],
)
def test_earlier_failure_decides(scheduler, grader, source, verdict):
    assert {case.verdict for case in scheduler.run(grader.grade(source, "python")).cases} == {verdict}


def test_program_that_does_not_flush_is_told_so(scheduler, grader):
    result = scheduler.run(grader.grade(BISECTING.replace(", flush=True", ""), "python"))
    assert (result.verdict, result.hint.text) == ("TLE", NOT_FLUSHED)
    assert scheduler.run(grader.grade(ENDLESS, "python")).hint is None


def test_only_a_sample_shows_what_the_interactor_said(scheduler, grader):
    result = scheduler.run(grader.grade(COUNTING, "python"))
    assert [case.verdict for case in result.cases] == ["WA", "AC", "WA"]
    assert (result.cases[0].message, result.hint.mistake) == ("it was 25", "counts")
    assert "was 87" not in result.model_dump_json()
    assert scheduler.run(find_counterexample(grader.runner, COUNTING, "python")).input == "25\n"


def test_wrong_answer_gets_no_hint_about_its_output(scheduler, grader):
    result = scheduler.run(grader.grade(EIGHT_GUESSES, "python"))
    assert (result.verdict, result.hint) == ("WA", None)


def test_mistake_is_not_named_where_the_interactor_objects_to_something_else(scheduler, tmp_path):
    telling = GUESSING_INTERACTOR.replace("it was {secret}", "you ended at {guess}")
    grader = Grader(*read(tmp_path, GUESSING | {"output_validator/interact.py": telling}))
    sources = COUNTING, COUNTING.replace("1, 100", "2, 100")
    same, other = (scheduler.run(grader.grade(source, "python")) for source in sources)
    assert [case.verdict for case in same.cases] == [case.verdict for case in other.cases]
    assert (same.hint.mistake, other.hint) == ("counts", None)


def test_generated_cases_get_empty_answers(scheduler, tmp_path):
    generator = 'import json\nprint(json.dumps({"name": "secret/3", "input": "9\\n"}))'
    files = scheduler.run(build(*read(tmp_path, GUESSING | {"generators/generate.py": generator}), 0))
    assert (files["data/secret/3.in"], files["data/secret/3.ans"]) == (b"9\n", b"")


def test_own_input_goes_to_the_interactor(scheduler, grader):
    def run(source, given):
        return scheduler.run(run_on_input(source, "python", given, grader.runner))

    assert run(BISECTING, b"60\n").verdict == "AC"
    wrong = run(COUNTING, b"60\n")
    assert (wrong.verdict, wrong.message) == ("WA", "it was 60")
    invalid = run(BISECTING, b"600\n")
    assert (invalid.verdict, "600" in str(invalid.input_error)) == ("SK", True)


@pytest.mark.parametrize(("shown", "message"), [(None, "it was 1 2"), ("a secret\n", None)])
def test_testlib_interactor_does_not_quote_what_a_sample_hides(scheduler, tmp_path, shown, message):
    files = CURRENT | {
        "problem.yaml": MANIFEST + "type: interactive",
        "output_validator/testlib.h": "",
        "output_validator/main.py": '#include "testlib.h"\nimport sys\n'
        'sys.exit("it was " + open(sys.argv[1]).read())',
    }
    if shown:
        files["data/sample/1.in.statement"] = shown
    sample = scheduler.run(Grader(*read(tmp_path, files)).grade("", "python")).cases[0]
    assert (sample.verdict, sample.message) == ("WA", message)
