"""The table of programming languages. It can be read on any system, with or without their toolchains."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal

from judge.languages.c import CPP, CPP14, CPP17, C
from judge.languages.java import JAVA
from judge.languages.language import Language
from judge.languages.python import PLAIN, PYPY, PYTHON, PYTORCH, SCIENCE
from judge.model.messages import Message, msg
from judge.sandbox.runtimes import Runtime

__all__ = ["FAMILIES", "LANGUAGES", "Language", "available_runtimes", "language_named", "language_of_file"]

LANGUAGES = {each.name: each for each in (PYTHON, PLAIN, SCIENCE, PYTORCH, PYPY, C, CPP, CPP17, CPP14, JAVA)}
FAMILIES = {name: each for name, each in LANGUAGES.items() if name == each.family}
OTHER_FAMILIES = {name: each for name, each in FAMILIES.items() if not each.is_python}

# For fields that take the name of a family. A type checker cannot follow a computed Literal.
if TYPE_CHECKING:
    Family = str
    OtherFamily = str
else:
    Family = Literal[*FAMILIES]
    OtherFamily = Literal[*OTHER_FAMILIES]


def language_named(name: str) -> Language:
    """Returns the entry for any name.

    An operator's own language is like the entry that its leading letters name, so `cpp23` is like `cpp`.
    Any other is a Python. A stored submission can thus be shown without the settings of whoever judged it.
    """
    if name in LANGUAGES:
        return LANGUAGES[name]
    return replace(LANGUAGES.get(re.split("[^a-z]", name)[0], PYTHON), name=name, title=name, older=())


def language_of_file(path: str | PurePath) -> Language | None:
    """Returns the first entry that claims the file's ending, in its own case or else in lower case."""
    ending = PurePath(path).suffix
    claims = (
        each for form in (ending, ending.lower()) for each in LANGUAGES.values() if form in each.endings
    )
    return next(claims, None)


def available_runtimes(
    compilers: Mapping[str, Sequence[str]] | None = None, pythons: Mapping[str, str] | None = None
) -> list[Runtime]:
    """Returns a runtime for each installed language, and for an operator's compilers and interpreters."""
    installed = {each.name: each.command for each in LANGUAGES.values() if each.is_installed()}
    commands = {**installed, **(compilers or {}), **{name: [path] for name, path in (pythons or {}).items()}}
    languages = {name: PYTHON if name in (pythons or {}) else language_named(name) for name in commands}
    return [each.runtime(name, commands[name]) for name, each in languages.items()]


def unknown_language(name: str, known: list[str]) -> Message:
    return msg(
        "unknown_language", "Unknown language {name!r}. This judge has: {known}.", name=name, known=known
    )
