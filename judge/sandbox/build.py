"""Builds sources into one static executable. Each step is a confined run, since a source is hostile.

A step writes its product to memory, and only the server writes to the disk. A full disk is therefore an error
of our own, and no compiler's message, which a source can choose, has to be believed.
"""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.sandbox.files import memory_file
from judge.sandbox.folder import WorkingFolder
from judge.sandbox.header import PrecompiledHeader
from judge.sandbox.inside.protocol import OUT_OF_MEMORY
from judge.sandbox.model import MIB, CompileError, FolderLimits, Limits, Program, SandboxError, Stop
from judge.sandbox.toolchain import Native, Toolchain, filled
from judge.sandbox.watch import Watched

EXECUTABLE = "solution.bin"
FILE_BYTES = 64 * MIB
BUILD_FOLDER = FolderLimits(256 * MIB, 4096)
MEMORY_BYTES = 1024 * MIB
COMPILER_KILLED = "The compiler was killed from outside, as happens when the host runs out of memory."

_SUPPORT = "solution.exit.o"
_HEADERS = (".h", ".hh", ".hpp")
_OUT_OF_REACH = re.compile(r"relocation (overflow|truncated|\w+ .*out of range)")  # in each linker's words

Step = Callable[[Sequence[str], Limits, int], Watched]  # the last argument is its stdout


@dataclass(frozen=True)
class Builder:
    language: Native
    toolchain: Toolchain
    header: PrecompiledHeader | None

    def build(
        self,
        entry: str,
        files: Mapping[str, bytes],
        cpu_ms: int,
        folder: WorkingFolder,
        run: Step,
        options: tuple[str, ...],
    ) -> Program:
        """Compiles the entry and each file with one of the language's suffixes, within `cpu_ms` in all."""
        units = [name for name in files if name == entry or name.endswith(self.language.suffixes)]
        objects = [f"{_as_argument(unit)}.o" for unit in units]
        steps = []
        for unit, object_file in zip(units, objects, strict=True):
            assembly = f"{_as_argument(unit)}.s"
            compile_ = [*filled(self.toolchain.compile, [_as_argument(unit)]), *options]
            if self.header and (header := self.header.with_options(options).folder_for(files[unit])):
                compile_ += ["-I", str(header)]
            steps += [(compile_, assembly), (filled(self.toolchain.assemble, [assembly]), object_file)]
        steps.append((filled(self.toolchain.link, [*objects, _SUPPORT]), EXECUTABLE))
        made, stored, left_ms = {**files, _SUPPORT: self.toolchain.support}, list[str](), cpu_ms
        folder.begin()
        try:
            for command, name in steps:
                folder.fill(made, {})
                stored += made
                with open(memory_file(), "rb", buffering=0) as product:
                    result = run(command, Limits(max(left_ms, 1), MEMORY_BYTES, MIB), product.fileno())
                    if result.report not in (b"", OUT_OF_MEMORY):
                        raise SandboxError(result.report.decode(errors="replace"))
                    if result.ending.exit_code or result.stopped:
                        if len(folder.fetch(stored, 0)) < len(stored):
                            raise SandboxError("A build's files were removed.")
                        raise self._error(result, left_ms, cpu_ms)
                    if product.seek(0, os.SEEK_END) > FILE_BYTES:
                        raise CompileError(
                            f"error: the build made a file of more than {FILE_BYTES // MIB} MB"
                        )
                    product.seek(0)
                    made = {name: product.readall()}
                left_ms -= result.ending.cpu_ms
        finally:
            folder.end()
        others = {
            name: content
            for name, content in files.items()
            if name not in units and not name.endswith(_HEADERS)
        }
        return Program(self.language.name, (), EXECUTABLE, others | made, b"", in_folder=bool(others))

    def _error(self, result: Watched, left_ms: int, cpu_ms: int) -> Exception:
        message = self._without_paths(result.stderr.decode(errors="replace")).strip()
        # These read as the compiler's own messages do, which are not translated.
        if result.stopped is Stop.TIME or result.ending.cpu_ms > left_ms:
            message += f"\nerror: the build took more than {cpu_ms // 1000} s"
        elif result.stopped in (Stop.MEMORY, Stop.STACK) or result.report:
            message += f"\nerror: the build needed more than {MEMORY_BYTES // MIB} MB of memory"
        elif result.killed_by_other:
            return SandboxError(COMPILER_KILLED)
        elif _OUT_OF_REACH.search(message):
            message = "error: the program's global arrays take more than 2 GB"
        elif result.stopped or result.ending.exit_code < 0 or "File too large" in message:
            message += f"\nerror: the build crashed, or made a file of more than {FILE_BYTES // MIB} MB"
        return CompileError(message.strip())

    def _without_paths(self, message: str) -> str:
        """Leaves a header's name as a source would include it, and any other file's last name alone."""
        folders = {*self.toolchain.folders, *map(os.path.dirname, self.toolchain.programs)}
        folders |= {os.path.normpath(folder) for folder in folders}
        folders |= {os.path.dirname(os.path.realpath(program)) for program in self.toolchain.programs}
        if self.header:
            folders.add(str(self.header.cache))
        longest_first = "|".join(map(re.escape, sorted(folders, key=len, reverse=True)))
        return re.sub(rf"(?<![\w./])(?:{longest_first})/(?:\.\./)*", "", message)


def _as_argument(name: str) -> str:
    """Returns a name for the file that no tool takes for an option, or for a file of options."""
    return name if Path(name).parts[0][0].isalnum() else f"./{name}"
