"""Executes items on the scheduler.

Every compilation and every case is a step of its own, so that other users get their turns in between.
Which slot ran what, and when, never shows in a result.
"""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress, takewhile
from typing import TYPE_CHECKING

from judge.executions.checkers import ItemChecker
from judge.executions.model import OUTPUT_BYTES, STDERR_BYTES, Execution, Item, ItemCase
from judge.executions.plans import Tests, plan_together
from judge.executions.testing import TextRunner
from judge.languages import language_named, unknown_language
from judge.languages.options import Build, options_for
from judge.model.messages import Message, MessageError, msg
from judge.model.problem import Comparison, Rules
from judge.model.results import Verdict
from judge.model.runs import CaseRun
from judge.sandbox.compile_group import KEPT_CODE_BYTES, compile_together
from judge.sandbox.model import MIB, CompileError, Folder, Program, SandboxError, Stop
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.function import FunctionTaskType
from judge.tasks.stdio import StdioTaskType
from judge.tasks.task import TaskType
from judge.tutor.hints import FOLDER_FULL
from judge.tutor.runs import case_run, doubting_the_input, failed_build, with_hint

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_ITEM_BYTES = OUTPUT_BYTES + STDERR_BYTES  # of output, that all the cases of an item keep together
_ENOUGH_BYTES = 4 * MIB
_WORTH_COMPILING_TOGETHER = 8
_EXACT = Rules()
_SKIPPED = CaseRun(verdict=Verdict.SK)
_MOST_RUNS_OF_TESTS = 100  # for an item whose tests keep ending their run, unless it has more texts


async def execute_some(
    items: Sequence[Item], build: Build = Build.EXECUTION, for_learner: bool = False
) -> list[Execution]:
    """Runs the items side by side, and returns the results of the first few: at least one, and usually all.

    No item begins once a few megabytes of output are waiting. Ask again for those that are left.
    Whatever is wrong with an item is told in its result, and never raised.
    A learner gets hints, only as much output as is shown, and a failed build as a case.
    """
    # Every program is compiled before any runs, and one that is built takes megabytes, so it goes alone.
    items = list(takewhile(lambda item: language_named(item.language).is_python, items)) or items[:1]
    batch = _Batch(build, for_learner)
    runners = [_ItemRunner(item, batch, position) for position, item in enumerate(items)]
    if len(items) >= _WORTH_COMPILING_TOGETHER:
        await on_slot(lambda slot: batch.compile_together(slot, items))
    await on_slots(lambda slot, each: each.prepare(slot), [each for each in runners if not each.is_one_step])
    cases = [(runner, index) for runner in runners for index in range(runner.item.total)]
    while cases:
        needs_more = await on_slots(lambda slot, case: case[0].run_case(slot, case[1]), cases)
        cases = list(compress(cases, needs_more))
    results = [runner.result() for runner in runners[: batch.first_left]]
    for item, result in zip(items, results, strict=False):
        if for_learner and result.compile_output is not None:
            result.cases = [await failed_build(result.compile_output, item.source, item.language)]
    return results


class _Batch:
    """What the items share. It decides where the batch ends."""

    def __init__(self, build: Build, for_learner: bool) -> None:
        self.build, self.for_learner = build, for_learner
        self.compiled: dict[str, dict[str, Program]] = {}  # by language and source
        self.lock = threading.Lock()
        self.kept_bytes = 0
        self.first_left: int | None = None
        self._last_begun = 0

    def compile_together(self, slot: "Slot", items: Sequence[Item]) -> None:
        """Short Python sources cost a fraction to compile if they share one process."""
        for language in {item.language for item in items}:
            sources = [item.program for item in items if item.language == language]
            with suppress(SandboxError):  # each item then meets it on its own, and reports it
                self.compiled[language] = compile_together(slot, language, sources)
                plan_together(slot, [each for item in items for each in _tests_of(item, language)])

    def admits(self, position: int) -> bool:
        with self.lock:
            if position > self._last_begun and self.first_left is None:
                if self.kept_bytes > _ENOUGH_BYTES:
                    self.first_left = self._last_begun + 1
                else:
                    self._last_begun = position
            return position <= self._last_begun


