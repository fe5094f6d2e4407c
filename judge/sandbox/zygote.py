"""The server's end of one zygote: start it, hand its waiting child a job, and learn how the child ended."""

import array
import marshal
import os
import select
import socket
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

from judge.sandbox.inside import protocol
from judge.sandbox.model import SandboxError
from judge.sandbox.view import View

_BOOT = "import sys; sys.path[0] = sys.argv[1]; from inside.zygote import main; main()"
_START_TIMEOUT_S = 120  # PyTorch, from a cold disk
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that a rejudge repeats
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "LD_BIND_NOW": "1",  # or every child would look up the same symbols again
}
_CREDENTIALS = struct.Struct("iII")
_ENDING = struct.Struct(protocol.ENDING_FORMAT)


@dataclass(frozen=True)
class Blueprint:
    executable: str
    view: View
    ruleset: int
    zygote_filter: bytes
    child_filter: bytes
    namespaces: bool
    nobody: bool


class Started(NamedTuple):
    pid: int  # as we see it
    own_pid: int  # as the child and the zygote see it


class Ending(NamedTuple):
    own_pid: int
    exit_code: int
    cpu_ms: int
    peak_bytes: int


class Zygote:
    """Dies with the thread that made it."""

    def __init__(self, blueprint: Blueprint, preload: Sequence[str]) -> None:
        self.is_another_user = blueprint.nobody
        self._jobs, their_jobs = socket.socketpair()
        self._jobs.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, True)
        self.endings, their_endings = os.pipe()
        self._ended = select.poll()
        self._ended.register(self.endings, select.POLLIN)
        view = blueprint.view
        settings: protocol.Settings = {
            "server": os.getpid(),
            "descriptors": [their_jobs.fileno(), their_endings, blueprint.ruleset],
            "zygote_filter": blueprint.zygote_filter,
            "child_filter": blueprint.child_filter,
            "namespaces": blueprint.namespaces,
            "nobody": blueprint.nobody,
            "roots": [str(path) for path in view.roots],
            "hidden": [str(path) for path in view.hidden],
            "libraries": [str(path) for path in view.libraries],
            "import_path": view.import_path,
            "preload": list(preload),
        }
        # Its standard streams are of the kinds that a run gets, so children can keep Python's objects.
        try:
            with their_jobs, open(os.memfd_create("settings"), "w+b", buffering=0) as stdin:
                os.pwrite(stdin.fileno(), marshal.dumps(cast(Any, settings), protocol.MARSHAL_VERSION), 0)
                self._process = subprocess.Popen(
                    [blueprint.executable, "-s", "-c", _BOOT, str(Path(__file__).parent)],
                    stdin=stdin,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    pass_fds=settings["descriptors"],
                    env=_ENVIRONMENT,
                    cwd="/",
                    start_new_session=True,  # Ctrl+C is for the server, which then drains
                )
        except OSError as error:
            self._jobs.close()
            os.close(self.endings)
            raise SandboxError(f"A zygote could not be started: {error}") from error
        finally:
            os.close(their_endings)
        self.preloaded_bytes = self._wait_until_ready()

    def send(self, job: protocol.Job, descriptors: Sequence[int]) -> None:
        body = marshal.dumps(job, protocol.MARSHAL_VERSION)
        message = len(body).to_bytes(protocol.LENGTH_BYTES, "little") + body
        rights = (socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", descriptors))
        sent = self._jobs.sendmsg([message], [rights])
        if sent < len(message):
            self._jobs.sendall(message[sent:])

    def started(self) -> Started | None:
        """The child's word, given once, that it is confined and has its job. None if it has not come yet."""
        try:
            word, extras, _, _ = self._jobs.recvmsg(4096, socket.CMSG_SPACE(12), socket.MSG_DONTWAIT)
        except BlockingIOError:
            return None
        if not word.isdigit():
            raise SandboxError(f"A run could not be set up: {word.decode(errors='replace') or 'no zygote'}")
        return Started(_CREDENTIALS.unpack(extras[0][2])[0], int(word))

    def has_ended(self, within_ms: int) -> bool:
        return bool(self._ended.poll(within_ms))

    def ending(self) -> Ending:
        record = os.read(self.endings, _ENDING.size)
        if not record:
            raise SandboxError("The zygote died.")
        pid, status, user_s, user_us, system_s, system_us, peak_kib = _ENDING.unpack(record)
        cpu_ms = (user_s + system_s) * 1000 + (user_us + system_us + 500) // 1000
        return Ending(pid, os.waitstatus_to_exitcode(status), cpu_ms, peak_kib * 1024)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> bytes:
        """Returns what it printed, which is only ever the reason why it could not start."""
        self.kill()
        self._jobs.close()
        os.close(self.endings)
        return self._process.communicate()[0]

    def _wait_until_ready(self) -> int:
        if self.has_ended(_START_TIMEOUT_S * 1000) and (word := os.read(self.endings, protocol.LENGTH_BYTES)):
            return int.from_bytes(word, "little") * 1024
        last_words = self.close().decode(errors="replace").strip().splitlines() or ["no reason given"]
        raise SandboxError(f"A zygote could not start: {last_words[-1]}")
