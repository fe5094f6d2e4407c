"""A problem under verification, and the running of its own programs on its cases."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.authoring.progress import Progress
from judge.authoring.report import Checked, Report
from judge.checking.programs import compiled, not_compiling
from judge.checking.tools import last_line, with_cause
from judge.model.blobs import BlobStore
from judge.model.messages import Message, msg
from judge.model.problem import Case, Problem, ProblemError, Source
from judge.model.results import ValueDifference, Verdict
from judge.sandbox.model import CompileError, Program
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner
from judge.tasks.task import Outcome

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_LIMIT_WHILE_DERIVING_MS = 20_000
_TIMEOUTS_BEFORE_GIVING_UP = 3


class CaseRun(NamedTuple):
    """How one of the problem's programs did on one case."""

    case: Case  # with its answer, if this run made it
    verdict: Verdict
    cpu_ms: int
    exception: str | None
    cause: Message | str  # of a failure


class ProgramRuns(NamedTuple):
    """How one of the problem's programs did on the cases that it was given."""

    name: str
    runs: list[CaseRun]

    @property
    def failures(self) -> list[CaseRun]:
        return [run for run in self.runs if run.verdict is not Verdict.AC]

    @property
    def slowest_ms(self) -> int:
        return max(run.cpu_ms for run in self.runs)

    def checked(self) -> Checked:
        """Its row in the report."""
        failed = [run.case.name for run in self.failures]
        return Checked(name=self.name, slowest_ms=self.slowest_ms, failed=failed)

    def describe(self, run: CaseRun) -> Message:
        """One of its failures, in words."""
        failure = msg(
            "program_fails_case",
            "{name} gets {verdict} on {case}",
            name=self.name,
            verdict=run.verdict.value,
            case=run.case.name,
        )
        return with_cause(failure, run.cause)


class Candidate:
    """A problem that is not yet published. Each step of verification may complete it, and add to `report`."""

    def __init__(
        self, problem: Problem, data: BlobStore, progress: Progress, rounding_budget_ms: int
    ) -> None:
        self.report = Report()
        self.progress = progress
        self.rounding_budget_ms = rounding_budget_ms
        self.needs_time_limit = problem.time_limit_ms is None
        time_limit_ms = problem.time_limit_ms or _LIMIT_WHILE_DERIVING_MS
        self.runner = CaseRunner(problem.model_copy(update={"time_limit_ms": time_limit_ms}), data)

    @property
    def problem(self) -> Problem:
        return self.runner.problem

    def update(self, **changes: object) -> None:
        """Replaces fields of the problem."""
        self.runner = CaseRunner(self.problem.model_copy(update=changes), self.runner.data)

    async def compile(self, name: str, source: Source) -> Program:
        """Compiles one of the problem's programs, or raises ProblemError."""
        try:
            return await on_slot(lambda slot: compiled(slot, source))
        except CompileError as error:
            raise ProblemError(not_compiling(name, error)) from error

    async def run(
        self, name: str, source: Source, cases: Sequence[Case], *, stop_at_failure: bool
    ) -> ProgramRuns:
        """Runs a program on the cases, making the answers that they lack.

        It always gives up after a few timeouts. With `stop_at_failure`, any other failure ends it too.
        """
        program = await self.compile(name, source)
        advance = self.progress(msg("step_running", "Running {name}", name=name), len(cases))
        failures: list[Verdict] = []

        def run(slot: "Slot", case: Case) -> CaseRun | None:
            timeouts = failures.count(Verdict.TLE)
            if timeouts >= _TIMEOUTS_BEFORE_GIVING_UP or (stop_at_failure and len(failures) > timeouts):
                return None
            case_run = self._run_case(slot, program, case)
            if case_run.verdict is not Verdict.AC:
                failures.append(case_run.verdict)
            advance()
            return case_run

        return ProgramRuns(name, list(filter(None, await on_slots(run, cases))))

    def _run_case(self, slot: "Slot", program: Program, case: Case) -> CaseRun:
        runner, data = self.runner, self.runner.data
        stdin = data.read(case.input)
        answer = data.read(case.answer) if case.answer else None
        outcome = runner.run_and_check(slot, program, case, stdin, answer)
        run = outcome.run
        if answer is None and outcome.verdict is Verdict.AC:
            outcome = runner.check(slot, case, stdin, outcome.output, outcome)
            case = case.model_copy(update={"answer": data.put([outcome.output])})
        exception = run.raised.type if run.raised else None
        return CaseRun(case, outcome.verdict, run.cpu_ms, exception, self._cause(outcome, case, answer))

    def _cause(self, outcome: Outcome, case: Case, answer: bytes | None) -> Message | str:
        if outcome.verdict is Verdict.TLE:
            limit_ms = self.runner.limits.cpu_ms
            return msg("too_slow_for_limit", "it is too slow for the limit of {ms} ms", ms=limit_ms)
        if found := self.runner.difference(case, outcome, answer):
            if isinstance(found, ValueDifference):
                return found.message
            the_end = msg("end_of_output", "the end")
            return msg(
                "output_differs",
                "line {line}, token {token}: expected {expected}, got {got}",
                line=found.line,
                token=found.token,
                expected=repr(found.expected) if found.expected else the_end,
                got=repr(found.got) if found.got else the_end,
            )
        return outcome.for_staff or outcome.for_learner or outcome.hint or last_line(outcome.run.stderr)
