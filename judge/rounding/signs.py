"""Tells whether a problem's author holds a zero with the wrong sign to be a wrong answer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.checking.leeway import settle
from judge.checking.programs import compiled
from judge.model.problem import Leeway, Source
from judge.model.results import Verdict
from judge.rounding.subjects import Subject
from judge.sandbox.model import CompileError
from judge.tasks.case_runner import CaseRunner

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_ANY_SIGN = Leeway(every_zero=True)


def signs_matter(slot: "Slot", runner: CaseRunner, cases: Sequence[Subject]) -> bool:
    """Whether a program that is filed as wrong differs from the answers only in the signs of zeros."""
    problem = runner.problem
    wrong = [source for mistake in problem.mistakes for source in mistake.sources]
    wrong += [solution.source for solution in problem.solutions if solution.expected == "rejected"]
    by_size = sorted(cases, key=lambda each: each.case.input.size)
    return any(_errs_only_in_signs(slot, runner, source, by_size) for source in wrong)


def _errs_only_in_signs(slot: "Slot", runner: CaseRunner, source: Source, cases: Sequence[Subject]) -> bool:
    try:
        program = compiled(slot, source)
    except CompileError:
        return False  # verification reports it
    errs = False
    for case, read in cases:
        (stdin, answer), rules = read(), runner.problem.rules_for(case)
        outcome = runner.run_and_check(slot, program, case, stdin, None)
        if outcome.verdict is not Verdict.AC:
            return False
        if not runner.task_type.matches(outcome.output, answer, rules):
            if not runner.task_type.matches(settle(outcome.output, answer, _ANY_SIGN), answer, rules):
                return False
            errs = True
    return errs
