import sys

import pytest

from app.web.markup import render_markdown
from judge.model.problem import Comparison, LimitRule, ProblemError
from judge.packages import read_package
from judge.packages.tree import Link
from tests.judge.packages.building import (
    CURRENT,
    HEADER,
    LEGACY,
    MANIFEST,
    PNG,
    MemoryStore,
    as_folder,
    case,
    names,
    read,
    report,
)
from tests.judge.packages.test_text import SAVED

NO_LIMIT = CURRENT | {"problem.yaml": HEADER}
LATEX = LEGACY | {"statement/problem.en.md": None, "problem.yaml": ""}


def test_folder_and_wrapped_zip_give_the_same_fingerprint(tmp_path):
    files = CURRENT | {
        "data/secret/2.in": Link("../sample/1.in"),
        "data/secret/2.ans": Link("../sample/1.ans"),
    }
    from_folder = read_package(as_folder(files | {".git/HEAD": ""}, tmp_path), MemoryStore())
    from_zip = read({f"sum/{name}": content for name, content in reversed(files.items())})
    assert from_folder.problem.fingerprint() == from_zip.problem.fingerprint()
    assert from_folder.format == "icpc-2025-09"


def test_order_is_lexicographic_with_samples_first():
    files = CURRENT | case("secret/10") | case("secret/2") | case("secret/1-a") | case("invalid_input/1")
    assert names(read(files)) == ["sample/1", "secret/1", "secret/1-a", "secret/10", "secret/2"]


def test_linked_files_and_folders_are_stored_once():
    store = MemoryStore()
    imported = read(CURRENT | {"data/secret/again": Link("../sample")}, store)
    assert names(imported) == ["sample/1", "secret/1", "secret/again/1"]
    assert store.puts == 4


def test_link_that_windows_made_a_file_is_followed():
    cases = read(CURRENT | {"data/secret/1.in": "../sample/1.in"}).problem.cases
    assert cases[1].input == cases[0].input


def test_legacy_package_needs_no_problem_yaml():
    imported = read(LEGACY | {"problem.yaml": None}, title="Sum")
    assert (imported.format, imported.problem.title) == ("icpc-legacy", {"und": "Sum"})


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("name", ["problem.yaml", "statement/problem.en.md", "submissions/accepted/sum.py"])
def test_files_may_be_saved_in_any_form(name, form):
    files = CURRENT | {name: CURRENT[name] + "# 两个整数的和\n"}
    assert read(files | {name: SAVED[form](files[name])}).problem == read(files).problem


@pytest.mark.parametrize(
    ("files", "given", "expected", "origin"),
    [
        (CURRENT, 700, 700, "the parameter"),
        (CURRENT | {".timelimit": "9"}, None, 1500, "problem.yaml"),
        (LEGACY | {".timelimit": "2.5\r\n"}, None, 2500, ".timelimit"),
        (LEGACY | {"domjudge-problem.ini": "name=x\ntimelimit='4'\n"}, None, 4000, "domjudge-problem.ini"),
    ],
)
def test_time_limit_says_where_it_came_from(files, given, expected, origin):
    imported = read(files, time_limit_ms=given)
    assert (imported.problem.time_limit_ms, imported.problem.limit_rule) == (expected, None)
    assert f"time limit: {expected} ms, from {origin}" in map(str, imported.notes)


@pytest.mark.parametrize(
    ("manifest", "rule"),
    [
        ("", LimitRule(multiplier=5)),
        ("limits: {time_multiplier: 3}", LimitRule(multiplier=3)),
        (HEADER, LimitRule(multiplier=2)),
        (
            HEADER + "limits: {time_multipliers: {ac_to_time_limit: 4}, time_resolution: 0.5}",
            LimitRule(multiplier=4, resolution_ms=500),
        ),
    ],
)
def test_missing_time_limit_is_left_to_the_rule_of_the_format(manifest, rule):
    problem = read(CURRENT | {"problem.yaml": manifest}).problem
    assert (problem.time_limit_ms, problem.limit_rule) == (None, rule)


def test_missing_time_limit_is_asked_for_without_a_python_solution():
    with pytest.raises(ProblemError, match="give a time limit"):
        read(NO_LIMIT | {"submissions/accepted/sum.py": None})


