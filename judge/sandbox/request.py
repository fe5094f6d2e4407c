"""The two halves of a run: hand a program to a zygote, and make a result of what the watcher saw."""

import marshal
import os
import re
from collections.abc import Mapping, Sequence

from judge.sandbox import quick
from judge.sandbox.files import Sources, sealed_file
from judge.sandbox.folder import SOME_ROOM, WorkingFolder
from judge.sandbox.inside import protocol
from judge.sandbox.model import (
    MAX_THREADS,
    MIB,
    Limits,
    Program,
    Raised,
    RunResult,
    SandboxError,
    Stop,
)
from judge.sandbox.runtimes import Runtime
from judge.sandbox.stage import Stage
from judge.sandbox.toolchain import OUT_OF_MEMORY, PROGRAM, Toolchain, filled
from judge.sandbox.watch import Watched, Watcher
from judge.sandbox.zygote import Zygote

# Address space is only a backstop: untouched pages, such as those of a big thread stack, are free.
_SPARE_ADDRESS_BYTES = 16 << 30
# The kernel refuses any one mapping that is larger than the host's memory.
_LARGEST_STACK_BYTES = os.sysconf("SC_PHYS_PAGES") // 2 * os.sysconf("SC_PAGE_SIZE")
_REFUSED_ROOM = re.compile(rb"[Nn]o space left on device|[Ff]ile too large")
# The stack of an executed program has room beyond the memory limit, so that untouched parts of it are free
# and the watcher sees endless recursion before the kernel does.
_STACK_FACTOR = 2
_LEAST_STACK_BYTES = 8 * MIB  # its arguments must fit in a quarter


class RunRequest:
    """One program with its limits, arguments and files."""

    __slots__ = ("_allowed", "_args", "_limits", "_program", "_toolchain", "own_folder", "runtime")

    def __init__(
        self,
        runtime: Runtime,
        toolchain: Toolchain | None,
        stage: Stage,
        program: Program,
        limits: Limits,
        args: Sequence[str] = (),
    ) -> None:
        self.runtime, self._toolchain, self._program = runtime, toolchain, program
        self._allowed = toolchain.allowed(limits) if toolchain else limits
        self._limits, self._args = limits, args
        self.own_folder = None if program.in_folder else stage.folder(tuple(program.files))

    def start(
        self, zygote: Zygote, sources: Sources, stdin: bytes | int, stdout: int | None = None
    ) -> Watcher:
        """Starts the program on an input or a pipe. Its output goes to the watcher, or else to `stdout`."""
        program, folder = self._program, zygote.folder
        given, readable, _ = program.folder
        folder.begin()
        if program.in_folder and self._toolchain and self._toolchain.run[0] != PROGRAM:
            given = {**program.files, **given}  # an interpreter may look for where a link leads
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
            if self._toolchain:
                code = self._command(self._toolchain, folder.path, path)
                return _send(zygote, code, None, self._allowed, handed, stdout)
            invocation = folder.path, path, [program.entry, *program.args, *self._args]
            is_usual = invocation[1:] == zygote.usual_invocation[1:]
            return _send(
                zygote, program.code, None if is_usual else invocation, self._allowed, handed, stdout
            )
        finally:
            for file in files:
                quick.close(file)

    def result(self, zygote: Zygote, watched: Watched) -> RunResult:
        ending, report, toolchain = watched.ending, watched.report, self._toolchain
        if toolchain and ending.exit_code and not toolchain.is_jvm:
            report = self._report_of_executed(toolchain, watched)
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
        if toolchain and run.stderr:
            run = run._replace(stderr=_without_folder(run.stderr, self.own_folder or zygote.folder.path))
        if is_touched := zygote.folder.is_touched():
            run = self._with_files(run, zygote.folder)
        elif ending.exit_code:
            zygote.folder.require_intact()
        zygote.folder.end(is_touched)
        return toolchain.settle(run, self._limits, self._allowed) if toolchain else run

    def _command(self, toolchain: Toolchain, folder: str, path: str) -> bytes:
        """Returns the launcher's code."""
        values = {"program": path, "folder": folder, **toolchain.values_for(self._limits)}
        first, *rest = filled(toolchain.run, values, options=self._program.options)
        environment = {name: filled([text], values)[0] for name, text in toolchain.run_environment.items()}
        argv = [self._program.entry if first == path else first, *rest, *self._program.args, *self._args]
        return _launch_code(_STACK_FACTOR * self._allowed.memory_bytes, first, argv, folder, environment)

    def _report_of_executed(self, toolchain: Toolchain, watched: Watched) -> bytes:
        """Such a program cannot write a report, so any that there is comes from the launcher."""
        if watched.report not in (b"", protocol.OUT_OF_MEMORY) and toolchain.run[0] != PROGRAM:
            raise SandboxError(watched.report.decode(errors="replace"))
        if watched.report or watched.stopped:
            return watched.report
        merged = watched.stdout[-self._limits.stderr_bytes :] if self._limits.merges_stderr else b""
        return toolchain.report_in(watched.stderr or merged)

    def _with_files(self, run: RunResult, folder: WorkingFolder) -> RunResult:
        """Adds what the run left in its folder, and stops it in hindsight if that passes a limit."""
        if run.stopped is Stop.FOLDER or (made := folder.count_files()) is None:
            return run._replace(stopped=run.stopped or Stop.FOLDER)
        # One that met the kernel's bound may have removed its files as it failed.
        was_refused_room = bool(run.exit_code and _REFUSED_ROOM.search(run.stderr))
        folder.require_intact(folder.limits if was_refused_room else SOME_ROOM)
        written = folder.fetch(self._program.folder.wanted, self._limits.output_bytes)
        if sum(map(len, written.values())) > self._limits.output_bytes:
            run = run._replace(stopped=run.stopped or Stop.OUTPUT)
        if was_refused_room:
            run = run._replace(stopped=run.stopped or Stop.FOLDER)
        return run._replace(written=written, left_files=made > 0)

    def _raised(self, report: bytes) -> Raised | None:
        """Parses a report of an exception. It can be forged, so only a listed type and a real line pass."""
        name, _, number = report.decode("ascii", "replace").partition(" ")
        failures = (OUT_OF_MEMORY, *self._toolchain.failures) if self._toolchain else ()
        if name not in self.runtime.exceptions and name not in failures:
            return None
        line, program = int(number) if number.isdigit() else 0, self._program
        lines = program.lines if self._toolchain else len(program.files[program.entry].splitlines())
        return Raised(name, line if 1 <= line <= lines else None)


