"""Runs a learner's program on the learner's own input."""

from typing import TYPE_CHECKING

from pydantic import BaseModel

from judge.compare import Difference
from judge.examiner import Examiner, Outcome
from judge.hints import general_hint
from judge.results import Error, Hint, Verdict, shown, verdict_of
from judge.sandbox.model import MIB, CompileError, Limits
from judge.scheduler import on_slot

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

DEFAULT_LIMITS = Limits(cpu_ms=3000, memory_bytes=256 * MIB, output_bytes=16 * MIB)
SHOWN_OUTPUT_BYTES = MIB


class Trial(BaseModel):
    verdict: Verdict
    stdout: str = ""
    stderr: str = ""
    time_ms: int = 0
    memory_kb: int = 0
    error: Error | None = None
    message: str | None = None  # the compiler's, or the problem's checker's
    expected: str | None = None
    difference: Difference | None = None
    input_error: str | None = None  # why the problem does not allow this input
    hint: Hint | None = None


async def run_trial(source: str, language: str, stdin: bytes, examiner: Examiner | None) -> Trial:
    """Each program is a step of its own, so that other users get their turns in between."""
    try:
        program = await on_slot(lambda slot: slot.compile(language, source))
    except CompileError as error:
        return Trial(verdict=Verdict.CE, message=str(error), stderr=str(error))

    answer = input_error = difference = None
    if examiner is None:
        run = await on_slot(lambda slot: slot.run(program, stdin, DEFAULT_LIMITS))
        outcome = Outcome(verdict_of(run, DEFAULT_LIMITS), run)
    else:
        rules = examiner.problem.cases[0]
        args = examiner.problem.rules_for(rules).validator_args if rules.sample else ()
        input_error = (
            str(await on_slot(lambda slot: examiner.validate_input(slot, stdin, args)) or "") or None
        )
        if not input_error:
            answer = await on_slot(lambda slot: _answer(slot, examiner, stdin))
            if answer is None and examiner.problem.reference:
                input_error = "the reference solution fails on it"
        outcome = await on_slot(lambda slot: examiner.examine(slot, program, None, stdin, answer))
        difference = examiner.difference(None, outcome, answer)
    return Trial(
        verdict=outcome.verdict,
        stdout=shown(outcome.run.stdout, SHOWN_OUTPUT_BYTES),
        stderr=outcome.run.stderr.decode(errors="replace"),
        time_ms=outcome.run.cpu_ms,
        memory_kb=outcome.run.memory_bytes // 1024,
        error=Error.of(outcome.run),
        message=outcome.for_learner or None,
        expected=None if answer is None else shown(answer, SHOWN_OUTPUT_BYTES),
        difference=difference,
        input_error=input_error,
        hint=general_hint(outcome, answer if difference else None, source),
    )


def _answer(slot: "Slot", examiner: Examiner, stdin: bytes) -> bytes | None:
    problem = examiner.problem
    for case in problem.cases:
        if case.sample and case.input.size <= len(stdin) + 2:
            sample, answer = examiner.read(case)
            if sample.rstrip() == stdin.rstrip():
                return answer
    if problem.reference is None:
        return None
    reference = examiner.compiled(slot, problem.reference.source)
    outcome = examiner.examine(slot, reference, None, stdin, None)
    return outcome.run.stdout if outcome.verdict is Verdict.AC else None
