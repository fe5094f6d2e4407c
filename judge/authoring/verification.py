"""Checks a problem before it is published, and completes it with the answers and time limit that it lacks."""

import math
from typing import TYPE_CHECKING

from judge.authoring.accepted import check_accepted_solutions
from judge.authoring.candidate import Candidate
from judge.authoring.fairness import check_deliberate_ties
from judge.authoring.languages import set_aside_unrunnable, with_all_programs
from judge.authoring.leftovers import check_leftovers
from judge.authoring.progress import Progress, no_progress
from judge.authoring.report import Checked, Report
from judge.authoring.steps import check_steps
from judge.checking.tools import TOOL_LIMITS, with_cause
from judge.model.blobs import BlobStore
from judge.model.messages import msg
from judge.model.problem import Case, Problem, ProblemError, Source
from judge.model.results import Verdict
from judge.model.sources import python_source
from judge.rounding.survey import BUDGET_MS
from judge.sandbox.model import MIB
from judge.scheduling.scheduler import on_slot, on_slots

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_EMPTY_PROGRAM_RUNS = 3  # the best counts, so that one disturbed run refuses nothing


async def verify(
    problem: Problem,
    data: BlobStore,
    *,
    thorough: bool = False,
    is_whole: bool = True,
    progress: Progress = no_progress,
    rounding_budget_ms: int = BUDGET_MS,
) -> tuple[Problem, Report]:
    """Returns the completed problem and a report, or raises ProblemError.

    `thorough` also runs the solutions that are filed as wrong, and every mistake on every case.
    Without `is_whole`, the problem has only some of its cases. Their answers may then all be blank, as may
    those that an author gives to a checker.
    """
    if problem.questions:
        return problem, Report.of_quiz(problem)
    check_deliberate_ties(problem)
    _check_file_names(problem)
    candidate = Candidate(problem, data, progress, rounding_budget_ms)
    report = candidate.report
    await set_aside_unrunnable(candidate)
    report.warnings += check_leftovers(problem)
    await _check_limits(candidate)
    await _compile_tools(candidate)
    await _check_inputs(candidate)
    await _check_pool_form(candidate)
    await check_accepted_solutions(candidate)
    answers = {case.answer for case in candidate.problem.cases}
    may_be_blank = not is_whole or (problem.checker and any(case.answer for case in problem.cases))
    if not may_be_blank and (error := candidate.runner.task_type.answers_error(answers)):
        raise ProblemError(error)
    if report.verified:
        await _check_pool(candidate)
        await check_steps(candidate)
    else:
        await _check_checker_on_answers(candidate)
    if thorough:
        await _check_rejected_solutions(candidate)
    await _check_mistakes(candidate, thorough)
    report.time_limit_ms, report.cases = candidate.runner.limits.cpu_ms, len(problem.cases)
    return with_all_programs(candidate.problem, problem), report


def _check_file_names(problem: Problem) -> None:
    if problem.names_files and (problem.function or problem.interactive):
        raise ProblemError(
            msg(
                "files_need_a_program",
                "A function or interactive problem cannot have an input or output file.",
            )
        )
    if problem.input_file and problem.input_file == problem.output_file:
        raise ProblemError(msg("files_share_a_name", "The input file and the output file need two names."))


async def _check_limits(candidate: Candidate) -> None:
    """Refuses a limit that even an empty program breaks on this host."""
    limits = candidate.runner.limits
    empty = await candidate.compile("", python_source(""))
    runs = await on_slot(lambda slot: [slot.run(empty, b"", TOOL_LIMITS) for _ in range(_EMPTY_PROGRAM_RUNS)])
    if (needed_bytes := min(run.memory_bytes for run in runs)) > limits.memory_bytes:
        raise ProblemError(
            msg(
                "memory_limit_too_low",
                "The memory limit of {limit} MB is too low: an empty program needs {needed} MB.",
                limit=limits.memory_bytes // MIB,
                needed=math.ceil(needed_bytes / MIB),
            )
        )
    if (needed_ms := min(run.cpu_ms for run in runs)) > limits.cpu_ms:
        raise ProblemError(
            msg(
                "time_limit_too_low",
                "The time limit of {limit} ms is too low: an empty program needs {needed} ms.",
                limit=limits.cpu_ms,
                needed=needed_ms,
            )
        )


async def _compile_tools(candidate: Candidate) -> None:
    for validator in candidate.problem.validators:
        await candidate.compile(validator.name, validator.source)
    if checker := candidate.problem.checker:
        await candidate.compile("checker", checker)
    if interactor := candidate.problem.interactor:
        await candidate.compile("interactor", interactor)


