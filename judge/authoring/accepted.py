"""Runs a problem's accepted solutions, and takes from them its reference, missing answers and time limit."""

import math

from judge.authoring.candidate import Candidate, ProgramRuns
from judge.authoring.fairness import check_fairness, warn_of_unchecked_floats
from judge.model.messages import Message, msg
from judge.model.problem import MAX_TIME_LIMIT_MS, ProblemError, Solution
from judge.model.results import Verdict
from judge.rounding.survey import can_survey
from judge.sandbox.model import MISSING_LIBRARY

# The author's own solution must pass. A jury's may have been timed on PyPy, or need what our Python lacks.
_AUTHORS_REFERENCE = "accepted/reference."  # with any ending
_SPARE_TIME_FACTOR = 2


async def check_accepted_solutions(candidate: Candidate) -> None:
    """Raises ProblemError if any accepted solution is wrong. The first that passes becomes the reference."""
    accepted = await _those_that_compile(candidate)
    made = await _make_answers(candidate, accepted)
    results = await _run_all(candidate, accepted, made)
    passing = {solution: result for solution, result in results.items() if not result.failures}
    slow = [solution for solution, result in results.items() if _is_only_slow(result)]

    if candidate.needs_time_limit:
        _derive_time_limit(candidate, list(passing.values()))
    report = candidate.report
    report.solutions += [result.checked() for result in results.values()]
    report.warnings += filter(None, (_warning(candidate, result) for result in results.values()))
    if reference := next(iter(passing or slow), None):
        in_order = sorted(candidate.problem.solutions, key=lambda each: each != reference)
        candidate.update(solutions=tuple(in_order))
    if passing:
        report.verified = True
        report.summary = msg(
            "verified_by_solution",
            "verified: {name} passes all {count} cases",
            name=next(iter(passing)).name,
            count=len(candidate.problem.cases),
        )
    elif slow:
        report.summary = msg(
            "unverified_too_slow", "unverified: every solution is too slow to pass all cases"
        )


async def _those_that_compile(candidate: Candidate) -> list[Solution]:
    """The accepted solutions that compile. The rest get a warning, unless none is left."""
    compiling, errors = [], []
    for solution in candidate.problem.solutions:
        if solution.expected == "accepted":
            try:
                await candidate.compile(solution.name, solution.source)
                compiling.append(solution)
            except ProblemError as error:
                if solution.name.startswith(_AUTHORS_REFERENCE):
                    raise
                errors.append(error.message)
    if errors and not compiling:
        raise ProblemError(errors[0])
    candidate.report.warnings += errors
    return compiling


async def _make_answers(candidate: Candidate, accepted: list[Solution]) -> dict[Solution, ProgramRuns]:
    """Fills in missing answers from the first solution that ends on every case, and returns its runs."""
    missing = sum(case.answer is None for case in candidate.problem.cases)
    failures = []
    for solution in accepted if missing else ():
        result = _refuse_failures(solution, await _run(candidate, solution))
        if result.failures:
            failures.append(result.describe(result.failures[0]))
            continue
        candidate.update(cases=tuple(run.case for run in result.runs))
        candidate.report.notes.append(
            msg("answers_made", "{count} of the answers were made by {name}", count=missing, name=result.name)
        )
        return {solution: result}
    if failures:
        raise ProblemError(failures[0])
    return {}


async def _run_all(
    candidate: Candidate, accepted: list[Solution], made: dict[Solution, ProgramRuns]
) -> dict[Solution, ProgramRuns]:
    """Runs each solution. The first that can be surveyed finds the leeway, with which all are then judged."""
    for solution in accepted:
        if can_survey(candidate.problem, solution.source):
            result = made.get(solution) or await _run(candidate, solution)
            # A wrong answer may be a tie that the program which made the answers rounded the other way.
            is_wrong = any(run.verdict is Verdict.WA for run in result.failures)
            if not is_wrong:
                made = made | {solution: _refuse_failures(solution, result)}
            if is_wrong or not result.failures:
                await check_fairness(candidate, solution)
                break
    else:
        warn_of_unchecked_floats(candidate, accepted)
    return {each: made.get(each) or _refuse_failures(each, await _run(candidate, each)) for each in accepted}


async def _run(candidate: Candidate, solution: Solution) -> ProgramRuns:
    return await candidate.run(solution.name, solution.source, candidate.problem.cases, stop_at_failure=True)


def _refuse_failures(solution: Solution, result: ProgramRuns) -> ProgramRuns:
    """Returns the result, or raises ProblemError at any failure that this host is not to blame for."""
    for run in result.failures:
        is_excusable = run.verdict is Verdict.TLE or run.exception == MISSING_LIBRARY
        if solution.name.startswith(_AUTHORS_REFERENCE) or not is_excusable:
            raise ProblemError(result.describe(run))
    return result


def _is_only_slow(result: ProgramRuns) -> bool:
    return {run.verdict for run in result.failures} == {Verdict.TLE}


def _derive_time_limit(candidate: Candidate, passing: list[ProgramRuns]) -> None:
    rule = candidate.problem.limit_rule
    if not (rule and passing):
        raise ProblemError(
            msg(
                "time_limit_not_derived",
                "No solution ends in time to derive a time limit from. Give a time limit.",
            )
        )
    slowest = max(passing, key=lambda result: result.slowest_ms)
    steps = max(1, math.ceil(slowest.slowest_ms * rule.multiplier / rule.resolution_ms))
    limit_ms = min(steps * rule.resolution_ms, MAX_TIME_LIMIT_MS)
    candidate.update(time_limit_ms=limit_ms)
    candidate.report.notes.append(
        msg(
            "time_limit_derived",
            "time limit: {limit_ms} ms, derived from the slowest run of {name} ({ms} ms) "
            "times {multiplier}, rounded up",
            limit_ms=limit_ms,
            name=slowest.name,
            ms=slowest.slowest_ms,
            multiplier=f"{rule.multiplier:g}",
        )
    )


def _warning(candidate: Candidate, result: ProgramRuns) -> Message | None:
    """What the author should know of a solution that is not wrong."""
    if result.failures:
        failure = result.describe(result.failures[0])
        if _is_only_slow(result) and not result.name.endswith(".py"):
            return failure
        if _is_only_slow(result):
            return msg("solution_slow", "{failure}; it may have been timed on PyPy", failure=failure)
        return msg("solution_lacks_library", "{failure}; it cannot be checked here", failure=failure)
    if result.slowest_ms * _SPARE_TIME_FACTOR > candidate.runner.limits.cpu_ms:
        return msg(
            "solution_near_limit",
            "{name} needs {ms} ms, over half of the time limit",
            name=result.name,
            ms=result.slowest_ms,
        )
    return None
