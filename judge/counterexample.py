"""Finds the smallest public input on which a submission fails. Hidden cases are never tried."""

import time
from typing import TYPE_CHECKING

from pydantic import BaseModel

from judge.examiner import Examiner
from judge.problem import Case
from judge.results import Error, Verdict, shown
from judge.sandbox.model import CompileError
from judge.scheduler import on_slot, on_slots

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
    verdict: Verdict | None = None
    error: Error | None = None


async def find_counterexample(examiner: Examiner, source: str, language: str) -> Counterexample:
    problem = examiner.problem
    try:
        program = await on_slot(lambda slot: slot.compile(language, source))
    except CompileError:
        return Counterexample(found=False)

    failures: list[tuple[int, Counterexample]] = []
    durations_s: list[float] = []

    def attempt(slot: "Slot", candidate: tuple[int, tuple[Case | None, bytes, bytes]]) -> None:
        # Inputs start in order of size, so once one has failed, those not yet started cannot be smaller.
        if failures or sum(durations_s) > _BUDGET_S:
            return
        position, (rules, stdin, answer) = candidate
        began = time.monotonic()
        outcome = examiner.examine(slot, program, rules, stdin, answer)
        durations_s.append(time.monotonic() - began)
        if outcome.verdict not in (Verdict.AC, Verdict.JE):
            found = Counterexample(
                found=True,
                input=shown(stdin),
                expected=shown(answer),
                stdout=shown(outcome.run.stdout),
                stderr=shown(outcome.run.stderr),
                verdict=outcome.verdict,
                error=Error.of(outcome.run),
            )
            failures.append((position, found))

    candidates: list[tuple[Case | None, bytes, bytes]] = [
        (case, *examiner.read(case)) for case in problem.cases if case.sample
    ]
    candidates += [(None, each.input.encode(), each.answer.encode()) for each in problem.pool]
    await on_slots(attempt, enumerate(sorted(candidates, key=lambda candidate: len(candidate[1]))))
    smallest = min(failures, key=lambda failure: failure[0])[1] if failures else Counterexample(found=False)
    return smallest.model_copy(update={"tried": len(durations_s)})
