"""Asks a Python where it lives, and finds which of its environment's files programs may import."""

import ast
import csv
import importlib.metadata
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from packaging.requirements import Requirement

from judge.sandbox.model import SandboxError
from judge.sandbox.module_names import modules_in
from judge.sandbox.runtimes import Runtime

_PROBE = """
import os, site, sys, sysconfig
assert sys.version_info >= (3, 9) and sys.implementation.name in ("cpython", "pypy")
sites = site.getsitepackages() + site.getsitepackages([sys.base_prefix])
mapped = [line.split(None, 5)[-1].strip() for line in open("/proc/self/maps")]
hooked = {}
for name in sys.argv[1:]:
    import importlib.util
    if spec := importlib.util.find_spec(name):
        hooked[name] = [*(spec.submodule_search_locations or [spec.origin]), ""][0]
print(ascii({
    "version": sys.version.split()[0],
    "prefix": sys.prefix,
    "stdlib": [path for path in sys.path if path.startswith(os.path.dirname(os.__file__))
               and not path.startswith(tuple(sites))],
    "sites": sites,
    "path": sys.path,
    "hooked": hooked,
    "zones": [path for path in (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep) if path],
    "native": [os.path.dirname(path) for path in mapped if "/libc." in path or "/libc-" in path
               or "/ld-" in path] + [os.path.join(sys.base_prefix, "lib")],
}))
"""
_OURS = "emberjudge"


class Packages(NamedTuple):
    """What a Python's programs may import beyond the standard library."""

    distributions: list[str]  # as pip names them
    linked: dict[str, Path]  # single packages and modules, by their paths in a folder on the import path
    folders: Sequence[Path] = ()  # whole folders of packages, in the order of the import path
    data: Sequence[Path] = ()  # what is installed beside the packages, or linked from among them
    ours: Sequence[Path] = ()  # a copy of emberjudge among them, which holds the built-in answers


def probe(runtime: Runtime, modules: Iterable[str] = ()) -> dict[str, Any]:
    """Returns what the interpreter says of itself, and where it finds these modules."""
    try:
        command = [runtime.executable, "-I", "-c", _PROBE, *modules]
        ran = subprocess.run(command, capture_output=True, check=True, timeout=30, env={})
        return dict(ast.literal_eval(ran.stdout.decode().splitlines()[-1]))
    except (OSError, subprocess.SubprocessError, ValueError, SyntaxError, IndexError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not a working Python 3.9 or later"
        raise SandboxError(f"Language {runtime.name} cannot use {runtime.executable}: {reason}.") from error


def listed_packages(runtime: Runtime, found: dict[str, Any]) -> Packages:
    """Returns those of the runtime's libraries that are installed, with all that they require."""
    search = [path for path in found["path"] if path in found["sites"]]
    linked: dict[str, Path] = {}
    pending, seen = list(runtime.libraries), set()
    while pending:
        name = pending.pop()
        if name in seen or not (installed := _distribution(name, search)):
            continue
        seen.add(name)
        linked |= _top_paths(installed, name)
        for requirement in map(Requirement, installed.requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                pending.append(requirement.name)
    return Packages([name for name in runtime.libraries if name in seen], linked)


def all_packages(runtime: Runtime, found: dict[str, Any], private: Sequence[Path]) -> Packages:
    """Returns all that is installed, but for what an editable install or a link would show of `private`.

    An editable install names a project's folder, which may also hold its history, secrets and test data.
    Of such a folder, only the packages and modules are taken.
    """
    entries = [Path(path) for path in found["path"] if path not in found["stdlib"] and Path(path).exists()]
    folders = [path for path in entries if _holds_installed_packages(path, found["sites"])]
    linked = {
        str(each.relative_to(project)): each.resolve()
        for project in reversed(entries)
        if project not in folders
        for each in _packages_of(project)
    }
    search = list(map(str, folders))
    distributions = sorted({each for folder in folders for each in _names_in(folder)}, key=str.lower)
    if names := {name for folder in folders for name in _editable_modules(folder)}:
        for name, path in probe(runtime, names)["hooked"].items():
            if path and Path(path).exists() and not any(Path(path).is_relative_to(each) for each in entries):
                linked[name if Path(path).is_dir() else Path(path).name] = Path(path).resolve()
    beside = [Path(found["prefix"], name) for name in ("lib", "lib64", "share")]
    ours = _top_paths(copy, _OURS) if (copy := _distribution(_OURS, search)) else {}
    targets = [
        path.resolve() for folder in folders for path in modules_in(folder).values() if path.is_symlink()
    ]

    def may_be_shown(path: Path) -> bool:
        return path.exists() and not any(map(path.is_relative_to, private))

    return Packages(
        distributions,
        {name: path for name, path in linked.items() if may_be_shown(path)},
        folders,
        data=[*filter(Path.exists, beside), *filter(may_be_shown, targets)],
        ours=[path for name, path in ours.items() if name.isidentifier()],
    )


def _holds_installed_packages(path: Path, sites: list[str]) -> bool:
    """A `.pth` file may also add a folder within a site, or the site of another environment."""
    return any(map(path.is_relative_to, sites)) or path.name in ("site-packages", "dist-packages")


def _packages_of(project: Path) -> Iterator[Path]:
    """Yields a folder's modules, packages and metadata, and what lies directly in its namespace packages."""
    yield from project.glob("*.egg-info")
    for path in modules_in(project).values():
        if path.is_dir() and not (path / "__init__.py").exists():
            yield from path.glob("*.py")
            yield from (marker.parent for marker in path.glob("*/__init__.py"))
        else:
            yield path


def _names_in(folder: Path) -> Iterator[str]:
    """Yields the distributions in a folder. Reading each one's metadata would take a second."""
    for pattern in ("*.dist-info", "*.egg-info", "*.egg-link"):
        yield from (path.stem.partition("-")[0].replace("_", "-") for path in folder.glob(pattern))


def _editable_modules(folder: Path) -> Iterator[str]:
    """Yields the modules that editable installs may provide through an import hook."""
    for record in folder.glob("*.dist-info/direct_url.json"):
        if b'"editable"' in record.read_bytes():
            listed = importlib.metadata.PathDistribution(record.parent).read_text("top_level.txt")
            yield from filter(str.isidentifier, (listed or record.parent.name.partition("-")[0]).split())


def _distribution(name: str, search: list[str]) -> importlib.metadata.Distribution | None:
    return next(iter(importlib.metadata.distributions(name=name, path=search)), None)


def _top_paths(installed: importlib.metadata.Distribution, name: str) -> dict[str, Path]:
    # System packages often come without a RECORD.
    record = (installed.read_text("RECORD") or name).splitlines()
    tops = {row[0].split("/")[0] for row in csv.reader(record) if row} - {"", "..", "__pycache__"}
    return {top: path.resolve() for top in tops if (path := Path(str(installed.locate_file(top)))).exists()}