class _ItemRunner:
    """One item on its way. Any slot's thread may run any of its cases."""

    def __init__(self, item: Item, batch: _Batch, position: int) -> None:
        self.item, self._batch, self._position = item, batch, position
        self._cases = item.cases or []
        most_runs = _MOST_RUNS_OF_TESTS // item.total
        self._texts = [
            TextRunner(tests, item.limits, item.sealed, item.stop_at_first_failure, most_runs)
            for tests in _tests_of(item, item.language)
        ]
        self._checker = item.checker and ItemChecker(item.checker)
        self.is_one_step = item.total == 1 and item.is_short_python  # it compiles as it runs
        self._task_type, self._rules = _task_type_for(item), _rules_for(item)
        self._program: Program | None = None
        self._ended: Execution | None = None  # if it ended with no cases to show
        self._runs: dict[int, list[CaseRun]] = {}  # a text of tests may have several
        self._last_wanted = item.total - 1
        self._kept_bytes = 0

    def prepare(self, slot: "Slot") -> None:
        try:
            self._check_item(slot)
            program, item = self._compiled(slot), self.item
            if item.args or item.files or item.fetch_files:
                program = replace(program, args=item.args, folder=Folder(item.files, {}, item.fetch_files))
            if len(self._texts) > 1:
                plan_together(slot, _tests_of(item, item.language))
            self._program = program
        except (CompileError, MessageError, SandboxError) as error:
            self._end(error)

    def run_case(self, slot: "Slot", index: int) -> bool:
        """Makes one run, of a case or a text of tests. Returns whether that text needs another."""
        if not self._batch.admits(self._position) or index > self._last_wanted:
            return False
        if self.is_one_step and not self._program:
            self.prepare(slot)
        if not self._program or self._ended:
            return False
        try:
            if self._cases:
                self._keep(index, [self._run(slot, self._program, self._cases[index])])
            elif runs := self._texts[index].advance(slot, self._program):
                self._keep(index, runs)
            else:
                return True
        except (CompileError, MessageError, SandboxError) as error:
            self._end(error)
        return False

    def result(self) -> Execution:
        if self._ended:
            return self._ended
        self._cut_to_size()
        runs = [run for index in range(self._last_wanted + 1) for run in self._runs[index]]
        runs += [_SKIPPED] * (self.item.total - self._last_wanted - 1)
        texts = self._texts[: self._last_wanted + 1]
        return Execution(
            verdict=next((run.verdict for run in runs if run.verdict is not Verdict.AC), Verdict.AC),
            passed=sum(run.verdict is Verdict.AC for run in runs),
            total=len(runs),
            cases=runs,
            sealed=all(text.sealed for text in texts) if texts else None,
        )

    def _check_item(self, slot: "Slot") -> None:
        language = self.item.language
        if language not in slot.host.runtimes:
            raise MessageError(unknown_language(language, list(slot.host.runtimes)))
        if not self._task_type.supports(language) or (self._texts and not language_named(language).is_python):
            raise MessageError(
                msg(
                    "item_needs_python", "Functions and tests need Python, not {language}.", language=language
                )
            )
        for number, case in enumerate(self._cases if self._task_type.has_form else ()):
            if cause := self._task_type.input_error(case.input):
                raise MessageError(_about(f"cases.{number}.input", cause))
            if case.answer is not None and (cause := self._task_type.answer_error(case.answer)):
                raise MessageError(_about(f"cases.{number}.answer", cause))

    def _compiled(self, slot: "Slot") -> Program:
        language, source = self.item.language, self.item.program
        if program := self._batch.compiled.get(language, {}).get(source):
            return program
        if self.is_one_step and (program := slot.uncompiled(language, source)):
            return program
        options = options_for(self._batch.build, language) + self.item.compiler_options
        program = slot.compile(language, source, options, self.item.files)
        # Large code would pile up while the other items compile, so each of its runs makes it again.
        return (len(program.code) > KEPT_CODE_BYTES and slot.uncompiled(language, source)) or program

    def _run(self, slot: "Slot", program: Program, case: ItemCase) -> CaseRun:
        task_type, answer, began = self._task_type, case.answer, time.monotonic()
        ended = task_type.run(slot, program, case.input, answer, self._rules)
        wall_time_ms = round((time.monotonic() - began) * 1000)
        slot.require_compilable(program, ended.run)
        if self._batch.for_learner:
            run = doubting_the_input(with_hint(ended, self.item.source, self.item.language, task_type.limits))
        else:
            run = case_run(ended, OUTPUT_BYTES, wall_time_ms)
        if ended.run.written and run.verdict is not Verdict.OLE:  # or some may be cut short
            run.files = dict(ended.run.written)
        if self._batch.for_learner:
            return run
        if run.verdict is not Verdict.AC:
            is_full = ended.run.stopped is Stop.FOLDER
            run.message = FOLDER_FULL if is_full else ended.hint or ended.for_staff
        elif self._checker:
            run.verdict, run.message = self._checker.check(slot, task_type, case.input, answer, ended.output)
        elif answer is not None and not task_type.matches(ended.output, answer, self._rules):
            run.verdict, run.message = Verdict.WA, ended.hint or ended.for_staff
            run.difference = task_type.difference(ended.output, answer, self._rules)
        return run

    def _keep(self, index: int, runs: list[CaseRun]) -> None:
        size = sum(run.size for run in runs)
        with self._batch.lock:
            if self.item.stop_at_first_failure and any(run.verdict is not Verdict.AC for run in runs):
                self._last_wanted = min(self._last_wanted, index)
            self._runs[index] = runs
            self._batch.kept_bytes += size
            self._kept_bytes += size
            if self._kept_bytes > _ITEM_BYTES + _ENOUGH_BYTES:
                self._cut_to_size()

    def _cut_to_size(self) -> None:
        """Gives the item's room to its cases in order, so the cuts are the same whichever ended first."""
        if self._kept_bytes <= _ITEM_BYTES:
            return
        room = self._kept_bytes = _ITEM_BYTES
        for run in (run for index in sorted(self._runs) for run in self._runs[index]):
            if run.size > room:
                run.truncated, run.files = True, {}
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


def _tests_of(item: Item, language: str) -> list[Tests]:
    """Its texts of tests, if it is in this language."""
    return [Tests(language, item.prompt, text) for text in item.texts if item.language == language]


def _task_type_for(item: Item) -> TaskType:
    limits = item.limits
    return FunctionTaskType(item.function, limits) if item.function else StdioTaskType(limits)


def _rules_for(item: Item) -> Rules:
    if item.float_tolerance is None and not item.function:
        return _EXACT
    comparison = Comparison(absolute_tolerance=item.float_tolerance, relative_tolerance=item.float_tolerance)
    return Rules(comparison=comparison.for_values() if item.function else comparison)
