"""Checks a problem before it is published, and completes it with the answers and time limit that it lacks."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel

from judge.blobs import BlobStore
from judge.examiner import Examiner, Outcome, last_line
from judge.packages import Imported
from judge.problem import MAX_TIME_LIMIT_MS, Case, Problem, ProblemError, Solution, Source
from judge.results import Verdict
from judge.sandbox.model import CompileError, Program
from judge.scheduler import on_slot, on_slots

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

# The author's own solution must pass. Any other was perhaps timed on PyPy, and may be too slow here.
_AUTHORS_REFERENCE = "accepted/reference.py"
_LIMIT_WHILE_DERIVING_MS = 20_000
_TIMEOUTS_BEFORE_GIVING_UP = 3
_SPARE_TIME_FACTOR = 2

Progress = Callable[[str, int], Callable[[], object]]
"""Told a step's name and its number of runs, returns what to call after each run."""


class Checked(BaseModel):
    name: str
    slowest_ms: int
    failed: list[str]  # the cases that it fails


class Report(BaseModel):
    verified: bool = False  # a solution passed every case
    summary: str = ""
    time_limit_ms: int = 0
    cases: int = 0
    notes: list[str] = []
    warnings: list[str] = []
    solutions: list[Checked] = []
    mistakes: list[Checked] = []

    def with_import(self, imported: Imported) -> "Report":
        """With what reading the package had to say, in front."""
        notes = [f"read as {imported.format}", *imported.notes, *self.notes]
        return self.model_copy(update={"notes": notes, "warnings": imported.warnings + self.warnings})


class _Run(NamedTuple):
    case: Case  # with its answer, if this run made it
    verdict: Verdict
    cpu_ms: int
    cause: str


def no_progress(step: str, runs: int) -> Callable[[], object]:
    return lambda: None


async def verify(
    problem: Problem, data: BlobStore, *, thorough: bool = False, progress: Progress = no_progress
) -> tuple[Problem, Report]:
    """Raises ProblemError. `thorough` also tries every other solution, and every mistake on every case."""
    verifier = _Verifier(problem, data, thorough, progress)
    await verifier.check_inputs()
    await verifier.find_reference()
    await verifier.check_pool()
    if thorough:
        await verifier.check_other_solutions()
    await verifier.check_mistakes()
    return verifier.finish()


