"""Finds the smallest public input on which a submission fails. Hidden cases are never tried."""

import time
from typing import TYPE_CHECKING

from pydantic import BaseModel

from judge.model.blobs import Blob
from judge.model.problem import Case, Example, Problem
from judge.model.results import AnyDifference, Error, Returned, Verdict, shown
from judge.sandbox.model import CompileError, Program
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

# No new input is tried after this much running, so a search takes at most this plus one time limit.
_BUDGET_S = 5.0


class Counterexample(BaseModel):
    found: bool
    tried: int = 0
    input: str | None = None
    expected: str | None = None
    stdout: str | None = None
    stderr: str | None = None
    returned: Returned = None
    exit_code: int | None = None
    verdict: Verdict | None = None
    error: Error | None = None
    difference: AnyDifference | None = None


async def find_counterexample(runner: CaseRunner, source: str, language: str) -> Counterexample:
    """Tries a program on the samples and the pool, smallest first, until it fails or time is up."""
    try:
        program = await on_slot(lambda slot: slot.compile(language, source))
    except CompileError:
        return Counterexample(found=False)

    durations_s: list[float] = []
    has_failed = False

    def attempt(slot: "Slot", candidate: Case | Example) -> Counterexample | None:
        nonlocal has_failed
        # Inputs start in order of size, so once one has failed, those not yet started cannot be smaller.
        if has_failed or sum(durations_s) > _BUDGET_S:
            return None
        began = time.monotonic()
        if found := _try(slot, runner, program, candidate):
            has_failed = True
        durations_s.append(time.monotonic() - began)
        return found

    attempts = await on_slots(attempt, _public_inputs(runner.problem))
    smallest = next(filter(None, attempts), Counterexample(found=False))
    return smallest.model_copy(update={"tried": len(durations_s)})


def _public_inputs(problem: Problem) -> list[Case | Example]:
    """The samples and the pool, smallest first. A pool's input that is also a hidden case is left out."""
    sized: list[tuple[int, Case | Example]] = [
        (case.input.size, case) for case in problem.cases if case.sample
    ]
    hidden = {case.input for case in problem.cases if not case.sample}
    for example in problem.pool if problem.checks_other_inputs else ():
        if (blob := Blob.of(example.input.encode())) not in hidden:
            sized.append((blob.size, example))
    return [candidate for _, candidate in sorted(sized, key=lambda pair: pair[0])]


def _try(
    slot: "Slot", runner: CaseRunner, program: Program, candidate: Case | Example
) -> Counterexample | None:
    if isinstance(candidate, Case):
        case, (stdin, answer) = candidate, runner.read(candidate)
    else:
        case, stdin, answer = candidate.as_case(), candidate.input.encode(), candidate.answer.encode()
    outcome = runner.run_and_check(slot, program, case, stdin, answer)
    if outcome.verdict in (Verdict.AC, Verdict.JE):
        return None
    return Counterexample(
        found=True,
        input=shown(runner.public_input(case, stdin)),
        expected=shown(runner.public_answer(case, answer)),
        stdout=shown(outcome.run.stdout),
        stderr=shown(outcome.run.stderr),
        returned=outcome.shown_value(),
        exit_code=outcome.run.exit_code,
        verdict=outcome.verdict,
        error=Error.of(outcome.run),
        difference=runner.difference(case, outcome, runner.comparable_answer(case, answer)),
    )
