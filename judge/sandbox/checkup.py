"""Tries each layer of the sandbox with a real program that should be stopped by it."""

import os
import shlex
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.sandbox.host import Host
from judge.sandbox.model import MIB, Limits, RunResult, SandboxError, Stop
from judge.sandbox.runtimes import DEFAULT_LANGUAGE, Runtime
from judge.sandbox.slot import Slot
from judge.sandbox.view import landlock_abi

_LIMITS = Limits(cpu_ms=30_000, memory_bytes=64 * MIB, output_bytes=MIB)  # enough for an emulated processor
_NAMESPACE_ADVICE = (
    "This layer is optional. To add it, allow unprivileged user namespaces: the sysctls are "
    "user.max_user_namespaces and, on Ubuntu, kernel.apparmor_restrict_unprivileged_userns."
)
_CAPABILITIES = """
import ctypes
libc, sets = ctypes.CDLL(None), (ctypes.c_uint32 * 6)(*[1] * 6)
print(libc.capget((ctypes.c_uint32 * 2)(0x20080522, 0), sets), sum(sets))
"""
# A server writes the bytecode of what it imports itself, so these are modules that it does not.
_UNCOMPILED_FOLDER = """
import importlib.util, os
if not all(os.path.exists(importlib.util.find_spec(name).cached) for name in ("cmd", "sched", "wave")):
    print(os.path.dirname(os.__file__), end="")
"""


class Check(NamedTuple):
    subject: str
    works: bool
    detail: str
    needed: bool = True


def check_host(runtimes: Iterable[Runtime], private: Iterable[Path]) -> Iterator[Check]:
    try:
        with closing(Host(runtimes, private)) as host, closing(Slot(host)) as slot:
            yield from _layers(slot)
            for language in host.runtimes:
                yield from _language(slot, language)
    except SandboxError as error:
        yield Check("sandbox", False, str(error))


def _layers(slot: Slot) -> Iterator[Check]:
    def run(source: str, limits: Limits = _LIMITS) -> RunResult:
        return slot.run(slot.compile(DEFAULT_LANGUAGE, source), b"", limits)

    def is_refused(source: str) -> bool:
        raised = run(source).raised
        return raised is not None and raised.type == "PermissionError"

    prepared = slot.host.prepare(DEFAULT_LANGUAGE)
    confined = is_refused("import os; os.fork()") and is_refused("import socket; socket.socket()")
    yield Check("seccomp", confined, "no new processes and no sockets")
    # That file exists with or without a mount namespace, so only Landlock can be what refuses it.
    readable = not is_refused("open('/proc/self/status')")
    yield Check(
        "Landlock", not readable, f"ABI {landlock_abi()}; only the interpreter and its libraries can be read"
    )
    yield Check("privileges", run(_CAPABILITIES).stdout == b"0 0\n", "no capabilities")
    loop = run("while True: pass", replace(_LIMITS, cpu_ms=100))
    yield Check("time limit", loop.stopped is Stop.TIME, "an endless loop is stopped")
    hog = run("hog = b'x' * (128 << 20)")
    # The watcher counts page tables too, so it may stop the hog with its resident size just under the limit.
    is_caught = hog.stopped is Stop.MEMORY or hog.memory_bytes > _LIMITS.memory_bytes
    yield Check("memory limit", is_caught, "resident memory is measured")

    with tempfile.NamedTemporaryFile() as canary:
        is_hidden = (
            run(f"import os; print(os.path.exists({canary.name!r}), os.getppid())").stdout == b"False 1\n"
        )
    detail = "own mounts, processes and network"
    if not is_hidden:
        detail = ". ".join([*prepared.refusals[:1], _NAMESPACE_ADVICE])
    yield Check("namespaces", is_hidden, detail, needed=False)
    if os.geteuid() == 0:
        is_nobody = run("import os; print(os.getuid())").stdout != b"0\n"
        advice = "programs run as root, without capabilities; serve as an ordinary user instead"
        yield Check("user", is_nobody, "programs run as nobody" if is_nobody else advice, needed=False)

    detail = "the standard library is compiled"
    if folder := os.fsdecode(run(_UNCOMPILED_FOLDER).stdout):
        python = slot.host.runtimes[DEFAULT_LANGUAGE].executable
        command = shlex.join([python, "-m", "compileall", "-qq", folder])
        detail = f"each case compiles the standard modules that it imports. To mend that, run `{command}`"
    yield Check("bytecode", not folder, detail, needed=False)


def _language(slot: Slot, language: str) -> Iterator[Check]:
    subject, needed = f"language {language}", language == DEFAULT_LANGUAGE
    try:
        slot.self_test(language)
    except SandboxError as error:
        yield Check(subject, False, str(error), needed)
        return
    version, libraries = slot.host.describe(language)
    if not (folders := list(map(str, slot.host.prepare(language).view.watched))):
        yield Check(subject, True, ", ".join([f"version {version}", *libraries]), needed)
        return
    detail = f"version {version}, with the {len(libraries)} packages installed in {' and '.join(folders)}"
    yield Check(subject, True, ": ".join(filter(None, [detail, ", ".join(libraries)])), needed)
    packages = [marker.parent for folder in folders for marker in Path(folder).glob("*/__init__.py")]
    if sum((package / "__pycache__").is_dir() for package in packages) < len(packages) * 3 / 4:
        command = shlex.join([slot.host.runtimes[language].executable, "-m", "compileall", "-qq", *folders])
        detail = f"its packages are compiled again whenever they are loaded. To mend that, run `{command}`"
        yield Check(f"bytecode of {language}", False, detail, needed=False)
