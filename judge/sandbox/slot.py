"""A slot runs one program at a time, on zygotes of its own. It belongs to the one thread that uses it."""

import io
import marshal
import os
import signal
import socket
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar

from judge.sandbox.build import COMPILER_KILLED, Doubtful, build
from judge.sandbox.files import Sources
from judge.sandbox.host import Host
from judge.sandbox.inside import protocol
from judge.sandbox.interaction import Conversation, Pipe, Side
from judge.sandbox.meter import kills_for_memory
from judge.sandbox.model import (
    MIB,
    SHORT_SOURCE,
    Cancelled,
    CompileError,
    Interaction,
    Limits,
    Profile,
    Program,
    RunResult,
    SandboxError,
    Stop,
    cause_of,
)
from judge.sandbox.pair import follow_pair
from judge.sandbox.request import RunRequest, start_command
from judge.sandbox.toolchain import Plan, Recipe
from judge.sandbox.watch import Watched
from judge.sandbox.zygote import Zygote
from judge.sandbox.zygotes import Kind, Zygotes

SHUTTING_DOWN = "The judge is shutting down."

_TRIES = 3
# A run that lacks a file fails, so after these the files are looked for only now and then.
_SUCCESSES = (0, 42)  # the second is a checker's or validator's
_LOOK_EVERY_S = 1
_COMPILE_LIMITS = Limits(cpu_ms=10_000, memory_bytes=512 * MIB, output_bytes=16 * MIB)
_FOLDER_BUILDS = (
    4  # times the time of a submission's: a problem's program may bring a library, such as testlib
)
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


_Value = TypeVar("_Value")


class _Again(Exception):
    """A run says nothing of its program, and must be repeated."""

    def __init__(self, without_shortcuts: bool) -> None:
        self.without_shortcuts = without_shortcuts


