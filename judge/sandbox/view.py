"""The part of the file system that a runtime's programs may read, and the Landlock ruleset for it."""

import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import py_landlock as landlock
from py_landlock import AccessFs

from judge.sandbox import environment
from judge.sandbox.model import SandboxError
from judge.sandbox.module_names import ModuleIndex
from judge.sandbox.runtimes import Runtime

# No file among these can be mapped into memory, and the filter of executed programs relies on that.
_DEVICES = ("/dev/null", "/dev/random", "/dev/urandom", "/sys/devices/system/cpu")
_TABLES = ("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/usr/share/zoneinfo", "/usr/lib/locale")
_SYSTEM = (*_TABLES, *_DEVICES)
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
    libraries: list[Path]  # readable, even below something hidden, but for what is hidden below them
    programs: Sequence[Path] = ()  # the files and folders that may be executed
    distributions: Sequence[str] = ()  # those of the runtime's libraries that are installed
    modules: ModuleIndex | None = None  # those that branches may preload
    watched: Sequence[Path] = ()  # the folders that change when a package is installed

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
        handled.scoped = scopes()
        ruleset = landlock.create_ruleset(handled)
        grants = [grant for root in self.roots for grant in _grants(root.resolve(), hidden)]
        grants += [grant for library in self.libraries for grant in _grants(library.resolve(), hidden)]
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


def scopes() -> int:
    return int(landlock.Scope.SIGNAL | landlock.Scope.ABSTRACT_UNIX_SOCKET) if landlock_abi() >= 6 else 0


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
    """Asks the interpreter where it lives, and links its single packages into a folder under `stage`."""
    found = environment.probe(runtime)
    private = [path.resolve() for path in private if path.exists()]
    if runtime.has_environment:
        packages = environment.all_packages(runtime, found, private)
    else:
        packages = environment.listed_packages(runtime, found)

    # With only these on the path, importing anything else is a ModuleNotFoundError on every host.
    links = stage / f"libraries-{runtime.name}"
    for name, library in packages.linked.items():
        (links / name).parent.mkdir(parents=True, exist_ok=True)
        if not (links / name).is_symlink():
            (links / name).symlink_to(library)
    links.mkdir(exist_ok=True)
    for folder in {links / parent for name in ("any", *packages.linked) for parent in Path(name).parents}:
        folder.chmod(0o755)

    runtime.extend_view(links)
    roots = [Path(path) for path in (*found["native"], *found["stdlib"], *found["zones"], *_SYSTEM, stage)]
    shown = [path.resolve() for path in packages.folders]
    import_path = [*map(str, packages.folders), str(links)]
    return View(
        version=found["version"],
        import_path=[*found["stdlib"], *import_path],
        roots=[root for root in dict.fromkeys(roots) if root.exists()],
        private=[*private, *packages.ours],
        sites=[
            path for each in found["sites"] if (path := Path(each).resolve()).exists() and path not in shown
        ],
        libraries=[*packages.folders, *packages.data, *packages.linked.values()],
        distributions=packages.distributions,
        modules=ModuleIndex(import_path) if runtime.has_branches else None,
        watched=packages.folders,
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
