"""The two halves of a run: hand a program to a zygote, and make a result of what the watcher saw."""

import os
from collections.abc import Mapping, Sequence

from judge.sandbox import quick
from judge.sandbox.files import Sources, sealed_file
from judge.sandbox.inside import protocol
from judge.sandbox.model import MAX_THREADS, Limits, Program, Raised, RunResult, SandboxError
from judge.sandbox.runtimes import Runtime
from judge.sandbox.stage import Stage
from judge.sandbox.toolchain import STACK_FACTOR, launch_code
from judge.sandbox.watch import Watched, Watcher
from judge.sandbox.zygote import Zygote

# Address space is only a backstop: untouched pages, such as those of a big thread stack, are free.
_SPARE_ADDRESS_BYTES = 16 << 30
# The kernel refuses any one mapping that is larger than the host's memory.
_LARGEST_STACK_BYTES = os.sysconf("SC_PHYS_PAGES") // 2 * os.sysconf("SC_PAGE_SIZE")
_NO_FILES: Mapping[str, bytes] = {}
_STARTED = b"\0"  # begins the report, where a runtime confirms that its virtual machine has started


class RunRequest:
    """One program with its limits, arguments and files."""

    __slots__ = ("_allowed", "_args", "_limits", "_program", "_readable", "_writable", "folder", "runtime")

    def __init__(
        self,
        runtime: Runtime,
        stage: Stage,
        program: Program,
        limits: Limits,
        args: Sequence[str] = (),
        readable: Mapping[str, bytes] = _NO_FILES,
        writable: Sequence[str] = (),
    ) -> None:
        self.runtime = runtime
        self._program, self._allowed = runtime.launch(program, limits)
        self._limits, self._args, self._readable, self._writable = limits, args, readable, writable
        feedback_name = os.path.dirname(writable[0]) if writable else None
        self.folder = stage.folder((*self._program.files, *readable), feedback_name)

    def start(
        self, zygote: Zygote, sources: Sources, stdin: bytes | int, stdout: int | None = None
    ) -> Watcher:
        """Starts the program on an input or a pipe. Its output goes to the watcher, or else to `stdout`."""
        files: list[int] = []
        try:
            files.append(os.dup(stdin) if isinstance(stdin, int) else sealed_file(stdin))
            for content in self._readable.values():
                files.append(sealed_file(content))
            handed = [files[0], *sources.descriptors(self._program.files.values()), *files[1:]]
            invocation = self.folder, [self._program.entry, *self._program.args, *self._args]
            return _send(zygote, self._program.code, invocation, self._allowed, handed, stdout)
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
            zygote.feedback.take(self._writable) if zygote.feedback else {},
        )
        return self.runtime.settle(run, self._limits, self._allowed)

    def _raised(self, report: bytes) -> Raised | None:
        """Parses a report of an exception. It can be forged, so only a listed type and a real line pass."""
        name, _, number = report.decode("ascii", "replace").partition(" ")
        if name not in self.runtime.exceptions:
            return None
        line = int(number) if number.isdigit() else 0
        source = self._program.files[self._program.entry]
        return Raised(name, line if 1 <= line <= len(source.splitlines()) else None)


def start_command(zygote: Zygote, command: Sequence[str], limits: Limits, stdout: int) -> Watcher:
    """Starts one step of a build in the zygote's scratch folder."""
    assert zygote.feedback
    with open(sealed_file(b""), "rb", buffering=0) as stdin:
        invocation = str(zygote.feedback.path), list(command)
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
        None if invocation == zygote.blueprint.usual_invocation else invocation,
        limits.cpu_ms // 1000 + 2,
        limits.memory_bytes + MAX_THREADS * stack_bytes * stack_factor + _SPARE_ADDRESS_BYTES,
        stack_bytes,
        stdout is not None,
        limits.merges_stderr,
    )
    zygote.send(request, files if stdout is None else [*files, stdout])
    return Watcher(zygote, limits)
