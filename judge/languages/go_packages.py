"""The compiled packages that Go programs import: the standard library's, and those of the operator's module.

Each is compiled when a source first names it, outside the sandbox, and kept for later servers. Only names
from Go's own list get there. Builds can only read the result.
"""

import json
import os
import re
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from judge.languages.probing import ask
from judge.sandbox.model import Cancelled

_QUOTED = re.compile(rb'["`]([\w.~/-]{1,200})(?=["`])')  # every import, and perhaps some other strings
_PRIVATE = re.compile(r"^vendor/|(^|/)internal(/|$)")
_COMPILING_S = 900
_TICK_S = 0.1


class GoPackages:
    def __init__(self, go: str, environment: Mapping[str, str], module: str | None) -> None:
        self._go, self._environment, self._folder = go, environment, module or "/"
        self._lock = threading.Lock()
        self._archives: dict[
            str, dict[str, str]
        ] = {}  # for each package, its own and those of all that it needs
        patterns = ["std"]
        if module:
            required = json.loads(self._ask("mod", "edit", "-json")).get("Require") or []
            patterns += ["./...", *(f"{each['Path']}/..." for each in required)]
        # A source could force a judge error by naming a package that cannot be compiled.
        form = '{{if and .GoFiles (not .Incomplete) (ne .Name "main")}}{{.ImportPath}}{{end}}'
        listed = self._ask("list", "-e", "-f", form, *patterns)
        self._names = {name for name in listed.split() if not _PRIVATE.search(name)}

    def config_for(self, sources: Iterable[bytes], is_cancelled: Callable[[], bool]) -> bytes:
        """Returns the file that tells the compiler and the linker where these sources' imports are."""
        quoted = {name.decode() for source in sources for name in _QUOTED.findall(source)}
        wanted = (quoted | {"runtime"}) & self._names
        if (archives := self._at_hand(wanted)) is None:
            while not self._lock.acquire(timeout=_TICK_S):
                if is_cancelled():
                    raise Cancelled
            try:
                if self._at_hand(wanted) is None:
                    self._compile(wanted, is_cancelled)
            finally:
                self._lock.release()
            if (archives := self._at_hand(wanted)) is None:
                raise OSError("Go's compiled packages were removed")
        return "".join(f"packagefile {name}={path}\n" for name, path in archives.items()).encode()

    def _at_hand(self, wanted: set[str]) -> dict[str, str] | None:
        """Returns the archives, unless one has yet to be made. Go and the host both remove old ones."""
        if not wanted <= self._archives.keys():
            return None
        archives = {name: path for each in wanted for name, path in self._archives[each].items()}
        return archives if all(map(os.path.exists, archives.values())) else None

    def _compile(self, wanted: set[str], is_cancelled: Callable[[], bool]) -> None:
        form = '{{.ImportPath}}\t{{.Export}}\t{{join .Deps " "}}'
        listed = self._ask("list", "-deps", "-export", "-f", form, *wanted, is_cancelled=is_cancelled)
        rows = [line.split("\t") for line in listed.splitlines()]
        exports = {name: path for name, path, _ in rows if path}  # `unsafe` has none
        for name, _, needed in rows:
            self._archives[name] = {
                each: exports[each] for each in (name, *needed.split()) if each in exports
            }

    def _ask(self, *arguments: str, is_cancelled: Callable[[], bool] = lambda: False) -> str:
        command, folder = [self._go, *arguments], Path(self._folder)
        return ask(
            command, self._environment, folder=folder, timeout_s=_COMPILING_S, is_cancelled=is_cancelled
        )
