"""Compiles a problem's own programs, each once for all the slots of a process."""

import re
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from judge.checking.checktestdata import is_checktestdata, to_python
from judge.kit import with_kit
from judge.languages import Language, language_named
from judge.languages.options import Build, options_for
from judge.languages.python import PYTORCH, SCIENCE, python_for
from judge.model.messages import Message, msg
from judge.model.problem import Problem, Source
from judge.sandbox.model import MIB, CompileError, Program
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_CACHE_BYTES = 128 * MIB  # for all problems together
_SOURCE_ERROR = re.compile(r":\d+: error: ")  # unlike a limit, which the next build would pass too
_CHOSEN_BY_IMPORTS = (SCIENCE.name, PYTORCH.name)


def needed_language(source: Source) -> str:
    """The language without which a program cannot run.

    A Python program that imports a library only inside `try` or a function may well do without it.
    """
    if source.language not in _CHOSEN_BY_IMPORTS:
        return source.language
    lines = (line for text in source.files.values() for line in text.splitlines())
    return python_for(["\n".join(line for line in lines if line.startswith(("import ", "from ")))])


def languages_to_judge(problem: Problem) -> frozenset[str]:
    """What a host needs, beside a submission's own language, to give it a verdict."""
    return frozenset(map(needed_language, filter(None, (problem.checker, problem.interactor))))


def language_on(slot: "Slot", source: Source) -> str | None:
    """The language in which this host runs the program, or None if it cannot."""
    if slot.offers(source.language):
        return source.language
    needed = needed_language(source)
    return needed if slot.offers(needed) else None


def compiled(slot: "Slot", source: Source) -> Program:
    """The program, ready to run. Raises CompileError, also where the host lacks its language."""
    built = _compile(slot, source)
    if isinstance(built, str):
        raise CompileError(built)
    return built


def compiled_if_possible(slot: "Slot", source: Source) -> Program | None:
    """For a program that judging can do without. Verification has told the author of any that fails."""
    try:
        return compiled(slot, source)
    except CompileError:
        return None


def not_compiling(name: str, error: CompileError) -> Message:
    """Says that one of a problem's programs does not compile."""
    return msg("program_does_not_compile", "{name} does not compile: {cause}", name=name, cause=str(error))


def _size(built: Program | str) -> int:
    if isinstance(built, str):
        return MIB  # its key holds the source
    return min(len(built.code) + 2 * sum(map(len, built.files.values())) + 4096, _CACHE_BYTES)


# With a condition, a slot that asks for what another is compiling waits for that one's result.
@cached(
    LRUCache[object, Program | str](_CACHE_BYTES, _size),
    key=lambda slot, source: (slot.host, source),
    condition=threading.Condition(),
)
def _compile(slot: "Slot", source: Source) -> Program | str:
    """The program, or the compiler's complaint, which is kept too so that no case waits for it again."""
    if not (language := language_on(slot, source)):
        # This is raised, and so not kept, since the language may pass its next self-test.
        raise CompileError(f"Language {source.language} is missing or broken on the machine that judges.")
    try:
        if is_checktestdata(source):
            return slot.compile(DEFAULT_LANGUAGE, to_python(slot, source.text))
        return _in_any_standard(slot, language_named(language), with_kit(source))
    except CompileError as error:
        return str(error)


def _in_any_standard(slot: "Slot", language: Language, source: Source) -> Program:
    """Builds in the latest standard that accepts the program, since few packages say which they need."""
    options = options_for(Build.PROBLEM, language.name)
    try:
        return slot.compile_folder(language.name, source.entry, source.files, options)
    except CompileError as error:
        for older in language.older if _SOURCE_ERROR.search(str(error)) else ():
            with suppress(CompileError):
                standard = language_named(older).command[1:]
                return slot.compile_folder(language.name, source.entry, source.files, options + standard)
        raise
