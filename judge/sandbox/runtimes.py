"""Runtimes: an interpreter, the libraries that it may import, and what its zygotes preload."""

import re
from dataclasses import dataclass

DEFAULT_LANGUAGE = "python"

BARE = ("math",)
_COMMON = (*BARE, "bisect", "collections", "functools", "heapq", "itertools", "operator", "random", "re")
_TYPED = (*_COMMON, "array", "copy", "json", "string", "typing")
WIDE = (*_TYPED, "dataclasses", "datetime", "decimal", "fractions", "statistics", "threading")
STANDARD_PRELOADS = (BARE, _COMMON, _TYPED, WIDE)

_IMPORT = re.compile(r"\b(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))")


@dataclass(frozen=True)
class Runtime:
    name: str
    executable: str
    libraries: tuple[str, ...] = ("numpy",)  # distributions; those not installed are left out
    preloads: tuple[tuple[str, ...], ...] = (*STANDARD_PRELOADS, (*_TYPED, "numpy"))  # a zygote each
    self_test: str = "print(sum(map(int, input().split())))"  # given "1 2", prints 3

    @staticmethod
    def imports_of(source: str) -> set[str]:
        """The modules that a source seems to import, found without parsing it."""
        return {
            word
            for package, modules in _IMPORT.findall(source)
            for word in re.split(r"\W+", package or modules)
        }

    def preload_for(self, source: str) -> tuple[str, ...]:
        """The smallest zygote that has the costliest of the imports. A wrong guess only costs time."""
        imports = self.imports_of(source)
        chosen = self.preloads[0]
        for preload in self.preloads[1:]:
            if imports.intersection(preload).difference(chosen):
                chosen = preload
        return chosen
