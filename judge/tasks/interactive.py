"""The interactive task type: a program talks to an interactor, which alone gets the case's files."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from judge.checking.programs import compiled
from judge.checking.tools import TOOL_LIMITS, Judgement, OutputValidator
from judge.model.messages import msg
from judge.model.problem import Rules, Source
from judge.model.results import Verdict, verdict_of
from judge.sandbox.model import CompileError, Interaction, Limits, Program, RunResult
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.tasks.task import Outcome, TaskType

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

NOT_FLUSHED = msg(
    "hint_not_flushed",
    "Your program was waiting for the judge while the judge was waiting for it. End each line that you "
    "print and flush it: print(…, flush=True) in Python, endl in C++, fflush(stdout) in C, or "
    "out.flush() in Java. If you do, check that you read no more than the judge sends.",
)
_NO_RUN = RunResult(0, None, 0, 0, b"", b"", None, {})
_TIMES_THE_SUBMISSION = 5  # an interactor may be this much slower over each exchange
_SILENT, _SILENT_LIMITS = "import time; time.sleep(60)", replace(TOOL_LIMITS, sleep_ms=100)


class InteractiveTaskType(TaskType):
    def __init__(
        self, limits: Limits, interactor: Source, reference: Callable[["Slot"], Program | None]
    ) -> None:
        super().__init__(limits)
        self._interactor = OutputValidator(interactor, is_interactive=True)
        self._reference = reference

    def run(
        self, slot: "Slot", program: Program, stdin: bytes, answer: bytes | None, rules: Rules
    ) -> Outcome:
        interactor = self._interactor
        try:
            its_program = compiled(slot, interactor.source)
        except CompileError as error:
            return Outcome(Verdict.JE, _NO_RUN, for_staff=interactor.not_built(error).for_staff)
        its_program = interactor.for_case(its_program, rules.checker_args, stdin, answer or b"")
        interact = partial(slot.interact, interactor=its_program, accepts=interactor.accepts)

        def control() -> Verdict:
            reference = self._reference(slot)
            partner = reference or slot.compile(DEFAULT_LANGUAGE, _SILENT)
            limits = self.limits if reference else _SILENT_LIMITS
            tried = interact(partner, limits, interactor_limits=TOOL_LIMITS)
            return self._own_failure(tried, limits) or interactor.judgement(tried.interactor).verdict

        spare_ms = _TIMES_THE_SUBMISSION * self.limits.cpu_ms
        talk = interact(program, self.limits, interactor_limits=interactor.limits(spare_ms))

        def run_within(limits: Limits) -> RunResult:
            nonlocal talk
            talk = interact(program, self.limits, interactor_limits=limits)
            return talk.interactor

        judgement = Judgement(Verdict.AC)
        if not self._own_failure(talk, self.limits):
            judgement = interactor.judge(talk.interactor, run_within, spare_ms, control)
        if failure := self._own_failure(talk, self.limits):  # it may have been run again
            judgement = Judgement(failure)
        return Outcome(
            judgement.verdict,
            talk.submission,
            judgement.for_learner,
            judgement.for_staff,
            returned=b"",  # what a program says is no answer, so those that a reference makes are empty
            hint=NOT_FLUSHED if talk.deadlocked else None,
            is_checked=True,
        )

    def _own_failure(self, talk: Interaction, limits: Limits) -> Verdict | None:
        """How the program failed, unless the interactor had failed or rejected it before."""
        if talk.interactor_ended_first and not self._interactor.accepts(talk.interactor.exit_code):
            return None
        verdict = verdict_of(talk.submission, limits)
        return None if verdict is Verdict.AC else verdict

    def difference(self, output: bytes, answer: bytes, rules: Rules) -> None:
        """There is no output to compare."""
