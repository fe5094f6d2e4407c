"""The table of programming languages. It can be read on any system, with or without their toolchains."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal

from judge.languages.c import CPP, CPP14, CPP17, C
from judge.languages.go import GO
from judge.languages.java import JAVA
from judge.languages.javascript import JAVASCRIPT
from judge.languages.language import Language
from judge.languages.python import PLAIN, PYPY, PYTHON, PYTORCH, SCIENCE, own_python
from judge.languages.rust import RUST
from judge.model.messages import Message, msg
from judge.sandbox.runtimes import Runtime

__all__ = ["FAMILIES", "LANGUAGES", "Language", "available_runtimes", "language_named", "language_of_file"]

LANGUAGES = {
    each.name: each
    for each in (PYTHON, PLAIN, SCIENCE, PYTORCH, PYPY, C, CPP, CPP17, CPP14, JAVA, JAVASCRIPT, GO, RUST)
}
FAMILIES = {name: each for name, each in LANGUAGES.items() if name == each.family}
OTHER_FAMILIES = {name: each for name, each in FAMILIES.items() if not each.is_python}

# For fields that take the name of a family. A type checker cannot follow a computed Literal.
if TYPE_CHECKING:
    Family = str
    OtherFamily = str
else:
    Family = Literal[*FAMILIES]
    OtherFamily = Literal[*OTHER_FAMILIES]

_custom: dict[str, Language] = {}


def add_language(language: Language) -> None:
    """Makes an operator's language known by its name and its ending, in this process."""
    _custom[language.name] = language


def language_named(name: str) -> Language:
    """Returns the entry for any name.

    An operator's own compiler is like the entry that its leading letters name, so `cpp23` is like `cpp`.
    Any other is a Python. A stored submission can thus be shown without the settings of whoever judged it.
    """
    if language := LANGUAGES.get(name) or _custom.get(name):
        return language
    return replace(LANGUAGES.get(re.split("[^a-z]", name)[0], PYTHON), name=name, title=name, older=())


def language_of_file(path: str | PurePath, *, or_custom: bool = False) -> Language | None:
    """Returns the first entry that claims the file's ending, in its own case or else in lower case.

    A package means the same on every judge, so its readers do not ask for an operator's languages.
    """
    ending = PurePath(path).suffix
    known = (*LANGUAGES.values(), *(_custom.values() if or_custom else ()))
    claims = (each for form in (ending, ending.lower()) for each in known if form in each.endings)
    return next(claims, None)


def available_runtimes(
    compilers: Mapping[str, Sequence[str]] | None = None,
    pythons: Mapping[str, str] | None = None,
    libraries: Mapping[str, Sequence[str]] | None = None,
) -> list[Runtime]:
    """Returns a runtime for each installed language, and for an operator's compilers and interpreters.

    `libraries` are by language, or else by family.
    """
    installed = {each.name: each.command for each in LANGUAGES.values() if each.is_installed()}
    commands = {**installed, **(compilers or {})}

    def runtime_of(name: str) -> Runtime:
        if pythons and name in pythons:
            return own_python(name, pythons[name])
        language = language_named(name)
        runtime = language.runtime(name, commands[name])
        given = libraries and libraries.get(name, libraries.get(language.family))
        return replace(runtime, libraries=tuple(given)) if given else runtime

    return list(map(runtime_of, {**commands, **(pythons or {})}))


def has_one_of(allowed: Collection[str], offered: Collection[str]) -> bool:
    """Whether a judge offers one of a problem's languages. A problem that names none allows all."""
    return not allowed or any(name in offered for name in allowed)


def missing_language(allowed: Sequence[str], offered: Collection[str]) -> Message | None:
    """Why a problem with these languages cannot be solved on a judge, or None if it can."""
    if has_one_of(allowed, offered):
        return None
    return msg(
        "problem_needs_language",
        "This problem needs {language}, which this judge does not have. {remedy}",
        language=titles_of(allowed),
        remedy=_how_to_add(allowed),
    )


def titles_of(names: Sequence[str]) -> str:
    return " / ".join(language_named(name).title for name in names)


def _how_to_add(names: Collection[str]) -> Message:
    """It is for anyone to read, so unlike `Language.install` it names no path of the server."""
    if PYTORCH.name in names:
        return msg(
            "how_to_add_pytorch",
            "To add it, run `pip install torch` in emberjudge's own environment, and restart any server. "
            "`emberjudge doctor` gives the exact command.",
        )
    return msg("how_to_add_language", "On the judge's machine, `emberjudge doctor` says how to add it.")


def unknown_language(name: str, known: list[str]) -> Message:
    if name == PYTORCH.name:
        return msg(
            "pytorch_missing", "This judge does not have PyTorch. {remedy}", remedy=_how_to_add([name])
        )
    return msg(
        "unknown_language", "Unknown language {name!r}. This judge has: {known}.", name=name, known=known
    )
