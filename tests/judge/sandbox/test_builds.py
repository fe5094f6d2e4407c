"""A build is confined and bounded, and the precompiled header changes only its speed."""

import os
import re
import shutil
import tempfile
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

from judge.languages import LANGUAGES, header
from judge.languages.probing import cache_folder
from judge.sandbox import build
from judge.sandbox.model import MIB, CompileError
from judge.sandbox.slot import Slot
from tests.judge.sandbox.conftest import LIMITS, open_sandbox
from tests.judge.sandbox.test_containment import canary  # noqa: F401 (a fixture)

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")

INCLUDE = "#include <bits/stdc++.h>\n"
DOUBLING = "#define A0 1,\n" + "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(26))


def error_of(sandbox, source, language="cpp"):
    with pytest.raises(CompileError) as raised:
        sandbox.compile(source, language)
    return str(raised.value)


def precompile_stdio(sandbox):
    usual = sandbox.host.runtimes["c"]
    sandbox.host.runtimes["c"] = replace(usual, find=partial(usual.find, header="stdio.h"))


@pytest.fixture
def precompiled(sandbox):
    made = sandbox.host.prepare("cpp").toolchain.header
    assert made.wait()
    return made


@pytest.mark.parametrize(
    "attempt",
    [
        '#include "{}"',
        '#include "/proc/self/root{}"',
        'asm(".incbin \\"{}\\"");',
        'asm(".include \\"{}\\"");',
        '#line 1 "{}"\nerror;',  # the compiler quotes the line that it blames
    ],
)
def test_a_build_reads_no_file_of_the_host(sandbox, canary, attempt):  # noqa: F811
    assert "secret" not in error_of(sandbox, attempt.format(canary) + "\nint main() {}")


def test_a_build_finds_nothing_of_the_one_before(sandbox):
    error_of(sandbox, "not C", "c")
    assert "No such file" in error_of(sandbox, '#include "solution.c"')


def test_an_executable_cannot_name_a_loader(sandbox):
    loader = next(path for path in sandbox.host.prepare("c").toolchain.build_reads if "/ld-" in path)
    source = f'const char loader[] __attribute__((section(".interp"))) = "{loader}";\n'
    run = sandbox.run(
        source + "#include <sys/auxv.h>\nint main() { return getauxval(AT_BASE) ? 9 : 0; }", language="c"
    )
    assert run.exit_code in (0, 127)  # the linker ignored it, or the kernel was refused it


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (DOUBLING + "int a[] = {A26};", "MB of memory"),
        ('asm(".data\\n.fill 10000000, 1, 7");', "made a file of more than"),
        ("char a[10 << 20] = {1};", "made a file of more than"),
        ("volatile char a[1L << 40], b = a[0];", "global arrays"),
        ('#include "solution.cpp"', "nested depth"),
    ],
    ids=["macros", "assembler", "data", "arrays", "includes"],
)
def test_a_bomb_is_a_compile_error(sandbox, monkeypatch, source, reason):
    monkeypatch.setattr(build, "MEMORY_BYTES", 200 * MIB)
    monkeypatch.setattr(build, "FILE_BYTES", 8 * MIB)
    assert reason in error_of(sandbox, source + "\nint main() {}")
    assert sandbox.output("int main() {}", language="cpp") == ""


def test_an_endless_build_is_stopped(sandbox, monkeypatch):
    monkeypatch.setitem(vars(sandbox.host.prepare("cpp").toolchain), "build_ms", 300)
    source = "constexpr long f(long n) { for (int i = 0; i < 200000;) n += i++; return n; }\n"
    source += "".join(f"static_assert(f({n}));\n" for n in range(99))
    assert "took more than" in error_of(sandbox, source)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("int main() {\n  return x;\n}", 2),
        ("\n\n#include <nothing>", 3),
        (INCLUDE + "struct P {};\nint main() {\n  P p[2];\n  std::sort(p, p + 2);\n}", 5),
        ("int f();\nint main() { return f(); }", None),
        ("", None),
    ],
)
def test_an_error_names_its_line_and_no_path_of_the_host(sandbox, precompiled, source, line):
    message = error_of(sandbox, source)
    assert LANGUAGES["cpp"].line_named_in(message) == line
    assert not re.search(r"(?<![\w.+])/\w+/|\.\./|x86_64|emberjudge", message), message


