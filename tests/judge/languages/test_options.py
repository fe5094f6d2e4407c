"""Programs are built and run as whoever sent them expects."""

from base64 import b64encode

import pytest

from judge.executions.model import Item
from judge.executions.running import execute_some
from judge.languages.options import Build, client_options, options_for
from judge.model.validation import InvalidValue
from judge.sandbox.model import MIB, Limits
from judge.scheduling.scheduler import on_slot
from tests.conftest import require
from tests.judge.languages.conftest import java

MACROS = ("__OPTIMIZE__", "__STRICT_ANSI__", "ONLINE_JUDGE")
NATIVE = (
    '#include <stdio.h>\nint main() {\n#ifdef __cplusplus\nprintf("%ld ", __cplusplus / 100);\n#endif\n'
    + "".join(f'#ifdef {macro}\nputs("{macro}");\n#endif\n' for macro in MACROS)
    + "}"
)
JAVA = java(
    'if (System.getProperty("ONLINE_JUDGE") != null) System.out.println("ONLINE_JUDGE");'
    'try { assert 1 == 2; } catch (AssertionError e) { System.out.println("asserts"); }'
)


def output(scheduler, build, language, source):
    require(language in scheduler.host.runtimes, language)

    def run(slot):
        program = slot.compile(language, source, options_for(build, language))
        return slot.run(program, b"", Limits(5000, 64 * MIB, MIB))

    ended = scheduler.run(on_slot(run))
    assert ended.exit_code == 0, ended
    return ended.stdout.decode().split()


@pytest.mark.parametrize(
    ("build", "language", "printed"),
    [
        (Build.JUDGE, "cpp", "2020 __OPTIMIZE__ ONLINE_JUDGE"),
        (Build.JUDGE, "cpp17", "2017 __OPTIMIZE__ ONLINE_JUDGE"),
        (Build.EXECUTION, "cpp14", "2014 __OPTIMIZE__ ONLINE_JUDGE"),
        (Build.SANDBOXFUSION, "cpp", "2017 __STRICT_ANSI__"),
        (Build.JUDGE0, "cpp", "2014"),
        (Build.JUDGE0_GCC14, "cpp", "2017"),
        (Build.JUDGE0, "c", ""),
        (Build.JUDGE, "java", "ONLINE_JUDGE"),
        (Build.EXECUTION, "java", "ONLINE_JUDGE asserts"),
        (Build.SANDBOXFUSION, "java", "asserts"),
        (Build.JUDGE0, "java", ""),
    ],
)
def test_a_program_sees_the_settings_of_its_build(scheduler, build, language, printed):
    assert output(scheduler, build, language, JAVA if language == "java" else NATIVE) == printed.split()


@pytest.mark.parametrize("build", [Build.PROBLEM, Build.JUDGE0])
def test_a_function_without_its_return_comes_back_as_on_other_judges(scheduler, build):
    source = '#include <cstdio>\nint say(int n) { printf("%d ", n); }\nint main() { say(1); say(2); }'
    assert output(scheduler, build, "cpp", source) == ["1", "2"]


def test_an_operators_own_java_asserts_too():
    assert options_for(Build.EXECUTION, "java21") == ("-ea",)


def executed(scheduler, language, source, **fields):
    require(language in scheduler.host.runtimes, language)
    item = Item(source=source, language=language, cases=[{"answer": None}], **fields)
    result = scheduler.run(execute_some([item], Build.JUDGE0))[0]
    return result.compile_output or result.cases[0].stdout.decode()


@pytest.mark.parametrize(
    ("language", "options", "source", "shown"),
    [
        (
            "cpp",
            "-O2 -std=c++17 -D ONLINE_JUDGE -pipe -lm",
            NATIVE,
            "2017 __OPTIMIZE__ __STRICT_ANSI__ ONLINE_JUDGE",
        ),
        ("c", "-Wall -Werror", "int main() { int unused; }", "unused variable"),
        ("java", "-encoding UTF-8 --release 8", java("var a = 1;"), "Main.java:4: error"),
        ("java", "--release 99", java(""), "99"),
        (
            "rust",
            "-O --edition 2015",
            'fn main() { let async = cfg!(debug_assertions); print!("{}", async) }',
            "false",
        ),
    ],
)
def test_a_clients_options_take_effect(scheduler, language, options, source, shown):
    assert shown in " ".join(executed(scheduler, language, source, compiler_options=options.split()).split())


@pytest.mark.parametrize(
    ("language", "options"),
    [
        *(
            ("cpp", each)
            for each in ("-Wl,-z,now", "-Wp,-v", "-fplugin=a", "-B.", "@a", "-o a", "-D", "-O2\n")
        ),
        *(("java", each) for each in ("-J-ea", "-processor a", "-cp a", "-ea")),
        *(("rust", each) for each in ("-C linker=a", "-Zunpretty", "--extern a")),
        ("go", "-race"),
        ("python", "-pipe"),
    ],
)
def test_any_other_option_is_refused(language, options):
    with pytest.raises(InvalidValue, match="is not among the options"):
        client_options(language, options.split(" "))


@pytest.mark.parametrize(
    ("language", "source", "files"),
    [
        (
            "c",
            '#include "a/n.h"\nint main() { return puts(N) < 0; }',
            {"a/n.h": '#define N "3"', "b.c": "no"},
        ),
        ("java", java("System.out.println(Other.N);"), {"Other.java": "class Other { static int N = 3; }"}),
        ("c", 'int main() { return puts("3") < 0; }', {"solution.c/a": "", "solution.bin/a": ""}),
    ],
)
def test_a_build_finds_the_files_that_came_with_it(scheduler, language, source, files):
    encoded = {name: b64encode(text.encode()).decode() for name, text in files.items()}
    source = source if language == "java" else "#include <stdio.h>\n" + source
    assert executed(scheduler, language, source, files=encoded) == "3\n"
