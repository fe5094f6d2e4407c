"""Checks that a problem's named steps can be followed in its reference."""

from typing import TYPE_CHECKING

from judge.authoring.candidate import Candidate
from judge.checking.tools import last_line, with_cause
from judge.languages import language_named
from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.model.results import Verdict
from judge.scheduling.scheduler import on_slot
from judge.tutor.tracing import snapshots_of

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot


async def check_steps(candidate: Candidate) -> None:
    """Each step must get a value on some sample, or on some input of the pool."""
    problem, runner = candidate.problem, candidate.runner
    if not problem.steps:
        return
    reference = problem.reference
    if not reference or not language_named(reference.source.language).is_python or problem.interactive:
        raise ProblemError(
            msg(
                "steps_need_python",
                "Steps need a reference in Python, and a problem that is not interactive.",
            )
        )
    program = await candidate.compile(reference.name, reference.source)
    inputs = [(case, runner.data.read(case.input)) for case in problem.cases if case.sample]
    inputs += [(each.as_case(), each.input.encode()) for each in problem.pool]

    def check(slot: "Slot") -> None:
        unseen = dict(enumerate(problem.steps))
        for case, stdin in inputs:
            snapshots, outcome = snapshots_of(slot, runner, program, case, stdin)
            if outcome.verdict is not Verdict.AC:
                failure = msg("steps_not_followed", "The reference fails when its steps are followed")
                raise ProblemError(with_cause(failure, last_line(outcome.run.stderr)))
            unseen = {n: step for n, step in unseen.items() if all(each.step != n for each in snapshots)}
            if not unseen:
                return
        raise ProblemError(
            msg(
                "step_never_taken",
                "The step {name} gets no value on any sample or input of the pool. "
                "It must name a variable that the reference assigns, or an expression in it.",
                name=next(iter(unseen.values())).name,
            )
        )

    if inputs:
        await on_slot(check)
