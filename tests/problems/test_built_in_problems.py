"""The built-in packages, against programs in solutions/ that were written apart from their own."""

import functools
from collections import Counter

import pytest
import yaml

from app.core.bundled import built_in_packages
from judge.authoring.building import build
from judge.authoring.verification import verify
from judge.grading import Grader
from judge.model.blobs import FolderStore
from judge.model.results import Verdict
from judge.packages import apply_edits, read_package
from judge.tutor.counterexample import find_counterexample
from tests.support.server import ROOT

PACKAGES = built_in_packages()
SMALL_CASE_BYTES = 2000
every_problem = pytest.mark.parametrize("slug", PACKAGES)


@pytest.fixture(scope="session")
def grader_of(tmp_path_factory):
    store = FolderStore(tmp_path_factory.mktemp("data"))
    return functools.cache(lambda slug: Grader(read_package(PACKAGES[slug], store).problem, store))


def wrong_programs(slug, file):
    folder = ROOT / "tests/problems/solutions" / slug
    return [
        (entry.get("name"), apply_edits((folder / entry["base"]).read_text(), entry.get("replace", {})))
        for entry in yaml.safe_load((folder / file).read_text())
    ]


def mistake_of(result):
    return result.hint and result.hint.mistake


@every_problem
def test_the_package_is_complete_in_both_languages(grader_of, slug):
    problem = grader_of(slug).runner.problem
    texts = [problem.title, problem.statement, problem.editorial, problem.pitfalls, problem.starter]
    texts += [case.explanation for case in problem.cases if case.sample]
    texts += [mistake.hint for mistake in problem.mistakes]
    assert all(text.keys() == {"zh", "en"} for text in texts)
    assert sum(not case.sample for case in problem.cases) >= 20
    assert all(problem.rules_for(case).comparison.case_sensitive for case in problem.cases)


@every_problem
def test_the_committed_data_is_what_the_generator_makes(scheduler, grader_of, slug):
    runner = grader_of(slug).runner
    files = scheduler.run(build(runner.problem, runner.data, seed=0))
    folder = PACKAGES[slug]
    committed = [
        *folder.glob("data/secret/**/*.in"),
        *folder.glob("data/secret/**/*.ans"),
        folder / "tutor/pool.jsonl",
    ]
    assert {str(path.relative_to(folder)) for path in committed} == files.keys()
    assert [name for name, content in files.items() if (folder / name).read_bytes() != content] == []


@every_problem
def test_the_package_verifies_and_a_small_hidden_case_catches_every_mistake(scheduler, grader_of, slug):
    runner = grader_of(slug).runner
    small = [case for case in runner.problem.cases if not case.sample and case.input.size < SMALL_CASE_BYTES]
    _, report = scheduler.run(verify(runner.problem, runner.data))
    assert (report.verified, report.warnings) == (True, [])
    _, report = scheduler.run(verify(runner.problem.model_copy(update={"cases": small}), runner.data))
    assert len(report.mistakes) >= len(runner.problem.mistakes) >= 13


@every_problem
def test_every_correct_style_is_accepted(scheduler, grader_of, slug):
    grader = grader_of(slug)
    paths = [
        *(ROOT / "tests/problems/solutions" / slug).glob("correct/*.py"),
        *PACKAGES[slug].glob("submissions/accepted/*.py"),
    ]
    assert len(paths) >= 8
    for path in paths:
        result = scheduler.run(grader.grade(path.read_text(), "python"))
        assert (path.name, result.verdict, result.score, result.hint) == (path.name, Verdict.AC, 100, None)
        assert not scheduler.run(find_counterexample(grader.runner, path.read_text(), "python")).found


@every_problem
def test_mistakes_in_another_style_are_named_and_get_a_small_counterexample(scheduler, grader_of, slug):
    grader, tally = grader_of(slug), Counter()
    problem = grader.runner.problem
    hidden = {grader.runner.read(case)[0].decode() for case in problem.cases if not case.sample}
    programs = wrong_programs(slug, "mistakes.yaml")
    assert {name for name, _ in programs} == {mistake.name for mistake in problem.mistakes}
    for name, source in programs:
        result = scheduler.run(grader.grade(source, "python"))
        assert result.verdict in (Verdict.WA, Verdict.RE), name
        assert mistake_of(result) in (name, None)
        found = scheduler.run(find_counterexample(grader.runner, source, "python"))
        assert found.input not in hidden
        tally["named"] += mistake_of(result) == name
        tally["shown"] += found.found and len(found.input) < 2000
    print(slug, len(programs), tally)
    assert min(tally.values()) >= 0.9 * len(programs)


@every_problem
def test_an_unlisted_bug_is_given_no_name(scheduler, grader_of, slug):
    sources = [source for _, source in wrong_programs(slug, "unknown.yaml")]
    sources += ["print(0)", "1 / 0", "n = int(input()); input().x", "import sys; print(sys.stdin.read())"]
    results = [scheduler.run(grader_of(slug).grade(source, "python")) for source in sources]
    assert Verdict.AC not in [result.verdict for result in results]
    assert [mistake_of(result) for result in results] == [None] * len(sources)


def test_the_search_for_a_counterexample_stops_at_an_endless_loop(scheduler, grader_of):
    runner = grader_of("int8-matmul").runner
    impatient = Grader(runner.problem.model_copy(update={"time_limit_ms": 200}), runner.data)
    found = scheduler.run(find_counterexample(impatient.runner, "while True: pass", "python"))
    assert found.verdict is Verdict.TLE
    assert found.tried <= scheduler.slots
