"""Grades a submission. The command line, the embedded queue and the workers all come through here."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from judge.checking.scoring import score
from judge.model.blobs import BlobStore
from judge.model.messages import msg
from judge.model.problem import Mistake, Problem
from judge.model.results import JUDGE_FAILED, CaseResult, FirstFailure, Hint, Result, Verdict
from judge.sandbox.compile_group import CompileGroup
from judge.sandbox.model import CompileError, Program, RunResult
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner
from judge.tutor.diagnosis import Behaviour, Diagnoser
from judge.tutor.hints import general_hint
from judge.tutor.rebuilding import compile_hint, probe_hint

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_TIMEOUTS_OF_A_SLOW_PROGRAM = 2


def _ignore(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Progress:
    """What to call while a submission is graded. The calls come from slots' threads, one at a time."""

    on_case: Callable[[int, CaseResult], object] = _ignore  # with its position among the problem's cases
    on_first_failure: Callable[[FirstFailure], object] = _ignore
    on_slow: Callable[[], object] = _ignore  # its other cases now run in the background


class Grader:
    """Grades submissions to one problem version, and keeps what it learns of the problem's mistakes."""

    def __init__(
        self,
        problem: Problem,
        data: BlobStore,
        runner_type: type[CaseRunner] = CaseRunner,
        more_mistakes: Callable[[], Sequence[Mistake]] = tuple,
    ) -> None:
        self.runner = runner_type(problem, data)
        self._diagnoser = Diagnoser(self.runner, more_mistakes)

    async def grade(
        self, source: str, language: str, progress: Progress | None = None, group: CompileGroup | None = None
    ) -> Result:
        """Grades a source. With a `group` that holds it, it shares a compiler's process with the others."""
        runner, problem = self.runner, self.runner.problem
        if problem.source_limit_kb and len(source.encode()) > problem.source_limit_kb * 1024:
            too_long = msg(
                "source_over_problem_limit",
                "This problem allows sources of up to {limit} KiB.",
                limit=problem.source_limit_kb,
            )
            return Result(verdict=Verdict.CE, message=too_long)
        try:
            program = await on_slot(
                lambda slot: group.compile(slot, source) if group else slot.compile(language, source)
            )
        except CompileError as error:
            return Result(
                verdict=Verdict.CE, message=str(error), hint=await compile_hint(source, language, str(error))
            )

        finished = _Finished(progress or Progress())
        behaviours: dict[str, Behaviour] = {}

        def run_case(slot: "Slot", position: int) -> None:
            case, hint = problem.cases[position], None
            stdin, answer = runner.read(case)
            outcome = runner.run_and_check(slot, program, case, stdin, answer)
            if outcome.verdict is not Verdict.AC:
                behaviours[case.name] = self._diagnoser.observe(case, outcome)
                if finished.may_fail_first(position):
                    hint = general_hint(
                        outcome, runner.comparable_answer(case, answer), source, language, runner.limits
                    )
            finished.add(position, runner.report(case, outcome, stdin, answer), hint)

        await on_slots(run_case, range(len(problem.cases)), finished.is_slow)
        failure = finished.first_failure
        if not failure or failure.verdict is Verdict.JE:
            return result_of(problem, finished.cases, None)

        def run_failed_case(slot: "Slot", probe: Program) -> RunResult:
            case = next(each for each in problem.cases if each.name == failure.case)
            return runner.task_type.run(slot, probe, *runner.read(case), problem.rules_for(case)).run

        hint = (
            await self._diagnoser.name(behaviours)
            or await probe_hint(source, language, problem.names_files, run_failed_case)
            or failure.hint
        )
        return result_of(problem, finished.cases, hint)


def result_of(problem: Problem, finished: Mapping[int, CaseResult], hint: Hint | None) -> Result:
    """The result of these cases, by position. Those that are missing were skipped, and earn nothing."""
    cases = with_skipped(problem, finished)
    first_failed = next((case for case in cases if case.has_failed), None)
    is_whole = len(finished) == len(cases)
    verdict = first_failed.verdict if first_failed else Verdict.AC if is_whole else Verdict.SK
    return Result(
        verdict=verdict,
        score=score(problem.groups, cases),
        time_ms=max(case.time_ms or 0 for case in cases),
        memory_kb=max(case.memory_kb or 0 for case in cases),
        message=JUDGE_FAILED if verdict is Verdict.JE else None,
        hint=hint,
        cases=cases,
    )


def with_skipped(problem: Problem, finished: Mapping[int, CaseResult]) -> list[CaseResult]:
    """Every case in order, with the verdict SK for those that did not finish."""
    return [finished.get(position) or CaseResult.skipped(case) for position, case in enumerate(problem.cases)]


class _Finished:
    """Collects cases, which finish out of order, and tells when the first failure in order is known."""

    def __init__(self, progress: Progress) -> None:
        self.cases: dict[int, CaseResult] = {}
        self.first_failure: FirstFailure | None = None  # so far
        self._failed_at: int | None = None
        self._unbroken = 0  # how many cases from the start have all finished
        self._timeouts = 0
        self._progress = progress
        self._lock = threading.Lock()

    def may_fail_first(self, position: int) -> bool:
        return self._failed_at is None or position < self._failed_at

    def is_slow(self) -> bool:
        return self._timeouts >= _TIMEOUTS_OF_A_SLOW_PROGRAM

    def add(self, position: int, case: CaseResult, hint: Hint | None) -> None:
        with self._lock:
            self.cases[position] = case
            self._progress.on_case(position, case)
            if case.has_failed and self.may_fail_first(position):
                self.first_failure = FirstFailure(case=case.name, verdict=case.verdict, hint=hint)
                self._failed_at = position
            while self._unbroken in self.cases:
                if self.first_failure and self._unbroken == self._failed_at:
                    self._progress.on_first_failure(self.first_failure)
                self._unbroken += 1
            if case.verdict is Verdict.TLE:
                self._timeouts += 1
                if self._timeouts == _TIMEOUTS_OF_A_SLOW_PROGRAM:
                    self._progress.on_slow()
