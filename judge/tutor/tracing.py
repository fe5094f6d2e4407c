"""Finds what a Python program computes on one public input, by running it under `inside/tracer.py`."""

import json
import marshal
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from judge.model.problem import Case
from judge.sandbox.inside.protocol import MARSHAL_VERSION
from judge.sandbox.model import Folder, Program
from judge.tasks.case_runner import CaseRunner
from judge.tasks.task import Outcome
from judge.tutor.inside import tracer

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_TRACER = Path(tracer.__file__).read_text("utf-8")
_RELATIVE_ERROR, _ABSOLUTE_ERROR = 2e-6, 1e-9  # float32 passes, and another epsilon does not


class Snapshot(NamedTuple):
    """One value that a step of the reference took."""

    step: int  # its position among the problem's steps
    value: Any  # a number or a text, or nested lists of them


class Numbers:
    """The numbers that a program computed, each with the line that first gave it."""

    def __init__(self, lines: dict[float, int], is_whole: bool = True) -> None:
        self._lines, self._sorted = lines, sorted(lines)
        self.is_whole = is_whole

    def line_of(self, number: float) -> int | None:
        """The line that gave this number, or one that differs from it only by rounding."""
        error = _ABSOLUTE_ERROR + (0 if number.is_integer() else _RELATIVE_ERROR * abs(number))
        index = bisect_left(self._sorted, number)
        nearest = min(
            self._sorted[max(index - 1, 0) : index + 1], key=lambda x: abs(x - number), default=None
        )
        return self._lines[nearest] if nearest is not None and abs(nearest - number) <= error else None

    def __contains__(self, number: float) -> bool:
        return self.line_of(number) is not None


def snapshots_of(
    slot: "Slot", runner: CaseRunner, reference: Program, case: Case, stdin: bytes
) -> tuple[list[Snapshot], Outcome]:
    """Returns the values of the problem's steps, in the order in which the reference computes them."""
    outcome = _run(
        slot, runner, reference, case, stdin, [(step.of, step.after) for step in runner.problem.steps]
    )
    try:
        lines = outcome.run.written.get(tracer.TRACE, b"").splitlines()
        found = [Snapshot(*json.loads(line)) for line in lines]
    except (ValueError, TypeError, RecursionError):
        found = []
    return [each for each in found if each.step in range(len(runner.problem.steps))], outcome


def numbers_of(
    slot: "Slot", runner: CaseRunner, program: Program, case: Case, stdin: bytes, untraced: Outcome
) -> Numbers | None:
    """Returns what a learner's program computes, or None if tracing changes how it ends."""
    outcome = _run(slot, runner, program, case, stdin, None)
    trace = outcome.run.written.get(tracer.TRACE, b"")
    output = untraced._replace(settled=None).output  # as the program gave it
    is_alike = outcome.output == output and outcome.run.raised == untraced.run.raised
    if outcome.run.stopped or not is_alike or len(trace) % tracer.NUMBER.size:
        return None
    records = list(tracer.NUMBER.iter_unpack(trace))
    last_line = len(program.files[program.entry].splitlines())
    lines = {number: line for number, line in reversed(records) if 0 < line <= last_line and number == number}
    return Numbers(lines, is_whole=all(line for _, line in records))


def _run(
    slot: "Slot",
    runner: CaseRunner,
    program: Program,
    case: Case,
    stdin: bytes,
    steps: Sequence[tuple[str, str]] | None,
) -> Outcome:
    # One expression, so that it leaves no name among the program's globals.
    arguments = program.files[program.entry].decode(), program.entry, steps
    code = f"exec((lambda own: exec({_TRACER!r}, own) or own['traced'](*{arguments!r}))({{}}), globals())"
    traced = replace(program, code=marshal.dumps(code, MARSHAL_VERSION), folder=Folder(wanted=[tracer.TRACE]))
    return runner.task_type.run(slot, traced, stdin, None, runner.problem.rules_for(case))
