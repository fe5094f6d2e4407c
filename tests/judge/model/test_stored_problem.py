"""The stored form of a problem: what 0.1.0 wrote reads as what the readers now give."""

import json
from pathlib import Path

import pytest

from judge.model.problem import Problem
from judge.model.stored_problem import FORMAT, dump_problem, load_problem
from tests.judge.packages.building import CURRENT, read

# What 0.1.0 stored for PACKAGE.
FORMAT_1 = Path(__file__).with_name("format-1.json")
PACKAGE = CURRENT | {
    "emberjudge.yaml": "mistakes: [{name: minus, hint: Add., variants: [{replace: {a + b: a - b}}]}]",
    "data/secret/test_group.yaml": "{output_validator_args: [loose], input_validator_args: [9]}",
    "output_validator/check.py": "exit(42)",
    "input_validators/v.py": "exit(42)",
    "generators/generate.py": "pass",
    "submissions/wrong_answer/zero.py": "import torch",
    "tutor/pool.jsonl": '{"input": "4 5\\r\\n", "answer": "9"}',
}


def test_first_format_upgrades_to_the_problem_that_its_package_gives_today():
    upgraded, today = load_problem(FORMAT_1.read_text()), read(PACKAGE).problem
    assert upgraded == today
    assert upgraded.fingerprint() == today.fingerprint()


def test_problem_reads_back_from_the_current_format():
    problem = read(PACKAGE | {"data/sample/1.out": "三\n"}).problem
    assert load_problem(dump_problem(problem)) == problem


def test_later_format_is_refused():
    body = json.loads(dump_problem(read(PACKAGE).problem)) | {"format": FORMAT + 1}
    with pytest.raises(ValueError, match="newer emberjudge"):
        load_problem(json.dumps(body))


def test_new_field_changes_the_fingerprint_only_once_it_is_set():
    class Later(Problem):
        visibility: str = "public"

    problem = read(PACKAGE).problem
    assert Later(**vars(problem)).fingerprint() == problem.fingerprint()
    assert Later(**vars(problem), visibility="hidden").fingerprint() != problem.fingerprint()
