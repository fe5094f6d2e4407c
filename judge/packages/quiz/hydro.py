"""Hydro's `objective` problems.

The statement holds a marker such as `{{ select(2) }}` for each question, with the choices in the list that
follows it. config.yaml holds the key: `[answer, points]`, or the points that each of several answers earns.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase
from textwrap import dedent
from typing import Any

from judge.checking.quiz import number_in
from judge.model.messages import msg
from judge.model.problem import ProblemError, Question, Text
from judge.packages.locales import as_text
from judge.packages.package import Package, prefix_errors
from judge.packages.quiz.markdown import outside_blocks
from judge.packages.quiz.questions import (
    EQUAL_WEIGHTS,
    check_question_count,
    checked,
    question_place,
    without_letters,
)

_MARKER = re.compile(
    r"\{\{ (input|select|multiselect|textarea|dropdown)\((\d+(?:-\d+)?)\)(?:\[([^\]]{0,4000}+)\])? \}\}"
)
_BULLET = re.compile(r" {0,3}[-*+](?:\s+|$)(.*)")
_NUMBERED = re.compile(r"(?:#+ |\*\*)?(\d{1,3})\s?[.、．](?!\d)\s*")
_RULE = re.compile(r"\s*([-*_]\s*){3,}")
_BLANK = r"\_\_\_\_"
_NO_PART_MARKS = msg(
    "no_part_marks", "Hydro gives some points for a partly right answer, which earns none here"
)


@dataclass
class _Asked:
    kind: str
    text: str
    follows: bool
    choices: list[str] = field(default_factory=list)


def read_objective(
    package: Package, statement: Text, answers: Mapping[str, Any]
) -> tuple[Text, list[Question]]:
    """What stands before the first question, and the questions."""
    papers = {locale: _Paper(text) for locale, text in statement.items()}
    papers = {locale: paper for locale, paper in papers.items() if paper.asked}
    check_question_count(max((len(paper.asked) for paper in papers.values()), default=0))
    ids = dict.fromkeys([*(id for paper in papers.values() for id in paper.asked), *answers])
    questions, weights = [], set()
    for id in ids:
        with prefix_errors(question_place(id[:40])):
            forms = {locale: paper.asked[id] for locale, paper in papers.items() if id in paper.asked}
            if len(forms) < len(papers) or id not in answers:
                raise ProblemError(
                    msg(
                        "marker_or_key_missing",
                        "it needs a marker in each statement, and an answer in config.yaml",
                    )
                )
            right, points, has_part_marks = _key(answers[id])
            if next(iter(forms.values())).kind == "multiselect" and not _lists_choices(answers[id]):
                right = _joined_choices(right)
            questions.append(checked(_question(forms, right)))
        weights.add(points)
        package.warnings += [_NO_PART_MARKS] if has_part_marks else []
    package.warnings += [EQUAL_WEIGHTS] if len(weights) > 1 else []
    return as_text({locale: paper.preface for locale, paper in papers.items()}), questions


def _key(given: object) -> tuple[list[str], object, bool]:
    """The answers that earn the most, what they earn, and whether any other earns something."""
    match given:
        case [str(answer), *points]:
            return [answer], number_in(str(points[0])) if points else None, False
        case [list(answers), *points] if all(isinstance(each, str) for each in answers):
            return answers, number_in(str(points[0])) if points else None, len(answers) > 1
        case dict(worth) if worth:
            earned = {answer: number_in(str(points)) or 0 for answer, points in worth.items()}
            most = max(earned.values())
            right = [answer for answer, points in earned.items() if points == most]
            return right, most, any(0 < points < most for points in earned.values())
    raise ProblemError(msg("hydro_key_unreadable", "its answer in config.yaml must be like [B, 5]"))


def _lists_choices(given: object) -> bool:
    return isinstance(given, list) and isinstance(given[0], list)


def _joined_choices(answers: list[str]) -> list[str]:
    """Hydro compares a key that is no list with all the choices made, joined as in `A,C`."""
    if len(answers) > 1:
        raise ProblemError(
            msg(
                "hydro_keys_alternative",
                "several answers each earn its full points, but a question here has one key; keep one",
            )
        )
    return answers[0].split(",")


def _question(forms: Mapping[str, _Asked], answers: list[str]) -> Question:
    first = next(iter(forms.values()))
    text = as_text({locale: each.text for locale, each in forms.items()})
    if first.kind in ("input", "textarea"):
        return Question(text=text, accepted=tuple(answers), follows=first.follows)
    if len({len(each.choices) for each in forms.values()}) > 1 or not first.choices:
        raise ProblemError(
            msg("marker_lacks_list", "the same list of choices must follow its marker in each statement")
        )
    names = first.choices if first.kind == "dropdown" else list(ascii_uppercase)
    choices = zip(*(without_letters(each.choices) for each in forms.values()), strict=True)
    return Question(
        text=text,
        choices=tuple(as_text(dict(zip(forms, each, strict=True))) for each in choices),
        right=tuple(names.index(each) if each in names else -1 for each in answers),
        multiple=first.kind == "multiselect",
        follows=first.follows,
    )


class _Paper:
    """One statement, cut into questions.

    Hydro shows them in one order, so a question may lean on what came before, such as a program to read. One
    stands alone only if it bears the paper's next number, and no such passage is in force.
    """

    def __init__(self, text: str) -> None:
        self.preface = ""
        self.asked: dict[str, _Asked] = {}
        self._number: int | None = None
        self._has_passage = False
        self._bare_count = 0  # of the markers without a text, since the last with one
        lines = text.split("\n")
        is_text = list(outside_blocks(lines))  # Hydro passes over a marker in a block of code
        start = at = 0
        while at < len(lines):
            if not (is_text[at] and _MARKER.search(lines[at])):
                at += 1
                continue
            end = at + 1
            while end < len(lines) and is_text[end] and _continues(lines[end - 1], lines[end]):
                end += 1
            markers = _MARKER.findall("\n".join(lines[at:end]))
            choices, after = _list_at(lines, end) if "select" in markers[-1][0] else ([], end)
            check_question_count(len(self.asked) + len(markers))
            self._add(lines[start:end], markers, choices)
            start = at = after
        if self.asked and (rest := "\n".join(lines[start:]).strip("\n -")):
            next(reversed(self.asked.values())).text += f"\n\n{rest}"

    def _add(self, lines: list[str], markers: list[tuple[str, str, str]], choices: list[str]) -> None:
        (text, follows), known = self._own_text(lines), set(markers)
        for count, (kind, id, listed) in enumerate(markers):
            if id in self.asked:
                raise ProblemError(msg("marker_repeated", "two markers have the number {id}", id=id))

            def shown(found: re.Match[str], id: str = id) -> str:
                if found.groups("") not in known:
                    return found[0]
                return "" if "select" in found[1] else _BLANK if found[2] == id else "(…)"

            own = _MARKER.sub(shown, text).strip()
            is_bare = not own.replace(_BLANK, "").strip()
            self._bare_count = self._bare_count + 1 if is_bare else 0
            options = [each.strip() for each in listed.split(",") if each.strip()]
            asked = _Asked(kind, self._label(id) if is_bare else own, follows or is_bare or count > 0)
            asked.choices = options if kind == "dropdown" else choices if "select" in kind else []
            self.asked[id] = asked

    def _label(self, id: str) -> str:
        """Names a marker that has no text: by its place, if the text before lists parts as `1)`, `2)`."""
        place = self._bare_count + 1
        before = list(self.asked.values())[-self._bare_count :]
        is_part = before and re.search(rf"^[(（]?{place}[)）]", before[0].text, re.M)
        return f"({place if is_part else id})"

    def _own_text(self, lines: list[str]) -> tuple[str, bool]:
        """A question's text without the paper's number for it, and whether it leans on the one before."""
        pairs = zip(lines, outside_blocks(lines), strict=True)
        kept = [(line, is_text) for line, is_text in pairs if not (is_text and _RULE.fullmatch(line))]
        lines = [line for line, _ in kept]
        numbers = [_NUMBERED.match(line) if is_text else None for line, is_text in kept]
        at, found = next((each for each in enumerate(numbers) if each[1]), (0, None))
        if not found or self._number not in (None, int(found[1]) - 1):
            after_code = any("```" in each.text for each in self.asked.values())
            return "\n".join(lines), self._number is not None or after_code
        self._number, follows = int(found[1]), self._has_passage
        lead_in = "\n".join(lines[:at]).strip()
        if lead_in:
            is_heading = all(line.startswith("#") for line in lines[:at] if line.strip())
            has_material = bool(re.search(r"```|!\[", lead_in))
            is_preface = not self.asked and not has_material
            follows = self._has_passage and not has_material  # a subheading does not end a passage
            self._has_passage = follows or not (is_heading or is_preface)
            self.preface = lead_in if is_preface else self.preface
            lead_in = lead_in if self._has_passage else ""
        first = ("**" if lines[at].startswith("**") else "") + lines[at][found.end() :]
        return "\n".join([lead_in, "", first, *lines[at + 1 :]]), follows


def _continues(before: str, line: str) -> bool:
    """Whether a line goes on with the paragraph or table that has a marker."""
    is_new = _BULLET.fullmatch(line) or _NUMBERED.match(line) or line.startswith("#")
    return bool(line.strip()) and not is_new and not (_MARKER.search(line) and not before.startswith("|"))


def _list_at(lines: list[str], at: int) -> tuple[list[str], int]:
    """The items of the list that begins at a line or after blank ones, and the line after it."""
    items: list[list[str]] = []
    while at < len(lines) and not _RULE.fullmatch(line := lines[at]):
        if (item := _BULLET.fullmatch(line)) and not (items and line.startswith("  ")):
            items.append([item[1]])
        elif items and (line.startswith(("  ", "\t")) or not line.strip()) and not _MARKER.search(line):
            items[-1].append(line)
        elif line.strip():
            break
        at += 1
    return [f"{first}\n{dedent(chr(10).join(rest))}".strip() for first, *rest in items], at
