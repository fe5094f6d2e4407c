"""What all the slots of one process share, and the choice of the strongest isolation that the host allows."""

import logging
import os
import re
import resource
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from errno import EAGAIN, EBADF, EMFILE, ENFILE, ENOMEM
from itertools import product
from pathlib import Path
from typing import NamedTuple

from judge.sandbox import seccomp
from judge.sandbox.build import BUILD_FOLDER, FILE_BYTES
from judge.sandbox.model import MIB, SOLUTION, FolderLimits, Profile, SandboxError, cause_of
from judge.sandbox.module_names import ModuleIndex
from judge.sandbox.runtimes import Runtime
from judge.sandbox.seccomp import Start
from judge.sandbox.stage import Stage
from judge.sandbox.toolchain import Recipe, Toolchain
from judge.sandbox.view import View, toolchain_view, view_of
from judge.sandbox.zygote import Blueprint, Zygote

# Converting digits takes quadratic time, and an output may hold millions. This many take 0.1 s.
TOOL_INT_DIGITS = 100_000
_STILL_NS = 2 * 10**9
# Programs inherit these, and would run out of memory or stack within their problem's limit.
_MEMORY_LIMITS = (
    (resource.RLIMIT_AS, "address space", "-v", "LimitAS"),
    (resource.RLIMIT_DATA, "data", "-d", "LimitDATA"),
    (resource.RLIMIT_STACK, "stack", "-s", "LimitSTACK"),
)
# How our own code says that descriptors, processes or memory have run out.
_SHORTAGE = re.compile(rf"\[Errno ({EBADF}|{EMFILE}|{ENFILE}|{EAGAIN}|{ENOMEM})\]|MemoryError")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Prepared:
    view: View
    blueprint: Blueprint
    refusals: tuple[str, ...]  # why each stronger isolation was not possible
    inodes: Mapping[str, int | None]  # of the paths that its zygotes rely on, and that others might remove
    toolchain: Toolchain | None = None  # a Python has neither of these two
    building: "Prepared | None" = None
    installed_at: Sequence[int | None] = ()  # when each of the view's watched folders last changed

    def missing(self) -> str | None:
        """Returns a path that is gone, or is now another file, which mounts and Landlock would not follow.

        A folder in which a package has been installed counts too, as zygotes may hold the older one.
        It must first be still for a moment, or a long installation would use up every run's tries.
        """
        for folder, changed_at in zip(self.view.watched, self.installed_at, strict=True):
            if (now := _changed_at(folder)) != changed_at and abs(time.time_ns() - (now or 0)) > _STILL_NS:
                return str(folder)
        return next((path for path, inode in self.inodes.items() if _inode(path) != inode), None)


class Description(NamedTuple):
    version: str
    libraries: list[str]