async def _check_inputs(candidate: Candidate) -> None:
    """Every input must pass the validators, and every input and answer must have the task type's form."""
    problem, runner = candidate.problem, candidate.runner
    if not (problem.validators or runner.task_type.has_form):
        return
    advance = candidate.progress(msg("step_validating", "Validating inputs"), len(problem.cases))

    def validate(slot: "Slot", case: Case) -> None:
        stdin, args = runner.data.read(case.input), problem.rules_for(case).validator_args
        if error := runner.validate_input(slot, stdin, args):
            raise ProblemError(
                msg("input_invalid", "{case}: the input is invalid: {cause}", case=case.name, cause=error)
            )
        if case.answer and (error := runner.task_type.answer_error(runner.data.read(case.answer))):
            raise ProblemError(
                msg("answer_invalid", "{case}: the answer is invalid: {cause}", case=case.name, cause=error)
            )
        advance()

    await on_slots(validate, problem.cases)


async def _check_pool_form(candidate: Candidate) -> None:
    """The pool's inputs and answers must have the task type's form too, even with no reference."""
    task_type = candidate.runner.task_type

    def check(_: "Slot") -> None:
        for number, example in enumerate(candidate.problem.pool, 1):
            if error := task_type.input_error(example.input.encode()) or task_type.answer_error(
                example.answer.encode()
            ):
                raise ProblemError(
                    msg(
                        "pool_example_invalid",
                        "tutor/pool.jsonl: example {number}: {cause}",
                        number=number,
                        cause=error,
                    )
                )

    if task_type.has_form:
        await on_slot(check)


async def _check_pool(candidate: Candidate) -> None:
    """The reference must pass the inputs from which counterexamples are drawn."""
    problem, runner = candidate.problem, candidate.runner
    if not (problem.pool and problem.reference and problem.checks_other_inputs):
        return
    reference = await candidate.compile(problem.reference.name, problem.reference.source)
    advance = candidate.progress(msg("step_pool", "Checking the counterexample pool"), len(problem.pool))

    def check(slot: "Slot", index: int) -> None:
        example = problem.pool[index]
        outcome = runner.run_and_check(
            slot, reference, example.as_case(), example.input.encode(), example.answer.encode()
        )
        if outcome.verdict is not Verdict.AC:
            raise ProblemError(
                msg(
                    "pool_outdated",
                    "tutor/pool.jsonl: the reference gets {verdict} on example {number}; "
                    "generate the cases again, or remove this file",
                    verdict=outcome.verdict.value,
                    number=index + 1,
                )
            )
        advance()

    await on_slots(check, range(len(problem.pool)))


async def _check_checker_on_answers(candidate: Candidate) -> None:
    """The checker must not crash on the answers, which stand in for outputs where no solution passes."""
    problem, runner = candidate.problem, candidate.runner

    def check(slot: "Slot", case: Case) -> None:
        stdin, answer = runner.read(case)
        judgement = runner.ask_checker(slot, case, stdin, answer, answer)
        if judgement.verdict is Verdict.JE:
            failure = msg("checker_fails_on_answer", "{case}: given the answer as an output", case=case.name)
            raise ProblemError(with_cause(failure, judgement.for_staff))

    if problem.checker:
        await on_slots(check, problem.cases)


async def _check_rejected_solutions(candidate: Candidate) -> None:
    """Each solution that is filed as wrong must fail some case."""
    for solution in candidate.problem.solutions:
        if solution.expected == "rejected":
            checked = await _run_wrong_program(candidate, solution.name, solution.source, thorough=True)
            if not checked.failed:
                raise ProblemError(
                    msg(
                        "wrong_solution_passes",
                        "{name} should fail, but passes every case; add a case that catches it",
                        name=solution.name,
                    )
                )
            candidate.report.solutions.append(checked)


async def _check_mistakes(candidate: Candidate, thorough: bool) -> None:
    """Each known mistake must fail some case."""
    for mistake in candidate.problem.mistakes:
        for number, source in enumerate(mistake.sources, 1):
            name = mistake.name if len(mistake.sources) == 1 else f"{mistake.name} ({number})"
            checked = await _run_wrong_program(candidate, name, source, thorough)
            if not checked.failed:
                raise ProblemError(
                    msg(
                        "mistake_passes",
                        "the mistake {name} should fail, but passes every case; add a case that catches it",
                        name=name,
                    )
                )
            candidate.report.mistakes.append(checked)


async def _run_wrong_program(candidate: Candidate, name: str, source: Source, thorough: bool) -> Checked:
    """Runs it on the smallest cases first. Raises ProblemError if its output crashes the checker."""
    by_size = sorted(candidate.problem.cases, key=lambda case: case.input.size)
    result = await candidate.run(name, source, by_size, stop_at_failure=not thorough)
    for run in result.failures:
        if run.verdict is Verdict.JE:
            raise ProblemError(result.describe(run))
    return result.checked()
