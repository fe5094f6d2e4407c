"""What all the slots of one process share, and the choice of the strongest isolation that the host allows."""

import os
import resource
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from judge.sandbox import seccomp
from judge.sandbox.build import Builder
from judge.sandbox.header import PrecompiledHeader, header_cache
from judge.sandbox.model import SOLUTION, Profile, SandboxError
from judge.sandbox.runtimes import Runtime
from judge.sandbox.self_tests import SelfTests
from judge.sandbox.stage import Stage
from judge.sandbox.toolchain import Native, toolchain_of
from judge.sandbox.view import View, build_view, static_view, view_of
from judge.sandbox.zygote import Blueprint, Zygote

# Programs inherit these, and would run out of memory or stack within their problem's limit.
_MEMORY_LIMITS = (
    (resource.RLIMIT_AS, "address space", "-v", "LimitAS"),
    (resource.RLIMIT_DATA, "data", "-d", "LimitDATA"),
    (resource.RLIMIT_STACK, "stack", "-s", "LimitSTACK"),
)


@dataclass(frozen=True)
class Prepared:
    view: View
    blueprint: Blueprint
    refusals: tuple[str, ...]  # why each stronger isolation was not possible
    builder: Builder | None = None  # only a native language has these two
    build_blueprint: Blueprint | None = None


class Description(NamedTuple):
    version: str
    libraries: list[str]


class Host:
    def __init__(self, runtimes: Iterable[Runtime], private: Iterable[Path] = ()) -> None:
        """Checks the host. `private` paths stay unreadable even if they lie among the libraries."""
        _check_memory_limits()
        self.runtimes = {runtime.name: runtime for runtime in runtimes}
        self._private = [*private, Path(__file__).parents[1]]
        self._child_filter = seccomp.child_filter()
        self._prepared: dict[str, Prepared] = {}
        self._lock = threading.Lock()
        self.stage = Stage()
        self.self_tests = SelfTests(self)

    def offers(self, language: str) -> bool:
        """Whether the language is installed and passes its self-test, which the first call runs."""
        return language in self.runtimes and self.self_tests.failure(language) is None

    def prepare(self, language: str) -> Prepared:
        if prepared := self._prepared.get(language):
            return prepared
        with self._lock:
            if language not in self.runtimes:
                raise SandboxError(f"Language {language} is not installed on the machine that judges.")
            if language not in self._prepared:
                self._prepared[language] = self._prepare(self.runtimes[language])
            return self._prepared[language]

    def blueprint(self, language: str, profile: Profile) -> Blueprint:
        prepared = self.prepare(language)
        blueprint = (profile is Profile.BUILD and prepared.build_blueprint) or prepared.blueprint
        return replace(blueprint, zygote_filter=seccomp.zygote_filter(profile, bool(blueprint.launch)))

    def describe(self, language: str) -> Description:
        view = self.prepare(language).view
        installed = {path.name for path in view.libraries}
        return Description(
            view.version, [name for name in self.runtimes[language].libraries if name in installed]
        )

    def close(self) -> None:
        self.self_tests.close()
        for prepared in self._prepared.values():
            os.close(prepared.blueprint.ruleset)
            if prepared.build_blueprint:
                os.close(prepared.build_blueprint.ruleset)
            if prepared.builder and prepared.builder.header:
                prepared.builder.header.close()
        self.stage.close()

    def _prepare(self, runtime: Runtime) -> Prepared:
        if not isinstance(runtime, Native):
            return self._strongest(runtime, view_of(runtime, self.stage.readable, self._private))
        toolchain = toolchain_of(runtime)
        cache = header_cache() if runtime.header else None
        building = self._strongest(runtime, build_view(toolchain, cache, self._private))
        running = self._strongest(runtime, static_view(toolchain, self.stage.work))
        header = PrecompiledHeader(runtime, toolchain, cache) if cache else None
        return replace(
            running, builder=Builder(runtime, toolchain, header), build_blueprint=building.blueprint
        )

    def _strongest(self, runtime: Runtime, view: View) -> Prepared:
        """Tries namespaces and the user nobody, and keeps what works. Seccomp and Landlock are always on."""
        launch = seccomp.launch_settings() if isinstance(runtime, Native) else None
        filters = seccomp.zygote_filter(Profile.SUBMISSION, bool(launch)), self._child_filter
        place = self.stage.folder((SOLUTION,)), [SOLUTION]
        refusals = []
        for namespaces in (True, False):
            ruleset = view.ruleset(namespaces)
            for nobody in (True, False) if os.geteuid() == 0 else (False,):
                blueprint = Blueprint(
                    runtime.executable, view, ruleset, *filters, namespaces, nobody, place, launch=launch
                )
                try:
                    Zygote(replace(blueprint, huge_pages=False), ()).close()
                except SandboxError as error:
                    refusals.append(str(error))
                else:
                    return Prepared(view, blueprint, tuple(refusals))
            os.close(ruleset)
        raise SandboxError(f"Programs cannot be confined here, so nothing will be judged. {refusals[-1]}")


def _check_memory_limits() -> None:
    for limit, name, option, setting in _MEMORY_LIMITS:
        hard = resource.getrlimit(limit)[1]
        if hard != resource.RLIM_INFINITY:
            raise SandboxError(
                f"This process has a hard limit of {hard // 1024} KiB on its {name} (`ulimit -H {option}`), "
                f"so right programs could fail. Start it without one; under systemd, set {setting}=infinity."
            )
