"""Executes items, as a job for the scheduler.

Every compilation and every case is a step of its own, so that other users get their turns in between.
Which slot ran what, and when, never shows in a result.
"""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING

from judge.executions.model import OUTPUT_BYTES, STDERR_BYTES, CaseRun, Execution, Item, ItemCase, limits_of
from judge.languages import language_named, unknown_language
from judge.model.messages import Message, MessageError, msg
from judge.model.problem import Comparison, Rules
from judge.model.results import Error, Verdict
from judge.sandbox.model import MIB, CompileError, Program, SandboxError
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.assertions import AssertionsTask, FaultyTests
from judge.tasks.function import FunctionTask
from judge.tasks.stdio import StdioTask
from judge.tasks.task import Outcome, TaskType

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_ITEM_BYTES = OUTPUT_BYTES + STDERR_BYTES  # of output, that all the cases of an item keep together
_ENOUGH_BYTES = 4 * MIB
_WORTH_COMPILING_TOGETHER = 8
_KEPT_CODE_BYTES = MIB // 4  # a short source can compile to megabytes, and is then compiled by each run
_EXACT = Rules()
_SKIPPED = CaseRun(verdict=Verdict.SK)
_TESTS_AS_CASES = [ItemCase(answer=None)]


async def execute(item: Item) -> Execution:
    """Runs one item. Whatever is wrong with it is told in the result, and never raised."""
    return (await execute_some([item]))[0]


async def execute_some(items: Sequence[Item]) -> list[Execution]:
    """Runs the items side by side, and returns the results of the first few: at least one, and usually all.

    No item begins once a few megabytes of output are waiting. Ask again for those that are left.
    """
    # Every program is compiled before any runs, and one that is built takes megabytes, so it goes alone.
    items = list(takewhile(lambda item: language_named(item.language).is_python, items)) or items[:1]
    batch = _Batch()
    jobs = [_ItemJob(item, batch, place) for place, item in enumerate(items)]

    def begin(slot: "Slot") -> bool:
        _prepare(slot, jobs)
        # One short run is the commonest request, and is spared the second wait for a slot.
        if is_single := len(jobs) == 1 and items[0].total == 1 and not jobs[0].needs_compiling:
            jobs[0].run_case(slot, 0)
        return is_single

    if await on_slot(begin):
        return [jobs[0].result()]
    await on_slots(lambda slot, job: job.compile(slot), [job for job in jobs if job.needs_compiling])
    cases = [(job, index) for job in jobs for index in range(job.item.total)]
    await on_slots(lambda slot, case: case[0].run_case(slot, case[1]), cases)
    return [job.result() for job in jobs[: batch.first_left]]


def _prepare(slot: "Slot", jobs: Sequence["_ItemJob"]) -> None:
    """Checks the items. Short Python sources cost a fraction to compile if they share one process."""
    for job in jobs:
        job.prepare(slot)
    for language in {job.item.language for job in jobs}:
        short = {job: job.program for job in jobs if job.program and job.item.language == language}
        if len(short) >= _WORTH_COMPILING_TOGETHER:
            with suppress(SandboxError):  # each item then meets it on its own, and reports it
                for job, program in zip(short, slot.compile_together(list(short.values())), strict=True):
                    job.program = program


