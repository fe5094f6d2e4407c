"""Runtimes: an interpreter, the libraries that it may import, and what its zygotes preload."""

import builtins
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from judge.sandbox.inside import protocol
from judge.sandbox.model import SOLUTION, Program

DEFAULT_LANGUAGE = "python"

BARE = ("math",)
_COMMON = (*BARE, "bisect", "collections", "functools", "heapq", "itertools", "operator", "random", "re")
_TYPED = (*_COMMON, "array", "copy", "json", "string", "typing")
WIDE = (*_TYPED, "dataclasses", "datetime", "decimal", "fractions", "statistics", "threading")
STANDARD_PRELOADS = (BARE, _COMMON, _TYPED, WIDE)

# A leading \b would make the search several times slower.
_IMPORT = re.compile(r"from(?<!\wfrom)[ \t]+(\w+)|import(?<!\wimport)[ \t]+([\w., \t]+)")
_BUILT_IN_EXCEPTIONS = frozenset(
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
)


@dataclass(frozen=True)
class Runtime:
    """A Python. Every other language has the subclass `Recipe`."""

    name: str
    executable: str
    entry: str = SOLUTION  # what a source of one file is called
    libraries: tuple[str, ...] = ("numpy",)  # distributions; those not installed are left out
    preloads: tuple[tuple[str, ...], ...] = (*STANDARD_PRELOADS, (*_TYPED, "numpy"))  # a zygote each
    self_test: str = "print(sum(map(int, input().split())))"  # given "1 2", prints 3
    modules: Mapping[str, str] = field(default_factory=dict)  # sources of our own, for zygotes to preload
    exceptions: frozenset[str] = _BUILT_IN_EXCEPTIONS  # the only names that a hidden case may reveal

    @staticmethod
    def imports_of(source: str) -> set[str]:
        """The modules that a source seems to import, found without parsing it."""
        return {
            word
            for package, modules in _IMPORT.findall(source)
            for word in re.split(r"\W+", package or modules)
        }

    @staticmethod
    def looks_for_itself(source: str) -> bool:
        """Whether a source may want its own path, as it does to keep files beside itself."""
        return "__file__" in source or "argv[0]" in source

    def preload_for(self, source: str) -> tuple[str, ...]:
        """The smallest zygote that has the costliest of the imports. A wrong guess only costs time."""
        imports = self.imports_of(source)
        chosen = self.preloads[0]
        for preload in self.preloads[1:]:
            if imports.intersection(preload).difference(chosen):
                chosen = preload
        return chosen

    def extend_view(self, folder: Path) -> None:
        """Puts what the zygotes need into a folder that is on their import path."""
        for name, source in self.modules.items():
            (folder / f"{name}.py").write_text(source)
            (folder / f"{name}.py").chmod(0o644)

    def compiler(self, entry: str, source: bytes) -> Program:
        """Returns the program that compiles the source on its stdin, to its stdout."""
        return Program(self.name, self.preloads[0], entry, {entry: source}, protocol.COMPILE)

    def program(self, entry: str, files: Mapping[str, bytes], compiled: bytes) -> Program:
        text = b"\n".join(files.values()).decode()
        in_folder = len(files) > 1 or self.looks_for_itself(text)
        return Program(self.name, self.preload_for(text), entry, files, compiled, in_folder=in_folder)
