"""Every file or key that changes how a package is judged is obeyed, or refused by its name."""

import pytest

from judge.model.problem import Comparison, ProblemError, Rules
from tests.judge.packages.building import CURRENT, HEADER, LEGACY, MemoryStore, case, read, report

INI = "domjudge-problem.ini"
CHECKER = {"problem.yaml": "validation: custom", "output_validators/v/v.py": "exit(42)"}
SCORED = CURRENT | {"problem.yaml": HEADER + "type: scoring"}
SCORED_LEGACY = LEGACY | {
    "problem.yaml": "type: scoring",
    "data/testdata.yaml": "grader_flags: ignore_sample",
}
GROUP = "data/secret/test_group.yaml"

REFUSED = [
    (CURRENT | {INI: "timelimit='2'\nspecial_compare='any_order'"}, f"{INI}: special_compare .*any_order"),
    (LEGACY | {INI: b"\xef\xbb\xbf special_compare = float ; by hand\r\n"}, "checker float,"),
    (LEGACY | CHECKER | {INI: 'special_run="guess"'}, "special_run"),
    (LEGACY | {INI: "combined_run_compare=1"}, "combined_run_compare"),
    (LEGACY | {"DOMjudge-problem.ini.txt": ""}, f"must be named {INI}"),
    (LEGACY | {INI: "allow_judge=false"}, "allow_judge"),
    (LEGACY | {INI: "memlimit=lots"}, "memlimit"),
    (LEGACY | {"problem.yaml": "validator: float_tolerance 1e-6"}, "validator is from an early form"),
    (LEGACY | {"problem.yaml": "type: scoring\ngrading: {accept_score: 5}"}, "accept_score is from"),
    (LEGACY | {"problem.yaml": "grading: {custom_scoring: true}"}, "custom_scoring"),
    (LEGACY | {"problem.yaml": "languages: [kotlin, python2]"}, "languages"),
    (LEGACY | {"problem.yaml": "limits: {code: 1024}"}, "limits.code"),
    (LEGACY | {"problem.yaml": "limits: {validation_passes: 2}"}, "validation_passes"),
    (
        LEGACY | CHECKER | {"problem.yaml": "validation: custom\nlimits: {validation_time: 99}"},
        "validation_time",
    ),
    (LEGACY | CHECKER | {"output_validators/v/table.bin": b"\0\1"}, "table.bin"),
    (LEGACY | CHECKER | {"output_validators/v/v.py": "#!/usr/bin/python2\nexit(85 / 2)"}, "Python 2"),
    (CURRENT | {"output_validator/a.py": "", "output_validators/b.py": ""}, "more than one"),
    (CURRENT | {"data/sample/1.interaction": "<1"}, "1.interaction: .* interactive"),
    (CURRENT | {GROUP: "output_validator_args: [a]\noutput_validator_flags: b"}, "not both"),
    (LEGACY | {"data/testdata.yaml": "grader_flags: ignore_sample"}, "ignore_sample"),
    (SCORED | {GROUP: "accept_score: 5"}, "accept_score belongs to another version"),
    (SCORED | {GROUP: "scoring: {score: 5}"}, "scoring belongs to another version"),
    (SCORED | {"data/secret/1.yaml": "max_score: 5"}, "1.yaml: max_score"),
    (SCORED | {"data/sample/test_group.yaml": "max_score: 5"}, "max_score outside"),
    (SCORED | {"data/test_group.yaml": "score_aggregation: min"}, "score_aggregation outside"),
    (SCORED | case("secret/a/b/1") | {"data/secret/a/b/test_group.yaml": "max_score: 5"}, "within a group"),
    (SCORED_LEGACY | {"data/secret/testdata.yaml": "require_pass: sample"}, "require_pass belongs"),
    (SCORED_LEGACY | {"data/secret/1.yaml": "accept_score: 5"}, "1.yaml: accept_score"),
    (
        SCORED | {"submissions/submissions.yaml": "accepted/a.py:\n  use_for_time_limit: false"},
        "use_for_time",
    ),
]


@pytest.mark.parametrize(("files", "name"), REFUSED, ids=[name for _, name in REFUSED])
def test_what_cannot_be_obeyed_is_refused_by_name(files, name):
    with pytest.raises(ProblemError, match=name):
        read(files)


def test_domjudge_settings_apply_where_the_manifest_is_silent():
    ini = "probid='A'\ncolor='#f00'\nspecial_compare='compare'\nspecial_run=''\nmemlimit=65536\nflavour=x\n"
    ini += "outputlimit = 2000\nspecial_compare_args='float_absolute_tolerance 0.5'\n"
    imported = read(LEGACY | {INI: ini})
    problem = imported.problem
    assert (problem.memory_limit_mb, problem.output_limit_mb) == (64, 2)
    assert problem.rules.comparison.absolute_tolerance == 0.5
    assert list(map(str, imported.warnings)) == [f"{INI}: flavour is unknown"]
    assert read(CURRENT | {INI: ini}).problem.memory_limit_mb == 128


def test_domjudge_export_may_name_the_checker_that_it_brings():
    assert read(LEGACY | CHECKER | {INI: "special_compare='sum_cmp'"}).problem.checker.text == "exit(42)"


