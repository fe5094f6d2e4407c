"""A branch's first steps: a fork of a zygote imports one more module, and becomes a zygote itself.

It imports under its zygote's Landlock rules and filter, while the server watches it as it does a run.
 It holds no source and no input, then or later.
"""

from __future__ import annotations

import _socket
import ctypes
import gc
import os
import struct
import sys
import time

from . import linux, program, protocol
from .protocol import ENDINGS_FD, LENGTH_BYTES, REPORT_FD, REQUESTS_FD, RULESET_FD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ARRIVALS = RULESET_FD + 1, RULESET_FD + 2  # the branch's socket, and its pipe of endings
_PEEK, _F_GETFD = 2, 1
_THREAD_GRACE_S = 0.2  # for one that a library has started and told to stop
# What a library does at its first use, each run would otherwise do again.
_REHEARSALS = {
    "matplotlib.pyplot": """
import io, matplotlib.figure, matplotlib.font_manager
close_fonts = matplotlib.font_manager._get_font.cache_clear
figure = matplotlib.figure.Figure()
axes = figure.subplots()
axes.plot([0, 1], label="a"), axes.legend()
figure.savefig(io.BytesIO(), format="png")
close_fonts()
""",
    # It makes a folder for compiled kernels, and would make that again.
    "torch._dynamo": "import os; os.rmdir(os.environ.pop('TORCHINDUCTOR_CACHE_DIR'))",
}

_length = ctypes.c_uint32.from_address(linux.private_memory(4096))  # of a request, which no child may learn


def is_asked_for() -> bool:
    """Whether the waiting request is for a branch. It ends the zygote if the server has let go of it."""
    if linux.libc.recv(REQUESTS_FD, ctypes.byref(_length), LENGTH_BYTES, _PEEK) <= 0:
        os._exit(0)
    return not _length.value


def fork() -> bool:
    """Takes that request. Returns False in the zygote, and True in the branch once it has its module."""
    _reap_branches()
    requests = _socket.socket(fileno=REQUESTS_FD)
    message = requests.recvmsg(protocol.BRANCH_REQUEST_BYTES, 1024)[0]
    requests.detach()
    if linux.call("fork"):
        os.closerange(_ARRIVALS[0], REPORT_FD)
        return False
    status = 1
    try:
        _set_up()
        _import(message[LENGTH_BYTES:].decode())
        if not (reason := _obstacle()):
            return True
        status = protocol.UNFORKABLE
    except BaseException as error:
        reason = repr(error)
    try:
        os.write(2, f"\n{reason}".encode())
        report(status)
    finally:
        os._exit(1)


def report(status: int) -> None:
    """Tells the watcher that the import has ended, in the words that would tell of a child's end."""
    cpu_us = round(time.process_time() * 1e6)
    os.write(ENDINGS_FD, struct.pack(protocol.ENDING_FORMAT, os.getpid(), status << 8, 0, cpu_us, 0, 0, 0))


def list_modules(known: frozenset[str] = frozenset()) -> None:
    with open(1, "wb", closefd=False) as stdout:
        stdout.write(protocol.MODULES + " ".join(map(str, sys.modules.keys() - known)).encode() + b"\n")


def _reap_branches() -> bool:
    """Returns whether any child is still alive."""
    while (ended := linux.libc.wait4(-1, None, os.WNOHANG, None)) > 0:
        pass
    return not ended


def _set_up() -> None:
    for arrival, number in zip(_ARRIVALS, (REQUESTS_FD, ENDINGS_FD)):
        os.dup2(arrival, number)
        os.close(arrival)
    linux.die_with_parent()
    for stream in (1, 2):
        os.set_blocking(stream, True)  # the run before shared these pipes
    os.lseek(0, 0, os.SEEK_SET)  # another branch may have moved it
    os.chdir(os.environ["HOME"])  # it may have been replaced
    os.write(REQUESTS_FD, os.getpid().to_bytes(4, sys.byteorder))


def _import(name: str) -> None:
    """Imports `a.b`, or for `a:b` asks the module for that attribute."""
    known = frozenset(sys.modules)
    sys.path[:] = ["/nonexistent", *sys.path[1:-1]]  # the two ends are each run's own
    module, *attributes = name.split(":")
    stop_noting = _note_unseeded_generators()
    __import__(module)
    found = sys.modules[module]
    for attribute in attributes:
        found = getattr(found, attribute)
    stop_noting()
    for rehearsed in _REHEARSALS.keys() & sys.modules.keys() - known:
        try:  # noqa: SIM105 (contextlib would make the zygote bigger)
            exec(_REHEARSALS[rehearsed], {})
        except Exception:  # another version of the library
            pass
    sys.path.sort(key=lambda path: path != "/nonexistent")
    gc.collect()
    sys.stdout.flush()
    sys.stderr.flush()
    if sys.modules.keys() <= known:
        raise ImportError("it loads nothing")
    list_modules(known)


def _note_unseeded_generators() -> Callable[[], None]:
    """Has each run seed them anew, as a fresh import would. Returns what ends the noting."""
    from random import Random

    def noting(self: Random, a: Any = None, version: int = 2) -> None:
        seed(self, a, version)
        program.unseeded[id(self)] = self
        if a is not None:
            del program.unseeded[id(self)]

    seed, Random.seed = Random.seed, noting  # type: ignore[method-assign]
    return lambda: setattr(Random, "seed", seed)


def _obstacle() -> str | None:
    """Returns what an import has done that a fork would lose, or that all runs would share."""
    deadline = time.monotonic() + _THREAD_GRACE_S
    while linux.thread_count() > 1:
        if time.monotonic() > deadline:
            return "it starts a thread"
        time.sleep(0.002)
    if _reap_branches():
        return "it starts a process"
    if any(linux.libc.fcntl(number, _F_GETFD) >= 0 for number in range(RULESET_FD + 1, REPORT_FD)):
        return "it keeps a file open"
    if os.lseek(0, 0, os.SEEK_CUR):
        return "it reads standard input"
    if any(not name.startswith(".") for name in os.listdir(os.environ["HOME"])):  # the others are caches
        return "it leaves a file"
    return None
