"""Runs a learner's program on the learner's own input. Hidden cases play no part in it."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from judge.checking.programs import needed_language
from judge.languages.advice import END_OF_INPUT
from judge.model.blobs import Blob
from judge.model.messages import Message, msg
from judge.model.problem import Case, Problem
from judge.model.results import Error, Hint, Verdict, shown
from judge.model.runs import CaseRun
from judge.rounding.subjects import Subject
from judge.rounding.survey import Survey, can_survey
from judge.sandbox.model import MIB, MISSING_LIBRARY, CompileError, Limits, Program
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner
from judge.tasks.task import Outcome
from judge.tutor.hints import general_hint
from judge.tutor.rebuilding import compile_hint

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

SHOWN_OUTPUT_BYTES = MIB
_ROUNDING_BUDGET_MS = 1500  # the learner waits for it, and so may others

_REFERENCE_FAILS = msg("reference_fails_on_input", "the reference solution fails on it")
_SAMPLES_ONLY = msg("exam_runs_samples_only", "in an exam, an interactive problem runs only on its samples")
MEND_THE_INPUT = msg(
    "hint_mend_the_input",
    "Mend the input first: check that it is complete and follows the input format. "
    "This run says nothing about your program.",
)
INPUT_RAN_OUT = msg(
    "hint_input_ran_out",
    "The input ended while your program was still reading. Check that the input is complete; "
    "if it is, check how much the program reads.",
)


async def run_on_input(
    source: str, language: str, stdin: bytes, runner: CaseRunner, gets_help: bool = True
) -> CaseRun:
    """Runs a program once for a problem, which also validates the input and checks the output.

    Without `gets_help`, as in an exam, there is no hint, and only a sample's output is checked.

    Each program is a step of its own, so that other users get their turns in between. No long output
    outlives its step, so the memory for them grows with the slots and not with the runs that wait.
    """
    try:
        program = await on_slot(lambda slot: slot.compile(language, source))
    except CompileError as error:
        return await failed_build(str(error), source, language)
    report = await _run_for_problem(runner, program, source, stdin, gets_help)
    return report if gets_help else report.model_copy(update={"hint": None})


def languages_for_own_input(problem: Problem) -> Counter[str]:
    """The languages of the programs that validate and answer a learner's input, with how many use each."""
    sources = [validator.source for validator in problem.validators]
    if problem.reference:
        sources.append(problem.reference.source)
    return Counter(map(needed_language, sources))


async def _run_for_problem(
    runner: CaseRunner, program: Program, source: str, stdin: bytes, gets_help: bool
) -> CaseRun:
    problem = runner.problem

    def run(slot: "Slot", case: Case | None, stdin: bytes, answer: bytes | None) -> CaseRun:
        outcome, tie = runner.run_and_check(slot, program, case, stdin, answer), None
        if outcome.verdict is Verdict.WA and not case and answer is not None:
            outcome, tie = allow_for_rounding(slot, runner, stdin, answer, outcome)
            answer = None if tie else answer
        comparable = runner.comparable_answer(case, answer)
        report = with_hint(outcome, source, program.runtime, runner.limits, comparable)
        report.input_error = tie
        report.difference = runner.difference(case, outcome, comparable)
        if answer is not None and not problem.interactor:
            report.expected = shown(runner.public_answer(case, answer), SHOWN_OUTPUT_BYTES)
        return report

    if sample := _sample_equal_to(runner, stdin):
        return await on_slot(lambda slot: run(slot, sample, *runner.read(sample)))

    if runner.task_type.has_form and (
        unusable := await on_slot(lambda _: runner.task_type.input_error(stdin))
    ):
        return CaseRun(verdict=Verdict.SK, input_error=unusable)
    if not gets_help:
        if problem.interactor:  # which would judge the program on an input of the learner's choice
            return CaseRun(verdict=Verdict.SK, input_error=_SAMPLES_ONLY)
        return await on_slot(lambda slot: run(slot, None, stdin, None))
    input_error, answer = await _validate(runner, stdin), None
    if not input_error and problem.checks_other_inputs and (reference := await on_slot(runner.reference)):

        def solve(slot: "Slot") -> bytes | CaseRun | Message | None:
            outcome = runner.run_and_check(slot, reference, None, stdin, None)
            if outcome.verdict is not Verdict.AC:
                raised = outcome.run.raised
                return None if raised and raised.type == MISSING_LIBRARY else _REFERENCE_FAILS
            made = outcome.output
            return made if len(made) <= SHOWN_OUTPUT_BYTES else run(slot, None, stdin, made)

        solved = await on_slot(solve)
        if isinstance(solved, CaseRun):  # the answer was too long to keep until the next turn
            return solved
        answer, input_error = (None, solved) if isinstance(solved, Message) else (solved, None)
    if input_error and problem.interactor:  # which may do anything on such an input
        return CaseRun(verdict=Verdict.SK, input_error=input_error)
    report = await on_slot(lambda slot: run(slot, None, stdin, answer))
    report.input_error = input_error or report.input_error
    if input_error and report.verdict is not Verdict.AC:
        report.hint = Hint(text=MEND_THE_INPUT)
    return report if answer is not None or problem.validators else doubting_the_input(report)


