"""Gives a problem leeway where rounding decides a last digit, and refuses it where rounding decides more."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from judge.authoring.candidate import Candidate
from judge.authoring.progress import Progress
from judge.model.messages import Message, msg
from judge.model.problem import Case, Example, Problem, ProblemError, Solution
from judge.rounding.subjects import example_subject, stored_subjects
from judge.rounding.survey import RoundingEffect, Survey
from judge.sandbox.runtimes import Runtime

MAX_PLACES = 200_000  # in one problem, whose stored form holds them all
_POOL_SHARE = 3  # the pool's own budget is this many times smaller
_EXACT_LIBRARIES = {"decimal", "fractions"}
_FLOATING_TYPE = re.compile("float|double", re.IGNORECASE)

Holder = TypeVar("Holder", Case, Example)


async def check_fairness(candidate: Candidate, reference: Solution) -> None:
    """Adds the leeway that the cases and the pool need. Raises ProblemError at an unlisted tie."""
    problem, runner, report = candidate.problem, candidate.runner, candidate.report
    cases = [case for case in problem.cases if case.name not in problem.deliberate_ties]
    survey = Survey(runner, reference.source, candidate.rounding_budget_ms)
    effects = await survey.examine(stored_subjects(runner, cases), rounding_step(candidate.progress))
    by_name = {case.name: effect for case, effect in zip(cases, effects, strict=True)}
    refuse_ties(by_name)
    candidate.update(cases=tuple(_with_leeway(case, by_name.get(case.name)) for case in problem.cases))
    if problem.checks_other_inputs:
        await _check_pool(candidate, reference)
    _refuse_too_many_places(candidate.problem)

    report.warnings += unchecked_warnings(by_name)
    if partly := [name for name, effect in by_name.items() if effect.is_partial]:
        report.notes.append(
            msg(
                "rounding_partly_checked",
                "rounding: checked with fewer runs, for lack of time: {cases}",
                cases=partly,
            )
        )
    if lenient := [case.name for case in candidate.problem.cases if case.leeway]:
        report.notes.append(leeway_note(lenient))
    if Runtime.imports_of(reference.source.text) & _EXACT_LIBRARIES:
        report.notes.append(
            msg(
                "rounding_exact_reference",
                "rounding: what {name} computes with decimal or fractions is taken as exact. "
                "If programs that use floats should pass, write the reference with floats",
                name=reference.name,
            )
        )


def warn_of_unchecked_floats(candidate: Candidate, accepted: list[Solution]) -> None:
    """Says that rounding was not checked, where no solution could be surveyed and all of them use floats."""
    use_floats = (any(map(_FLOATING_TYPE.search, each.source.files.values())) for each in accepted)
    if accepted and candidate.problem.comparison and all(use_floats):
        candidate.report.warnings.append(
            msg(
                "rounding_needs_python",
                "rounding was not checked: {name} computes with floats, and the check can vary only a "
                "solution in Python. Add one that passes, beside it",
                name=accepted[0].name,
            )
        )


def check_deliberate_ties(problem: Problem) -> None:
    """Raises ProblemError if `deliberate_ties` names a case that the problem lacks."""
    if unknown := sorted(set(problem.deliberate_ties) - {case.name for case in problem.cases}):
        raise ProblemError(
            msg(
                "deliberate_tie_unknown",
                "deliberate_ties: there is no case {name}. Cases have names like {example}.",
                name=unknown[0],
                example=problem.cases[-1].name,
            )
        )


def rounding_step(progress: Progress) -> Callable[[int], Callable[[], object]]:
    return partial(progress, msg("step_rounding", "Checking where rounding decides"))


def refuse_ties(effects: dict[str, RoundingEffect]) -> None:
    """Raises ProblemError if rounding decides more than a last digit in any of these cases."""
    ties = {name: effect.tie for name, effect in effects.items() if effect.tie}
    if not ties:
        return
    first, *others = ties
    refusal = msg(
        "rounding_decides",
        "{case}: rounding decides {place}, so a right program could fail. Change the input; or, if only far "
        "digits differ, print fewer or set a tolerance; or, if the tie is meant, list the case in "
        "deliberate_ties.",
        case=first,
        place=ties[first],
    )
    if others:
        refusal = msg(
            "rounding_decides_others", "{refusal} The same holds for {cases}.", refusal=refusal, cases=others
        )
    raise ProblemError(refusal)


def unchecked_warnings(effects: dict[str, RoundingEffect]) -> list[Message]:
    """A warning for each cause that kept the check from cases, with all their names."""
    by_cause: dict[Message, list[str]] = {}
    for name, effect in effects.items():
        if effect.unchecked:
            by_cause.setdefault(effect.unchecked, []).append(name)
    return [
        msg("rounding_unchecked", "rounding was not checked on {cases}: {cause}", cases=names, cause=cause)
        for cause, names in by_cause.items()
    ]


def leeway_note(names: list[str]) -> Message:
    return msg(
        "rounding_leeway",
        "rounding: where it decides a last digit or the sign of a zero, either form passes, in {cases}",
        cases=names,
    )


def pool_note(dropped: int) -> Message:
    return msg(
        "rounding_pool_dropped",
        "rounding decides the answers to {count} of the pool's inputs, which are left out",
        count=dropped,
    )


async def _check_pool(candidate: Candidate, reference: Solution) -> None:
    """An unfair input could be shown as a counterexample to a right program, so it leaves the pool."""
    pool = candidate.problem.pool
    survey = Survey(candidate.runner, reference.source, candidate.rounding_budget_ms // _POOL_SHARE)
    effects = await survey.examine(list(map(example_subject, pool)), rounding_step(candidate.progress))
    fair = [_with_leeway(each, effect) for each, effect in zip(pool, effects, strict=True) if not effect.tie]
    candidate.update(pool=tuple(fair))
    if len(fair) < len(pool):
        candidate.report.warnings.append(pool_note(len(pool) - len(fair)))
    if unchecked := sum(bool(effect.unchecked) for effect in effects):
        candidate.report.warnings.append(
            msg(
                "rounding_pool_unchecked",
                "rounding was not checked on {count} of the pool's inputs",
                count=unchecked,
            )
        )


def _with_leeway(holder: Holder, effect: RoundingEffect | None) -> Holder:
    """What a package recorded is kept only where this check fell short. A deliberate tie is not examined."""
    is_short = effect and (effect.unchecked or effect.is_partial)
    leeway = (holder.leeway if is_short else None) or (effect.leeway if effect else None)
    return holder.model_copy(update={"leeway": leeway})


def _refuse_too_many_places(problem: Problem) -> None:
    leeways = [case.leeway for case in problem.cases] + [example.leeway for example in problem.pool]
    if sum(len(each.places) for each in leeways if each) > MAX_PLACES:
        raise ProblemError(
            msg(
                "rounding_too_many_places",
                "Rounding decides the last digit of more than {most:,} numbers. Set a tolerance instead.",
                most=MAX_PLACES,
            )
        )
