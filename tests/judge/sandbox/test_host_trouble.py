"""A host's trouble is a SandboxError and never a program's result, and it ends with its cause."""

import ctypes
import os
import resource
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from judge.checking.programs import compiled_if_possible
from judge.languages import available_runtimes, header
from judge.languages.probing import cache_folder
from judge.model.problem import Source
from judge.sandbox import self_tests, slot, trees
from judge.sandbox.model import CompileError, Folder, SandboxError
from judge.scheduling.scheduler import on_slot, open_scheduler
from tests.conftest import require
from tests.judge.sandbox.conftest import LIMITS, open_sandbox
from tests.judge.sandbox.test_builds import precompile_stdio
from tests.support.server import wait_until

CLONE_NEWNS = 0x20000
PRINTS_OK = {
    "python": "import numpy.polynomial.legendre\nopen(__file__)\nprint('ok')",
    "c": '#include <stdio.h>\nint main() { puts("ok"); }',
    "java": 'class Main { public static void main(String[] args) { System.out.println("ok"); } }',
}
# Like many, this checker takes any exception for a wrong answer.
CHECKER = (
    "try:\n    with open('notes/note', 'w') as f: f.write(open('case').read())\nexcept OSError: exit(43)"
)


@pytest.fixture
def temporary(monkeypatch):
    """The folder for temporary files, in one that any user can enter."""
    with tempfile.TemporaryDirectory() as parent:
        os.chmod(parent, 0o755)
        (folder := Path(parent, "tmp")).mkdir()
        monkeypatch.setattr(tempfile, "tempdir", str(folder))
        yield folder


@pytest.fixture
def small_disk(temporary):
    """A disk that only this process and its children see, so that a killed test leaves no mount."""
    if ctypes.CDLL(None).unshare(CLONE_NEWNS):
        pytest.skip("only root can mount a small disk")
    subprocess.run(["mount", "--make-rprivate", "/"], check=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=48m,nr_inodes=200", "tmpfs", temporary], check=True)
    yield temporary
    subprocess.run(["umount", "--lazy", temporary], check=True)


@contextmanager
def filled(disk, spare_bytes=0, spare_files=None):
    (folder := disk / "filler").mkdir()
    if spare_files is None:
        (folder / "bytes").write_bytes(bytes(shutil.disk_usage(disk).free - spare_bytes))
    else:
        for name in range(os.statvfs(disk).f_favail - spare_files):
            (folder / str(name)).touch()
    yield
    shutil.rmtree(folder)


@contextmanager
def spare_descriptors(number):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = max(500, *map(int, os.listdir("/proc/self/fd"))) + 50  # a zygote needs high numbers
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limits[1]))
    taken = []
    with suppress(OSError):
        while True:
            taken.append(os.open(os.devnull, os.O_RDONLY))
    for _ in range(number):
        os.close(taken.pop())
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        for descriptor in taken:
            os.close(descriptor)


def attempt(sandbox, language):
    """Returns "ok", or the cause of the host's trouble. Any other result fails the test."""
    try:
        if language == "checker":
            run = sandbox.run(CHECKER, folder=Folder({"notes/": b""}, {"case": b"ok"}, ["notes/note"]))
            assert (run.exit_code, run.written) == (0, {"notes/note": b"ok"})
        else:
            assert sandbox.output(PRINTS_OK[language], language=language) == "ok"
    except SandboxError as error:
        return str(error)
    return "ok"


@pytest.mark.parametrize("language", ["c", "checker"])
def test_a_disk_may_fill_at_any_step(small_disk, language):
    with open_sandbox(["unshare"]) as sandbox:  # with namespaces, a working folder is in memory
        assert attempt(sandbox, language) == "ok"
        results = set()
        for spare in range(6):
            for room in ({"spare_bytes": 4096 * spare}, {"spare_files": spare}):
                with filled(small_disk, **room):
                    results.add(attempt(sandbox, language))
        results.discard("ok")
        assert results
        assert all("no space left" in each.lower() for each in results), results
        assert attempt(sandbox, language) == "ok"


def test_a_disk_that_was_full_is_noticed_after_a_little_is_freed(small_disk):
    source = (
        "import os, sys\ntry:\n    for name in 'abcdefghij': os.mkdir(name)\n"
        "except OSError: os.rmdir('a'); sys.exit(43)"
    )
    with open_sandbox(["unshare"]) as sandbox:
        assert sandbox.run(source).exit_code == 0
        with filled(small_disk, spare_files=8), pytest.raises(SandboxError, match="no space left"):
            sandbox.run(source)


def test_a_source_cannot_blame_a_nearly_full_disk(small_disk):
    sources = [
        "#error No space left on device",
        'asm(".error \\"No space left on device\\"");',
        'asm(".data\\n.fill 100000000, 1, 7");',
        'asm(".data\\n.rept 300000\\n.incbin \\"/usr/include/stdio.h\\"\\n.endr");',
    ]
    with open_sandbox(["unshare"]) as sandbox:
        assert attempt(sandbox, "c") == "ok"
        with filled(small_disk, spare_bytes=33 << 20):  # with less, nothing is built
            for source in sources:
                with pytest.raises(CompileError):
                    sandbox.compile(source + "\nint main() {}", "c")


