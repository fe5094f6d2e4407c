"""A hint on C or C++ is true of the program, or is not given."""

import pytest

from judge.languages import advice, c_hints, language_named
from judge.similarity.tokens import _cpu_limit
from judge.tutor import hints

GUARDED = '\n#ifndef ONLINE_JUDGE\nfreopen("a.in", "r", stdin);\n#endif\n'


def program(body, before=""):
    return f"#include <stdio.h>\n#include <stdlib.h>\n{before}\nint main() {{\n{body}\n}}"


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ('int n = 0; scanf("%d", n);', c_hints.BAD_MEMORY),
        ('volatile int zero = 0; printf("%d", 7 / zero);', advice.DIVIDED_BY_ZERO),
        ("char *volatile p = malloc(9); free(p); free(p);", c_hints.OVERWROTE),
        ("abort();", None),
        ("return 1;", hints.EXIT_CODE),
        ('int n; fscanf(fopen("in.txt", "r"), "%d", &n);', c_hints.OPENS_A_FILE),
        ('freopen("a.out", "w", stdout); puts("3");', c_hints.OPENS_A_FILE),
        (GUARDED, hints.NO_OUTPUT),
        ('if (getenv("LOCAL")) freopen("a.in", "r", stdin);', hints.NO_OUTPUT),
        ('// freopen("a.in", "r", stdin);\nputs("4");', None),
        ('printf("%I64d", 1LL << 40);', c_hints.I64),
        ('int n; printf("Enter n: "); scanf("%d", &n); puts("3");', hints.PROMPT),
        ('char s[9]; gets(s); puts("3");', None),  # the C library still has it
    ],
)
def test_a_failure_in_c_gets_its_hint(grade, body, hint):
    result = grade("c", program(body))
    assert (result.hint and result.hint.text) == hint


@pytest.mark.parametrize(
    ("before", "body", "hint"),
    [
        ('int show() { puts("3"); }', "show();", c_hints.NO_RETURN),
        ("int sign(int n) { if (n > 0) return 1; }", 'printf("%d", sign(getchar()));', None),
        ("int sign(int n) { if (n > 0) return 1; }", "sign(getchar()); __builtin_trap();", None),
        ("volatile int last; int f(int n) { last = f(n + 1); return last; }", "f(0);", hints.STACK_FULL),
        ("#include <assert.h>", "assert(getchar() == 0);", c_hints.ASSERTION),
        ("#include <string>", 'std::stoi("x");', c_hints.NOT_A_NUMBER),
        ("#include <vector>", "std::vector<int>().at(1);", c_hints.OUT_OF_RANGE),
        ("", "throw 1;", c_hints.UNCAUGHT),
    ],
)
def test_a_failure_in_cpp_gets_its_hint(grade, before, body, hint):
    result = grade("cpp", program(body, before))
    assert result.verdict != "AC"
    assert (result.hint and result.hint.text) == hint


@pytest.mark.parametrize(
    ("language", "before", "body", "words"),
    [
        ("c", "#include <conio.h>", "", "conio.h belongs to compilers for Windows"),
        ("c", "", 'int n; scanf_s("%d", &n);', "Here, use scanf."),
        ("c", "", "getch();", "no keyboard"),
        ("c", "", 'puts("3")；', "full-width"),
        ("c", "int f(int);", "f(1);", "f is called, but no body"),
        ("c", "#include <math.h>\nint y1;", "", "has its own y1"),
        ("c", "", "bool found = true;", "compiles as C++."),
        ("cpp", "", "char s[9]; gets(s);", "gets was removed"),
        ("cpp", "#include <iostream>", "char s[9]; std::cin >> s + 1;", "compiles as C++17."),
        ("cpp", "void f() throw(int) {}", "", "compiles as C++14."),
        ("cpp", "", "int requires = 0;", "compiles as C++17."),
    ],
)
def test_a_compile_error_gets_its_hint(grade, language, before, body, words):
    result = grade(language, program(body, before))
    assert result.verdict == "CE"
    assert words in str(result.hint.text)


def test_a_clash_with_the_programs_own_name_is_not_blamed_on_the_library(grade):
    result = grade("c", program("", "int total; int total(void) { return 0; }"))
    assert (result.verdict, result.hint) == ("CE", None)


@pytest.mark.parametrize("piece", ["/*", '"\\', "freopen(", "f(){", "void ", "#if\n", "#\\\n", " ", "a"])
def test_reading_a_source_takes_linear_time(piece):
    cpp, source = language_named("cpp"), piece * (200_000 // len(piece))
    with _cpu_limit(10):
        cpp.probe(source, False)
        assert cpp.advise_on_output(b"", source) is None
        assert not cpp.prompt.search(source)
