"""The examples that `problem new` starts from, and what becomes of their parts in another problem."""

import shutil

import pytest

from judge.authoring.building import build
from judge.authoring.leftovers import check_leftovers
from judge.authoring.scaffold import ExampleKind, new_package
from judge.authoring.verification import verify
from judge.model.problem import ProblemError
from judge.packages import read_package
from tests.judge.packages.building import MemoryStore

REFERENCE = "submissions/accepted/reference.py"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def problem_in(folder):
    return read_package(folder, MemoryStore()).problem


@pytest.mark.parametrize("kind", [kind for kind in ExampleKind if kind is not ExampleKind.QUIZ])
def test_an_example_verifies_as_it_is_and_holds_what_its_generator_makes(scheduler, tmp_path, kind):
    new_package(tmp_path, kind)
    store = MemoryStore()
    imported = read_package(tmp_path, store)
    _, report = scheduler.run(verify(imported.problem, store, thorough=True))
    assert (report.verified, report.warnings, imported.warnings) == (True, [], [])
    files = scheduler.run(build(imported.problem, store, seed=0))
    assert files == {name: (tmp_path / name).read_bytes() for name in files}


def test_a_fair_problem_with_a_validator_and_five_mistakes_takes_under_80_lines():
    folder = ExampleKind.FLOAT.folder
    written = [*folder.rglob("*.yaml"), *folder.rglob("*.py")]
    problem = problem_in(folder)
    assert (len(problem.mistakes), len(problem.validators)) == (5, 1)
    assert sum(len(path.read_text().splitlines()) for path in written if path != folder / REFERENCE) < 80


def test_a_used_folder_is_left_alone(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(ProblemError, match="not empty"):
        new_package(tmp_path)


def test_another_problem_is_refused_until_no_text_of_the_example_is_left(scheduler, tmp_path):
    new_package(tmp_path)
    edit(tmp_path / REFERENCE, "number > largest", "number < largest")
    edit(tmp_path / "statement/problem.en.md", "largest", "smallest")
    with pytest.raises(ProblemError) as refusal:
        scheduler.run(verify(problem_in(tmp_path), MemoryStore()))
    for part in (
        "title (en)",
        "statement (zh)",
        "editorial (zh)",
        "note on sample/1",
        "hint for starts-from",
    ):
        assert part in str(refusal.value)
    assert "statement (en)" not in str(refusal.value)

    (tmp_path / "problem.yaml").write_text("problem_format_version: 2025-09\nname: The Smallest Number\n")
    for name in ("statement/problem.zh.md", "emberjudge.yaml"):
        (tmp_path / name).unlink()
    for name in ("solution", "tutor"):
        shutil.rmtree(tmp_path / name)
    assert check_leftovers(problem_in(tmp_path)) == []


def test_the_examples_cases_cannot_go_live_unchecked_under_another_statement(tmp_path):
    new_package(tmp_path)
    edit(tmp_path / "statement/problem.en.md", "largest", "smallest")
    (warning,) = check_leftovers(problem_in(tmp_path))
    assert "secret/01-single" in str(warning)
    for name in (REFERENCE, "emberjudge.yaml"):
        (tmp_path / name).unlink()
    with pytest.raises(ProblemError, match="secret/01-single"):
        check_leftovers(problem_in(tmp_path))
