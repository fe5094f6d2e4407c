"""The programming languages that a problem's page offers, each with what the editor needs for it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from app.problems.schemas import ProblemDetail
from app.queue.queue import Language
from judge.languages import language_named

_ACE_MODES = {"cpp": "c_cpp", "go": "golang"}  # where Ace has another name for it


@dataclass(frozen=True)
class MenuEntry:
    language: Language
    ace_mode: str
    starter: str


def ace_mode(editor_mode: str) -> str:
    return _ACE_MODES.get(editor_mode, editor_mode)


def language_menu(
    problem: ProblemDetail, available: Iterable[Language], only: Collection[str]
) -> list[MenuEntry]:
    """Returns an entry for each of the judge's languages that the problem allows, and any exam's `only`."""
    return [
        MenuEntry(
            language,
            ace_mode(language.editor_mode),
            problem.starters.get(language.family) or language_named(language.family).skeleton,
        )
        for language in available
        if language.name in problem.languages and (not only or language.name in only)
    ]
