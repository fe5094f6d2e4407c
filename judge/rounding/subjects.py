"""The inputs that are examined, whose data may be stored, part of the pool, or just made."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from judge.model.problem import Case, Example
from judge.tasks.case_runner import CaseRunner


class Subject(NamedTuple):
    case: Case
    read: Callable[[], tuple[bytes, bytes]]  # the input and the answer


def stored_subjects(runner: CaseRunner, cases: Iterable[Case]) -> list[Subject]:
    return [Subject(case, partial(runner.read, case)) for case in cases]


def example_subject(example: Example) -> Subject:
    return Subject(example.as_case(), lambda: (example.input.encode(), example.answer.encode()))
