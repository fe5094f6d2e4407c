"""The programming languages that a problem's page offers, each with what the editor needs for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from app.problems.schemas import ProblemDetail
from app.queue.queue import Language

_ACE_MODES = {"cpp": "c_cpp"}  # where Ace has another name for it

# By family, for a problem that brings no starter in it.
_SKELETONS = {
    "c": "#include <stdio.h>\n\nint main(void) {\n    \n    return 0;\n}\n",
    "cpp": "#include <bits/stdc++.h>\nusing namespace std;\n\nint main() {\n    \n    return 0;\n}\n",
    "java": (
        "import java.io.*;\nimport java.util.*;\n\npublic class Main {\n"
        "    public static void main(String[] args) throws IOException {\n        \n    }\n}\n"
    ),
}


@dataclass(frozen=True)
class MenuEntry:
    language: Language
    ace_mode: str
    starter: str


def language_menu(problem: ProblemDetail, available: Iterable[Language]) -> list[MenuEntry]:
    """Returns an entry for each of the judge's languages that the problem allows."""
    return [
        MenuEntry(
            language,
            _ACE_MODES.get(language.editor_mode, language.editor_mode),
            problem.starters.get(language.family) or _SKELETONS.get(language.family, ""),
        )
        for language in available
        if language.name in problem.languages
    ]