def start_command(
    zygote: Zygote, command: Sequence[str], environment: Mapping[str, str], limits: Limits
) -> Watcher:
    """Starts one command of a build in the zygote's working folder."""
    with open(sealed_file(b""), "rb", buffering=0) as stdin:
        code = _launch_code(limits.memory_bytes, command[0], list(command), zygote.folder.path, environment)
        return _send(zygote, code, None, limits, [stdin.fileno()], None)


def _launch_code(
    stack_bytes: int, path: str, argv: list[str], folder: str, environment: Mapping[str, str]
) -> bytes:
    """Returns what the launcher takes in place of a Python program's code."""
    settings = {"HOME": folder, "TMPDIR": folder, **environment}
    return marshal.dumps(
        (max(stack_bytes, _LEAST_STACK_BYTES), path, argv, settings), protocol.MARSHAL_VERSION
    )


def _without_folder(printed: bytes, folder: str) -> bytes:
    """Leaves a program's files their own names, in the trace that an interpreter prints."""
    prefix = os.fsencode(f"{folder}/")
    return printed.replace(b"file://" + prefix, b"").replace(prefix, b"")


def _send(
    zygote: Zygote,
    code: bytes,
    invocation: protocol.Invocation | None,
    limits: Limits,
    files: list[int],
    stdout: int | None,
) -> Watcher:
    stack_bytes = max(min(limits.memory_bytes, _LARGEST_STACK_BYTES), protocol.USUAL_STACK_BYTES)
    stack_factor = _STACK_FACTOR if zygote.blueprint.launch else 1
    request = (
        code,
        invocation,
        limits.cpu_ms // 1000 + 2,
        limits.memory_bytes + MAX_THREADS * stack_bytes * stack_factor + _SPARE_ADDRESS_BYTES,
        stack_bytes,
        stdout is not None,
        limits.merges_stderr,
    )
    zygote.send(request, files if stdout is None else [*files, stdout])
    return Watcher(zygote, limits)
