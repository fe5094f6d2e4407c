"""What an upload is refused for, and what verification fills in."""

import pytest

from app.core.translation import translate
from judge.authoring.verification import verify
from judge.model.problem import ProblemError
from tests.judge.packages.building import CURRENT, HEADER, REFERENCE
from tests.judge.problems import ENDLESS, REJECTING_CHECKER, read

WRONG = "print(3)"
NO_SOLUTION = {"submissions/accepted/sum.py": None}


def second(source):
    return {"submissions/accepted/z.py": source}


def limits(text):
    return {"problem.yaml": f"{HEADER}limits: {{{text}}}\n"}


@pytest.fixture
def verified(scheduler, tmp_path):
    return lambda files: scheduler.run(verify(*read(tmp_path, CURRENT | files)))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (second(WRONG), "accepted/z.py gets WA on secret/1: line 1, token 1: expected '4', got '3'"),
        (second("1 / 0"), "accepted/z.py gets RE on sample/1: ZeroDivisionError"),
        (second(WRONG) | {"data/secret/1.ans": None}, "accepted/z.py gets WA on secret/1"),
        ({"submissions/accepted/a.py": WRONG}, "accepted/a.py gets WA on secret/1"),
        ({"submissions/accepted/reference.py": "import absent"}, "reference.py gets RE on sample/1"),
        ({"submissions/accepted/sum.py": "def ("}, "accepted/sum.py does not compile"),
        (limits("time_limit: 1, memory: 2"), "memory limit of 2 MB is too low: an empty program needs"),
        (limits("time_limit: 1, memory: 2") | NO_SOLUTION, "memory limit of 2 MB is too low"),
        ({"output_validator/check.py": REJECTING_CHECKER}, "gets WA on sample/1: wanted 3\nsecond line"),
        ({"output_validator/check.py": "1 / 0"} | NO_SOLUTION, "exit code 1 (ZeroDivisionError at line 1)"),
    ],
)
def test_a_refusal_names_its_cause_in_both_locales(verified, files, cause):
    with pytest.raises(ProblemError) as refusal:
        verified(files)
    assert cause in translate(refusal.value.message, "en")
    assert not translate(refusal.value.message, "zh").isascii()


def test_the_memory_that_a_refusal_names_is_about_enough(verified):
    with pytest.raises(ProblemError) as refusal:
        verified(limits("time_limit: 1, memory: 2"))
    needed_mb = refusal.value.message.parameters["needed"]
    assert verified(limits(f"time_limit: 1, memory: {needed_mb + 1}"))[1].verified


@pytest.mark.parametrize(
    ("source", "warning"),
    [(ENDLESS, "timed on PyPy"), ("import absent", "cannot be checked here"), ("def (", "does not compile")],
)
def test_a_jury_solution_that_is_slow_or_cannot_run_is_only_a_warning(verified, source, warning):
    problem, report = verified(limits("time_limit: 0.2") | {"submissions/accepted/a.py": source})
    assert (report.verified, problem.reference.name) == (True, "accepted/sum.py")
    assert [line for line in map(str, report.warnings) if "accepted/a.py" in line and warning in line]


def test_a_slow_solution_is_checked_against_answers_that_a_later_one_makes(verified):
    slow_and_wrong = "if input() == '1 2':\n    while True: pass\nprint(5)"
    files = limits("time_limit: 0.2") | {"data/secret/1.ans": None}
    with pytest.raises(ProblemError, match=r"a\.py gets WA on secret/1"):
        verified(files | {"submissions/accepted/a.py": slow_and_wrong})


def test_the_time_limit_follows_the_slowest_accepted_solution(verified):
    busy = "import time\nwhile time.process_time() < 0.3: pass\n" + REFERENCE
    problem, report = verified(limits("time_resolution: 0.1") | second(busy))
    assert problem.time_limit_ms >= 600
    assert problem.reference.name == "accepted/sum.py"
    assert [(each.name, each.failed) for each in report.solutions] == [
        ("accepted/sum.py", []),
        ("accepted/z.py", []),
    ]
    assert any("slowest run of accepted/z.py" in str(note) for note in report.notes)
