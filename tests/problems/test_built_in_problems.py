"""Checks every package cheaply, and in full those that changed since `make verify-problems` passed them."""

import shutil

import pytest
import yaml

from judge.grading import Grader
from judge.model.blobs import FolderStore
from judge.model.problem import Example
from judge.model.results import Verdict
from judge.packages import read_package
from judge.tutor.counterexample import find_counterexample
from tests.conftest import require
from tests.problems import checks
from tests.problems.packages import (
    PACKAGES,
    QUIZZES,
    RECORD,
    SOLUTIONS,
    changed_slugs,
    fingerprint,
    has_changed,
    program_in,
)


@pytest.fixture
def store(tmp_path):
    return FolderStore(tmp_path)


def grader_of(slug, store, **changes):
    return Grader(read_package(PACKAGES[slug], store).problem.model_copy(update=changes), store)


@pytest.mark.parametrize("slug", PACKAGES)
def test_the_package_is_complete_in_both_locales(slug, store):
    checks.check_contents(slug, store)


def test_no_two_packages_share_a_uuid():
    folders = (PACKAGES | QUIZZES).values()
    uuids = {yaml.safe_load((each / "problem.yaml").read_bytes())["uuid"] for each in folders}
    assert len(uuids) == len(folders)


@pytest.mark.parametrize("slug", changed_slugs())
def test_a_changed_package_verifies(scheduler, slug, store):
    missing = checks.missing_languages(scheduler, slug, store)
    require(not missing, missing)
    print(*checks.check_fully(scheduler, slug, store), sep="\n")


@pytest.mark.parametrize("file", ["package/data/sample/1.ans", "package/new.md", "styles/correct/fsum.py"])
def test_the_record_holds_until_any_file_changes(tmp_path, file):
    package = shutil.copytree(PACKAGES["int8-matmul"], tmp_path / "package")
    styles = shutil.copytree(SOLUTIONS / "int8-matmul", tmp_path / "styles")
    (package / RECORD).write_text(fingerprint(package, styles))
    assert not has_changed(package, styles)
    (tmp_path / file).write_text("0\n")
    assert has_changed(package, styles)


@pytest.mark.matrix
@pytest.mark.parametrize("slug", ["causal-attention", "int8-matmul"])
def test_the_tutor_names_mistakes_in_another_style_and_no_other_bugs(scheduler, slug, store):
    """These run whatever the record says, since it does not follow changes to the tutor."""
    grader = grader_of(slug, store)
    named, _ = checks.check_named_mistakes(scheduler, slug, grader)
    assert not any(name in named for name in ("zero_mask", "after_softmax", "sqrt_n", "truncation", "down"))
    checks.check_unknown_bugs(scheduler, slug, grader)


@pytest.mark.matrix
@pytest.mark.parametrize("slug", ["causal-attention", "int8-matmul", "multi-scale-attention"])
def test_the_data_is_fair_to_javas_rounding(scheduler, slug, store):
    """Java rounds a printed tie away from zero, where C rounds to even. No case or pool input has one."""
    require("java" in scheduler.host.runtimes, "Java")
    program = program_in(PACKAGES[slug] / "submissions/accepted/Main.java")
    assert "String.format(" in program.text
    checks.check_accepted(scheduler, grader_of(slug, store), program)


def test_a_printed_tie_would_not_be_fair_to_java(scheduler, store):
    require("java" in scheduler.host.runtimes, "Java")
    program = program_in(PACKAGES["causal-attention"] / "submissions/accepted/Main.java")
    # The second row is the mean of 0 and 0.0625, which C prints as 0.0312.
    tie = Example(input="2 1\n0\n0\n0\n0\n0\n0.0625\n", answer="0.0000\n0.0312\n")
    runner = grader_of("causal-attention", store, pool=(tie,)).runner
    assert scheduler.run(find_counterexample(runner, program.text, "java")).input == tie.input


def test_the_search_for_a_counterexample_stops_at_an_endless_loop(scheduler, store):
    runner = grader_of("int8-matmul", store, time_limit_ms=200).runner
    found = scheduler.run(find_counterexample(runner, "while True: pass", "python"))
    assert found.verdict is Verdict.TLE
    assert found.tried <= scheduler.slots


def test_a_step_in_a_loop_over_rows_is_the_first_wrong_one(scheduler, tmp_path):
    store, folder = FolderStore(tmp_path), PACKAGES["causal-attention"]
    source = (
        (folder / "submissions/accepted/reference.py").read_text().replace("e / total", "e / (total + 1)")
    )
    found = scheduler.run(
        find_counterexample(Grader(read_package(folder, store).problem, store).runner, source, "python")
    )
    assert {step.name: step.matched for step in found.steps}.items() >= {
        "scores": True,
        "weights": False,
    }.items()
