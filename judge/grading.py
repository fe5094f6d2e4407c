"""Grades a submission. The command line, the embedded queue and the workers all come through here."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from judge.blobs import BlobStore
from judge.diagnosis import Behaviour, Diagnoser
from judge.examiner import Examiner
from judge.hints import general_hint
from judge.problem import Problem
from judge.results import JUDGE_FAILED, CaseResult, Hint, Result, Verdict
from judge.sandbox.model import CompileError
from judge.scheduler import on_slot, on_slots
from judge.scoring import score

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot


class Grader:
    """One per problem version, so that what it learns of the problem's mistakes is kept."""

    def __init__(self, problem: Problem, data: BlobStore) -> None:
        self.examiner = Examiner(problem, data)
        self._diagnoser = Diagnoser(self.examiner)

    async def grade(
        self, source: str, language: str, on_case: Callable[[CaseResult], object] | None = None
    ) -> Result:
        examiner, problem = self.examiner, self.examiner.problem
        try:
            program = await on_slot(lambda slot: slot.compile(language, source))
        except CompileError as error:
            return Result(verdict=Verdict.CE, message=str(error))

        behaviours: dict[str, Behaviour] = {}
        hints: dict[int, Hint | None] = {}  # by position, for each case that was the first failure so far

        def run_case(slot: "Slot", position: int) -> CaseResult:
            case = problem.cases[position]
            stdin, answer = examiner.read(case)
            outcome = examiner.examine(slot, program, case, stdin, answer)
            if outcome.verdict is not Verdict.AC:
                behaviours[case.name] = self._diagnoser.observe(case, outcome)
                if position < min(hints.copy(), default=len(problem.cases)):
                    hints[position] = general_hint(outcome, None if problem.checker else answer, source)
            result = examiner.report(case, outcome, stdin, answer)
            if on_case:
                on_case(result)
            return result

        cases = await on_slots(run_case, range(len(problem.cases)))
        verdict, hint = Verdict.AC, None
        if hints:
            verdict = cases[min(hints)].verdict
            hint = await self._diagnoser.name(behaviours) or hints[min(hints)]
        return Result(
            verdict=verdict,
            score=score(problem.groups, cases),
            time_ms=max(case.time_ms for case in cases),
            memory_kb=max(case.memory_kb for case in cases),
            message=JUDGE_FAILED if verdict is Verdict.JE else None,
            hint=hint,
            cases=cases,
        )