class _Verifier:
    def __init__(self, problem: Problem, data: BlobStore, thorough: bool, progress: Progress) -> None:
        self._data, self._thorough, self._progress = data, thorough, progress
        self._report = Report()
        self._derives_limit = problem.time_limit_ms is None
        self._problem = problem
        self._update(time_limit_ms=problem.time_limit_ms or _LIMIT_WHILE_DERIVING_MS)

    async def check_inputs(self) -> None:
        problem = self._problem
        for validator in problem.validators:
            await self._compile(validator.name, validator.source)
        if problem.checker:
            await self._compile("checker", problem.checker)
        if not problem.validators:
            return
        advance = self._progress("Validating inputs", len(problem.cases))

        def validate(slot: "Slot", case: Case) -> None:
            objection = self._examiner.objection(
                slot, self._data.read(case.input), problem.rules_for(case).validator_args
            )
            if objection:
                raise ProblemError(f"{case.name}: the input is invalid: {objection}")
            advance()

        await on_slots(validate, problem.cases)

    async def find_reference(self) -> None:
        """Settles on the first accepted solution that passes, or failing that, one that is only too slow."""
        wrong: list[str] = []
        slow: list[tuple[Solution, str]] = []
        for solution in [each for each in self._problem.solutions if each.expected == "accepted"]:
            try:
                runs = await self._run_solution(solution)
                if not (timeout := _first_failure(runs)):
                    self._adopt(solution, runs)
                    break
                if solution.name == _AUTHORS_REFERENCE or any(
                    case.answer is None for case in self._problem.cases
                ):
                    raise ProblemError(_describe(solution.name, timeout))
                slow.append((solution, _describe(solution.name, timeout)))
            except ProblemError as error:
                if solution.name == _AUTHORS_REFERENCE:
                    raise
                wrong.append(str(error))
        else:
            if slow:
                self._put_first(slow[0][0])
            elif wrong:
                raise ProblemError(wrong[0])
            if self._derives_limit:
                raise ProblemError(
                    "No solution ends in time to derive a time limit from; give time_limit_ms."
                )
            if not slow:
                await self._check_checker_on_answers()
        self._report.warnings += wrong + [f"{cause}; it may have been timed on PyPy" for _, cause in slow]

    async def check_pool(self) -> None:
        problem, examiner = self._problem, self._examiner
        if not (problem.pool and problem.reference and self._report.verified):
            return
        reference = await self._compile(problem.reference.name, problem.reference.source)
        advance = self._progress("Checking the counterexample pool", len(problem.pool))

        def check(slot: "Slot", line: int) -> None:
            stdin, answer = problem.pool[line].input.encode(), problem.pool[line].answer.encode()
            outcome = examiner.examine(slot, reference, None, stdin, answer)
            if outcome.verdict is not Verdict.AC:
                raise ProblemError(
                    f"tutor/pool.jsonl: the reference gets {outcome.verdict} on example {line + 1}; "
                    "run `emberjudge problem build` again"
                )
            advance()

        await on_slots(check, range(len(problem.pool)))

    async def check_other_solutions(self) -> None:
        for solution in self._problem.solutions:
            if solution.expected == "rejected":
                self._report.solutions.append(await self._must_fail(solution.name, solution.source))
            elif solution != self._problem.reference:
                runs = await self._run_solution(solution)
                self._record(solution.name, runs)
                if timeout := _first_failure(runs):
                    self._report.warnings.append(_describe(solution.name, timeout))

    async def check_mistakes(self) -> None:
        for mistake in self._problem.mistakes:
            for number, source in enumerate(mistake.sources, 1):
                name = mistake.name if len(mistake.sources) == 1 else f"{mistake.name} ({number})"
                self._report.mistakes.append(await self._must_fail(name, source, kind="the mistake "))

    def finish(self) -> tuple[Problem, Report]:
        problem, report = self._problem, self._report
        assert problem.time_limit_ms is not None
        report.time_limit_ms, report.cases = problem.time_limit_ms, len(problem.cases)
        if report.verified and problem.reference:
            report.summary = f"verified: {problem.reference.name} passes all {len(problem.cases)} cases"
        elif problem.reference:
            report.summary = "unverified: every Python solution is too slow to pass all cases"
        else:
            report.summary = "unverified: there is no Python solution to check the answers with"
        report.warnings = list(dict.fromkeys(report.warnings))
        return problem, report

    def _update(self, **changes: object) -> None:
        self._problem = self._problem.model_copy(update=changes)
        self._examiner = Examiner(self._problem, self._data)

    def _put_first(self, solution: Solution) -> None:
        self._update(solutions=tuple(sorted(self._problem.solutions, key=lambda each: each != solution)))

    def _adopt(self, solution: Solution, runs: list[_Run]) -> None:
        if made := sum(case.answer is None for case in self._problem.cases):
            self._report.notes.append(f"{made} of the answers were made by {solution.name}")
        self._update(cases=tuple(run.case for run in runs))
        self._put_first(solution)
        if self._derives_limit and (rule := self._problem.limit_rule):
            slowest_ms = max(run.cpu_ms for run in runs)
            steps = max(1, math.ceil(slowest_ms * rule.multiplier / rule.resolution_ms))
            self._update(time_limit_ms=min(steps * rule.resolution_ms, MAX_TIME_LIMIT_MS), limit_rule=None)
            self._report.notes.append(
                f"time limit: {self._problem.time_limit_ms} ms, derived from the slowest run of "
                f"{solution.name} ({slowest_ms} ms) times {rule.multiplier:g}, rounded up"
            )
        self._record(solution.name, runs)
        self._report.verified = True

    def _record(self, name: str, runs: list[_Run]) -> None:
        checked = _checked(name, runs)
        self._report.solutions.append(checked)
        if not checked.failed and checked.slowest_ms * _SPARE_TIME_FACTOR > self._examiner.limits.cpu_ms:
            self._report.warnings.append(f"{name} needs {checked.slowest_ms} ms, over half of the time limit")

    async def _check_checker_on_answers(self) -> None:
        """With no solution to try, the answers at least must not crash the checker."""
        if self._problem.checker is None:
            return

        def check(slot: "Slot", case: Case) -> None:
            stdin, answer = self._examiner.read(case)
            judgement = self._examiner.ask_checker(slot, case, stdin, answer, answer)
            if judgement.verdict is Verdict.JE:
                raise ProblemError(f"{case.name}: given the answer as an output, {judgement.for_staff}")

        await on_slots(check, self._problem.cases)

    async def _run_solution(self, solution: Solution) -> list[_Run]:
        """Raises unless every failure is a timeout."""
        runs = await self._run(solution.name, solution.source, self._problem.cases, stop_at_failure=True)
        if failure := _first_failure([run for run in runs if run.verdict is not Verdict.TLE]):
            raise ProblemError(_describe(solution.name, failure))
        return runs

    async def _must_fail(self, name: str, source: Source, kind: str = "") -> Checked:
        by_size = sorted(self._problem.cases, key=lambda case: case.input.size)
        runs = await self._run(name, source, by_size, stop_at_failure=not self._thorough)
        if broken := next((run for run in runs if run.verdict is Verdict.JE), None):
            raise ProblemError(_describe(kind + name, broken))
        if not _first_failure(runs):
            raise ProblemError(f"{kind}{name} should fail, but passes every case; add a case that catches it")
        return _checked(name, runs)

    async def _run(
        self, name: str, source: Source, cases: Sequence[Case], *, stop_at_failure: bool
    ) -> list[_Run]:
        program = await self._compile(name, source)
        advance = self._progress(f"Running {name}", len(cases))
        failures: list[Verdict] = []

        def run(slot: "Slot", case: Case) -> _Run | None:
            timeouts = failures.count(Verdict.TLE)
            if timeouts >= _TIMEOUTS_BEFORE_GIVING_UP or (stop_at_failure and len(failures) > timeouts):
                return None
            stdin = self._data.read(case.input)
            answer = self._data.read(case.answer) if case.answer else None
            outcome = self._examiner.examine(slot, program, case, stdin, answer)
            if answer is None and outcome.verdict is Verdict.AC:
                outcome = self._examiner.check(slot, case, stdin, outcome.run.stdout, outcome.run)
                case = case.model_copy(update={"answer": self._data.put([outcome.run.stdout])})
            if outcome.verdict is not Verdict.AC:
                failures.append(outcome.verdict)
            advance()
            return _Run(case, outcome.verdict, outcome.run.cpu_ms, self._cause(outcome, case, answer))

        return [each_run for each_run in await on_slots(run, cases) if each_run]

    def _cause(self, outcome: Outcome, case: Case, answer: bytes | None) -> str:
        if outcome.verdict is Verdict.TLE:
            return f"it is too slow for the limit of {self._examiner.limits.cpu_ms} ms"
        if found := self._examiner.difference(case, outcome, answer):
            expected, got = (repr(token) if token else "the end" for token in (found.expected, found.got))
            return f"line {found.line}, token {found.token}: expected {expected}, got {got}"
        return outcome.for_staff or outcome.for_learner or last_line(outcome.run.stderr)

    async def _compile(self, name: str, source: Source) -> Program:
        examiner = self._examiner
        try:
            return await on_slot(lambda slot: examiner.compiled(slot, source))
        except CompileError as error:
            raise ProblemError(f"{name} does not compile: {error}") from error


def _first_failure(runs: list[_Run]) -> _Run | None:
    return next((run for run in runs if run.verdict is not Verdict.AC), None)


def _checked(name: str, runs: list[_Run]) -> Checked:
    failed = [run.case.name for run in runs if run.verdict is not Verdict.AC]
    return Checked(name=name, slowest_ms=max(run.cpu_ms for run in runs), failed=failed)


def _describe(name: str, run: _Run) -> str:
    return f"{name} gets {run.verdict} on {run.case.name}" + (f": {run.cause}" if run.cause else "")
