"""An item's own checker, for tasks with several right answers. It is called as a problem's is."""

from typing import TYPE_CHECKING, Annotated

from pydantic import BeforeValidator, Field

from judge.checking.tools import OutputValidator
from judge.languages import language_named, unknown_language
from judge.languages.python import python_for
from judge.model.messages import Message, MessageError, msg
from judge.model.problem import MAX_SOURCE_BYTES, HeaderName, Source
from judge.model.results import Verdict
from judge.model.strict import StrictModel
from judge.model.validation import within
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.tasks.task import TaskType

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_MOST_HEADERS = 16

Code = Annotated[str, within(MAX_SOURCE_BYTES)]


class CheckerProgram(StrictModel):
    language: Annotated[str, within(1024)] = DEFAULT_LANGUAGE
    source: Annotated[Code, Field(min_length=1)]
    headers: dict[HeaderName, Code] = Field({}, max_length=_MOST_HEADERS, description="Such as `testlib.h`.")


Checker = Annotated[
    CheckerProgram,
    BeforeValidator(
        lambda given: {"source": given} if isinstance(given, str) else given,
        json_schema_input_type=str | CheckerProgram,
    ),
]


class ItemChecker:
    def __init__(self, program: CheckerProgram) -> None:
        name = python_for([program.source]) if program.language == DEFAULT_LANGUAGE else program.language
        entry = language_named(name).entry
        self._language = program.language
        self._validator = OutputValidator(
            Source(language=name, entry=entry, files={entry: program.source} | program.headers)
        )

    def check(
        self, slot: "Slot", task_type: TaskType, stdin: bytes, answer: bytes | None, output: bytes
    ) -> tuple[Verdict, Message | str | None]:
        """Returns AC or WA, and what the checker said. Raises MessageError if it is broken."""
        if self._language not in slot.host.runtimes:
            raise _broken(unknown_language(self._language, list(slot.host.runtimes)))
        if malformed := task_type.answer_error(output):  # a checker may rely on a value's form
            return Verdict.WA, malformed

        def control() -> Verdict:
            return (
                Verdict.WA
                if answer is None
                else self._validator.check(slot, (), stdin, answer, answer).verdict
            )

        verdict, for_learner, for_staff = self._validator.check(
            slot, (), stdin, answer or b"", output, control
        )
        if verdict is Verdict.JE:
            raise _broken(for_staff or "")
        return verdict, for_staff or for_learner or None


def _broken(cause: Message | str) -> MessageError:
    return MessageError(msg("item_checker_broken", "The checker is broken: {cause}", cause=cause))
