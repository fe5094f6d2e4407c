"""Finds a small public input on which a submission fails, and how far it gets. No hidden case is tried."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel, Field

from judge.languages import language_named
from judge.model.blobs import Blob
from judge.model.messages import Message
from judge.model.problem import POOL_CASE, Case, Example, Problem
from judge.model.results import AnyDifference, Error, Parameters, Returned, Verdict, shown
from judge.sandbox.model import CompileError, Program
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner
from judge.tasks.task import Outcome
from judge.tutor.fresh_inputs import fresh_inputs
from judge.tutor.runs import allow_for_rounding
from judge.tutor.step_matching import Trace, mark_steps
from judge.tutor.steps import WorkedStep, summary_of, worked_steps
from judge.tutor.tracing import Snapshot, numbers_of, snapshots_of

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

# No new input is tried after this much running, so a search takes at most this plus one time limit.
_BUDGET_S = 5.0
# On the smallest inputs most values are too plain to tell anything, so a few more are looked at.
_MORE_INPUTS, _TRACED_FAILURES, _TRACED_PASSES = 24, 6, 3
_MOST_LARGER = 100
_MORE_MS = 200  # of the program's own time, for those

Candidate = Case | Example | bytes  # the last is fresh, and has no answer yet


class Counterexample(BaseModel):
    found: bool
    tried: int = 0
    input: str | None = None
    parameters: Parameters = []
    expected: str | None = None
    stdout: str | None = None
    stderr: str | None = None
    returned: Returned = None
    exit_code: int | None = None
    verdict: Verdict | None = None
    error: Error | None = None
    difference: AnyDifference | None = None
    steps: list[WorkedStep] = Field([], description="The reference's, on this input.")
    steps_summary: Message | str | None = Field(None, description="How far the program gets, in words.")


class _Attempt(NamedTuple):
    case: Case
    stdin: bytes
    answer: bytes
    outcome: Outcome

    @property
    def has_failed(self) -> bool:
        return self.outcome.verdict not in (Verdict.AC, Verdict.JE)


async def find_counterexample(
    runner: CaseRunner, source: str, language: str, *, draws_fresh: bool = True
) -> Counterexample:
    """Tries a program on the samples and the pool, and then on fresh inputs, until it fails or time is up."""
    try:
        program = await on_slot(lambda slot: slot.compile(language, source))
    except CompileError:
        return Counterexample(found=False)
    search = _Search(runner, program)
    failure = await search.smallest_failure(_public_inputs(runner.problem))
    if not failure and draws_fresh and search.has_time:
        failure = await search.smallest_failure(await on_slot(lambda slot: fresh_inputs(slot, runner)))
    tried = len(search.durations_s)
    found = (
        await on_slot(lambda slot: search.explain(slot, failure)) if failure else Counterexample(found=False)
    )
    return found.model_copy(update={"tried": tried})


def _public_inputs(problem: Problem) -> list[Candidate]:
    """The samples and the pool, smallest first. A pool's input that is also a hidden case is left out."""
    sized: list[tuple[int, Candidate]] = [(case.input.size, case) for case in problem.cases if case.sample]
    hidden = {case.input for case in problem.cases if not case.sample}
    for example in problem.pool if problem.checks_other_inputs else ():
        if (blob := Blob.of(example.input.encode())) not in hidden:
            sized.append((blob.size, example))
    return [candidate for _, candidate in sorted(sized, key=lambda pair: pair[0])]


