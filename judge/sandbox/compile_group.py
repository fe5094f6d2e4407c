"""Compiles several of one user's sources in one process, since a process costs more than a short source."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.sandbox.model import MIB, Program

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

KEPT_CODE_BYTES = MIB // 4  # a short source can compile to megabytes, which are not held ahead of need


def compile_together(slot: "Slot", language: str, sources: Sequence[str]) -> dict[str, Program]:
    """Returns the programs of those sources that are short and compile, by source."""
    if len(sources) < 2:
        return {}
    slot.host.prepare(language)  # raises if the language is not installed
    short = {each: program for each in sources if (program := slot.uncompiled(language, each))}
    if not short:
        return {}
    return {
        source: program
        for source, program in zip(short, slot.compile_together(list(short.values())), strict=True)
        if program.is_compiled and len(program.code) <= KEPT_CODE_BYTES
    }


class CompileGroup:
    """Sources in one language, all compiled when the first is asked for. Any slot's thread may ask."""

    def __init__(self, language: str, sources: Sequence[str]) -> None:
        self._language, self._sources = language, sources
        self._ready: dict[str, Program] = {}
        self._first = threading.Lock()  # never released

    def compile(self, slot: "Slot", source: str) -> Program:
        """Does as `slot.compile`, which takes over for any source that is not ready."""
        if self._first.acquire(blocking=False):
            sources, self._sources = self._sources, ()
            self._ready = compile_together(slot, self._language, sources)
        return self._ready.pop(source, None) or slot.compile(self._language, source)
