"""Runs a program on one case and keeps all of it. A hidden case's report is for admins alone."""

from functools import partial
from typing import TYPE_CHECKING

from pydantic import BaseModel

from judge.model.messages import Message
from judge.model.problem import Case
from judge.model.results import AnyDifference, Error, Verdict, shown
from judge.sandbox.model import CompileError, Program
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

INSPECTED_BYTES = 64 * 1024  # of each text


class CaseReport(BaseModel):
    verdict: Verdict
    input: str = ""
    expected: str = ""
    stdout: str = ""
    stderr: str = ""
    returned: str | None = None
    truncated: bool = False  # one of those texts is cut short
    time_ms: int = 0
    memory_kb: int = 0
    exit_code: int | None = None
    error: Error | None = None
    difference: AnyDifference | None = None
    message: str | None = None  # the compiler's, or what the checker tells the learner
    staff_message: Message | str | None = None


async def inspect_case(runner: CaseRunner, source: str, language: str, case: Case) -> CaseReport:
    try:
        program = await on_slot(lambda slot: slot.compile(language, source))
    except CompileError as error:
        return CaseReport(verdict=Verdict.CE, message=str(error))
    return await on_slot(partial(_run, runner=runner, program=program, case=case))


def _run(slot: "Slot", runner: CaseRunner, program: Program, case: Case) -> CaseReport:
    stdin, answer = runner.read(case)
    outcome = runner.run_and_check(slot, program, case, stdin, answer)
    run = outcome.run
    texts = {"input": stdin, "expected": answer, "stdout": run.stdout, "stderr": run.stderr}
    return CaseReport(
        verdict=outcome.verdict,
        **{name: shown(data, INSPECTED_BYTES) for name, data in texts.items()},
        returned=outcome.shown_value(INSPECTED_BYTES),
        truncated=max(map(len, (*texts.values(), outcome.output))) > INSPECTED_BYTES,
        time_ms=run.cpu_ms,
        memory_kb=run.memory_bytes // 1024,
        exit_code=run.exit_code,
        error=Error.of(run),
        difference=runner.difference(case, outcome, answer),
        message=outcome.for_learner or None,
        staff_message=outcome.for_staff,
    )