class Slot:
    def __init__(self, host: Host, offers: Callable[[str], bool] | None = None) -> None:
        """`offers` tells whether a language works. By default, any that is installed is taken to."""
        self.host = host
        self.offers = offers or host.runtimes.__contains__
        # Any thread may set this. Runs then raise `Cancelled`, the one in progress too, until it is cleared.
        self.cancelled = False
        self._interrupted = False
        self._at_work: Sequence[Zygote] = ()
        self._is_last_try = False
        self._sources = Sources()
        self._zygotes = Zygotes(host, self._must_stop)
        self._stage = host.stage  # of those zygotes
        self._look_at = 0.0
        self._kills_for_memory: int | None = None  # the host's count, when this run was last killed

    def compile(
        self,
        language: str,
        source: str,
        options: tuple[str, ...] = (),
        beside: Mapping[str, bytes] | None = None,
    ) -> Program:
        """Compiles one file, which may include those `beside` it. `options` are trusted, and come last."""
        self.host.prepare(language)  # raises if it is not installed
        entry = self.host.runtimes[language].entry
        return self._compile(
            language, Plan(entry, _encoded({entry: source}), options, beside=beside or {}), 1
        )

    def uncompiled(self, language: str, source: str) -> Program | None:
        """A short Python source as a program that compiles itself, or None for any other source.

        For a single run this saves a process. Pass that run to `require_compilable`.
        """
        runtime = self.host.runtimes[language]
        if isinstance(runtime, Recipe) or len(source) > SHORT_SOURCE:
            return None
        files = _encoded({runtime.entry: source})
        text = marshal.dumps(files[runtime.entry].decode(), protocol.MARSHAL_VERSION)
        preload, in_folder = runtime.preload_for(source), runtime.looks_for_itself(source)
        return Program(language, preload, runtime.entry, files, text, is_compiled=False, in_folder=in_folder)

    def compile_together(self, programs: Sequence[Program]) -> list[Program]:
        """Compiles, in one process, `uncompiled` programs of one user and language. Any that fail stay so."""
        first = programs[0]
        compiler = self.host.runtimes[first.runtime].compiler(first.entry, first.files[first.entry])
        sources = marshal.dumps(
            [each.files[each.entry].decode() for each in programs], protocol.MARSHAL_VERSION
        )
        result = self.run(compiler, sources, _COMPILE_LIMITS, args=[protocol.SEVERAL])
        output = io.BytesIO(b"" if result.exit_code or result.stopped else result.stdout)
        codes = [output.read(int.from_bytes(output.read(protocol.LENGTH_BYTES), "little")) for _ in programs]
        return [
            Program(each.runtime, each.preload, each.entry, each.files, code, in_folder=each.in_folder)
            if code
            else each
            for each, code in zip(programs, codes, strict=True)
        ]

    def require_compilable(self, program: Program, run: RunResult) -> None:
        """Raises CompileError if that is why the run failed. Only the compiler is believed on this."""
        has_begun = run.exit_code == 0 or (run.raised and run.raised.line)
        if not (program.is_compiled or has_begun):
            self.compile(program.runtime, program.files[program.entry].decode())

    def compile_folder(
        self, language: str, entry: str, sources: Mapping[str, str], options: tuple[str, ...] = ()
    ) -> Program:
        """Compiles a problem's own program."""
        return self._compile(language, Plan(entry, _encoded(sources), options), _FOLDER_BUILDS)

    def run(
        self,
        program: Program,
        stdin: bytes,
        limits: Limits,
        *,
        args: Sequence[str] = (),
        profile: Profile = Profile.SUBMISSION,
    ) -> RunResult:
        """Runs a program once."""

        def attempt(zygote: Zygote) -> RunResult:
            request = self._request(program, limits, args)
            watched = request.start(zygote, self._sources, stdin).wait(self._is_cancelled)
            result = self._result(request, zygote, watched)
            self._check(watched, limits)
            return result

        return self._retrying(attempt, self._zygotes.kind_for(program, limits, profile))

    def interact(
        self,
        submission: Program,
        limits: Limits,
        interactor: Program,
        interactor_limits: Limits,
        *,
        args: Sequence[str] = (),
        accepts: Callable[[int], bool] = lambda exit_code: True,
    ) -> Interaction:
        """Runs two programs at once, each writing to the other's standard input.

        `args` are the interactor's. If it ends first, with an exit code that `accepts` refuses, the
        submission is killed. So is the interactor, if the submission fails first.
        """

        def attempt(ours: Zygote, theirs: Zygote) -> Interaction:
            submitted, judging = (
                self._request(submission, limits),
                self._request(interactor, interactor_limits, args),
            )
            with closing(Pipe()) as up, closing(Pipe()) as down:
                first = Side(submitted.start(ours, self._sources, down.reader, up.writer), down, up)
                second = Side(judging.start(theirs, self._sources, up.reader, down.writer), up, down)
                conversation = Conversation(first, second)
                conversation.follow(accepts, self._is_cancelled)
            ended = conversation.ended
            results = (
                self._result(submitted, ours, ended[first]),
                self._result(judging, theirs, ended[second]),
            )
            self._check(ended[first], limits)
            self._check(ended[second], interactor_limits)
            # After a deadlock the interactor sees the end of its input before we see the submission's end.
            interactor_ended_first = next(iter(ended)) is second and not conversation.deadlocked
            return Interaction(*results, interactor_ended_first, conversation.deadlocked)

        return self._retrying(
            attempt,
            self._zygotes.kind_for(submission, limits, Profile.SUBMISSION),
            self._zygotes.kind_for(interactor, interactor_limits, Profile.TOOL),
        )

    def run_pair(
        self, source: Program, limits: Limits, tests: Program, tests_limits: Limits
    ) -> tuple[RunResult, RunResult]:
        """Runs a source and its sealed tests at once, with a socket between their standard inputs."""
        backstop = replace(
            limits, cpu_ms=limits.cpu_ms + tests_limits.cpu_ms, sleep_ms=limits.sleep_ms or limits.cpu_ms
        )

        def attempt(*zygotes: Zygote) -> tuple[RunResult, RunResult]:
            serving = self._request(source, backstop)
            testing = self._request(tests, tests_limits)
            ours, theirs = socket.socketpair()
            with ours, theirs:
                first = serving.start(zygotes[0], self._sources, ours.fileno())
                second = testing.start(zygotes[1], self._sources, theirs.fileno())
            served, tested = follow_pair(first, second, limits.cpu_ms, self._is_cancelled)
            results = self._result(serving, zygotes[0], served), self._result(testing, zygotes[1], tested)
            self._check(served, limits)
            self._check(tested, tests_limits)
            return results

        return self._retrying(
            attempt,
            self._zygotes.kind_for(source, limits, Profile.SUBMISSION),
            self._zygotes.kind_for(tests, tests_limits, Profile.TOOL),
        )

    def self_test(self, language: str) -> None:
        """Raises `SandboxError` unless programs of this language run, and can read all their libraries."""
        view = self.host.prepare(language).view
        paths = [path for path in map(str, (*view.import_path, *view.libraries)) if os.path.exists(path)]
        listing = b"\0".join(map(os.fsencode, paths))
        if not isinstance(self.host.runtimes[language], Recipe) and (
            refused := self._test_run(language, _FIND_UNREADABLE, listing).stdout
        ):
            raise SandboxError(
                f"Language {language} cannot read {os.fsdecode(refused)} in the sandbox, so imports would "
                "fail. Landlock's rules do not match on some file systems, such as Windows drives in WSL "
                "(/mnt/c). Install Python and its libraries on a Linux disk."
            )
        result = self._test_run(language, self.host.runtimes[language].self_test, b"1 2\n")
        if result.stdout != b"3\n":
            detail = result.stderr.decode(errors="replace").strip() or f"exit code {result.exit_code}"
            if result.stopped is Stop.TIME:
                detail = f"it took more than {_COMPILE_LIMITS.cpu_ms // 1000} s"
            raise SandboxError(f"Language {language} failed its self-test: {detail}")

    def interrupt(self) -> None:
        """Ends the run in progress, and refuses more. It may be called from another thread."""
        self._interrupted = True
        for zygote in self._at_work:
            zygote.kill()

    def close_idle(self, idle_s: float) -> None:
        self._zygotes.close_idle(idle_s)
        self._sources.close()

    def close(self) -> None:
        self._sources.close()
        self._zygotes.close()

    def _test_run(self, language: str, source: str, stdin: bytes) -> RunResult:
        try:
            return self.run(self.compile(language, source), stdin, _COMPILE_LIMITS)
        except CompileError as error:
            raise SandboxError(f"Language {language} failed its self-test: {error}") from error

    def _compile(self, language: str, plan: Plan, builds: int) -> Program:
        """Compiles in a confined child, since a hostile source can crash the compiler or make it hog."""
        if toolchain := self.host.prepare(language).toolchain:
            attempt = partial(self._build_surely, language, plan, builds)
            plain = Kind(language, (), Profile.BUILD)
            warm = plain._replace(preload=toolchain.build_rehearsal)  # which a single build would not repay
            return self._retrying(attempt, warm if plain in self._zygotes or warm in self._zygotes else plain)
        runtime, entry, files = self.host.runtimes[language], plan.entry, plan.files
        result = self.run(runtime.compiler(entry, files[entry]), files[entry], _COMPILE_LIMITS)
        if result.exit_code != 0 or result.stopped:
            raise _compile_failure(result)
        return runtime.program(entry, files, result.stdout)

    def _build_surely(self, language: str, plan: Plan, builds: int, zygote: Zygote) -> Program:
        """Blames a source for a doubtful failure only if that repeats while the self-test builds."""
        kills = kills_for_memory() if self._is_last_try else None
        try:
            return self._build(language, plan, builds, zygote)
        except Doubtful as error:
            if not self._is_last_try:
                raise _Again(without_shortcuts=False) from error
            if kills != kills_for_memory():
                raise SandboxError(COMPILER_KILLED) from error
            runtime = self.host.runtimes[language]
            control = Plan(runtime.entry, _encoded({runtime.entry: runtime.self_test}), ())
            try:
                self._build(language, control, builds, zygote)
            except CompileError as also:
                raise SandboxError(f"Language {language} cannot build at present: {also}") from error
            raise

    def _build(self, language: str, plan: Plan, builds: int, zygote: Zygote) -> Program:
        def step(command: Sequence[str], environment: Mapping[str, str], limits: Limits) -> Watched:
            watched = start_command(zygote, command, environment, limits).wait(self._is_cancelled)
            self._check(watched, limits)
            if watched.ending.exit_code:
                self._require_files(language, Profile.BUILD, None)
            return watched

        self._require_files(language, Profile.BUILD, None)
        toolchain = self.host.prepare(language).toolchain
        assert toolchain
        plan = toolchain.plan(plan._replace(commands=toolchain.build), self._must_stop)
        return build(language, toolchain, plan, builds * toolchain.build_ms, zygote.folder, step)

    def _request(self, program: Program, limits: Limits, args: Sequence[str] = ()) -> RunRequest:
        runtime, toolchain = self.host.runtimes[program.runtime], self.host.prepare(program.runtime).toolchain
        return RunRequest(runtime, toolchain, self._stage, program, limits, args)

    def _retrying(self, attempt: Callable[..., _Value], *kinds: Kind) -> _Value:
        """Calls `attempt` with a zygote of each kind, and again if the fault was not the program's."""
        tries_left, self._kills_for_memory = _TRIES, None
        while True:
            if self.cancelled:
                raise Cancelled
            self._is_last_try = tries_left == 1
            try:
                if tries_left < _TRIES:
                    self.host.mend()
                if self._stage is not self.host.stage:
                    self.close()
                    self._stage = self.host.stage
                self._at_work = [self._zygote(kind) for kind in kinds]
                if self._interrupted:
                    raise SandboxError(SHUTTING_DOWN)
                return attempt(*self._at_work)
            except (Cancelled, CompileError):
                raise
            except _Again as again:
                if again.without_shortcuts:
                    kinds = _without_shortcuts(kinds)
                    continue
            except BaseException as error:
                for kind in kinds:
                    self._zygotes.discard(kind)  # its pipes may still hold this run's output
                if not isinstance(error, SandboxError | OSError | MemoryError):
                    raise
                if self._is_last_try:
                    raise SandboxError(cause_of(error)) from error
                if tries_left == 2:  # in case one of them is the cause
                    kinds = _without_shortcuts(kinds)
            finally:
                self._at_work = ()
            tries_left -= 1

    def _is_cancelled(self) -> bool:
        return self.cancelled

    def _must_stop(self) -> bool:
        return self.cancelled or self._interrupted

    def _result(self, request: RunRequest, zygote: Zygote, watched: Watched) -> RunResult:
        """Returns the result of a run, unless it may have lacked a file, or room for one."""
        if watched.ending.exit_code not in _SUCCESSES or zygote.used_at > self._look_at:
            self._look_at = zygote.used_at + _LOOK_EVERY_S
            self._require_files(request.runtime.name, Profile.SUBMISSION, request.own_folder)
        return request.result(zygote, watched)

    def _require_files(self, language: str, profile: Profile, folder: str | None) -> None:
        missing = self.host.prepare(language, profile).missing() or (folder and self._stage.missing(folder))
        if missing or self._stage is not self.host.stage:
            raise SandboxError(f"{missing or self._stage.root} was removed or replaced.")

    def _check(self, watched: Watched, limits: Limits) -> None:
        """Raises unless the way in which a run ended can be put down to its program."""
        if self.cancelled:
            raise Cancelled
        if watched.suspects_huge_pages:
            raise _Again(without_shortcuts=True)
        # A kill that was not ours may have come from outside. If the program did it, it will again.
        if watched.killed_by_other:
            before, self._kills_for_memory = self._kills_for_memory, kills_for_memory()
            if not self._is_last_try:
                raise _Again(without_shortcuts=False)
            if before != self._kills_for_memory and watched.ending.peak_bytes <= limits.memory_bytes:
                raise SandboxError("The host is out of memory, and the kernel killed the program.")

    def _zygote(self, kind: Kind) -> Zygote:
        if self._interrupted:
            raise SandboxError(SHUTTING_DOWN)
        return self._zygotes.get(kind)


def _without_shortcuts(kinds: Sequence[Kind]) -> tuple[Kind, ...]:
    return tuple(kind._replace(has_shortcuts=False) for kind in kinds)


def _compile_failure(run: RunResult) -> Exception:
    """Says why Python's compiler failed. These read as its own messages, and are not translated."""
    if run.stopped is Stop.TIME or run.cpu_ms > _COMPILE_LIMITS.cpu_ms:
        return CompileError(f"error: compiling took more than {_COMPILE_LIMITS.cpu_ms // 1000} s")
    if run.exit_code == -signal.SIGKILL and not run.stopped:
        return SandboxError(COMPILER_KILLED)
    message = run.stderr.decode(errors="replace").rstrip()
    return CompileError(message or "The source is too large or too deeply nested to compile.")


def _encoded(sources: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text.removeprefix("\ufeff").encode() for name, text in sources.items()}
