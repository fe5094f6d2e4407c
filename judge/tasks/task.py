"""What a task type provides: how a program is run on one input, and how its output is compared."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from judge.model.blobs import Blob
from judge.model.messages import Message
from judge.model.problem import Rules
from judge.model.results import SHOWN_BYTES, AnyDifference, Verdict, shown
from judge.sandbox.model import Limits, Program, RunResult

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot


class Outcome(NamedTuple):
    """What happened on one input. It holds hidden data; `CaseRunner.report` says what may be shown."""

    verdict: Verdict
    run: RunResult
    for_learner: str = ""  # from the checker
    for_staff: Message | None = None
    returned: bytes | None = None  # a function's value as JSON, or empty if it returned none
    hint: Message | None = None  # the task type's own, which holds nothing of the case
    is_checked: bool = False  # the run itself settled the verdict
    settled: bytes | None = None  # a wrong output, with the answer's form wherever its own passes too

    @property
    def output(self) -> bytes:
        """What is compared with an answer, and what becomes the answer when the reference has run."""
        return self.settled or (self.run.stdout if self.returned is None else self.returned)

    def shown_value(self, limit: int = SHOWN_BYTES) -> str | None:
        """The start of what a function returned, or None where nothing was."""
        return shown(self.returned.rstrip(), limit) if self.returned else None


class TaskType(ABC):
    """One way to run cases. It needs no stored problem, and any slot's thread may call it."""

    has_form = False  # whether `input_error` and `answer_error` can find anything

    def __init__(self, limits: Limits) -> None:
        self.limits = limits

    @abstractmethod
    def run(
        self, slot: "Slot", program: Program, stdin: bytes, answer: bytes | None, rules: Rules
    ) -> Outcome:
        """Runs a program as `slot.compile` made it. AC means that its output is now worth checking.

        The answer is for a problem's own programs alone, and never enters this one's sandbox.
        """

    @abstractmethod
    def difference(self, output: bytes, answer: bytes, rules: Rules) -> AnyDifference | None:
        """Where an output first departs from the answer, or None if it is right."""

    def matches(self, output: bytes, answer: bytes, rules: Rules) -> bool:
        """Whether an output is right."""
        return self.difference(output, answer, rules) is None

    def supports(self, language: str) -> bool:
        """Whether programs in this language can be run in this way."""
        return True

    def input_error(self, stdin: bytes) -> Message | None:
        """Why no program could be run on this input, whatever the problem's validators say."""
        return None

    def answer_error(self, answer: bytes) -> Message | None:
        """Why no output could be compared with this answer."""
        return None

    def answers_error(self, answers: Set[Blob | None]) -> Message | None:
        """Why a problem with just these answers would test nothing."""
        return None

    def excerpt(self, output: bytes, limit_bytes: int) -> bytes:
        """The start of an output, in about that many bytes. It is kept for naming a mistake."""
        return output[:limit_bytes]

    def tokens(self, excerpts: Sequence[bytes], rules: Rules) -> list[list[bytes]]:
        """The parts of each excerpt, by which two programs are found to be wrong in the same way."""
        return [excerpt.split() for excerpt in excerpts]
