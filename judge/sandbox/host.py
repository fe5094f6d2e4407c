"""What all the slots of one process share, and the choice of the strongest isolation that the host allows."""

import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from judge.sandbox import seccomp
from judge.sandbox.model import SOLUTION, SandboxError
from judge.sandbox.runtimes import Runtime
from judge.sandbox.stage import Stage
from judge.sandbox.view import View, view_of
from judge.sandbox.zygote import Blueprint, Zygote


@dataclass(frozen=True)
class Prepared:
    view: View
    blueprint: Blueprint
    refusals: tuple[str, ...]  # why each stronger isolation was not possible


class Description(NamedTuple):
    version: str
    libraries: list[str]


class Host:
    def __init__(self, runtimes: Iterable[Runtime], private: Iterable[Path] = ()) -> None:
        """`private` paths stay unreadable even if they lie inside the interpreter's own folders."""
        self.runtimes = {runtime.name: runtime for runtime in runtimes}
        self._private = [*private, Path(__file__).parents[1]]
        self._filters = seccomp.zygote_filter(), seccomp.child_filter()
        self._prepared: dict[str, Prepared] = {}
        self._lock = threading.Lock()
        self.stage = Stage()

    def prepare(self, language: str) -> Prepared:
        if prepared := self._prepared.get(language):
            return prepared
        with self._lock:
            if language not in self.runtimes:
                raise SandboxError(f"Language {language} is not installed on the machine that judges.")
            if language not in self._prepared:
                self._prepared[language] = self._strongest(self.runtimes[language])
            return self._prepared[language]

    def describe(self, language: str) -> Description:
        view = self.prepare(language).view
        installed = {path.name for path in view.libraries}
        return Description(
            view.version, [name for name in self.runtimes[language].libraries if name in installed]
        )

    def close(self) -> None:
        for prepared in self._prepared.values():
            os.close(prepared.blueprint.ruleset)
        self.stage.close()

    def _strongest(self, runtime: Runtime) -> Prepared:
        """Namespaces and a user of its own are added where possible. Seccomp and Landlock are always on."""
        view = view_of(runtime, self.stage.readable, self._private)
        place = self.stage.folder((SOLUTION,)), [SOLUTION]
        refusals = []
        for namespaces in (True, False):
            ruleset = view.ruleset(namespaces)
            for nobody in (True, False) if os.geteuid() == 0 else (False,):
                blueprint = Blueprint(
                    runtime.executable, view, ruleset, *self._filters, namespaces, nobody, place
                )
                try:
                    Zygote(blueprint, ()).close()
                except SandboxError as error:
                    refusals.append(str(error))
                else:
                    return Prepared(view, blueprint, tuple(refusals))
            os.close(ruleset)
        raise SandboxError(f"Programs cannot be confined here, so nothing will be judged. {refusals[-1]}")
