"""Tries each layer of the sandbox with a real program that should be stopped by it."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from judge.sandbox.host import Host
from judge.sandbox.model import MIB, Limits, RunResult, SandboxError, Stop
from judge.sandbox.runtimes import DEFAULT_LANGUAGE, Runtime
from judge.sandbox.slot import Slot
from judge.sandbox.view import landlock_abi

_LIMITS = Limits(cpu_ms=300, memory_bytes=64 * MIB, output_bytes=MIB)
_NAMESPACE_ADVICE = (
    "This layer is optional. To add it, allow unprivileged user namespaces: the sysctls are "
    "user.max_user_namespaces and, on Ubuntu, kernel.apparmor_restrict_unprivileged_userns."
)
_CAPABILITIES = """
import ctypes
libc, sets = ctypes.CDLL(None), (ctypes.c_uint32 * 6)(*[1] * 6)
print(libc.capget((ctypes.c_uint32 * 2)(0x20080522, 0), sets), sum(sets))
"""


class Finding(NamedTuple):
    subject: str
    works: bool
    detail: str
    needed: bool = True


def check_host(runtimes: Iterable[Runtime], private: Iterable[Path]) -> Iterator[Finding]:
    try:
        with closing(Host(runtimes, private)) as host, closing(Slot(host)) as slot:
            yield from _layers(slot)
            yield from (_language(slot, language) for language in host.runtimes)
    except SandboxError as error:
        yield Finding("sandbox", False, str(error))


def _layers(slot: Slot) -> Iterator[Finding]:
    def run(source: str) -> RunResult:
        return slot.run(slot.compile(DEFAULT_LANGUAGE, source), b"", _LIMITS)

    def is_refused(source: str) -> bool:
        raised = run(source).raised
        return raised is not None and raised.type == "PermissionError"

    prepared = slot.host.prepare(DEFAULT_LANGUAGE)
    confined = is_refused("import os; os.fork()") and is_refused("import socket; socket.socket()")
    yield Finding("seccomp", confined, "no new processes and no sockets")
    # That file exists with or without a mount namespace, so only Landlock can be what refuses it.
    readable = not is_refused("open('/proc/self/status')")
    yield Finding(
        "Landlock", not readable, f"ABI {landlock_abi()}; only the interpreter and its libraries can be read"
    )
    yield Finding("privileges", run(_CAPABILITIES).stdout == b"0 0\n", "no capabilities")
    yield Finding("time limit", run("while True: pass").stopped is Stop.TIME, "an endless loop is stopped")
    hog = run("hog = b'x' * (128 << 20)")
    # The watcher counts page tables too, so it may stop the hog with its resident size just under the limit.
    is_caught = hog.stopped is Stop.MEMORY or hog.memory_bytes > _LIMITS.memory_bytes
    yield Finding("memory limit", is_caught, "resident memory is measured")

    with tempfile.NamedTemporaryFile() as canary:
        is_hidden = (
            run(f"import os; print(os.path.exists({canary.name!r}), os.getppid())").stdout == b"False 1\n"
        )
    detail = (
        "own mounts, processes and network"
        if is_hidden
        else " ".join([*prepared.refusals[:1], _NAMESPACE_ADVICE])
    )
    yield Finding("namespaces", is_hidden, detail, needed=False)
    if os.geteuid() == 0:
        is_nobody = run("import os; print(os.getuid())").stdout != b"0\n"
        advice = "programs run as root, without capabilities; serve as an ordinary user instead"
        yield Finding("user", is_nobody, "programs run as nobody" if is_nobody else advice, needed=False)


def _language(slot: Slot, language: str) -> Finding:
    subject, needed = f"language {language}", language == DEFAULT_LANGUAGE
    try:
        slot.self_test(language)
    except SandboxError as error:
        return Finding(subject, False, str(error), needed)
    version, libraries = slot.host.describe(language)
    return Finding(subject, True, ", ".join([f"version {version}", *libraries]), needed)
