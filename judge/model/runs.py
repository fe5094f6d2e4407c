"""How a run ended, for whoever supplied its input: nothing here is hidden from them."""

from base64 import b64decode, b64encode
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer, ValidationInfo, WithJsonSchema

from judge.model.messages import Message
from judge.model.results import AnyDifference, Error, Hint, Verdict


def _from_json(value: object, info: ValidationInfo) -> object:
    return b64decode(value) if info.mode == "json" and isinstance(value, str) else value


Data = Annotated[
    bytes,
    BeforeValidator(_from_json),
    PlainSerializer(lambda data: b64encode(data).decode(), str, when_used="json"),
    WithJsonSchema({"type": "string"}),
]
"""Bytes, which may be given as text. They need not be UTF-8, so a model's own JSON holds them in base64."""


class CaseRun(BaseModel):
    """One run on one input. If it was skipped it has no figures, and with CE the compiler's `stderr`."""

    verdict: Verdict
    name: str | None = None  # of a test function or method
    stdout: Data = b""
    stderr: Data = b""
    returned: Data | None = None  # a function's value, as JSON
    files: dict[str, Data] = Field(default_factory=dict)  # those that were to be fetched
    truncated: bool = False  # `stdout`, `returned` or `files` is not all that the program gave
    exit_code: int | None = None  # negative for a signal
    time_ms: int | None = None
    wall_time_ms: int | None = None
    memory_kb: int | None = None
    error: Error | None = None
    difference: AnyDifference | None = None
    message: Message | str | None = None  # the judge's, or a problem's checker's
    # The rest is only for a learner.
    hint: Hint | None = None
    expected: str | None = None
    input_error: Message | None = None  # why the problem does not allow this input

    @property
    def size(self) -> int:
        return sum(map(len, (self.stdout, self.stderr, self.returned or b"", *self.files.values())))
