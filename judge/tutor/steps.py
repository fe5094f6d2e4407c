"""The worked steps of a counterexample, as a learner is shown them."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel, Field

from judge.model.messages import Message, in_locales, msg
from judge.model.problem import Step, in_locale
from judge.tutor.step_matching import Mark, Marks
from judge.tutor.tracing import Snapshot

_MOST_ROWS = _MOST_COLUMNS = 12
_DIGITS = 6


class WorkedStep(BaseModel):
    name: str
    title: Message | str
    values: list[list[int | float | str]] = Field(description="A table. A step in a loop has a row a turn.")
    truncated: bool = False
    matched: bool | None = Field(
        None, description="Whether the program computed it; null if that is unclear."
    )
    line: int | None = Field(None, description="Where the program did so.")


def worked_steps(
    steps: Sequence[Step], snapshots: Sequence[Snapshot], marks: Marks | None
) -> list[WorkedStep]:
    """The steps that the reference takes on this input."""
    worked = []
    for index, step in enumerate(steps):
        if not (values := [each.value for each in snapshots if each.step == index]):
            continue
        rows = list(_rows_of(values))
        mark = marks.marks[index] if marks else Mark()
        worked.append(
            WorkedStep(
                name=step.name,
                title=_title_of(step),
                values=[list(map(_cell, row[:_MOST_COLUMNS])) for row in rows[:_MOST_ROWS]],
                truncated=len(rows) > _MOST_ROWS or any(len(row) > _MOST_COLUMNS for row in rows),
                matched=mark.matched,
                line=mark.line,
            )
        )
    return worked


def summary_of(steps: Sequence[Step], marks: Marks) -> Message | None:
    """Says which step the program last has right, and which it then gets wrong."""
    right = wrong = None
    for step, mark in zip(steps, marks.marks[: marks.first_wrong], strict=False):
        if mark.line:
            right = msg(
                "step_reached",
                "Your program gets “{title}” right (line {line}).",
                title=_title_of(step),
                line=mark.line,
            )
    if marks.first_wrong is not None:
        title, missing = _title_of(steps[marks.first_wrong]), marks.marks[marks.first_wrong].missing
        wrong = (
            msg("step_misprinted", "“{title}” comes out wrong in your result.", title=title)
            if missing is None
            else msg(
                "step_missed",
                "The value {value} of “{title}” never appears in your program.",
                title=title,
                value=str(_cell(missing)),
            )
        )
    if right and wrong:
        return msg("two_sentences", "{first} {second}", first=right, second=wrong)
    return right or wrong


def _title_of(step: Step) -> Message:
    return in_locales(**step.title | {"en": in_locale(step.title, "en")})


def _rows_of(values: list[Any]) -> Iterator[list[Any]]:
    """Each innermost list is a row."""
    if not any(isinstance(each, list) for each in values):
        yield values
        return
    for each in values:
        yield from _rows_of(each if isinstance(each, list) else [each])


def _cell(value: Any) -> int | float | str:
    if type(value) is int and abs(value) < 2**53:
        return value
    if type(value) is not float or not math.isfinite(value):
        return str(value)[:40]
    return int(value) if value.is_integer() and abs(value) < 2**53 else float(f"{value:.{_DIGITS}g}")
