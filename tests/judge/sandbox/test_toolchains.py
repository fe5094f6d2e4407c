"""An operator's own languages and libraries, and builds that start processes."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from pydantic import ValidationError

from app.core.settings import Settings
from judge import languages
from judge.languages import language_named
from judge.sandbox import build
from judge.sandbox.model import MIB, CompileError, SandboxError
from tests.conftest import require
from tests.judge.languages.conftest import go, java, javascript, rust
from tests.judge.sandbox.conftest import open_sandbox
from tests.support.server import wait_until

PERL = {
    "title": "Perl",
    "entry": "solution.pl",
    "build": [["perl", "-c", "{entry}"]],
    "run": ["perl", "{program}"],
    "self_test": "my ($a, $b) = split ' ', <STDIN>; print $a + $b, qq(\\n);",
}
# Its build runs the source, which stands in for a toolchain that misbehaves.
SHELL = {
    "entry": "solution.sh",
    "build": [["sh", "{entry}"]],
    "run": ["sh", "{program}"],
    "reads": ["/bin/sleep", "/usr/bin/perl"],
    "build_time_limit_s": 1,
    "self_test": "true",
}


@pytest.fixture(autouse=True)
def _forgotten(monkeypatch):
    monkeypatch.setattr(languages, "_custom", {})


@pytest.fixture
def folder():
    """A folder that any user can enter, with a space in its name."""
    with tempfile.TemporaryDirectory(suffix=" libraries") as name:
        os.chmod(name, 0o755)
        yield Path(name)


@contextmanager
def sandbox_with(missing=(), **settings):
    with open_sandbox(missing) as sandbox:
        sandbox.host.runtimes |= {each.name: each for each in Settings(**settings).runtimes()}
        yield sandbox


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"toolchains": {"go": PERL}}, "the name go is taken"),
        ({"toolchains": {"perl": PERL | {"run": ["perl"]}}}, "run must name {program}"),
        ({"toolchains": {"perl": PERL | {"biuld": []}}}, "did you mean build"),
        ({"libraries": {"python": ["numpy"]}}, "python is none of"),
        ({"libraries": {"jav": ["a.jar"]}}, "jav is none of"),
    ],
)
def test_a_faulty_setting_is_named(settings, cause):
    with pytest.raises(ValidationError, match=cause):
        Settings(**settings)


def test_a_missing_program_or_library_is_named():
    settings = {"toolchains": {"perl": PERL | {"run": ["prel", "{program}"]}}, "libraries": {"c": ["-lnone"]}}
    with sandbox_with(**settings) as sandbox:
        for language, cause in {"perl": "prel is not installed", "c": "cannot find -lnone"}.items():
            require(language in sandbox.host.runtimes, language)
            with pytest.raises(SandboxError, match=cause):
                sandbox.call(sandbox.slot.self_test, language)


LIBRARIES = {
    "cpp17": (
        {"three.h": "int three();", "three.cpp": "int three() { return 3; }"},
        "g++ -c three.cpp && ar rc libthree.a three.o",
        ["-I{}", "-L", "{}", "-lthree"],
        '#include <three.h>\n#include <cstdio>\nint main() { printf("%d", three()); }',
    ),
    "java": (
        {"Three.java": "package lib; public class Three { public static int n = 3; }"},
        "javac -d . Three.java && jar cf three.jar lib",
        ["{}/three.jar"],
        java("System.out.print(lib.Three.n);", "static lib.Three unused(lib.Three t) { return t; }"),
    ),
    "javascript": ({"three.js": "exports.n = 3"}, "", ["{}"], javascript("console.log(require('three').n)")),
    "go": (
        {
            "go.mod": "module example.com/three\ngo 1.18",
            "three.go": "package three\nconst N = 3",
            "bad/bad.go": 'package bad\nimport "example.com/gone"',
        },
        "",
        ["{}"],
        go('_ = "example.com/three/bad"; fmt.Print(three.N)').replace(
            "main\n", 'main\nimport "example.com/three"\n', 1
        ),
    ),
    "rust": (
        {"three.rs": "pub fn n() -> i32 { 3 }"},
        "rustc --crate-type=rlib -Cextra-filename=-0abc three.rs",
        ["{}"],
        rust('print!("{}", three::n());'),
    ),
}


@pytest.mark.parametrize("language", LIBRARIES)
def test_an_operators_library_can_be_used(folder, language):
    require(language_named(language).is_installed(), language)
    files, command, words, source = LIBRARIES[language]
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    subprocess.run(command, shell=True, cwd=folder, check=True, umask=0o022)
    libraries = {language_named(language).family: [word.format(folder) for word in words]}
    with sandbox_with(libraries=libraries) as sandbox:
        assert sandbox.output(source, language=language) == "3"


def sleepers(seconds):
    return [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == ["sleep", seconds]]


def test_a_builds_processes_are_bounded_together_and_all_end(missing, monkeypatch):
    require(shutil.which("perl"), "perl")
    monkeypatch.setattr(build, "MEMORY_BYTES", 100 * MIB)
    seconds = f"20.{os.getpid()}"
    failures = {
        "perl -e '$a = 1 x 40e6; sleep 9' & perl -e '$a = 1 x 40e6; sleep 9' & wait": "MB of memory",
        "(perl -e '1 while times < 9' &); sleep 90": "took more than 1 s",
        "perl -e 'fork or last for 1 .. 300; sleep 9'": "too many processes|MB of memory",
    }
    with sandbox_with(missing, toolchains={"shell": SHELL}) as sandbox:
        sandbox.compile(f"sleep {seconds} & perl -e 'exit setpgrp'", "shell")
        assert not sleepers(seconds)
        for source, cause in failures.items():
            with pytest.raises(CompileError, match=cause):
                sandbox.compile(f"sleep {seconds} & {source}", "shell")
            assert not sleepers(seconds)
        building = sandbox.start(sandbox.slot.compile, "shell", f"sleep {seconds} & wait")
        wait_until(lambda: sleepers(seconds))
        sandbox.slot.interrupt()
        assert isinstance(building.exception(), SandboxError)
        wait_until(lambda: not sleepers(seconds))


def test_a_shortage_is_the_hosts_only_if_the_self_test_meets_it_too(folder):
    short = folder / "short"
    checking = f"[ ! -e '{short}' ] || {{ echo 'vfork: Resource temporarily unavailable'; exit 1; }}"
    toolchain = SHELL | {"build": [["sh", "-c", checking], ["sh", "{entry}"]], "reads": [str(folder)]}
    with sandbox_with(toolchains={"shell": toolchain}) as sandbox:
        with pytest.raises(CompileError, match="Cannot allocate memory"):
            sandbox.compile("echo Cannot allocate memory; exit 1", "shell")
        short.touch()
        with pytest.raises(SandboxError, match="cannot build at present"):
            sandbox.compile("true", "shell")
        short.unlink()
        assert sandbox.compile("true", "shell")


def test_a_compiler_that_is_killed_from_outside_is_tried_again(missing):
    require(shutil.which("g++"), "g++")
    with open_sandbox(missing) as sandbox:
        sandbox.call(sandbox.host.prepare, "cpp")
        others = set(psutil.Process().children(recursive=True))
        building = sandbox.start(sandbox.slot.compile, "cpp", "#include <iostream>\nint main() {}")

        def compilers():
            with suppress(psutil.Error):
                return [
                    each
                    for each in set(psutil.Process().children(recursive=True)) - others
                    if each.name() == "cc1plus"
                ]

        wait_until(compilers)[0].kill()
        assert building.result()


JOINS = r"""
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>
void *nap(void *nothing) { usleep(500000); return nothing; }
int main(int argc, char **argv) {
    if (argv[1][0] == '-') return 0;  // it is asked for its version
    static int word;
    int waited = syscall(SYS_futex, &word, 0, 0, 0) < 0 && errno == EAGAIN;
    int woke = syscall(SYS_futex, &word, 1, 1) < 0 && errno == EPERM;
    pthread_t thread;
    pthread_create(&thread, 0, nap, 0);
    pthread_join(thread, 0);
    printf("%d %d", waited, woke);
}"""


@pytest.mark.parametrize("missing", [(), ("seccomp",)], ids=["listening", "not listening"])
def test_a_program_with_libraries_shares_no_futex_and_sleeps_in_a_join(folder, missing):
    require(shutil.which("gcc"), "gcc")
    subprocess.run(["gcc", "-pthread", "-xc", "-", "-o", folder / "joins"], input=JOINS.encode(), check=True)
    toolchain = {"entry": "a.txt", "run": [str(folder / "joins"), "{program}"], "self_test": ""}
    with sandbox_with(missing, toolchains={"joins": toolchain}) as sandbox:
        run = sandbox.run("", language="joins")
    assert run.stdout == b"1 1"
    assert missing or run.cpu_ms < 50
