"""Runtimes: an interpreter, the libraries that it may import, and what its zygotes preload."""

import builtins
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from judge.sandbox.inside import protocol
from judge.sandbox.model import SOLUTION, Program
from judge.sandbox.module_names import names_in, package_of

DEFAULT_LANGUAGE = "python"

BARE = ("math",)
_COMMON = (*BARE, "bisect", "collections", "functools", "heapq", "itertools", "operator", "random", "re")
_TYPED = (*_COMMON, "array", "copy", "json", "string", "typing")
WIDE = (*_TYPED, "dataclasses", "datetime", "decimal", "fractions", "statistics", "threading")
STANDARD_PRELOADS = (BARE, _COMMON, _TYPED, WIDE)

_LIBRARY = "+"  # in a preload, marks a name for a branch of the zygote that the others pick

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
    has_branches: bool = False  # whether it also preloads any other library that a source names
    has_environment: bool = False  # whether programs may import all that is installed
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
        if not self.has_branches:
            return chosen
        if (libraries := names_in(source)) and self.has_environment:
            chosen = self.preloads[-1]  # so that they all share one tree
        return (*chosen, *(_LIBRARY + name for name in libraries))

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


@lru_cache(64)
def split_preload(
    preload: tuple[str, ...], paths: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns a zygote's modules, and the names for its branches that no file of the program's own hides."""
    own = {path.partition("/")[0].removesuffix(".py") for path in paths}
    names = (name[1:] for name in preload if name.startswith(_LIBRARY))
    modules = dict.fromkeys(name for name in preload if not name.startswith(_LIBRARY))
    return tuple(modules), tuple(name for name in names if package_of(name) not in own)
