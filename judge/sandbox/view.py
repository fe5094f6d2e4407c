"""The part of the file system that a runtime's programs may read, and the Landlock ruleset for it."""

import ast
import csv
import functools
import importlib.metadata
import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import py_landlock as landlock
from packaging.requirements import Requirement
from py_landlock import AccessFs

from judge.sandbox.model import SandboxError
from judge.sandbox.runtimes import Runtime

_PROBE = """
import os, site, sys, sysconfig
assert sys.version_info >= (3, 9) and sys.implementation.name in ("cpython", "pypy")
sites = site.getsitepackages() + site.getsitepackages([sys.base_prefix])
mapped = [line.split(None, 5)[-1].strip() for line in open("/proc/self/maps")]
print(ascii({
    "version": sys.version.split()[0],
    "stdlib": [path for path in sys.path if path.startswith(os.path.dirname(os.__file__))
               and path not in sites],
    "sites": sites,
    "zones": [path for path in (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep) if path],
    "search": [path for path in sys.path if path in sites],
    "native": [os.path.dirname(path) for path in mapped if "/libc." in path or "/libc-" in path
               or "/ld-" in path] + [os.path.join(sys.base_prefix, "lib")],
}))
"""
# No file among these can be mapped into memory, and the filter of executed programs relies on that.
_DEVICES = ("/dev/null", "/dev/random", "/dev/urandom", "/sys/devices/system/cpu")
_SYSTEM = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/usr/lib/locale", *_DEVICES)
# How many file rights each Landlock ABI knows; later ones know at least the last count.
_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}
_NOT_IN_A_FOLDER = (
    AccessFs.EXECUTE | AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK | AccessFs.MAKE_SOCK | AccessFs.MAKE_FIFO
)


@dataclass(frozen=True)
class View:
    version: str
    import_path: list[str]
    roots: list[Path]  # readable, but for what is `private` or in `sites` below them
    private: list[Path]
    sites: list[Path]  # the folders of installed packages
    libraries: list[Path]  # readable, even below something hidden
    programs: Sequence[Path] = ()  # the files and folders that may be executed
    distributions: Sequence[str] = ()  # those of the runtime's libraries that are installed

    @property
    def hidden(self) -> list[Path]:
        return sorted({*self.private, *self.sites})

    def ruleset(self, namespaces: bool) -> int:
        """A descriptor of the Landlock ruleset that allows reading this view. The zygote adds its folder.

        Every child copies every rule. Leaving out a `site-packages` inside the standard library takes some
        200 of them, so where a mount namespace has already emptied that folder, it is not done again.
        """
        hidden = self.private if namespaces else self.hidden
        handled = landlock.RulesetAttr(handled_access_fs=_known_rights())
        if landlock_abi() >= 6:
            handled.scoped = landlock.Scope.SIGNAL | landlock.Scope.ABSTRACT_UNIX_SOCKET
        ruleset = landlock.create_ruleset(handled)
        grants = [grant for root in self.roots for grant in _grants(root.resolve(), hidden)]
        grants += [grant for library in self.libraries for grant in _grants(library, [])]
        grants += [(_held_cpuinfo(), AccessFs.READ_FILE), (Path(os.devnull), AccessFs.WRITE_FILE)]
        grants += [(program, AccessFs.EXECUTE) for program in self.programs]
        for path, access in dict.fromkeys(grants):
            descriptor = os.open(path, os.O_PATH)
            try:
                landlock.add_rule(ruleset, landlock.PathBeneathAttr(access, descriptor))
            finally:
                os.close(descriptor)
        return ruleset


def folder_rights() -> int:
    """Landlock's rights in a working folder: all that concern regular files, folders and links."""
    return _known_rights() & ~int(_NOT_IN_A_FOLDER)


def _known_rights() -> int:
    return (1 << _RIGHTS_BY_ABI[min(landlock_abi(), 5)]) - 1


def landlock_abi() -> int:
    try:
        return int(landlock.get_abi_version())
    except landlock.LandlockError as error:
        raise SandboxError(
            f"Landlock is not available ({error}). It needs Linux 5.13 or later with `landlock` in the "
            "kernel's `lsm=` boot option; in a container, Docker 23 or later."
        ) from error


