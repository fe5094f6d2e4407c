"""Builds a program by its toolchain's commands. Each is a confined run, since a source is hostile.

A compiler fails alike for a bad source and for a host that is short of something, and a source can choose
its message. So a message that speaks of a shortage decides nothing: it only has the build tried again.
Nor can a source blame the disk: what counts is the room that is there without the build's own files.
"""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath

from judge.sandbox.folder import WorkingFolder
from judge.sandbox.model import MIB, CompileError, FolderLimits, Limits, Program, SandboxError, Stop
from judge.sandbox.toolchain import Plan, Toolchain, filled
from judge.sandbox.watch import Watched

FILE_BYTES = 64 * MIB  # of the product
BUILD_FOLDER = FolderLimits(256 * MIB, 4096)
MEMORY_BYTES = 1024 * MIB
COMPILER_KILLED = "The compiler was killed from outside, as happens when the host runs out of memory."

_HEADERS = (".h", ".hh", ".hpp")
_LEAST_ROOM = FolderLimits(32 * MIB, 100)  # several times what a usual build takes
_SHORTAGE = re.compile(
    r"no space left|quota exceeded|cannot allocate|out of memory|temporarily unavailable|too many open files"
    r"|input/output error|signal terminated|terminated with signal|signal: ",
    re.IGNORECASE,
)

Step = Callable[[Sequence[str], Mapping[str, str], Limits], Watched]  # runs a command in an environment


class Doubtful(CompileError):
    """The build failed in a way that the host's trouble would explain too."""


class _OverLimit(CompileError):
    """The build was stopped."""


def build(
    language: str, toolchain: Toolchain, plan: Plan, cpu_ms: int, folder: WorkingFolder, run: Step
) -> Program:
    """Runs the plan's commands, within `cpu_ms` in all. Raises CompileError if one fails."""
    if plan.quicker:
        try:
            return _build(language, toolchain, plan, cpu_ms, folder, run)
        except _OverLimit:
            raise
        except CompileError:
            pass  # only the plain commands are believed on that
    return _build(language, toolchain, plan._replace(quicker=()), cpu_ms, folder, run)


def _build(
    language: str, toolchain: Toolchain, plan: Plan, cpu_ms: int, folder: WorkingFolder, run: Step
) -> Program:
    others = [name for name in plan.files if name != plan.entry and name.endswith(toolchain.suffixes)]
    sources = {_as_argument(name): plan.files[name] for name in (plan.entry, *others)}
    given = {**plan.files, **{os.path.normpath(name): text for name, text in sources.items()}, **plan.added}
    taken = {name.partition("/")[0] for name in (*given, toolchain.product or "")}
    beside = {name: data for name, data in plan.beside.items() if name.partition("/")[0] not in taken}
    folder.begin()
    try:
        folder.require_intact(_LEAST_ROOM)
        folder.fill(beside | given, {})
        values = {"entry": next(iter(sources)), "folder": folder.path, "memory_mb": MEMORY_BYTES // MIB}
        environment = {name: filled([text], values)[0] for name, text in toolchain.build_environment.items()}
        left_ms = cpu_ms
        for command in plan.quicker or plan.commands:
            limits = Limits(max(left_ms, 1), MEMORY_BYTES, MIB, trims_stdout=True, merges_stderr=True)
            ended = run(
                filled(command, values, sources=list(sources), options=plan.options), environment, limits
            )
            left_ms -= ended.ending.cpu_ms
            if ended.report:  # only the launcher can write one
                raise SandboxError(ended.report.decode(errors="replace"))
            if ended.ending.exit_code or ended.stopped:
                if len(folder.fetch(given, 0)) < len(given):
                    raise SandboxError("A build's files were removed.")
                raise _failure(
                    ended, toolchain, folder, cpu_ms if left_ms < 0 or ended.stopped is Stop.TIME else 0
                )
        if plan.quicker and not toolchain.accepts_quicker(
            lambda name, size: folder.fetch([name], size).get(name, b"")
        ):
            raise CompileError("the quicker way does not suit this source")
        made = folder.fetch(filter(None, [toolchain.product]), FILE_BYTES)
    finally:
        folder.end()
        folder.require_intact(_LEAST_ROOM)
    if toolchain.product and not made:
        raise CompileError("error: the build made no program")
    if sum(map(len, made.values())) > FILE_BYTES:
        raise CompileError(_too_large())
    return _program(language, toolchain, plan, made)


def _program(language: str, toolchain: Toolchain, plan: Plan, made: Mapping[str, bytes]) -> Program:
    """Returns the product with the data that lay beside its sources, or else all the files as they are."""
    source, files = plan.files[plan.entry], dict(plan.files)
    if made:
        del files[plan.entry]
        files = {
            name: text for name, text in files.items() if not name.endswith(toolchain.suffixes + _HEADERS)
        }
        files |= made
    in_folder = len(files) > 1 or bool(
        toolchain.looks_for_itself and toolchain.looks_for_itself.search(source)
    )
    return Program(
        language,
        (),
        toolchain.product or plan.entry,
        files,
        b"",
        options=plan.run_options,
        in_folder=in_folder,
        starts_cold=plan.starts_cold,
        lines=len(source.splitlines()),
    )


def _failure(ended: Watched, toolchain: Toolchain, folder: WorkingFolder, spent_ms: int) -> Exception:
    """Says why a command failed. These read as the compiler's own messages do, which are not translated."""
    printed = ended.stdout.decode(errors="replace").replace(f"{folder.path}/", "")
    message = _without_paths(toolchain.explain(printed), toolchain.build_reads).strip()
    if spent_ms:
        message += f"\nerror: the build took more than {spent_ms // 1000} s"
    elif ended.stopped in (Stop.MEMORY, Stop.STACK):
        message += f"\nerror: the build needed more than {MEMORY_BYTES // MIB} MB of memory"
    elif ended.stopped is Stop.THREADS:
        message += "\nerror: the build started too many processes"
    elif ended.killed_by_other:
        return SandboxError(COMPILER_KILLED)
    elif ended.stopped or "file too large" in printed.lower():
        message = _too_large()
    elif ended.ending.exit_code < 0:
        return Doubtful(f"{message}\nerror: the compiler crashed".strip())
    elif _SHORTAGE.search(printed):
        return Doubtful(message)
    failure = _OverLimit if spent_ms or ended.stopped else CompileError
    return failure(message.strip() or f"error: the compiler ended with status {ended.ending.exit_code}")


def _too_large() -> str:
    return f"error: the build made a file of more than {FILE_BYTES // MIB} MB"


def _without_paths(message: str, reads: Sequence[str]) -> str:
    """Leaves a header's name as a source would include it, and a program's last name alone."""
    folders = {path if os.path.isdir(path) else os.path.dirname(path) for path in reads}
    folders = {form(folder) for folder in folders for form in (str, os.path.normpath, os.path.realpath)}
    longest_first = "|".join(re.escape(each.rstrip("/")) for each in sorted(folders, key=len, reverse=True))
    return re.sub(rf"(?<![\w./])(?:{longest_first})/(?:\.\./)*", "", message) if folders else message


def _as_argument(name: str) -> str:
    """Returns a name for the file that no tool takes for an option, or for a file of options."""
    path = PurePosixPath(name)
    if path.name.startswith("@"):  # GCC passes a file's last name on by itself
        name = str(path.with_name(f"_{path.name}"))
    return name if name[0].isalnum() else f"./{name}"
