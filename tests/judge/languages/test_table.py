"""What holds for every entry of the table."""

import pytest
from pygments.lexers import get_lexer_by_name

from judge.grading import Grader
from judge.languages import LANGUAGES, language_named, language_of_file
from judge.model.blobs import FolderStore
from judge.packages import ProblemJson, read_json
from judge.packages.icpc.languages import codes_for
from judge.tutor.counterexample import find_counterexample
from tests.conftest import require
from tests.judge.languages.conftest import go, java, javascript, rust


def c(body):
    """The body is line 4."""
    return f"#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n{body}\n}}"


def program(language, expression):
    """A program that reads a and b, and prints the expression on its line 4."""
    family = language_named(language).family
    if family == "python":
        return f"import sys\n\na, b = map(int, input().split())\nprint({expression})"
    if family == "java":
        read = "Scanner in = new Scanner(System.in); int a = in.nextInt(), b = in.nextInt();"
        return java(f"{read} System.out.println({expression});")
    if family == "javascript":
        return javascript(
            f'const [a, b] = fs.readFileSync(0, "utf8").split(" ").map(Number); console.log({expression});'
        )
    if family == "go":
        return go(f"var a, b int; fmt.Scan(&a, &b); fmt.Println({expression})")
    if family == "rust":
        read = "let mut s = String::new(); io::stdin().read_line(&mut s).unwrap();"
        parse = "let v: Vec<i64> = s.split_whitespace().map(|w| w.parse().unwrap()).collect();"
        return rust(f'{read} {parse} let (a, b) = (v[0], v[1]); println!("{{}}", {expression});')
    source = c(f'int a, b; scanf("%d %d", &a, &b); printf("%d\\n", {expression});')
    return source.replace("stdlib.h", "cstdlib") if family == "cpp" else source


SAMPLED = ["python", "pypy", "c", "cpp", "java", "javascript", "go", "rust"]


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_an_entry_agrees_with_its_runtime_and_its_file_name(language):
    assert language.runtime(language.name, language.command).entry == language.entry
    assert language_of_file(language.entry).name == language.family
    assert get_lexer_by_name(language.lexer)


def test_other_names_and_endings_find_their_family():
    names = {"cpp17": "cpp", "c-clang": "c", "java21": "java", "python3.13": "python", "custom": "python"}
    assert {name: language_named(name).family for name in names} == names
    endings = {"a.C": "cpp", "A.CPP": "cpp", "a.cc": "cpp", "a.PY": "python"}
    assert {name: language_of_file(name).name for name in endings} == endings
    assert language_of_file("a.txt") is None


@pytest.mark.parametrize("language", SAMPLED)
def test_a_compile_error_points_to_its_line(grade, language):
    result = grade(language, program(language, "a +* b"))
    assert (result.verdict, result.hint) == ("CE", None)
    assert language_named(language).line_named_in(result.message) == 4


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("cpp", "python"),
        ("cpp", "c"),
        ("java", "cpp"),
        ("python", "java"),
        ("c", "pypy"),
        ("go", "cpp"),
        ("rust", "python"),
        ("javascript", "python"),
        ("python", "go"),
        ("cpp", "javascript"),
    ],
)
def test_a_source_in_another_language_is_told_so(grade, written, sent):
    result = grade(sent, program(written, "a + b"))
    assert result.verdict == "CE"
    assert f"looks like {LANGUAGES[written].title}, but" in str(result.hint.text)


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("java", "class Main {}"),
        ("c", "int mian() {}"),
        ("go", "package main\nfunc mian() {}"),
        ("go", "package a\nfunc main() {}"),
    ],
)
def test_a_missing_main_is_named(grade, language, source):
    result = grade(language, source)
    assert result.verdict == "CE"
    assert " main(" in str(result.hint.text)


@pytest.mark.parametrize("language", SAMPLED)
def test_a_mistake_is_named_and_shown_by_behaviour(scheduler, tmp_path, language):
    require(language in scheduler.host.runtimes, language)
    pairs = [(2, 2), (3, 4), (5, 7), (9, 11), (20, 31)]
    given = ProblemJson(
        title="Sum",
        cases=[{"input": f"{a} {b}\n", "answer": f"{a + b}\n", "sample": a < 4} for a, b in pairs],
        time_limit_ms=3000,
        reference=program("python", "a + b"),
        mistakes=[{"name": "product", "source": program("python", "a * b"), "hint": "Add them."}],
    )
    store = FolderStore(tmp_path)
    grader, source = Grader(read_json(given, store).problem, store), program(language, "a * b")
    assert scheduler.run(grader.grade(source, language)).hint.mistake == "product"
    assert scheduler.run(find_counterexample(grader.runner, source, language)).input == "3 4\n"


def test_an_export_names_the_family_of_an_operators_language():
    assert codes_for(["cpp17", "pypy", "python-plain"]) == ["cpp", "python3"]
