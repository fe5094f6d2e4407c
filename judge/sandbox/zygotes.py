"""The zygotes that one slot keeps: started when a run first needs one, and ended when idle or broken."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from judge.sandbox.branches import Cold, Tree
from judge.sandbox.host import Host
from judge.sandbox.huge_pages import stranded_bytes
from judge.sandbox.model import Limits, Profile, Program, SandboxError
from judge.sandbox.runtimes import BARE, DEFAULT_LANGUAGE, WIDE, split_preload
from judge.sandbox.toolchain import Recipe, filled
from judge.sandbox.zygote import Zygote

_LAUNCHERS_ALIKE = 3


class Kind(NamedTuple):
    """What tells a slot's zygotes apart."""

    language: str
    preload: tuple[str, ...]
    profile: Profile
    has_shortcuts: bool = True
    has_branches: bool = False
    libraries: tuple[str, ...] = ()  # the names that pick one of its branches


_ALWAYS_WARM = Kind(DEFAULT_LANGUAGE, BARE, Profile.SUBMISSION)  # it also compiles


class Zygotes:
    def __init__(self, host: Host, must_stop: Callable[[], bool]) -> None:
        """`must_stop` ends the wait for a branch's libraries."""
        self._host, self._must_stop = host, must_stop
        self._by_kind: dict[Kind, Zygote] = {}
        self._trees: dict[Kind, Tree] = {}
        self._cold: dict[str, Cold] = defaultdict(dict)  # by language

    def __contains__(self, kind: Kind) -> bool:
        return kind in self._by_kind

    def kind_for(self, program: Program, limits: Limits, profile: Profile) -> Kind:
        runtime = self._host.runtimes[program.runtime]
        if isinstance(runtime, Recipe):
            toolchain = self._host.prepare(program.runtime).toolchain
            assert toolchain
            rehearsal = () if program.starts_cold else toolchain.run_rehearsal
            return Kind(program.runtime, tuple(filled(rehearsal, toolchain.values_for(limits))), profile)
        if not runtime.has_branches:
            return Kind(program.runtime, program.preload, profile)
        preload, libraries = split_preload(program.preload, (*program.files, *program.folder.given))
        return Kind(program.runtime, preload, profile, has_branches=bool(libraries), libraries=libraries)

    def get(self, kind: Kind) -> Zygote:
        if kind.libraries:
            return self._branch(kind._replace(libraries=()), kind.libraries)
        if not (zygote := self._by_kind.get(kind)):
            zygote = self._by_kind[kind] = self._start(kind)
        return zygote

    def discard(self, kind: Kind) -> None:
        kind = kind._replace(libraries=())
        if tree := self._trees.pop(kind, None):
            tree.close()
        if zygote := self._by_kind.pop(kind, None):
            zygote.close()

    def close_idle(self, idle_s: float) -> None:
        """Ends those that have not run anything for this long, but for the one that most runs need."""
        for kind, zygote in list(self._by_kind.items()):
            if kind != _ALWAYS_WARM and time.monotonic() - zygote.used_at >= idle_s:
                self.discard(kind)
        for tree in self._trees.values():
            tree.close_idle(idle_s)
        for cold in self._cold.values():  # the cause may have been the host's
            for key in [key for key, found_at in cold.items() if time.monotonic() - found_at >= idle_s]:
                del cold[key]

    def close(self) -> None:
        self._cold.clear()
        for kind in list(self._by_kind):
            self.discard(kind)

    def _start(self, kind: Kind) -> Zygote:
        blueprint = self._host.blueprint(kind.language, kind.profile, kind.has_branches)
        huge_pages = kind.has_shortcuts and not blueprint.launch and stranded_bytes() is not None
        blueprint = replace(blueprint, huge_pages=huge_pages, has_shortcuts=kind.has_shortcuts)
        if blueprint.launch:
            self._make_room_for(kind)
        try:
            return Zygote(blueprint, kind.preload)
        except SandboxError:
            if not (kind.has_branches and self._host.runtimes[kind.language].has_environment):
                raise
            return Zygote(blueprint, WIDE)  # an operator's numpy may be broken, or cold

    def _make_room_for(self, kind: Kind) -> None:
        """Ends the least used launchers of its sort, since a warm JVM serves only one memory limit."""
        alike = [
            each for each in self._by_kind if (each.language, each.profile) == (kind.language, kind.profile)
        ]
        for each in sorted(alike, key=lambda each: -self._by_kind[each].used_at)[_LAUNCHERS_ALIKE - 1 :]:
            self.discard(each)

    def _branch(self, kind: Kind, names: tuple[str, ...]) -> Zygote:
        root = self.get(kind)
        if not (tree := self._trees.get(kind)):
            tree = self._trees[kind] = Tree(root, self._cold[kind.language])
        index = root.blueprint.view.modules
        assert index
        return tree.zygote_for(index.find(names), self._must_stop)