def view_of(runtime: Runtime, stage: Path, private: Iterable[Path]) -> View:
    """Asks the interpreter where it lives, and links its allowed libraries into a folder under `stage`."""
    try:
        probe = subprocess.run(
            [runtime.executable, "-I", "-c", _PROBE], capture_output=True, check=True, timeout=30, env={}
        )
        found = ast.literal_eval(probe.stdout.decode().splitlines()[-1])
    except (OSError, subprocess.SubprocessError, ValueError, SyntaxError, IndexError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not a working Python 3.9 or later"
        raise SandboxError(f"Language {runtime.name} cannot use {runtime.executable}: {reason}.") from error

    # With only these on the path, importing anything else is a ModuleNotFoundError on every host.
    libraries = _library_paths(runtime.libraries, found["search"])
    links = stage / f"libraries-{runtime.name}"
    links.mkdir(exist_ok=True)
    links.chmod(0o755)
    for name, library in libraries.items():
        if not (links / name).is_symlink():
            (links / name).symlink_to(library)

    runtime.extend_view(links)
    roots = [Path(path) for path in (*found["native"], *found["stdlib"], *found["zones"], *_SYSTEM, stage)]
    return View(
        version=found["version"],
        import_path=[*found["stdlib"], str(links)],
        roots=[root for root in dict.fromkeys(roots) if root.exists()],
        private=[path.resolve() for path in private if path.exists()],
        sites=[path.resolve() for path in map(Path, found["sites"]) if path.exists()],
        libraries=list(libraries.values()),
        distributions=[name for name in runtime.libraries if _distribution(name, found["search"])],
    )


def toolchain_view(version: str, reads: Iterable[str], own: Iterable[Path], private: Iterable[Path]) -> View:
    """Returns the view of a build or of what it made: part of a toolchain, and folders of our `own`.

    A static executable reads nothing of a toolchain, and then gets no file that it could map.
    """
    programs = [path for path in map(Path, dict.fromkeys(reads)) if path.exists()]
    system = [path for path in map(Path, _SYSTEM if programs else _DEVICES) if path.exists()]
    return View(
        version,
        import_path=[],
        roots=[*programs, *system, *own],
        private=[path.resolve() for path in private if path.exists()],
        sites=[],
        libraries=[],
        programs=programs,
    )


@functools.cache
def _held_cpuinfo() -> Path:
    """A rule names an inode, and /proc makes a new one for a file that nobody holds open."""
    os.open("/proc/cpuinfo", os.O_PATH)
    return Path("/proc/cpuinfo")


def _distribution(name: str, search: list[str]) -> importlib.metadata.Distribution | None:
    return next(iter(importlib.metadata.distributions(name=name, path=search)), None)


def _library_paths(distributions: Iterable[str], search: list[str]) -> dict[str, Path]:
    """The top-level files and folders of these distributions and of all that they require."""
    paths: dict[str, Path] = {}
    pending, seen = list(distributions), set()
    while pending:
        name = pending.pop()
        installed = _distribution(name, search)
        if name in seen or installed is None:
            continue
        seen.add(name)
        # System packages often come without a RECORD.
        record = (installed.read_text("RECORD") or name).splitlines()
        for top in {row[0].split("/")[0] for row in csv.reader(record) if row} - {"", "..", "__pycache__"}:
            if (path := Path(str(installed.locate_file(top)))).exists():
                paths[top] = path.resolve()
        for requirement in map(Requirement, installed.requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                pending.append(requirement.name)
    return paths


def _grants(path: Path, hidden: list[Path]) -> Iterator[tuple[Path, AccessFs]]:
    """Landlock can only allow, so a folder with something hidden in it is allowed entry by entry."""
    if path in hidden:
        return
    if not path.is_dir():
        yield path, AccessFs.READ_FILE
    elif below := [each for each in hidden if each.is_relative_to(path)]:
        yield path, AccessFs.READ_DIR
        for entry in path.iterdir():
            if not entry.is_symlink():
                yield from _grants(entry, below)
    else:
        yield path, AccessFs.READ_FILE | AccessFs.READ_DIR
