"""Programs are built and run as whoever sent them expects."""

import pytest

from judge.languages.options import Build, options_for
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