def test_flags_come_from_the_nearest_file_and_default_to_ignoring_case():
    files = CURRENT | case("secret/2") | case("secret/deep/3")
    files["data/secret/test_group.yaml"] = "output_validator_args: [case_sensitive, float_tolerance, 1e-6]"
    files["data/secret/2.yaml"] = "output_validator_args: [space_change_sensitive]"
    tolerant = Comparison(absolute_tolerance=1e-6, relative_tolerance=1e-6)
    problem = read(files).problem
    assert [problem.rules_for(each).comparison for each in problem.cases] == [
        Comparison(case_sensitive=False),
        tolerant,
        Comparison(case_sensitive=False, space_sensitive=True),
        tolerant,
    ]


def test_legacy_flags_of_a_group_follow_those_of_the_problem():
    files = LEGACY | {
        "problem.yaml": "validator_flags: float_absolute_tolerance 1e-8",
        "data/secret/testdata.yaml": "output_validator_flags: case_sensitive",
    }
    assert read(files).problem.rules.comparison == Comparison(absolute_tolerance=1e-8)


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"output_validator/check.py": "exit(42)"}, "check.py"),
        (
            {
                "output_validator/__main__.py": "exit(42)",
                "output_validator/lib/a.py": "",
                "output_validator/b.py": "",
            },
            "__main__.py",
        ),
        ({"problem.yaml": "validation: custom", "output_validators/v/main.py": "exit(42)"}, "main.py"),
    ],
)
def test_python_checker_gets_the_flags_as_arguments(files, entry):
    problem = read(CURRENT | files | {"data/secret/1.yaml": "output_validator_args: [mode, 2]"}).problem
    assert problem.checker.files[problem.checker.entry] == "exit(42)"
    assert problem.checker.entry == entry
    assert problem.rules.checker_args == ("mode", "2")


@pytest.mark.parametrize(("arguments", "for_all"), [("[--max, 5]", True), ("{v: [--max, 5], x: [x]}", False)])
def test_input_validators_get_their_arguments(arguments, for_all):
    files = {
        "input_validators/v.py": "exit(42)",
        "input_validators/other/v.cpp": "",
        "input_validators/x.viva": "",
    }
    imported = read(CURRENT | files | {"data/secret/test_group.yaml": f"input_validator_args: {arguments}"})
    problem = imported.problem
    assert [(each.name, each.takes_args) for each in problem.validators] == [
        ("other", for_all),
        ("v.py", True),
    ]
    assert [problem.rules_for(each).validator_args for each in problem.cases] == [(), ("--max", "5")]
    assert len(imported.warnings) == 1


def test_solutions_are_the_programs_that_we_can_run_under_a_verdict():
    skipped = {
        "submissions/accepted/a.kt": "",
        "submissions/accepted/old.py": "print 1\n",
        "submissions/accepted/older.py": "print(raw_input())\n",
        "submissions/accepted/two/a.py": "",
        "submissions/accepted/two/b.py": "",
        "submissions/loose.py": "",
    }
    imported = read(
        LEGACY | skipped | {"submissions/runtime_error/x.py": "# print it\nxrange = range\nxrange(1) / 0"}
    )
    assert [(each.name, each.expected) for each in imported.problem.solutions] == [
        ("accepted/sum.py", "accepted"),
        ("runtime_error/x.py", "rejected"),
    ]
    assert all(f"{name}: skipped" in report(imported) for name in skipped)


def test_scalars_mean_what_their_key_needs():
    problem = read(
        CURRENT | {"problem.yaml": "name: {no: 2048}\nkeywords: [007, yes]\nlimits:\nsource:\n"}
    ).problem
    assert (problem.title, problem.tags) == ({"no": "2048"}, ("007", "yes"))


def test_credit_names_authors_source_and_licence_but_no_addresses():
    keys = "credits: {authors: [Ann <ann@example.org>, {name: Bo}]}\nsource: Cup\nlicense: cc by\n"
    assert read(CURRENT | {"problem.yaml": MANIFEST + keys}).problem.credit == "Ann, Bo · Cup · CC BY"