def test_a_folder_is_built_from_all_its_files_and_runs_on_any_slot(sandbox):
    sources = {
        "main.cpp": '#include <lib.h>\n#include "sub/two.h"\nint main() { return one() + TWO; }',
        "lib.h": "int one();",
        "sub/two.h": "#define TWO 2",
        "-o one.cc": "int one() { return 1; }",
        "@options.cpp": "#include <stdio.h>",
        "stdio.h": "#error not the real one",
    }
    program = sandbox.call(sandbox.slot.compile_folder, "cpp", "main.cpp", sources)
    with closing(Slot(sandbox.host)) as other:
        assert other.run(program, b"", LIMITS).exit_code == 3


def test_an_operator_can_add_another_standard():
    source = '#include <cstdio>\nint main() { printf("%ld %d", __cplusplus, ONLINE_JUDGE); }'
    with open_sandbox(commands={"cpp14": ["g++", "-std=c++14"]}) as sandbox:
        assert sandbox.output(source, language="cpp14") == "201402 1"
        assert sandbox.output(source, language="cpp") == "202002 1"


@pytest.mark.parametrize(
    ("opening", "is_used"),
    [
        (INCLUDE, True),
        ("// why?\r\n/* two\n * lines **/ # include<bits/stdc++.h>", True),
        ("#define NDEBUG\n" + INCLUDE, False),
        ('#pragma GCC optimize("O3")\n' + INCLUDE, False),
        ("/* a */\n#define NDEBUG\n/* b */" + INCLUDE, False),
        ("// a\r#define NDEBUG\n" + INCLUDE, False),
        ("// continued \\\n" + INCLUDE, False),
        ("/* ends *\\\n/\n#define NDEBUG\n/* */" + INCLUDE, False),
        ("#include <vector>\n", False),
    ],
)
def test_the_header_is_used_only_at_the_very_start(precompiled, opening, is_used):
    assert (precompiled.folder_for([opening.encode()]) is not None) == is_used


def test_a_source_means_the_same_with_the_header_at_hand(sandbox, precompiled):
    source = "int main() { std::vector<int> v(1); return v[v.capacity()] * 0; }"
    assert sandbox.verdict(INCLUDE + source, language="cpp") == "AC"
    assert sandbox.verdict("#define _GLIBCXX_ASSERTIONS\n" + INCLUDE + source, language="cpp") == "RE"
    assert "vector" in error_of(sandbox, source)


@pytest.fixture
def own_cache(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield cache_folder("headers")


def test_a_header_is_made_once_really_used_and_old_ones_go(own_cache):
    for number in range(header.KEPT_HEADERS + 2):
        (own_cache / str(number)).mkdir()
    made = []
    for _ in range(2):
        with open_sandbox() as sandbox:
            precompile_stdio(sandbox)
            assert sandbox.host.prepare("c").toolchain.header.wait()
            (file,) = own_cache.glob("*/stdio.h.gch")
            made.append(file.stat().st_mtime_ns)
            # The compiler would find this before the real header, had it not taken the precompiled one.
            file.with_suffix("").write_text("#error not precompiled")
            assert sandbox.output('#include <stdio.h>\nint main() { puts("used"); }', language="c") == "used"
    assert made[0] == made[1]
    assert len(list(own_cache.iterdir())) == header.KEPT_HEADERS


def test_a_cache_that_others_can_write_to_is_not_used(own_cache):
    own_cache.chmod(0o777)
    assert cache_folder("headers") is None


def test_a_compiler_that_brings_its_own_linker_builds_with_it(own_cache):
    """Conda's GCC does, spells its paths with `..`, and parts a -L from its folder."""
    (tools := own_cache.parent / "tools").mkdir()
    tools.chmod(0o755)
    shutil.copy(shutil.which("ld"), tools)
    with open_sandbox() as sandbox:
        usual = sandbox.host.runtimes["c"]
        options = f"-B{tools}/../tools/", "-L", str(tools)
        sandbox.host.runtimes["c"] = replace(usual, command=(*usual.command, *options))
        assert sandbox.output('#include <stdio.h>\nint main() { puts("own"); }', language="c") == "own"
        with pytest.raises(CompileError, match=r"^ld: "):
            sandbox.compile("int missing(); int main() { return missing(); }", "c")