def doubting_the_input(report: CaseRun) -> CaseRun:
    """Where nothing vouches for the input, reading past its end need not be the program's fault."""
    if report.hint == Hint(text=END_OF_INPUT):
        report.hint = Hint(text=INPUT_RAN_OUT)
    return report


def allow_for_rounding(
    slot: "Slot", runner: CaseRunner, stdin: bytes, answer: bytes, wrong: Outcome
) -> tuple[Outcome, Message | None]:
    """Checks a wrong output again as a case's would be. Says so if rounding decides the answer."""
    reference = runner.problem.reference
    if wrong.is_checked or not (reference and can_survey(runner.problem, reference.source)):
        return wrong, None
    case, ended = Case(name="", input=Blob.of(stdin)), wrong._replace(verdict=Verdict.AC)
    survey = Survey(runner, reference.source, _ROUNDING_BUDGET_MS)
    finding = survey.examine_now(slot, Subject(case, lambda: (stdin, answer)))
    if finding.tie:
        return ended, msg(
            "input_has_tie", "rounding decides {place}, so right programs differ", place=finding.tie
        )
    return runner.check(slot, case.model_copy(update={"leeway": finding.leeway}), stdin, answer, ended), None


def _sample_equal_to(runner: CaseRunner, stdin: bytes) -> Case | None:
    """The sample that is shown with this input, but for the whitespace at its end."""
    for case in runner.problem.cases:
        is_candidate = case.sample and case.public_input.size <= len(stdin) + len(b"\r\n")
        if is_candidate and runner.data.read(case.public_input).rstrip() == stdin.rstrip():
            return case
    return None


async def _validate(runner: CaseRunner, stdin: bytes) -> Message | None:
    """Why no group of the problem's cases could have this input, or None if one could."""
    errors = []
    for args in runner.problem.validator_argument_sets():
        if not (error := await on_slot(partial(runner.validate_input, stdin=stdin, args=args))):
            return None
        errors.append(error)
    return next(iter(errors), None)


async def failed_build(message: str, source: str, language: str) -> CaseRun:
    return CaseRun(
        verdict=Verdict.CE, stderr=message.encode(), hint=await compile_hint(source, language, message)
    )


def with_hint(
    outcome: Outcome, source: str, language: str, limits: Limits, answer: bytes | None = None
) -> CaseRun:
    """The run as a learner is shown it."""
    report = case_run(outcome, SHOWN_OUTPUT_BYTES + 1)  # one byte more tells which of its texts were cut
    if outcome.for_learner:
        report.message = outcome.for_learner
    if hint := general_hint(outcome, answer, source, language, limits):
        report.hint = hint
    return report


def case_run(outcome: Outcome, kept_bytes: int, wall_time_ms: int | None = None) -> CaseRun:
    run = outcome.run
    return CaseRun(
        verdict=outcome.verdict,
        stdout=run.stdout[:kept_bytes],
        stderr=run.stderr,
        returned=outcome.returned.rstrip()[:kept_bytes] if outcome.returned else None,
        truncated=outcome.verdict is Verdict.OLE,
        exit_code=run.exit_code,
        time_ms=run.cpu_ms,
        wall_time_ms=wall_time_ms,
        memory_kb=run.memory_bytes // 1024,
        error=Error.of(run),
    )
