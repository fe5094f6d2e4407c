"""The two halves of a run: hand a program to a zygote, and make a result of what the watcher saw."""

import os
import re
from collections.abc import Sequence

from judge.sandbox import quick
from judge.sandbox.files import Sources, sealed_file
from judge.sandbox.folder import WorkingFolder
from judge.sandbox.inside import protocol
from judge.sandbox.model import (
    MAX_THREADS,
    Limits,
    Program,
    Raised,
    RunResult,
    SandboxError,
    Stop,
)
from judge.sandbox.runtimes import Runtime
from judge.sandbox.stage import Stage
from judge.sandbox.toolchain import STACK_FACTOR, launch_code
from judge.sandbox.watch import Watched, Watcher
from judge.sandbox.zygote import Zygote

# Address space is only a backstop: untouched pages, such as those of a big thread stack, are free.
_SPARE_ADDRESS_BYTES = 16 << 30
# The kernel refuses any one mapping that is larger than the host's memory.
_LARGEST_STACK_BYTES = os.sysconf("SC_PHYS_PAGES") // 2 * os.sysconf("SC_PAGE_SIZE")
_REFUSED_ROOM = re.compile(rb"[Nn]o space left on device|[Ff]ile too large")
_STARTED = b"\0"  # begins the report, where a runtime confirms that its virtual machine has started


class RunRequest:
    """One program with its limits, arguments and files."""

    __slots__ = ("_allowed", "_args", "_limits", "_program", "own_folder", "runtime")

    def __init__(
        self,
        runtime: Runtime,
        stage: Stage,
        program: Program,
        limits: Limits,
        args: Sequence[str] = (),
    ) -> None:
        self.runtime = runtime
        self._program, self._allowed = runtime.launch(program, limits)
        self._limits, self._args = limits, args
        self.own_folder = None if program.in_folder else stage.folder(tuple(program.files))

    def start(
        self, zygote: Zygote, sources: Sources, stdin: bytes | int, stdout: int | None = None
    ) -> Watcher:
        """Starts the program on an input or a pipe. Its output goes to the watcher, or else to `stdout`."""
        program, folder = self._program, zygote.folder
        given, readable, _ = program.folder
        folder.begin()
        if given or readable or program.in_folder:
            names = enumerate((*program.files, *readable), protocol.FIRST_FILE_FD)
            links = list(names)[0 if program.in_folder else len(program.files) :]
            folder.fill(given, {name: descriptor for descriptor, name in links})
        files: list[int] = []
        try:
            files.append(os.dup(stdin) if isinstance(stdin, int) else sealed_file(stdin))
            for content in readable.values():
                files.append(sealed_file(content))
            handed = [files[0], *sources.descriptors(program.files.values()), *files[1:]]
            path = f"{self.own_folder or folder.path}/{program.entry}"
            invocation = folder.path, path, [program.entry, *program.args, *self._args]
            return _send(zygote, program.code, invocation, self._allowed, handed, stdout)
        finally:
            for file in files:
                quick.close(file)

    def result(self, zygote: Zygote, watched: Watched) -> RunResult:
        ending, report = watched.ending, watched.report
        if getattr(self.runtime, "confirms_start", False):
            # A program can add to its report, but cannot take this back.
            if not report.startswith(_STARTED) and ending.exit_code > 0:
                said = " ".join(watched.stderr.decode(errors="replace").split())[:400]
                raise SandboxError(f"Language {self.runtime.name} could not start: {said}")
            report = report[1:]
        run = RunResult(
            ending.exit_code,
            watched.stopped,
            ending.cpu_ms,
            max(ending.peak_bytes - zygote.preloaded_bytes, 0),
            watched.stdout,
            watched.stderr,
            self._raised(report[:128]) if ending.exit_code else None,
            {},
        )
        if is_touched := zygote.folder.is_touched():
            run = self._with_files(run, zygote.folder)
        elif ending.exit_code:
            zygote.folder.require_intact()
        zygote.folder.end(is_touched)
        return self.runtime.settle(run, self._limits, self._allowed)

    def _with_files(self, run: RunResult, folder: WorkingFolder) -> RunResult:
        """Adds what the run left in its folder, and stops it in hindsight if that passes a limit."""
        if run.stopped is Stop.FOLDER or (made := folder.count_files()) is None:
            return run._replace(stopped=run.stopped or Stop.FOLDER)
        # One that met the kernel's bound may have removed its files as it failed.
        was_refused_room = bool(run.exit_code and _REFUSED_ROOM.search(run.stderr))
        folder.require_intact(was_refused_room)
        written = folder.fetch(self._program.folder.wanted, self._limits.output_bytes)
        if sum(map(len, written.values())) > self._limits.output_bytes:
            run = run._replace(stopped=run.stopped or Stop.OUTPUT)
        if was_refused_room:
            run = run._replace(stopped=run.stopped or Stop.FOLDER)
        return run._replace(written=written, left_files=made > 0)

    def _raised(self, report: bytes) -> Raised | None:
        """Parses a report of an exception. It can be forged, so only a listed type and a real line pass."""
        name, _, number = report.decode("ascii", "replace").partition(" ")
        if name not in self.runtime.exceptions:
            return None
        line = int(number) if number.isdigit() else 0
        source = self._program.files[self._program.entry]
        return Raised(name, line if 1 <= line <= len(source.splitlines()) else None)


def start_command(zygote: Zygote, command: Sequence[str], limits: Limits, stdout: int) -> Watcher:
    """Starts one step of a build in the zygote's working folder."""
    with open(sealed_file(b""), "rb", buffering=0) as stdin:
        invocation = zygote.folder.path, command[0], list(command)
        return _send(zygote, launch_code(limits.memory_bytes), invocation, limits, [stdin.fileno()], stdout)


def _send(
    zygote: Zygote,
    code: bytes,
    invocation: protocol.Invocation,
    limits: Limits,
    files: list[int],
    stdout: int | None,
) -> Watcher:
    stack_bytes = max(min(limits.memory_bytes, _LARGEST_STACK_BYTES), protocol.USUAL_STACK_BYTES)
    stack_factor = STACK_FACTOR if zygote.blueprint.launch else 1
    request = (
        code,
        None if invocation[1:] == zygote.usual_invocation[1:] else invocation,
        limits.cpu_ms // 1000 + 2,
        limits.memory_bytes + MAX_THREADS * stack_bytes * stack_factor + _SPARE_ADDRESS_BYTES,
        stack_bytes,
        stdout is not None,
        limits.merges_stderr,
    )
    zygote.send(request, files if stdout is None else [*files, stdout])
    return Watcher(zygote, limits)
