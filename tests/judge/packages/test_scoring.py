import pytest

from judge.model.problem import ProblemError
from tests.judge.packages.building import CURRENT, MANIFEST, case, read

TWO_FOLDERS = (
    CURRENT
    | dict.fromkeys(case("secret/1"))
    | {**case("secret/a/1"), **case("secret/a/2"), **case("secret/b/1"), **case("secret/b/2")}
)


def current(secret=None, a=None, b=None):
    settings = {"data/secret": secret, "data/secret/a": a, "data/secret/b": b}
    files = {f"{folder}/test_group.yaml": text for folder, text in settings.items()}
    return TWO_FOLDERS | files | {"problem.yaml": MANIFEST + "type: scoring"}


def legacy(secret="", a="", b="", root="{on_reject: continue, grader_flags: ignore_sample}", sample=""):
    settings = {
        "data": root,
        "data/sample": sample,
        "data/secret": secret,
        "data/secret/a": a,
        "data/secret/b": b,
    }
    files = {f"{folder}/testdata.yaml": text for folder, text in settings.items()}
    return TWO_FOLDERS | files | {"problem.yaml": "type: scoring"}


MIN_20, MIN_80 = "{accept_score: 20, grader_flags: min}", "{accept_score: 80, grader_flags: min}"
SCORINGS = {
    "sum of cases": (current(), []),
    "all or nothing": (current("score_aggregation: pass-fail"), [("secret", 100, "all", ())]),
    "groups": (
        current(a="max_score: 30", b="{max_score: 70, score_aggregation: sum, require_pass: secret/a}"),
        [("a", 30, "all", ()), ("b", 70, "share", ("a",))],
    ),
    "requirements carry over": (
        current(a="{max_score: 30, require_pass: sample}", b="require_pass: [secret/a]"),
        [("a", 30, "all", ("sample",)), ("b", 70, "all", ("sample", "a"))],
    ),
    "legacy subtasks": (legacy(a=MIN_20, b=MIN_80), [("a", 20, "all", ()), ("b", 80, "all", ())]),
    "legacy inheritance": (legacy("accept_score: 25"), [("a", 50, "share", ()), ("b", 50, "share", ())]),
    "legacy average": (
        legacy("{accept_score: 100, grader_flags: avg}"),
        [("a", 50, "share", ()), ("b", 50, "share", ())],
    ),
    "legacy minimum": (legacy(MIN_20), [("secret", 20, "all", ())]),
    "legacy break": (
        legacy(root="", sample="accept_score: 0", a=MIN_20, b=MIN_80),
        [("a", 20, "all", ("sample",)), ("b", 80, "all", ("sample", "a"))],
    ),
}


@pytest.mark.parametrize("name", SCORINGS)
def test_scoring_becomes_groups(name):
    files, expected = SCORINGS[name]
    problem = read(files).problem
    assert [(each.name, each.points, each.rule, each.requires) for each in problem.groups] == expected
    assert {each.group for each in problem.cases if not each.sample} == (
        {row[0] for row in expected} or {None}
    )
    assert problem.cases[0].group is None


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (current(a="max_score: unbounded", b=""), "a/test_group.yaml.*unbounded"),
        (current("score_aggregation: min", "", ""), "min over groups"),
        (current(a="require_pass: secret/b", b=""), "not sample or an earlier group"),
        (current(a="max_score: 100"), "b/1.in: in no group"),
        (current(a="", b="") | {"data/secret/c/test_group.yaml": ""}, "group c has no cases"),
        (current(a="", b="") | {"data/secret/a/x/test_group.yaml": "max_score: 1"}, "group within a group"),
        (current(a="max_score: 0", b="max_score: 0"), "no case earns any points"),
        (legacy(a="grader_flags: max"), "a/testdata.yaml.*max"),
        (legacy(a="on_reject: break"), "points up to the first failure"),
        (legacy(a="reject_score: 1"), "reject_score"),
        (legacy(a="grading: custom"), "custom graders"),
        (legacy(a="grader_flags: mni"), "mni is unknown"),
        (legacy("grader_flags: min", a="grader_flags: sum"), "minimum over groups"),
        (legacy(a="grader_flags: always_accept") | {"problem.yaml": ""}, "always_accept in a pass-fail"),
    ],
)
def test_scoring_that_groups_cannot_express_is_refused(files, message):
    with pytest.raises(ProblemError, match=message):
        read(files)


def test_samples_that_earn_points_are_scored_as_a_group():
    subtask = "{accept_score: 45, grader_flags: min}"
    problem = read(
        legacy("on_reject: continue", subtask, subtask, "on_reject: continue", "accept_score: 10")
    ).problem
    assert [(group.name, group.points) for group in problem.groups] == [("samples", 10), ("a", 45), ("b", 45)]
    sample, scored = problem.cases[:2]
    assert (sample.group, scored.group, scored.input) == (None, "samples", sample.input)