def test_limit_on_sources_is_kept():
    assert read(LEGACY | {"problem.yaml": "limits: {code: 4}"}).problem.source_limit_kb == 4


def test_solutions_metadata_is_no_obstacle_beside_a_stated_time_limit():
    imported = read(CURRENT | {"submissions/submissions.yaml": "accepted: {use_for_time_limit: false}"})
    assert "submissions.yaml: skipped" in report(imported)


def test_legacy_name_for_flags_reaches_the_cases_of_a_current_package():
    problem = read(CURRENT | {GROUP: "output_validator_flags: case_sensitive"}).problem
    assert problem.rules.comparison.case_sensitive


@pytest.mark.parametrize("blank", ["", "''", "[]"])
def test_blank_flags_cancel_the_inherited_ones(blank):
    files = {
        "data/testdata.yaml": "output_validator_flags: float_tolerance 1",
        "data/secret/testdata.yaml": f"output_validator_flags: {blank}",
    }
    assert read(LEGACY | files).problem.rules.comparison == Comparison(case_sensitive=False)


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({}, (b"1 2\n", b"3\n")),
        ({"1.out": "three\r\n"}, (b"1 2\n", b"three\n")),
        ({"1.ans.statement": "?\n", "1.out": "three\n", "1.in.statement": "a b"}, (b"a b\n", b"?\n")),
        ({"1.ans.statement": ""}, (b"1 2\n", b"")),
    ],
)
def test_sample_shows_its_stand_ins_and_is_judged_by_its_real_files(files, shown):
    store = MemoryStore()
    problem = read(CURRENT | {f"data/sample/{name}": text for name, text in files.items()}, store).problem
    sample = problem.cases[0]
    assert (store.read(sample.public_input), store.read(sample.public_answer)) == shown
    assert (store.read(sample.input), store.read(sample.answer)) == (b"1 2\n", b"3\n")
    assert {sample.public_input, sample.public_answer} <= set(problem.blobs())


def test_lone_out_file_is_the_answer_itself():
    sample = read(CURRENT | {"data/sample/1.ans": None, "data/sample/1.out": "3\n"}).problem.cases[0]
    assert (sample.answer.size, sample.shown_answer) == (2, None)


def with_groups(key, sample, first, second, **more):
    files = (
        CURRENT
        | {"data/secret/1.in": None, "data/secret/1.ans": None}
        | case("secret/a/1")
        | case("secret/b/1")
    )
    for folder, arguments in {"sample": sample, "secret/a": first, "secret/b": second}.items():
        files[f"data/{folder}/test_group.yaml"] = f"{key}: [{arguments}]"
    return read(files | more).problem


def test_rules_of_the_problem_are_those_of_its_hidden_cases():
    flags = "case_sensitive, float_absolute_tolerance, 0.5"
    problem = with_groups("output_validator_args", "", flags, flags)
    assert problem.rules_for(None) == Rules(comparison=Comparison(absolute_tolerance=0.5))
    assert [each.rules for each in problem.cases] == [
        Rules(comparison=Comparison(case_sensitive=False)),
        None,
        None,
    ]


def test_groups_that_differ_keep_their_rules_and_other_inputs_get_the_loosest():
    first, second = "case_sensitive, float_absolute_tolerance, 0.5", "float_tolerance, 0.25"
    problem = with_groups("output_validator_args", "", first, second)
    assert problem.rules.comparison == Comparison(
        case_sensitive=False, absolute_tolerance=0.5, relative_tolerance=0.25
    )
    assert [problem.rules_for(each).comparison.absolute_tolerance for each in problem.cases] == [
        None,
        0.5,
        0.25,
    ]


def test_other_inputs_are_checked_only_when_hidden_cases_agree_on_the_checkers_arguments():
    checker = {"output_validator/v.py": "exit(42)"}
    agreeing = with_groups("output_validator_args", "demo", "x", "x", **checker)
    assert (agreeing.checks_other_inputs, agreeing.rules.checker_args) == (True, ("x",))
    assert not with_groups("output_validator_args", "", "", "y", **checker).checks_other_inputs


def test_other_inputs_may_keep_to_the_bounds_of_any_group():
    problem = with_groups("input_validator_args", "9", "5", "9", **{"input_validators/v.py": "exit(42)"})
    assert problem.validator_argument_sets() == [("9",), ("5",)]


@pytest.mark.parametrize(
    ("code", "language"),
    [
        ("import numpy", "python"),
        ("import sys, torch", "pytorch"),
        ("from torch.nn import Linear", "pytorch"),
    ],
)
def test_programs_get_the_language_that_their_imports_need(code, language):
    files = {
        "submissions/accepted/sum.py": code,
        "output_validator/main.py": "",
        "output_validator/a.py": code,
    }
    problem = read(CURRENT | files).problem
    assert problem.reference.source.language == problem.checker.language == language


def test_a_draft_may_keep_the_old_name_for_its_settings_and_repeat_a_key():
    settings = "output_validator_flags: float_tolerance 1\noutput_validator_flags: float_tolerance 2\n"
    imported = read(
        CURRENT | {"problem.yaml": "problem_format_version: 2023-07-draft", "data/testdata.yaml": settings}
    )
    assert imported.problem.comparison.absolute_tolerance == 2
    assert any("the last value counts" in str(warning) for warning in imported.warnings)
