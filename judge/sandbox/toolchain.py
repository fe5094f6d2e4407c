"""Every language but Python, as data: the commands that build and run it, and what each may read.

A toolchain is trusted, and runs nothing of a source while it builds. So a build may start the toolchain's
programs, which the watcher bounds together. What was built stays one process.

In a command or an environment, these stand for something:

    {sources}    the entry, and the program's other files with one of the `suffixes`; a word each
    {options}    those of this build; a word each. In `run`, those that `plan` kept for it
    {entry}      the entry's name, in a build
    {program}    in `run`, the path of the product, or of the entry if there is none
    {folder}     the working folder
    {memory_mb}  the memory limit; `sizes` can derive more from it
"""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from judge.sandbox.model import MIB, Limits, RunResult, Stop
from judge.sandbox.runtimes import Runtime

Command = tuple[str, ...]

EXECUTABLE = "solution.bin"
PROGRAM = "{program}"
# Failures with these names are no runtime errors, but pass the memory limit.
OUT_OF_MEMORY, OUT_OF_STACK = "MemoryError", "StackOverflowError"

_STOPS = {OUT_OF_MEMORY: Stop.MEMORY, "OutOfMemoryError": Stop.MEMORY, OUT_OF_STACK: Stop.STACK}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Plan(NamedTuple):
    """One build."""

    entry: str
    files: Mapping[str, bytes]  # the program's own
    options: tuple[str, ...]
    commands: Sequence[Command] = ()
    quicker: Sequence[Command] = ()  # tried first. They fail, or else make a program that does the same
    beside: Mapping[str, bytes] = {}  # files that a source may include, but that are no part of the program
    added: Mapping[str, bytes] = {}  # files of ours that the commands need
    run_options: tuple[str, ...] = ()
    starts_cold: bool = False  # see `Program`


@dataclass(frozen=True, kw_only=True)
class Toolchain:
    """How this host builds and runs one language. Programs and files are named by absolute paths."""

    version: str

    build: tuple[Command, ...]  # run in turn, in a working folder that holds the sources
    build_reads: Sequence[str]  # files and folders, which it may also execute
    build_environment: Mapping[str, str] = field(default_factory=dict)
    build_ms: int = 10_000  # for a submission
    suffixes: tuple[str, ...] = ()
    product: str | None = EXECUTABLE  # the file that a build leaves, unless it only checks the source
    noise: re.Pattern[str] | None = None  # what to leave out of a build's messages

    run: Command = (PROGRAM,)
    run_reads: Sequence[str] = ()  # nothing, for a static executable
    run_environment: Mapping[str, str] = field(default_factory=dict)
    is_jvm: bool = False  # then each command begins with libjvm.so, which is loaded and not executed
    # What a zygote's JVM runs before it is forked, for builds and for runs. Each has its command's options.
    build_rehearsal: Command = ()
    run_rehearsal: Command = ()
    looks_for_itself: re.Pattern[bytes] | None = None  # finds a source that must lie in its working folder
    sizes: Callable[[int], Mapping[str, int]] = lambda memory_mb: {}
    # What a virtual machine may use for itself, on top of the limits.
    own_ms: int = 0
    own_mb: Callable[[int], int] = lambda memory_mb: 0

    # How a failed run names its cause on stderr. The first that is found counts.
    failures: Mapping[str, re.Pattern[bytes]] = field(default_factory=dict)
    failed_line: re.Pattern[bytes] | None = None  # its first group is a line of the entry

    def plan(self, plan: Plan, is_cancelled: Callable[[], bool]) -> Plan:
        """Fits a build to its source, for a toolchain whose commands depend on it."""
        return plan

    def accepts_quicker(self, read: Callable[[str, int], bytes]) -> bool:
        """Whether the quicker commands' product may be used. `read` gives a file of theirs, up to a size."""
        return True

    def explain(self, message: str) -> str:
        """Returns a failed build's message as its author should see it."""
        return self.noise.sub("", message) if self.noise else message

    def close(self) -> None:
        """Ends whatever it does in the background."""

    def allowed(self, limits: Limits) -> Limits:
        """Returns the limits that the watcher allows a run."""
        own_bytes = self.own_mb(limits.memory_bytes // MIB) * MIB
        return replace(
            limits, cpu_ms=limits.cpu_ms + self.own_ms, memory_bytes=limits.memory_bytes + own_bytes
        )

    def values_for(self, limits: Limits) -> dict[str, object]:
        """Returns what the placeholders for sizes stand for in a run."""
        memory_mb = limits.memory_bytes // MIB
        return {"memory_mb": memory_mb, **self.sizes(memory_mb)}

    def report_in(self, printed: bytes) -> bytes:
        """Returns the failure that a run's last words name, and its line, in the form of a run's report."""
        name = next((name for name, words in self.failures.items() if words.search(printed)), "")
        line = self.failed_line.search(printed) if name and self.failed_line else None
        return b"%b %b" % (name.encode(), line[1] if line else b"")

    def settle(self, run: RunResult, limits: Limits, allowed: Limits) -> RunResult:
        """Returns the result as it counts against `limits`, of a run that was watched under `allowed`."""
        if run.raised and run.raised.type in _STOPS:
            run = run._replace(stopped=_STOPS[run.raised.type])
        if limits.cpu_ms < run.cpu_ms <= allowed.cpu_ms:
            run = run._replace(cpu_ms=limits.cpu_ms)
        if limits.memory_bytes < run.memory_bytes <= allowed.memory_bytes:
            run = run._replace(memory_bytes=limits.memory_bytes)
        return run


@dataclass(frozen=True)
class Recipe(Runtime):
    """A language that has a toolchain. The host calls `find` when the language is first used."""

    executable: str = sys.executable  # of the launcher
    _: KW_ONLY
    command: Command  # the toolchain's program, as the operator names it, and its options
    libraries: tuple[str, ...] = ()  # the operator's; each language says what they are
    # It is given an empty folder that builds and runs may read, and raises OSError if nothing is usable.
    find: Callable[["Recipe", Path], Toolchain]
    exceptions: frozenset[str] = frozenset()  # those that a run reports itself, beside the `failures`


def filled(words: Iterable[str], values: Mapping[str, object], **lists: Sequence[str]) -> list[str]:
    """Returns the words with their placeholders replaced. What replaces one is not searched again."""
    several = {f"{{{name}}}": each for name, each in lists.items()}

    def fill(word: str) -> Sequence[str]:
        if word in several:
            return several[word]
        return [_PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), word)]

    return [each for word in words for each in (fill(word) if "{" in word else [word])]