class _Search:
    def __init__(self, runner: CaseRunner, program: Program) -> None:
        self._runner, self._program = runner, program
        self.durations_s: list[float] = []
        self._passed: list[Candidate] = []
        self._larger: Sequence[Candidate] = ()  # than the input that failed

    @property
    def has_time(self) -> bool:
        return sum(self.durations_s) <= _BUDGET_S

    async def smallest_failure(self, candidates: Sequence[Candidate]) -> _Attempt | None:
        failures: dict[int, _Attempt] = {}

        def try_one(slot: "Slot", position: int) -> None:
            # Inputs start in order of size, so once one has failed, those not yet started cannot be smaller.
            if (failures and position > min(failures)) or not self.has_time:
                return
            began = time.monotonic()
            if (attempt := self._attempt(slot, candidates[position])) and attempt.has_failed:
                failures[position] = attempt
            self.durations_s.append(time.monotonic() - began)

        await on_slots(try_one, range(len(candidates)))
        first = min(failures, default=len(candidates))
        self._passed += candidates[:first]
        self._larger = candidates[first + 1 : first + _MOST_LARGER]
        return failures.get(first)

    def explain(self, slot: "Slot", smallest: _Attempt) -> Counterexample:
        """Shows this failure, or a slightly larger one in which an earlier step is seen to go wrong."""
        steps, verdict = self._runner.problem.steps, smallest.outcome.verdict
        shown, snapshots, marks = smallest, self._snapshots(slot, smallest), None
        is_python = language_named(self._program.runtime).is_python
        if (
            is_python
            and verdict in (Verdict.WA, Verdict.RE)
            and (first := self._trace(slot, smallest, snapshots))
        ):
            # A program that crashes misses whatever it has not come to, and its error says more.
            wrong, right = self._more_attempts(slot, smallest) if verdict is Verdict.WA else ([], [])
            failures = [(smallest, first)]
            failures += [(each, trace) for each in wrong if (trace := self._trace(slot, each))]
            passes = [trace for each in right if (trace := self._trace(slot, each))]
            marks = mark_steps(len(steps), [trace for _, trace in failures], passes, verdict is Verdict.WA)
            shown, snapshots = failures[marks.failure][0], failures[marks.failure][1].snapshots
        found = self._shown(shown)
        found.steps = worked_steps(steps, snapshots, marks)
        found.steps_summary = summary_of(steps, marks) if marks else None
        return found

    def _more_attempts(self, slot: "Slot", smallest: _Attempt) -> tuple[list[_Attempt], list[_Attempt]]:
        """Returns a few more wrong answers and right ones, mostly on the inputs whose numbers vary most."""
        attempts, spent_ms = [], smallest.outcome.run.cpu_ms
        varied = sorted(self._larger, key=lambda each: -len(set(self._input_of(each).split())))
        for candidate in [*self._passed[-_TRACED_PASSES:], *varied[:_MORE_INPUTS]]:
            if spent_ms < _MORE_MS and (attempt := self._attempt(slot, candidate)):
                attempts.append(attempt)
                spent_ms += attempt.outcome.run.cpu_ms
        wrong = [each for each in attempts if each.outcome.verdict is Verdict.WA]
        right = [each for each in attempts if each.outcome.verdict is Verdict.AC]
        wrong = wrong[:: len(wrong) // _TRACED_FAILURES + 1]
        right.sort(key=lambda each: len(set(each.stdin.split())))
        return sorted(wrong, key=lambda each: len(each.stdin)), right[-_TRACED_PASSES:]

    def _input_of(self, candidate: Candidate) -> bytes:
        if isinstance(candidate, Case):
            return self._runner.data.read(candidate.input)
        return candidate if isinstance(candidate, bytes) else candidate.input.encode()

    def _snapshots(self, slot: "Slot", attempt: _Attempt) -> Sequence[Snapshot]:
        """A sample that shows other texts than its own has none, since they would tell of its files."""
        case = attempt.case
        is_public = self._runner.problem.steps and not (case.shown_input or case.shown_answer)
        if not (is_public and (reference := self._runner.reference(slot))):
            return []
        snapshots, outcome = snapshots_of(slot, self._runner, reference, case, attempt.stdin)
        return snapshots if outcome.verdict is Verdict.AC else []

    def _trace(
        self, slot: "Slot", attempt: _Attempt, snapshots: Sequence[Snapshot] | None = None
    ) -> Trace | None:
        case, stdin, answer, outcome = attempt
        if snapshots is None:
            snapshots = self._snapshots(slot, attempt)
        numbers = numbers_of(slot, self._runner, self._program, case, stdin, outcome) if snapshots else None
        return Trace(snapshots, numbers, stdin, answer, outcome.output) if numbers else None

    def _attempt(self, slot: "Slot", candidate: Candidate) -> _Attempt | None:
        if isinstance(candidate, bytes):
            return self._attempt_fresh(slot, candidate)
        if isinstance(candidate, Case):
            case, (stdin, answer) = candidate, self._runner.read(candidate)
        else:
            case, stdin, answer = candidate.as_case(), candidate.input.encode(), candidate.answer.encode()
        return _Attempt(
            case, stdin, answer, self._runner.run_and_check(slot, self._program, case, stdin, answer)
        )

    def _attempt_fresh(self, slot: "Slot", stdin: bytes) -> _Attempt | None:
        """An input counts against a program only once it is known to be valid and fair, as the pool's are."""
        runner, reference = self._runner, self._runner.reference(slot)
        if not reference or runner.task_type.input_error(stdin):
            return None
        case = Case(name=POOL_CASE, input=Blob.of(stdin))
        if (right := runner.run_and_check(slot, reference, case, stdin, None)).verdict is not Verdict.AC:
            return None
        outcome = runner.run_and_check(slot, self._program, case, stdin, right.output)
        if outcome.verdict is not Verdict.AC:
            if all(
                runner.validate_input(slot, stdin, args) for args in runner.problem.validator_argument_sets()
            ):
                return None
            if outcome.verdict is Verdict.WA:
                outcome, tie = allow_for_rounding(slot, runner, stdin, right.output, outcome)
                if tie:
                    return None
        return _Attempt(case, stdin, right.output, outcome)

    def _shown(self, attempt: _Attempt) -> Counterexample:
        runner, (case, stdin, answer, outcome) = self._runner, attempt
        return Counterexample(
            found=True,
            input=shown(runner.public_input(case, stdin)),
            parameters=runner.problem.parameters,
            expected=shown(runner.public_answer(case, answer)),
            stdout=shown(outcome.run.stdout),
            stderr=shown(outcome.run.stderr),
            returned=outcome.shown_value(),
            exit_code=outcome.run.exit_code,
            verdict=outcome.verdict,
            error=Error.of(outcome.run),
            difference=runner.difference(case, outcome, runner.comparable_answer(case, answer)),
        )
