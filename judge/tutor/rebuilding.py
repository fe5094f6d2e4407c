"""Hints that another build proves. Only a program that has already failed pays for one."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from judge.languages import FAMILIES, Language, language_named
from judge.model.messages import Message, msg
from judge.model.results import Hint
from judge.sandbox.model import CompileError, Program, RunResult, SandboxError
from judge.scheduling.scheduler import on_slot

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

# Most compile errors are slips of typing, which no standard accepts and which should be told at once.
_IN_EVERY_STANDARD = re.compile(
    r"expected (?:'|initializer)|was not declared|does not name a type|No such file|stray '"
    r"|extended character|must return 'int'"
)
_FIRST_ERROR = re.compile(r"^\S+:\d+: (?:fatal )?error: (.*)", re.MULTILINE)


async def compile_hint(source: str, language: str, message: str) -> Hint | None:
    """Returns advice on the compiler's message, or names a language in which the source does compile."""
    chosen = language_named(language)
    if looks_different := _wrong_language(source, chosen):
        return Hint(text=looks_different)
    advice = chosen.advise_on_compiling(message, source)
    first = _FIRST_ERROR.search(message)
    others = list(chosen.older) if first and not _IN_EVERY_STANDARD.search(first[1]) else []
    if first and not advice:
        others += [each.name for each in FAMILIES.values() if chosen.family in each.subsets]
    for other in others:
        if await on_slot(partial(_compiles, source=source, language=other)):
            return Hint(text=_compiles_as(language_named(other), advice))
    return Hint(text=advice) if advice else None


async def probe_hint(
    source: str, language: str, names_files: bool, run: Callable[["Slot", Program], RunResult]
) -> Hint | None:
    """Returns the mistake that the language's probe finds. `run` runs a program on the input that failed."""
    with suppress(CompileError, SandboxError):  # the verdict stands without a hint
        if probe := language_named(language).probe(source, names_files):
            program = await on_slot(lambda slot: slot.compile(language, probe.source, probe.options))
            ended = await on_slot(lambda slot: run(slot, program))
            if hint := probe.hints.get(ended.exit_code):
                return Hint(text=hint)
    return None


def _compiles(slot: "Slot", source: str, language: str) -> bool:
    try:
        return slot.offers(language) and bool(slot.compile(language, source))
    except (CompileError, SandboxError):
        return False


def _compiles_as(language: Language, advice: Message | None) -> Message:
    choose = msg(
        "hint_compiles_as",
        "This source compiles as {language}. Choose that language if the problem offers it.",
        language=language.title,
    )
    return (
        msg("hint_or_else", "{first} Otherwise: {second}", first=choose, second=advice) if advice else choose
    )


def _wrong_language(source: str, chosen: Language) -> Message | None:
    # Later entries have the more telling signs: C++ may include C's headers, and anything may call print.
    seen = next((each for each in reversed(FAMILIES.values()) if each.telltale.search(source)), chosen)
    if seen.family in (chosen.family, *chosen.subsets):
        return None
    return msg(
        "hint_wrong_language",
        "This looks like {seen}, but it was sent as {chosen}. Choose the language that it is written in.",
        seen=seen.title,
        chosen=language_named(chosen.family).title,
    )
