"""Runtimes: an interpreter, the libraries that it may import, and what its zygotes preload."""

import importlib.util
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass

DEFAULT_LANGUAGE = "python"

_BARE = ("math",)
_COMMON = (*_BARE, "bisect", "collections", "functools", "heapq", "itertools", "operator", "random", "re")
_TYPED = (*_COMMON, "array", "copy", "json", "string", "typing")
_WIDE = (*_TYPED, "dataclasses", "datetime", "decimal", "fractions", "statistics", "threading")
_NUMPY = (*_TYPED, "numpy")

_IMPORT = re.compile(r"\b(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))")


@dataclass(frozen=True)
class Runtime:
    name: str
    executable: str
    libraries: tuple[str, ...] = ("numpy",)  # distributions; those not installed are left out
    preloads: tuple[tuple[str, ...], ...] = (_BARE, _COMMON, _TYPED, _WIDE, _NUMPY)  # a zygote each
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


def available_runtimes(interpreters: Mapping[str, str] | None = None) -> list[Runtime]:
    """This interpreter, PyTorch if it is installed, and the operator's other CPythons by language name."""
    numpy_test = "import numpy\nprint(numpy.array(input().split(), dtype=int).sum())"
    runtimes = [Runtime(DEFAULT_LANGUAGE, sys.executable, self_test=numpy_test)]
    if importlib.util.find_spec("torch"):
        runtimes.append(
            Runtime(
                "pytorch",
                sys.executable,
                libraries=("numpy", "torch"),
                preloads=(_BARE, (*_WIDE, "numpy", "torch")),
                self_test="import torch\nprint(torch.tensor(list(map(int, input().split()))).sum().item())",
            )
        )
    return runtimes + [Runtime(name, executable) for name, executable in (interpreters or {}).items()]
