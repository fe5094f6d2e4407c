"""Reading and exporting a problem's programs, in every language."""

import io

import pytest

from judge.model.problem import ProblemError
from judge.packages import ProblemJson, read_json, write_package
from tests.judge.packages.building import CURRENT, MANIFEST, MemoryStore, read, report
from tests.judge.packages.polyglot import AT_LEAST_CHECKER, CPP_SUM, GUESSING, JAVA_SUM, POLYGLOT, TESTLIB


def exported_and_read(problem, store):
    write_package(problem, store, out := io.BytesIO(), "sum")
    return read(out.getvalue(), store).problem


def test_endings_give_languages_and_python_stays_the_reference():
    problem = read(POLYGLOT).problem
    assert [(each.name, each.source.language, each.source.entry) for each in problem.solutions] == [
        ("accepted/sum.py", "python", "solution.py"),
        ("accepted/a.cc", "cpp", "solution.cpp"),
        ("accepted/java", "java", "Sum.java"),
        ("accepted/parts", "c", "main.c"),
    ]
    assert problem.checker.files == {"check.cpp": AT_LEAST_CHECKER, "testlib.h": TESTLIB}
    assert problem.mistakes[0].sources[0].language == "cpp"


EDITED_PARTS = (
    "reference: submissions/accepted/parts\n"
    "mistakes: [{name: swapped, hint: Look., variants: [{replace: {'add(a, b)': 'add(a, a)'}}]}]\n"
)


@pytest.mark.parametrize(
    "files",
    [
        POLYGLOT,
        POLYGLOT | {"emberjudge.yaml": EDITED_PARTS},
        POLYGLOT | {"data/secret/test_group.yaml": "input_validator_args: {bounds: [--group, a]}"},
        CURRENT | {"input_validators/format/a.ctd": "EOF"},
        GUESSING,
        GUESSING | {"tutor/samples/1.en.md": "Halve.", "tutor/samples/2.en.md": "Luck."},
        CURRENT | {"generators/generate.cpp": CPP_SUM, "generators/other.cpp": CPP_SUM},
        CURRENT | {"emberjudge.yaml": "program_languages: {submissions/accepted: pypy}"},
        CURRENT | {"emberjudge.yaml": "languages: python-plain, cpp17", "tutor/starter.zh.java": "// 写"},
    ],
)
def test_export_reads_back_the_same(files):
    problem = read(files, store := MemoryStore()).problem
    assert problem != read(CURRENT).problem
    assert exported_and_read(problem, store) == problem


def test_json_states_languages_and_they_survive_an_export():
    spec = ProblemJson(
        title="Sum",
        cases=[{"input": "1 2", "answer": "3"}],
        reference={"language": "java", "source": JAVA_SUM},
        checker={"language": "cpp17", "source": AT_LEAST_CHECKER, "headers": {"testlib.h": TESTLIB}},
        validator={"language": "pypy", "source": "exit(42)"},
        mistakes=[{"name": "zero", "hint": "Add.", "language": "python-plain", "source": "print(0)"}],
    )
    problem = read_json(spec, store := MemoryStore()).problem
    assert {each.language for each in problem.programs()} == {"java", "cpp17", "pypy", "python-plain"}
    assert exported_and_read(problem, store) == problem


@pytest.mark.parametrize(
    ("key", "languages"),
    [("all", ()), ("cpp java kotlin", ("cpp", "cpp17", "cpp14", "java")), ("[c]", ("c",))],
)
def test_languages_key_is_obeyed(key, languages):
    assert read(CURRENT | {"problem.yaml": f"{MANIFEST}languages: {key}"}).problem.languages == languages


@pytest.mark.parametrize(
    ("others", "language"),
    [
        ({}, "cpp"),
        ({"format.ctd": "EOF"}, "cpp"),
        ({"gen.py": "print(1)"}, "cpp"),
        ({"sol.py": "print(3)"}, "python"),
    ],
)
def test_plain_zip_takes_a_reference_in_any_language(others, language):
    assert read({"1.in": "1 2\n", "std.cpp": CPP_SUM} | others).problem.reference.source.language == language


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"x.kt": "fun main() {}"}, "x.kt is in no"),
        ({"x.cpp": AT_LEAST_CHECKER}, "testlib.h, which the package lacks"),
        ({"x/a.cpp": '#include "../../a.h"\nint main() {}'}, "outside its folder"),
        ({"x/a.cpp": CPP_SUM, "x/b.cpp": CPP_SUM}, "exactly one file with a main"),
        ({"x/a.cpp": CPP_SUM, "x/b.py": ""}, "several languages"),
    ],
)
def test_program_that_cannot_run_is_skipped_unless_it_is_the_checker(files, cause):
    def inside(folder):
        return CURRENT | {f"{folder}/{name}": text for name, text in files.items()}

    for folder in ("input_validators", "submissions/accepted"):
        imported = read(inside(folder))
        assert cause in report(imported)
        assert len(list(imported.problem.programs())) == 1
    with pytest.raises(ProblemError, match=cause):
        read(inside("output_validator"))


@pytest.mark.parametrize(("line", "is_taken"), [("", False), ("// ", True), ("#ifndef ONLINE_JUDGE\n", True)])
def test_plain_zip_skips_a_reference_that_reads_a_file(line, is_taken):
    imported = read({"1.in": "1 2", "1.out": "3", "std.cpp": f'{line}freopen("a.in", "r", stdin);'})
    assert (bool(imported.problem.reference), "freopen" not in report(imported)) == (is_taken, is_taken)


def test_checker_gives_scores_only_if_it_calls_for_them():
    library = {"output_validator/validate.h": 'void accept_with_score(double) { fopen("score.txt", "w"); }'}
    assert read(CURRENT | library | {"output_validator/a.cpp": CPP_SUM}).problem.checker
    with pytest.raises(ProblemError, match="partial scores"):
        read(CURRENT | library | {"output_validator/a.cpp": "int main() { accept_with_score(1); }"})


def test_legacy_package_is_interactive_too():
    moved = {"output_validator/interact.py": None, "output_validators/a/a.cpp": CPP_SUM}
    settings = {
        "problem.yaml": "validation: custom interactive",
        "domjudge-problem.ini": "special_run=guess\ncombined_run_compare=1",
    }
    problem = read(GUESSING | moved | settings).problem
    assert (problem.interactor.language, problem.checker) == ("cpp", None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"output_validator/interact.py": None}, "holds no interactor"),
        ({"data/sample/2.interaction": "<a\nb\n"}, "2.interaction: line 2 must start with"),
        ({"data/sample/2.interaction": "<a\n>b\n" * 1000}, "more than 2000 turns"),
        ({"problem.yaml": MANIFEST}, "does not call the problem interactive"),
    ],
)
def test_faulty_interactive_package_is_refused(change, cause):
    with pytest.raises(ProblemError, match=cause):
        read(GUESSING | change)
