"""A slot runs one program at a time, on zygotes of its own. It belongs to the one thread that uses it."""

import os
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.sandbox.feedback import FeedbackFolder
from judge.sandbox.files import Sources, sealed_file
from judge.sandbox.host import Host
from judge.sandbox.huge_pages import stranded_bytes
from judge.sandbox.inside import protocol
from judge.sandbox.model import (
    MAX_THREADS,
    MIB,
    Cancelled,
    CompileError,
    Limits,
    Program,
    Raised,
    RunResult,
    SandboxError,
)
from judge.sandbox.runtimes import Runtime
from judge.sandbox.watch import watch
from judge.sandbox.zygote import Zygote

_TRIES = 3
_SHUTTING_DOWN = "The judge is shutting down."
_COMPILE_LIMITS = Limits(cpu_ms=10_000, memory_bytes=512 * MIB, output_bytes=16 * MIB)
# Address space is only a backstop: untouched pages, such as those of a big thread stack, are free.
_SPARE_ADDRESS_BYTES = 16 << 30
# The kernel refuses any one mapping that is larger than the host's memory.
_LARGEST_STACK_BYTES = os.sysconf("SC_PHYS_PAGES") // 2 * os.sysconf("SC_PAGE_SIZE")
# Preloaded modules were read before Landlock applied, so importing those would prove nothing.
_FIND_UNREADABLE = """
import os, sys
for path in sys.stdin.buffer.read().split(b"\\0"):
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError:
        sys.stdout.buffer.write(path)
        break
"""


class _Kind(NamedTuple):
    """What tells a slot's zygotes apart."""

    language: str
    preload: tuple[str, ...]
    has_feedback: bool = False  # such a zygote never runs a submission
    huge_pages: bool = True


