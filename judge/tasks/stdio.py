"""The classic task type: a program reads standard input, and what it prints is compared token by token."""

from collections.abc import Set
from typing import TYPE_CHECKING

from judge.checking.compare import first_difference, matches
from judge.model.blobs import Blob
from judge.model.messages import Message, msg
from judge.model.problem import Rules
from judge.model.results import Difference, verdict_of
from judge.sandbox.model import Program
from judge.tasks.task import Outcome, TaskType

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot


class StdioTaskType(TaskType):
    def run(
        self, slot: "Slot", program: Program, stdin: bytes, answer: bytes | None, rules: Rules
    ) -> Outcome:
        run = slot.run(program, stdin, self.limits)
        return Outcome(verdict_of(run, self.limits), run)

    def difference(self, output: bytes, answer: bytes, rules: Rules) -> Difference | None:
        return first_difference(output, answer, rules.comparison)

    def matches(self, output: bytes, answer: bytes, rules: Rules) -> bool:
        return matches(output, answer, rules.comparison)

    def answers_error(self, answers: Set[Blob | None]) -> Message | None:
        if not answers <= {Blob.of(b""), Blob.of(b"\n")}:
            return None
        return msg(
            "answers_all_empty",
            "Every answer is empty, so an empty program would pass. "
            "Check that the reference prints its result.",
        )