def test_a_language_that_was_first_tried_on_a_full_disk_comes_back(small_disk, monkeypatch):
    monkeypatch.setattr(self_tests, "RETRY_S", 0.05)
    checker, failures = Source(language="c", entry="a.c", files={"a.c": PRINTS_OK["c"]}), []
    runtimes = [each for each in available_runtimes() if each.name in ("python", "c")]
    require(len(runtimes) == 2, "gcc")
    with open_scheduler(runtimes, slots=1) as scheduler:
        with filled(small_disk):
            scheduler.self_tests.run_in_background(0, failures.append)
            wait_until(lambda: failures)
            assert "No space left" in failures[0]
            assert not scheduler.run(on_slot(lambda slot: compiled_if_possible(slot, checker)))
        wait_until(lambda: "c" in scheduler.self_tests.passed())
        assert scheduler.run(on_slot(lambda slot: compiled_if_possible(slot, checker)))


def remove(path):
    """`rmtree` would need root, since a working folder's parent is closed even to its owner."""
    path.unlink() if path.is_symlink() else trees.remove_quietly(path)
    assert not os.path.lexists(path)


@pytest.mark.parametrize("language", ["python", "c", "checker"])
def test_what_is_removed_is_made_again(temporary, missing, language):
    with open_sandbox(missing) as sandbox:
        assert attempt(sandbox, language) == "ok"
        for pattern in (
            ".",
            "*",
            "*/run-*",
            "*/run-*/*/*",
            "*/*/programs/*",
            "*/*/programs/*/solution.*",
            "*/*/libraries-*/*",
        ):
            for path in [temporary] if pattern == "." else list(temporary.glob(pattern)):
                remove(path)
            assert attempt(sandbox, language) == "ok", pattern


def test_java_outlives_its_folder(temporary):
    with open_sandbox() as sandbox:
        program = sandbox.compile(PRINTS_OK["java"], "java")
        remove(temporary)
        assert sandbox.call(sandbox.slot.run, program, b"", LIMITS).stdout == b"ok\n"


def test_a_program_that_hides_its_failure_does_not_keep_the_folders_missing(temporary, monkeypatch):
    monkeypatch.setattr(slot, "_LOOK_EVERY_S", 0)
    with open_sandbox() as sandbox:
        program = sandbox.compile("try: print(len(open(__file__).read()) > 0)\nexcept OSError: print(False)")
        remove(temporary)
        assert sandbox.call(sandbox.slot.run, program, b"", LIMITS).stdout == b"True\n"


def test_the_header_is_made_again(temporary, missing, monkeypatch):
    monkeypatch.setattr(header, "_RETRY_S", -1000)
    with open_sandbox(missing) as sandbox:
        require("c" in sandbox.host.runtimes, "gcc")
        precompile_stdio(sandbox)
        for is_replaced in (False, True, False):
            assert attempt(sandbox, "c") == "ok"
            assert sandbox.host.prepare("c").toolchain.header.wait()
            assert attempt(sandbox, "c") == "ok"
            (file,) = temporary.glob("*/*/stdio.h.gch")
            shutil.rmtree(file.parents[1])
            if is_replaced:  # as by another server, which leaves us a rule for a folder that is gone
                cache_folder("headers")


@pytest.mark.parametrize("language", ["python", "c", "checker"])
def test_descriptors_may_run_out_at_any_step(language):
    with open_sandbox() as usual:
        strongest = usual.host.prepare("python").blueprint
    with open_sandbox() as sandbox:
        for spare in count(0, 2):
            with spare_descriptors(spare):
                result = attempt(sandbox, language)
            if result == "ok":
                break
            assert "Too many open files" in result or "Bad file descriptor" in result
        assert spare > 0
        blueprint = sandbox.host.prepare("c" if language == "c" else "python").blueprint
        assert (blueprint.namespaces, blueprint.nobody) == (strongest.namespaces, strongest.nobody)


def test_a_kill_is_the_hosts_only_while_the_kernel_kills_for_memory(sandbox, monkeypatch):
    source = "import os; os.kill(os.getpid(), 9)"
    assert sandbox.verdict(source) == "RE"
    monkeypatch.setattr(slot, "kills_for_memory", count().__next__)
    with pytest.raises(SandboxError, match="out of memory"):
        sandbox.run(source)


def test_a_compiler_that_runs_out_of_time_says_so(sandbox, monkeypatch):
    monkeypatch.setattr(slot, "_COMPILE_LIMITS", replace(slot._COMPILE_LIMITS, cpu_ms=20))
    with pytest.raises(CompileError, match="compiling took more than"):
        sandbox.compile("x = [1, 2, 3]\n" * 100_000)