class Slot:
    def __init__(self, host: Host) -> None:
        self.host = host
        # Any thread may set this. Runs then raise `Cancelled`, the one in progress too, until it is cleared.
        self.cancelled = False
        self._interrupted = False
        self._at_work: Zygote | None = None
        self._sources = Sources()
        self._zygotes: dict[_Kind, Zygote] = {}

    def compile(self, language: str, source: str) -> Program:
        self.host.prepare(language)
        entry = self.host.runtimes[language].entry
        return self.compile_folder(language, entry, {entry: source})

    def compile_folder(self, language: str, entry: str, sources: Mapping[str, str]) -> Program:
        """Compiles in a confined child, since a hostile source can crash the compiler or make it hog."""
        self.host.prepare(language)
        runtime = self.host.runtimes[language]
        files = {name: text.removeprefix("\ufeff").encode() for name, text in sources.items()}
        compiler, stdin, args = runtime.compilation(entry, files)
        result = self.run(compiler, stdin, _COMPILE_LIMITS, args=args)
        if result.exit_code != 0 or result.stopped:
            message = result.stderr.decode(errors="replace").rstrip()
            raise CompileError(message or "The source is too large or too deeply nested to compile.")
        return runtime.program(entry, files, result.stdout)

    def run(
        self,
        program: Program,
        stdin: bytes,
        limits: Limits,
        *,
        args: Sequence[str] = (),
        readable: Mapping[str, bytes] | None = None,
        writable: Sequence[str] = (),
    ) -> RunResult:
        """Runs a program once.

        Only a problem's own programs get `readable` and `writable`, which are paths in the working folder.
        All of `writable` lie in one subfolder. The program may create any file there; these are read back.
        """
        kind = _Kind(program.runtime, program.preload, bool(writable))
        runtime = self.host.runtimes[program.runtime]
        program, allowed = runtime.launch(program, limits)
        tries_left = _TRIES
        while True:
            if self.cancelled:
                raise Cancelled
            try:
                result = self._run_once(
                    self._zygote(kind), program, stdin, allowed, args, readable or {}, writable
                )
            except Cancelled:
                raise
            except BaseException as error:
                self._discard(kind)  # its pipes may still hold this run's output
                if not isinstance(error, SandboxError | OSError):
                    raise
                if tries_left == 1:
                    raise SandboxError(str(error)) from error
            else:
                if result is None:
                    kind = kind._replace(huge_pages=False)
                    continue
                # A kill that was not ours may have come from outside. If the program did it, it will again.
                if result.exit_code != -signal.SIGKILL or result.stopped or tries_left == 1:
                    return runtime.settle(result, limits, allowed)
            tries_left -= 1

    def self_test(self, language: str) -> None:
        """Raises `SandboxError` unless programs of this language run, and can read all their libraries."""
        view = self.host.prepare(language).view
        paths = [path for path in map(str, (*view.import_path, *view.libraries)) if os.path.exists(path)]
        listing = b"\0".join(map(os.fsencode, paths))
        if type(self.host.runtimes[language]) is Runtime and (
            refused := self.run(self.compile(language, _FIND_UNREADABLE), listing, _COMPILE_LIMITS).stdout
        ):
            raise SandboxError(
                f"Language {language} cannot read {os.fsdecode(refused)} in the sandbox, so imports would "
                "fail. Landlock's rules do not match on some file systems, such as Windows drives in WSL "
                "(/mnt/c). Install Python and its libraries on a Linux disk."
            )
        source = self.host.runtimes[language].self_test
        result = self.run(self.compile(language, source), b"1 2\n", _COMPILE_LIMITS)
        if result.stdout != b"3\n":
            detail = result.stderr.decode(errors="replace").strip() or f"exit code {result.exit_code}"
            raise SandboxError(f"Language {language} failed its self-test: {detail}")

    def interrupt(self) -> None:
        """Ends the run in progress, and refuses more. It may be called from another thread."""
        self._interrupted = True
        if zygote := self._at_work:
            zygote.kill()

    def close(self) -> None:
        self._sources.close()
        for kind in list(self._zygotes):
            self._discard(kind)

    def _zygote(self, kind: _Kind) -> Zygote:
        if self._interrupted:
            raise SandboxError(_SHUTTING_DOWN)
        if kind not in self._zygotes:
            blueprint = self.host.prepare(kind.language).blueprint
            blueprint = replace(blueprint, huge_pages=kind.huge_pages and stranded_bytes() is not None)
            feedback = None
            if kind.has_feedback:
                feedback = FeedbackFolder(self.host.stage.root, for_nobody=blueprint.nobody)
            self._zygotes[kind] = Zygote(blueprint, kind.preload, feedback)
        return self._zygotes[kind]

    def _discard(self, kind: _Kind) -> None:
        if zygote := self._zygotes.pop(kind, None):
            zygote.close()

    def _run_once(
        self,
        zygote: Zygote,
        program: Program,
        stdin: bytes,
        limits: Limits,
        args: Sequence[str],
        readable: Mapping[str, bytes],
        writable: Sequence[str],
    ) -> RunResult | None:
        """Runs the program on this zygote. None means that it must be repeated without huge pages."""
        feedback_name = os.path.dirname(writable[0]) if writable else None
        place = self.host.stage.folder((*program.files, *readable), feedback_name), [program.entry, *args]
        stack_bytes = max(min(limits.memory_bytes, _LARGEST_STACK_BYTES), protocol.USUAL_STACK_BYTES)
        job = (
            program.code,
            None if place == zygote.blueprint.usual_place else place,
            limits.cpu_ms // 1000 + 2,
            limits.memory_bytes + MAX_THREADS * stack_bytes + _SPARE_ADDRESS_BYTES,
            stack_bytes,
        )
        files: list[int] = []
        self._at_work = zygote
        try:
            if self._interrupted:
                raise SandboxError(_SHUTTING_DOWN)
            for content in (stdin, *readable.values()):
                files.append(sealed_file(content))
            zygote.send(job, [files[0], *self._sources.descriptors(program.files.values()), *files[1:]])
            ending, stopped, suspects_huge_pages, stdout, stderr, report = watch(
                zygote, limits, lambda: self.cancelled
            )
        finally:
            self._at_work = None
            for file in files:
                os.close(file)
        written = zygote.feedback.take(writable) if zygote.feedback else {}
        if self.cancelled:
            raise Cancelled
        if suspects_huge_pages:
            return None
        return RunResult(
            ending.exit_code,
            stopped,
            ending.cpu_ms,
            max(ending.peak_bytes - zygote.preloaded_bytes, 0),
            stdout,
            stderr,
            _raised(
                report[:128], program.files[program.entry], self.host.runtimes[program.runtime].exceptions
            )
            if ending.exit_code
            else None,
            written,
        )


def _raised(report: bytes, source: bytes, exceptions: frozenset[str]) -> Raised | None:
    """Parses a report of an exception. A program can forge it, so only a listed type and a real line pass."""
    name, _, number = report.decode("ascii", "replace").partition(" ")
    if name not in exceptions:
        return None
    line = int(number) if number.isdigit() else 0
    return Raised(name, line if 1 <= line <= len(source.splitlines()) else None)