class Host:
    def __init__(
        self, runtimes: Iterable[Runtime], private: Iterable[Path] = (), folder: FolderLimits | None = None
    ) -> None:
        """Checks the host. `private` paths stay unreadable even if they lie among the libraries."""
        _check_memory_limits()
        self.runtimes = {runtime.name: runtime for runtime in runtimes}
        self.folder_limits = folder or FolderLimits()
        self._private = [*private, Path(__file__).parents[1]]
        seccomp.child_filter()  # raises if libseccomp is missing
        self._prepared: dict[str, Prepared] = {}
        self._descriptions: dict[str, Description] = {}
        self._indexes: dict[str, ModuleIndex] = {}
        self._isolations: dict[tuple[str, Profile], tuple[bool, bool]] = {}  # namespaces, and nobody
        self._lock = threading.Lock()
        self._is_closed = False
        self.stage = Stage()

    def prepare(self, language: str, profile: Profile = Profile.SUBMISSION) -> Prepared:
        if not (prepared := self._prepared.get(language)):
            with self._lock:
                if language not in self.runtimes:
                    raise SandboxError(f"Language {language} is not installed on the machine that judges.")
                if not (prepared := self._prepared.get(language)):
                    prepared = self._prepared[language] = self._prepare(self.runtimes[language])
                    view = prepared.view
                    self._descriptions[language] = Description(view.version, list(view.distributions))
                    if view.modules:
                        self._indexes[language] = view.modules
        return (profile is Profile.BUILD and prepared.building) or prepared

    def blueprint(self, language: str, profile: Profile, has_branches: bool = False) -> Blueprint:
        _check_memory_limits()  # they can be lowered from outside
        most_bytes = FILE_BYTES if profile is Profile.BUILD else self.folder_limits.bytes
        if 0 <= resource.getrlimit(resource.RLIMIT_FSIZE)[1] < most_bytes:
            raise SandboxError(f"A program may need files of {most_bytes // MIB} MB. Raise `ulimit -H -f`.")
        blueprint = self.prepare(language, profile).blueprint
        if has_branches:
            blueprint = replace(
                blueprint,
                zygote_filter=seccomp.zygote_filter(has_branches=True),
                child_filter=seccomp.child_filter(has_branches=True),
                has_branches=True,
            )
        return replace(blueprint, max_int_digits=TOOL_INT_DIGITS if profile is Profile.TOOL else 0)

    def describe(self, language: str) -> Description:
        if language not in self._descriptions:
            self.prepare(language)
        return self._descriptions[language]

    def importable(self, languages: Iterable[str] | None = None) -> dict[str, list[str]]:
        """Returns the top-level modules of each working language with branches, or of those among these."""
        found = {}
        for language in filter(
            lambda name: self.runtimes[name].has_branches, self.runtimes if languages is None else languages
        ):
            with suppress(SandboxError):  # its self-test says why
                if language not in self._indexes:
                    self.prepare(language)
                found[language] = list(self._indexes[language].top_level())
        return found

    def mend(self) -> None:
        """Starts over on a new stage if anything has been removed. Slots then replace their zygotes."""
        with self._lock:
            self._mend()

    def close(self) -> None:
        self._is_closed = True
        self._clear()

    def _mend(self) -> None:
        parts = [part for each in self._prepared.values() for part in (each, each.building) if part]
        missing = self.stage.missing() or next(filter(None, map(Prepared.missing, parts)), None)
        if missing and not self._is_closed:
            stage = Stage()
            log.warning("%s was removed or replaced, so the sandbox's folders are made again.", missing)
            self._clear()
            self.stage = stage

    def _clear(self) -> None:
        cleared, self._prepared = self._prepared, {}
        for prepared in cleared.values():
            if prepared.toolchain:
                prepared.toolchain.close()
        self.stage.close()

    def _prepare(self, runtime: Runtime) -> Prepared:
        try:
            self._mend()
            if isinstance(runtime, Recipe):
                return self._prepare_toolchain(runtime)
            view = view_of(runtime, self.stage.readable, self._private)
            installed_at = list(map(_changed_at, view.watched))
            links = Path(view.import_path[-1]).rglob("*")
            return replace(
                self._strongest(runtime, Profile.SUBMISSION, view, links), installed_at=installed_at
            )
        except (OSError, MemoryError) as error:
            raise SandboxError(f"Language {runtime.name} could not be prepared: {cause_of(error)}") from error

    def _prepare_toolchain(self, recipe: Recipe) -> Prepared:
        (folder := self.stage.readable / f"toolchain-{recipe.name}").mkdir(exist_ok=True)
        folder.chmod(0o755)
        try:
            toolchain = recipe.find(recipe, folder)
        except OSError as error:
            raise SandboxError(f"Language {recipe.name} cannot use {recipe.command[0]}: {error}") from error

        def prepare(profile: Profile, reads: Sequence[str], *own: Path) -> Prepared:
            view = toolchain_view(toolchain.version, reads, own, self._private)
            relied_on = [*view.programs, *(folder.rglob("*") if reads else ())]
            return self._strongest(recipe, profile, view, relied_on, toolchain)

        building = prepare(Profile.BUILD, toolchain.build_reads, folder)
        own = [folder] if toolchain.run_reads else []
        running = prepare(Profile.SUBMISSION, toolchain.run_reads, self.stage.programs, *own)
        return replace(running, toolchain=toolchain, building=building)

    def _strongest(
        self,
        runtime: Runtime,
        profile: Profile,
        view: View,
        relied_on: Iterable[Path],
        toolchain: Toolchain | None = None,
    ) -> Prepared:
        """Tries namespaces and the user nobody, and keeps what works. Seccomp and Landlock are always on.

        A passing shortage must not weaken the isolation, so it is raised, and a choice is final.
        """
        is_build = profile is Profile.BUILD
        jvm = toolchain.run[0] if toolchain and toolchain.is_jvm else None
        start = Start.JVM if jvm else Start.DYNAMIC if view.programs else Start.STATIC
        start = Start.BUILD if is_build else start if toolchain else Start.FORKED
        launch = seccomp.launch_settings(start, jvm) if toolchain else None
        filters = seccomp.zygote_filter(start), seccomp.child_filter(start)
        usual = f"{self.stage.folder((SOLUTION,))}/{SOLUTION}"
        folder = self.stage.root, BUILD_FOLDER if is_build else self.folder_limits
        inodes = {path: _inode(path) for path in map(str, relied_on)}
        chosen = self._isolations.get((runtime.name, profile))
        users = (True, False) if os.geteuid() == 0 else (False,)
        refusals = []
        for namespaces, nobody in [chosen] if chosen else product((True, False), users):
            blueprint = Blueprint(
                runtime.executable, view, *filters, namespaces, nobody, usual, *folder, launch=launch
            )
            try:
                Zygote(blueprint, ()).close()
            except SandboxError as error:
                if chosen or _SHORTAGE.search(str(error)) or self.stage.missing():
                    raise
                refusals.append(str(error))
            else:
                self._isolations[runtime.name, profile] = namespaces, nobody
                return Prepared(view, blueprint, tuple(refusals), inodes)
        raise SandboxError(f"Programs cannot be confined here, so nothing will be judged. {refusals[-1]}")


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None


def _changed_at(folder: Path) -> int | None:
    return folder.stat().st_mtime_ns if folder.exists() else None


def _check_memory_limits() -> None:
    for limit, name, option, setting in _MEMORY_LIMITS:
        hard = resource.getrlimit(limit)[1]
        if hard != resource.RLIM_INFINITY:
            raise SandboxError(
                f"This process has a hard limit of {hard // 1024} KiB on its {name} (`ulimit -H {option}`), "
                f"so right programs could fail. Start it without one; under systemd, set {setting}=infinity."
            )
