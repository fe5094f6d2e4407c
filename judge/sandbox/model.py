"""What goes into the sandbox, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

MIB = 1 << 20
SOLUTION = "solution.py"
SHORT_SOURCE = 16 * 1024  # characters of Python, which compile in a few milliseconds
MAX_THREADS = 256
KEPT_STDERR_BYTES = 8 * 1024
UNRESPONSIVE_S = 30  # after which a zygote is given up
MISSING_LIBRARY = "ModuleNotFoundError"  # raised for what this host lacks, and so no fault of an input


class SandboxError(Exception):
    """The sandbox itself failed. A program cannot cause this, and is never charged for it."""


def cause_of(error: BaseException) -> str:
    return "the server is out of memory" if isinstance(error, MemoryError) else str(error)


class Cancelled(Exception):
    """The run was ended on request, through `Slot.cancelled`. The slot is still usable."""


class CompileError(Exception):
    """The source does not compile. The message is the compiler's."""


class Profile(Enum):
    """What a run is for. Each has zygotes, a filter and Landlock rules of its own."""

    SUBMISSION = auto()
    TOOL = auto()  # a checker or interactor, which is handed a case's answer
    BUILD = auto()  # a toolchain's programs


class FolderLimits(NamedTuple):
    """What a working folder may hold. Folders and links count as files."""

    bytes: int = 64 * MIB
    files: int = 1000


class Folder(NamedTuple):
    """What a run finds in its working folder, and what is taken from it afterwards, by relative path."""

    given: Mapping[str, bytes] = {}  # a path that ends in a slash is an empty folder
    readable: Mapping[str, bytes] = {}  # these stay in memory, cannot be changed, and take no room
    wanted: Sequence[str] = ()  # they count towards the output limit


_EMPTY = Folder()


@dataclass(frozen=True, slots=True)
class Limits:
    cpu_ms: int
    memory_bytes: int
    output_bytes: int
    trims_stdout: bool = False  # it may print any amount, of which the start and the end are kept
    stderr_bytes: int = KEPT_STDERR_BYTES
    sleep_ms: int | None = None  # by default, as much as `cpu_ms`
    merges_stderr: bool = False  # into stdout, where it counts as output


@dataclass(frozen=True, slots=True)
class Program:
    """A source that has been compiled for one runtime."""

    runtime: str
    preload: tuple[str, ...]  # picks the zygote
    entry: str
    files: Mapping[str, bytes]  # its own, the entry included
    code: bytes  # marshalled for the child; never loaded outside the sandbox
    is_compiled: bool = True  # or else `code` is the text, which may have a syntax error
    options: tuple[str, ...] = ()  # for the virtual machine that runs it
    args: tuple[str, ...] = ()  # for the program itself
    folder: Folder = _EMPTY
    lines: int = 0  # of its source, if that is not among its files
    in_folder: bool = False  # whether its own files lie in the working folder too
    starts_cold: bool = False  # whether it could tell a fork of a warm virtual machine from a new one


class Stop(Enum):
    """Why the watcher killed a program."""

    TIME = auto()
    MEMORY = auto()
    STACK = auto()  # the memory limit, most of which its stack took
    OUTPUT = auto()
    THREADS = auto()
    FOLDER = auto()


class Raised(NamedTuple):
    """An uncaught exception, reduced to what cannot carry a hidden input."""

    type: str
    line: int | None


class RunResult(NamedTuple):
    exit_code: int  # negative for a signal
    stopped: Stop | None
    cpu_ms: int
    memory_bytes: int
    stdout: bytes  # at most a little over the output limit
    stderr: bytes  # its start and its end, the limits' `stderr_bytes` in all
    raised: Raised | None
    written: Mapping[str, bytes]  # those of the wanted files that exist
    left_files: bool = False  # whether it made a file in its working folder, and did not remove it


class Interaction(NamedTuple):
    """How a submission and an interactor ended. What they wrote to each other is not kept."""

    submission: RunResult
    interactor: RunResult
    interactor_ended_first: bool
    deadlocked: bool  # both were waiting to read, so the submission was stopped as out of time