def test_unknown_key_is_a_warning_with_the_nearest_valid_one():
    warnings = read(CURRENT | {"problem.yaml": HEADER + "limits: {memroy: 5}"}).warnings
    assert list(map(str, warnings)) == ["problem.yaml: limits.memroy is unknown; did you mean memory?"]


def test_constants_are_filled_into_texts_and_programs_but_not_data():
    files = {
        "statement/problem.en.md": "n < {{n}}",
        "input_validators/v.py": "N = {{n}}",
        **case("secret/1", "{{n}}\n"),
    }
    store = MemoryStore()
    problem = read(CURRENT | files | {"problem.yaml": MANIFEST + "constants: {n: 50}"}, store).problem
    assert (problem.statement["en"], problem.validators[0].source.files["v.py"]) == ("n < 50", "N = 50")
    assert store.read(problem.cases[1].input) == b"{{n}}\n"


def test_only_raster_images_that_a_text_shows_are_taken():
    files = {
        "statement/problem.en.md": "![a](img/a%20b.png) ![b](b.svg) ![c](c.png) ![d](gone.png)",
        "statement/img/a b.png": PNG,
        "statement/b.svg": "<svg/>",
        "statement/c.png": "<html>",
        "statement/answer.png": PNG,
    }
    imported = read(CURRENT | files)
    assert list(imported.problem.images) == ["img/a b.png"]
    assert all(name in report(imported) for name in ("b.svg", "c.png", "gone.png", "answer.png"))


def test_latex_is_converted_with_its_title_images_and_includes():
    pytest.importorskip("pypandoc")
    source = r"""\problemname{Cats \& Dogs}
        \illustration{0.3}{cat}{A cat.}
        \begin{Input}\input{part}\end{Input}"""
    files = {"problem.tex": source, "part.tex": r"One \emph{integer} $n \le 5$.", "cat.png": PNG}
    problem = read(LATEX | {f"problem_statement/{name}": each for name, each in files.items()}).problem
    assert problem.title == {"en": "Cats & Dogs"}
    assert "## Input\n\nOne *integer* $n \\le 5$." in problem.statement["en"]
    assert list(problem.images) == ["cat.png"]


@pytest.mark.parametrize("command", ["input", "lstinputlisting", "verbatiminput", "input "])
def test_latex_cannot_read_files_outside_the_package(command, tmp_path):
    (tmp_path / "outside.tex").write_text("private words")
    source = f"Hello \\{command}{{{tmp_path / 'outside.tex'}}}"
    assert "private" not in read(LATEX | {"problem_statement/problem.tex": source}).problem.statement["en"]


def test_latex_shows_as_source_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypandoc", None)  # how Python marks a module as not installed
    imported = read(LATEX | {"problem_statement/problem.tex": "\\problemname{Sum} ```"})
    assert imported.problem.statement == {"en": "````latex\n\\problemname{Sum} ```\n````\n"}
    assert imported.problem.title == {"en": "Sum"}
    assert "emberjudge[latex]" in report(imported)


def test_broken_latex_shows_as_source():
    imported = read(LATEX | {"problem_statement/problem.tex": "\\begin{itemize} {"})
    assert imported.problem.statement["en"].startswith("```latex")


def test_missing_answer_is_left_to_the_reference():
    assert read(CURRENT | {"data/secret/1.ans": None}).problem.cases[1].answer is None


def test_package_without_data_can_be_read_for_building():
    files = {"problem.yaml": MANIFEST + "type: scoring", "data/secret/a/test_group.yaml": "max_score: 100"}
    assert read(files, require_cases=False).problem.cases == ()
    with pytest.raises(ProblemError, match="no cases"):
        read(files)


def test_latex_keeps_bars_in_tables_and_footnotes_and_announces_a_lost_drawing():
    latex = r"""Text\footnote{Note}
\begin{tabular}{ll} a & b \\ $|x|
\le 9$ & $\|y\|$ \end{tabular}
\begin{tikzpicture} \draw (0,0) -- (1,1); \end{tikzpicture}"""
    imported = read(CURRENT | {"statement/problem.en.md": None, "statement/problem.en.tex": latex})
    html = render_markdown(imported.problem.statement["en"])
    assert html.count("<math>") == 2 and "<sup>[1]</sup>" in html
    assert any("tikzpicture" in str(warning) for warning in imported.warnings)
