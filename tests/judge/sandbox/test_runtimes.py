import importlib.util
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pyseccomp
import pytest

from judge.languages import available_runtimes
from judge.sandbox import view
from judge.sandbox.checkup import check_host
from judge.sandbox.compile_group import CompileGroup
from judge.sandbox.model import SHORT_SOURCE, CompileError, SandboxError
from judge.sandbox.runtimes import Runtime
from judge.scheduling.scheduler import on_slot, open_scheduler
from tests.conftest import require
from tests.judge.sandbox.conftest import LIMITS, open_sandbox
from tests.support.server import ROOT

PYTHON = Runtime("python", sys.executable)


@pytest.mark.parametrize(
    ("source", "has", "lacks"),
    [
        ("print(1)", "math", "re"),
        ("import sys, math", "math", "re"),
        ("import sys; from collections import deque", "collections", "decimal"),
        ("import os.path, heapq as h", "heapq", "numpy"),
        ("def f():\n    from fractions import Fraction", "fractions", "numpy"),
        ("import decimal\nfrom numpy.linalg import inv", "numpy", "torch"),
    ],
)
def test_the_smallest_fitting_zygote_is_chosen(source, has, lacks):
    assert has in PYTHON.preload_for(source)
    assert lacks not in PYTHON.preload_for(source)


def test_an_operators_interpreter_becomes_a_language():
    """The interpreter under the virtual environment, which need not have numpy."""
    with open_scheduler(available_runtimes(pythons={"other": sys._base_executable}), slots=1) as scheduler:
        scheduler.self_test("other")
        source = "import sys, decimal\nprint(sys.executable)"
        run = scheduler.run(on_slot(lambda slot: slot.run(slot.compile("other", source), b"", LIMITS)))
    assert run.stdout.decode().strip() == sys._base_executable


@pytest.mark.parametrize(
    ("path", "cause"), [("/no/such/python", "No such file"), ("/bin/true", "not a working")]
)
def test_an_interpreter_that_does_not_work_is_named(path, cause):
    with open_sandbox(python=path) as sandbox, pytest.raises(SandboxError, match=f"{path}: .*{cause}"):
        sandbox.run("print(1)")


def test_a_folder_is_readable_through_links_and_parent_steps(missing):
    """As a compiler spells its own: `bin/../lib/gcc/13/../../include`."""
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        for folder in ("release/bin", "release/gcc/13", "headers"):
            (top / folder).mkdir(parents=True)
        (top / "headers/a.h").write_text('"found"')
        (top / "current").symlink_to("release")
        (top / "release/include").symlink_to("../headers")
        top.chmod(0o755)
        spelled = top / "current/bin/../gcc/13/../../include"
        with open_sandbox(missing, commands={"c": ["gcc", f"-I{spelled}"]}) as sandbox:
            source = "#include <stdio.h>\nint main() { puts(\n#include <a.h>\n); }"
            assert sandbox.output(source, language="c") == "found"


def test_pytorch_is_preloaded_reseeded_and_not_charged_for(scheduler):
    require(importlib.util.find_spec("torch"), "PyTorch")
    source = (
        "import torch\n"
        "layer = torch.nn.Conv1d(2, 2, 2, padding=1).double()\n"
        "output = torch.softmax(layer(torch.ones(1, 2, 3).double()), -1)\n"
        "print(torch.get_num_threads(), output.shape[-1], torch.rand(1).item())"
    )

    def twice(slot):
        return [slot.run(slot.compile("pytorch", source), b"", LIMITS) for _ in range(2)]

    scheduler.self_test("pytorch")
    first, second = scheduler.run(on_slot(twice))
    assert (first.stdout[:4], first.stderr) == (b"1 4 ", b"")
    assert first.stdout != second.stdout
    assert first.memory_bytes < LIMITS.memory_bytes / 4


def test_the_checkup_passes_here_and_says_which_layers_are_on(missing):
    with open_sandbox(missing) as sandbox:
        checks = sandbox.call(lambda: {each.subject: each for each in check_host([PYTHON], [])})
    assert all(each.works for each in checks.values() if each.needed)
    assert {"seccomp", "Landlock", "memory limit", "language python"} <= checks.keys()
    if missing:
        assert not checks["namespaces"].works
        assert "max_user_namespaces" in checks["namespaces"].detail


def test_the_checkup_names_libraries_as_pip_does():
    runtime = Runtime("python", sys.executable, libraries=("python-multipart", "no-such-library"))
    assert list(check_host([runtime], []))[-1].detail.endswith(", python-multipart")


def test_the_checkup_says_how_to_get_landlock():
    with open_sandbox(["landlock_create_ruleset"]) as sandbox:
        (check,) = sandbox.call(lambda: list(check_host([PYTHON], [])))
    assert (check.works, check.needed) == (False, True)
    assert "Linux 5.13" in check.detail


def failures(checks):
    return " ".join(each.detail for each in checks if each.needed and not each.works)


def test_a_library_that_landlock_does_not_match_is_named_and_stops_the_start(monkeypatch):
    """Leaving a rule out has the effect of a file system whose inodes change under it."""
    grants = view._grants
    monkeypatch.setattr(
        view, "_grants", lambda path, hidden: () if path.name == "numpy" else grants(path, hidden)
    )
    with open_sandbox(["unshare"]) as sandbox:
        assert re.search(
            "cannot read .*/numpy .*Landlock", sandbox.call(lambda: failures(check_host([PYTHON], [])))
        )
        with pytest.raises(SandboxError, match="Landlock"):
            sandbox.call(sandbox.slot.self_test, "python")


def test_an_old_libseccomp_is_named(monkeypatch):
    resolve = pyseccomp.resolve_syscall
    monkeypatch.setattr(
        pyseccomp,
        "resolve_syscall",
        lambda arch, call: -1 if "landlock" in str(call) else resolve(arch, call),
    )
    assert "libseccomp is too old" in failures(check_host([PYTHON], []))


@pytest.mark.parametrize(("option", "kib"), [("-v", 8_000_000), ("-d", 8_000_000), ("-s", 8192)])
def test_a_hosts_own_memory_limit_is_named(option, kib):
    script = "from judge.sandbox.checkup import check_host; print(*check_host([], []))"
    command = ["sh", "-c", f'ulimit {option} {kib} && exec "$@"', "sh", sys.executable, "-c", script]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert re.search(f"works=False.* {kib} KiB .*ulimit -H {option}", printed)


def test_each_source_of_a_group_gets_its_own_program_or_error(scheduler):
    long = "print(3)\n" + "#" * SHORT_SOURCE
    group = CompileGroup("python", ["print(1)", "print(", "print(2)", "print(2)", long])

    def output_of(source):
        return scheduler.run(on_slot(lambda slot: slot.run(group.compile(slot, source), b"", LIMITS))).stdout

    with pytest.raises(CompileError, match="never closed"):
        output_of("print(")
    assert list(map(output_of, ["print(2)", long, "print(1)", "print(2)"])) == [
        b"2\n",
        b"3\n",
        b"1\n",
        b"2\n",
    ]
