"""Runtimes: an interpreter, the libraries that it may import, and what its zygotes preload."""

import importlib.util
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass

DEFAULT_LANGUAGE = "python"

_BARE = ("math",)
_COMMON = (
    *_BARE,
    *("array", "bisect", "collections", "copy", "functools", "heapq", "itertools", "json", "operator"),
    *("random", "re", "string", "typing"),
)
_WIDE = (*_COMMON, "dataclasses", "datetime", "decimal", "fractions", "statistics", "numpy")

_IMPORT = re.compile(r"\b(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))")


@dataclass(frozen=True)
class Runtime:
    name: str
    executable: str
    libraries: tuple[str, ...] = ("numpy",)  # distributions; those not installed are left out
    preloads: tuple[tuple[str, ...], ...] = (_BARE, _COMMON, _WIDE)  # a zygote each, smallest first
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
        """The smallest zygote that has what the source imports. A wrong guess only costs time."""
        wanted = self.imports_of(source).intersection(self.preloads[-1])
        return next(preload for preload in self.preloads if wanted.issubset(preload))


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
                preloads=(_BARE, (*_WIDE, "torch")),
                self_test="import torch\nprint(torch.tensor(list(map(int, input().split()))).sum().item())",
            )
        )
    return runtimes + [Runtime(name, executable) for name, executable in (interpreters or {}).items()]
