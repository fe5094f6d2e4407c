"""The interactive task: a program talks to the problem's interactor, which alone gets the case's files."""

from typing import TYPE_CHECKING

from judge.checking.programs import compiled, not_compiling
from judge.checking.tools import TOOL_LIMITS, OutputValidator
from judge.model.messages import msg
from judge.model.problem import Rules, Source
from judge.model.results import Verdict, verdict_of
from judge.sandbox.model import CompileError, Limits, Program, RunResult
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


class InteractiveTask(TaskType):
    def __init__(self, limits: Limits, interactor: Source) -> None:
        super().__init__(limits)
        self._interactor = OutputValidator(interactor, is_interactive=True)

    def run(
        self, slot: "Slot", program: Program, stdin: bytes, answer: bytes | None, rules: Rules
    ) -> Outcome:
        interactor = self._interactor
        try:
            its_program = compiled(slot, interactor.source)
        except CompileError as error:
            return Outcome(Verdict.JE, _NO_RUN, for_staff=not_compiling("interactor", error))
        talk = slot.interact(
            program,
            self.limits,
            its_program,
            TOOL_LIMITS,
            accepts=interactor.accepts,
            **interactor.call(rules.checker_args, stdin, answer or b""),
        )
        # What a program says is no answer, so the answers that a reference makes are empty.
        outcome = Outcome(
            verdict_of(talk.submission, self.limits),
            talk.submission,
            returned=b"",
            hint=NOT_FLUSHED if talk.deadlocked else None,
            is_checked=True,
        )
        # Once either side has failed, the other talks to nobody, so the earlier failure is the cause.
        interactor_failed_first = talk.interactor_ended_first and not interactor.accepts(
            talk.interactor.exit_code
        )
        if outcome.verdict is not Verdict.AC and not interactor_failed_first:
            return outcome
        verdict, for_learner, for_staff = interactor.judgement(talk.interactor)
        return outcome._replace(verdict=verdict, for_learner=for_learner, for_staff=for_staff)

    def difference(self, output: bytes, answer: bytes, rules: Rules) -> None:
        """There is no output to compare."""
