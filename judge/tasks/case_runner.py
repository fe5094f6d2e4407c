"""Runs one program on one input of a problem, with the problem's limits, checker and validators.

Wherever a method takes a `case`, None stands for an input that is no case, such as a learner's own.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from judge.checking.leeway import settle
from judge.checking.programs import compiled_if_possible
from judge.checking.testlib import follows_testlib
from judge.checking.tools import QUOTED_BYTES, Judgement, OutputValidator, run_validator
from judge.model.blobs import BlobStore
from judge.model.messages import Message, msg
from judge.model.problem import Case, Problem
from judge.model.results import AnyDifference, CaseResult, Error, SampleResult, Verdict, shown
from judge.sandbox.model import MIB, Limits, Program
from judge.tasks.files import FileTaskType
from judge.tasks.function import FunctionTaskType
from judge.tasks.interactive import InteractiveTaskType
from judge.tasks.stdio import StdioTaskType
from judge.tasks.task import Outcome, TaskType

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot


class CaseRunner:
    """Runs programs for one version of a problem. Any slot's thread may call it."""

    def __init__(self, problem: Problem, data: BlobStore) -> None:
        assert problem.time_limit_ms is not None
        self.problem = problem
        self.data = data
        self.limits = Limits(
            problem.time_limit_ms, problem.memory_limit_mb * MIB, problem.output_limit_mb * MIB
        )
        self._checker = OutputValidator(problem.checker) if problem.checker else None
        self.task_type = self._choose_task_type()

    def _choose_task_type(self) -> TaskType:
        """The one place that asks which type of problem this is."""
        if self.problem.function:
            return FunctionTaskType(self.problem.function, self.limits)
        if self.problem.interactor:
            return InteractiveTaskType(self.limits, self.problem.interactor, self.reference)
        if self.problem.names_files:
            return FileTaskType(self.limits, self.problem.input_file, self.problem.output_file)
        return StdioTaskType(self.limits)

    def allows(self, language: str) -> bool:
        """Whether programs in this language may be submitted."""
        return self.language_refusal(language) is None

    def language_refusal(self, language: str) -> Message | None:
        """Why programs in this language may not be submitted, or None if they may."""
        if not self.task_type.supports(language):
            return msg(
                "language_cannot_run_task",
                "Programs in the language {language} cannot solve this type of problem. Use Python.",
                language=language,
            )
        return self.problem.language_refusal(language)

    def reference(self, slot: "Slot") -> Program | None:
        """The problem's reference, if it has one and this host can run it for this type of problem."""
        reference = self.problem.reference
        if not (reference and self.task_type.supports(reference.source.language)):
            return None
        return compiled_if_possible(slot, reference.source)

    def read(self, case: Case) -> tuple[bytes, bytes]:
        """The input and the answer of a case."""
        assert case.answer is not None
        return self.data.read(case.input), self.data.read(case.answer)

    def validate_input(self, slot: "Slot", stdin: bytes, args: Sequence[str]) -> Message | None:
        """Why this input is invalid, or None if every validator accepts it."""
        if error := self.task_type.input_error(stdin):
            return error
        for validator in self.problem.validators:
            if error := run_validator(slot, validator, args, stdin):
                return error
        return None

    def run_and_check(
        self, slot: "Slot", program: Program, case: Case | None, stdin: bytes, answer: bytes | None
    ) -> Outcome:
        """Runs the program and checks its output. With no answer, AC means only that it ended normally."""
        outcome = self.task_type.run(slot, program, stdin, answer, self.problem.rules_for(case))
        if outcome.verdict is Verdict.AC and answer is not None:
            outcome = self.check(slot, case, stdin, answer, outcome)
        if outcome.for_learner and self._may_quote_unshown_files(case):
            return outcome._replace(for_learner="")
        return outcome

    def _may_quote_unshown_files(self, case: Case | None) -> bool:
        """Whether a sample hides its files, which testlib's one message for everyone may quote."""
        tool = self.problem.checker or self.problem.interactor
        return bool(case and (case.shown_input or case.shown_answer) and tool and follows_testlib(tool))

    def check(
        self, slot: "Slot", case: Case | None, stdin: bytes, answer: bytes, outcome: Outcome
    ) -> Outcome:
        """Checks the output of a run that ended normally."""
        if outcome.is_checked:
            return outcome
        if self._checker:
            if error := self.task_type.answer_error(outcome.output):  # a checker may rely on its form
                return outcome._replace(verdict=Verdict.WA, for_staff=error)
            args = self.problem.rules_for(case).checker_args
            control = None if outcome.output == answer else partial(self._control, slot, case, stdin, answer)
            verdict, for_learner, for_staff = self._checker.check(
                slot, args, stdin, answer, outcome.output, control
            )
            return outcome._replace(verdict=verdict, for_learner=for_learner, for_staff=for_staff)
        rules = self.problem.rules_for(case)
        if self.task_type.matches(outcome.output, answer, rules):
            return outcome
        if not (case and case.leeway):
            return outcome._replace(verdict=Verdict.WA)
        settled = settle(outcome.output, answer, case.leeway)
        is_right = self.task_type.matches(settled, answer, rules)
        return outcome if is_right else outcome._replace(verdict=Verdict.WA, settled=settled)

    def ask_checker(
        self, slot: "Slot", case: Case | None, stdin: bytes, answer: bytes, output: bytes
    ) -> Judgement:
        """What the problem's own checker says of an output that is meant to be right."""
        assert self._checker is not None
        return self._checker.check(slot, self.problem.rules_for(case).checker_args, stdin, answer, output)

    def _control(self, slot: "Slot", case: Case | None, stdin: bytes, answer: bytes) -> Verdict:
        """What the checker says of the answer or, where that is no valid output, of the reference's."""
        verdict = self.ask_checker(slot, case, stdin, answer, answer).verdict
        if verdict is not Verdict.AC and (reference := self.reference(slot)):
            right = self.task_type.run(slot, reference, stdin, answer, self.problem.rules_for(case))
            if right.verdict is Verdict.AC:
                return self.ask_checker(slot, case, stdin, answer, right.output).verdict
        return verdict

    def report(self, case: Case, outcome: Outcome, stdin: bytes, answer: bytes) -> CaseResult:
        """The result to keep for a case. Only a sample's has the texts of its input and outputs."""
        run = outcome.run
        result = CaseResult(
            name=case.name,
            group=case.group,
            sample=case.sample,
            verdict=outcome.verdict,
            time_ms=run.cpu_ms,
            memory_kb=run.memory_bytes // 1024,
            error=Error.of(run),
            staff_message=outcome.for_staff and shown(str(outcome.for_staff).encode(), QUOTED_BYTES),
        )
        if not case.sample:
            return result
        return SampleResult(
            **vars(result),
            input=shown(self.public_input(case, stdin)),
            parameters=self.problem.parameters,
            expected=shown(self.public_answer(case, answer)),
            stdout=shown(run.stdout),
            stderr=shown(run.stderr),
            exit_code=run.exit_code,
            returned=outcome.shown_value(),
            difference=self.difference(case, outcome, self.comparable_answer(case, answer)),
            message=outcome.for_learner or None,
        )

    def public_input(self, case: Case | None, stdin: bytes) -> bytes:
        """What a learner is shown for `stdin`: a sample may have another text to show in its place."""
        return self.data.read(case.shown_input) if case and case.shown_input else stdin

    def public_answer(self, case: Case | None, answer: bytes) -> bytes:
        """What a learner is shown for `answer`: a sample may have another text to show in its place."""
        return self.data.read(case.shown_answer) if case and case.shown_answer else answer

    def comparable_answer(self, case: Case | None, answer: bytes | None) -> bytes | None:
        """The answer, if advice to a learner may follow from it.

        None does under a checker, which may accept other outputs, or where another text is shown for it.
        """
        is_checked_by_tool = self.problem.checker or self.problem.interactor
        return None if is_checked_by_tool or (case and case.shown_answer) else answer

    def difference(self, case: Case | None, outcome: Outcome, answer: bytes | None) -> AnyDifference | None:
        """Where a wrong answer goes wrong. None under a checker, which may accept other outputs."""
        if outcome.verdict is not Verdict.WA or outcome.is_checked or answer is None or self.problem.checker:
            return None
        return self.task_type.difference(outcome.output, answer, self.problem.rules_for(case))
