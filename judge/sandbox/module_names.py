"""Guesses which installed modules a source will load, so that a zygote can load them first.

Strings count too, since tests often hand code to `exec`. The source is hostile, so it is not parsed, and only
the names of files that exist go any further. A name is `a.b` for an import, or `a:b` where the source only
uses `b` as an attribute of `a`, which some libraries then load.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

_MOST_NAMES = 200
_SCANNED_CHARACTERS = 1 << 18  # for attributes, which takes far longer than for imports
_IMPORT = re.compile(
    r"from[ \t]+([\w.]{1,200})[ \t]+import\b[ \t]*(\([\w\s,]{0,2000}|[\w \t,]{0,2000})"
    r"|import[ \t]+([\w., \t]{1,2000})"
)
_ATTRIBUTES = re.compile(r"(?<![\w.])(\w{1,50})\.(\w{1,50}(?:\.\w{1,50}){0,3})")
# A library, the words that make it import something slow by itself, and that module.
_DEFERRED = (
    ("pandas", re.compile(r"\.(plot|hist|boxplot)\b"), "matplotlib.pyplot"),
    ("torch", re.compile(r"\boptim\b"), "torch._dynamo"),
    ("torch", re.compile(r"\bassert_close\b"), "torch.distributed.tensor"),
)


def names_in(source: str) -> list[str]:
    """Returns the names that may be modules beyond the standard library, imports first and in their order."""
    names: dict[str, None] = {}
    bound: dict[str, str] = {}  # modules, by the variables that hold them
    for found in islice(_IMPORT.finditer(source), _MOST_NAMES):
        if source[max(found.start() - 200, 0) : found.start()].rpartition("\n")[2].lstrip().startswith("#"):
            continue
        package, members, modules = found.groups("")
        for words in filter(None, map(str.split, (members.lstrip("(") or modules or "*").split(","))):
            name = f"{package}.{words[0]}" if package else words[0]
            if (top := package_of(name)) and top not in sys.stdlib_module_names:
                names[name] = None
                is_renamed = package or "as" in words
                bound[words[-1] if is_renamed else top] = name if is_renamed else top
    packages = set(map(package_of, names))
    names |= {
        module: None for library, use, module in _DEFERRED if library in packages and use.search(source)
    }
    for variable, attributes in _ATTRIBUTES.findall(source, 0, _SCANNED_CHARACTERS if bound else 0):
        if variable in bound:
            names[f"{bound[variable]}:{attributes}"] = None
    return list(islice(names, 2 * _MOST_NAMES))


def package_of(name: str) -> str:
    return name.partition(":")[0].partition(".")[0]


def modules_in(folder: Path) -> dict[str, Path]:
    """Returns what can be imported from a folder, by name."""
    try:
        return _modules_in(folder, folder.stat().st_mtime_ns)
    except OSError:
        return {}


@lru_cache(1024)
def _modules_in(folder: Path, changed_at: int) -> dict[str, Path]:
    paths = sorted(folder.iterdir(), reverse=True)  # a package comes last, and so hides a module
    return {
        name: path
        for path in paths
        if (name := path.name.partition(".")[0]).isidentifier() and not name.startswith("__")
        if path.suffix in (".py", ".so") or (not path.suffix and path.is_dir())
    }


class ModuleIndex:
    """The modules on an import path. Any thread may ask."""

    def __init__(self, import_path: Sequence[str]) -> None:
        self._folders = [Path(each) for each in reversed(import_path)]
        self.find = lru_cache(64)(self._find)

    def top_level(self) -> dict[str, Path]:
        return {name: path for folder in self._folders for name, path in modules_in(folder).items()}

    def _find(self, names: tuple[str, ...]) -> list[str]:
        """Returns the modules that these names pass through, each after its package."""
        top = self.top_level()
        return list(dict.fromkeys(found for name in names for found in _modules_along(name, top)))


def _modules_along(name: str, modules: dict[str, Path]) -> Iterator[str]:
    found, imported_parts = "", name.partition(":")[0].count(".") + 1
    for count, part in enumerate(name.replace(":", ".").split("."), 1):
        if part not in modules:
            return
        found += part
        yield found
        found += "." if count < imported_parts else ":"
        modules = modules_in(modules[part])