class _Batch:
    """Decides where a batch ends."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.kept_bytes = 0
        self.first_left: int | None = None
        self._last_begun = 0

    def admits(self, place: int) -> bool:
        with self.lock:
            if place > self._last_begun and self.first_left is None:
                if self.kept_bytes > _ENOUGH_BYTES:
                    self.first_left = self._last_begun + 1
                else:
                    self._last_begun = place
            return place <= self._last_begun


class _ItemJob:
    """One item on its way. Any slot's thread may run any of its cases."""

    def __init__(self, item: Item, batch: _Batch, place: int) -> None:
        self.item, self._batch, self._place = item, batch, place
        self._cases = item.cases or _TESTS_AS_CASES
        self._task, self._rules = _task_for(item), _rules_for(item)
        self.program: Program | None = None
        self._ended: Execution | None = None  # if it ended with no cases to show
        self._runs: dict[int, CaseRun] = {}
        self._last_wanted = len(self._cases) - 1
        self._kept_bytes = 0

    @property
    def needs_compiling(self) -> bool:
        is_ready = self.program and (self.program.is_compiled or len(self._cases) == 1)
        return not (is_ready or self._ended)

    def prepare(self, slot: "Slot") -> None:
        try:
            self._check_item(slot)
            self.program = slot.uncompiled(self.item.language, self.item.source)
        except MessageError as error:
            self._end(error)

    def compile(self, slot: "Slot") -> None:
        try:
            compiled = slot.compile(self.item.language, self.item.source)
            if not self.program or len(compiled.code) <= _KEPT_CODE_BYTES:
                self.program = compiled
        except (CompileError, SandboxError) as error:
            self._end(error)

    def run_case(self, slot: "Slot", index: int) -> None:
        is_wanted = self._batch.admits(self._place) and index <= self._last_wanted
        if is_wanted and self.program and not self._ended:
            try:
                self._keep(index, self._run(slot, self.program, self._cases[index]))
            except (CompileError, FaultyTests, SandboxError) as error:
                self._end(error)

    def result(self) -> Execution:
        if self._ended:
            return self._ended
        self._cut_to_size()
        runs = [
            self._runs[index] if index <= self._last_wanted else _SKIPPED for index in range(len(self._cases))
        ]
        return Execution(
            verdict=next((run.verdict for run in runs if run.verdict is not Verdict.AC), Verdict.AC),
            passed=sum(run.verdict is Verdict.AC for run in runs),
            total=len(runs),
            cases=runs,
        )

    def _check_item(self, slot: "Slot") -> None:
        language = self.item.language
        if language not in slot.host.runtimes:
            raise MessageError(unknown_language(language, list(slot.host.runtimes)))
        if not self._task.supports(language):
            raise MessageError(
                msg(
                    "item_needs_python", "Functions and tests need Python, not {language}.", language=language
                )
            )
        for number, case in enumerate(self._cases if self._task.has_form else ()):
            if cause := self._task.input_error(case.input):
                raise MessageError(_about(f"cases.{number}.input", cause))
            if case.answer is not None and (cause := self._task.answer_error(case.answer)):
                raise MessageError(_about(f"cases.{number}.answer", cause))

    def _run(self, slot: "Slot", program: Program, case: ItemCase) -> CaseRun:
        began = time.monotonic()
        outcome = self._task.run(slot, program, case.input, case.answer, self._rules)
        wall_time_ms = round((time.monotonic() - began) * 1000)
        slot.require_compilable(program, outcome.run)
        verdict, run, difference = outcome.verdict, outcome.run, None
        if self._is_wrong(outcome, case.answer):
            verdict = Verdict.WA
            difference = self._task.difference(outcome.output, case.answer or b"", self._rules)
        return CaseRun(
            verdict=verdict,
            stdout=run.stdout[:OUTPUT_BYTES],
            stderr=run.stderr,
            returned=outcome.returned.rstrip() if outcome.returned else None,
            truncated=verdict is Verdict.OLE,
            exit_code=run.exit_code,
            time_ms=run.cpu_ms,
            wall_time_ms=wall_time_ms,
            memory_kb=run.memory_bytes // 1024,
            error=Error.of(run),
            difference=difference,
            message=None if verdict is Verdict.AC else outcome.hint or outcome.for_staff,
        )

    def _is_wrong(self, outcome: Outcome, answer: bytes | None) -> bool:
        is_comparable = outcome.verdict is Verdict.AC and answer is not None
        return is_comparable and not self._task.matches(outcome.output, answer or b"", self._rules)

    def _keep(self, index: int, run: CaseRun) -> None:
        with self._batch.lock:
            if self.item.stop_at_first_failure and run.verdict is not Verdict.AC:
                self._last_wanted = min(self._last_wanted, index)
            self._runs[index] = run
            self._batch.kept_bytes += run.size
            self._kept_bytes += run.size
            if self._kept_bytes > _ITEM_BYTES + _ENOUGH_BYTES:
                self._cut_to_size()

    def _cut_to_size(self) -> None:
        """Gives the item's room to its cases in order, so the cuts are the same whichever ended first."""
        if self._kept_bytes <= _ITEM_BYTES:
            return
        room = self._kept_bytes = _ITEM_BYTES
        for _, run in sorted(self._runs.items()):
            if run.size > room:
                run.truncated = True
                run.stdout = run.stdout[:room]
                run.returned = run.returned and run.returned[: room - len(run.stdout)]
                run.stderr = run.stderr[: room - len(run.stdout) - len(run.returned or b"")]
            room -= run.size

    def _end(self, error: CompileError | MessageError | SandboxError) -> None:
        if isinstance(error, MessageError):
            self._ended = Execution.faulty(error.message)
        elif isinstance(error, CompileError):
            self._ended = Execution(verdict=Verdict.CE, total=self.item.total, compile_output=str(error))
        else:
            cause = msg("execution_failed", "The judge failed on this program: {cause}", cause=str(error))
            self._ended = Execution.failed(self.item, cause)


def _about(name: str, cause: Message) -> Message:
    return msg("field_finding", "{name}: {cause}", name=name, cause=cause)


def _task_for(item: Item) -> TaskType:
    limits = limits_of(item.time_limit_ms, item.memory_limit_mb, item.sleep_limit_ms)
    if item.tests:
        return AssertionsTask(item.tests, limits)
    return FunctionTask(item.function, limits) if item.function else StdioTask(limits)


def _rules_for(item: Item) -> Rules:
    if item.float_tolerance is None and not item.function:
        return _EXACT
    comparison = Comparison(absolute_tolerance=item.float_tolerance, relative_tolerance=item.float_tolerance)
    return Rules(comparison=comparison.for_values() if item.function else comparison)
