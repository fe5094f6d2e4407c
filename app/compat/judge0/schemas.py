"""A submission as Judge0's clients send it. As there, a field that is unknown is ignored."""

import math
from datetime import datetime
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    PrivateAttr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from app.accounts.schemas import User
from app.compat.judge0.languages import CPP_OF_GCC14, LANGUAGE_OF, no_language
from app.compat.judge0.words import MAX_CHARACTERS, words_of
from app.compat.judge0.zips import unpacked
from app.compat.programs import unsupported
from app.core.database import now
from app.runs.limits import highest_limits, too_high
from app.runs.schemas import MAX_STDIN_BYTES
from judge.executions.files import Base64, from_base64
from judge.executions.model import DEFAULT_MEMORY_LIMIT_MB, OUTPUT_BYTES, Item, ItemCase
from judge.languages.options import Build, client_options
from judge.model.messages import msg
from judge.model.problem import MAX_MEMORY_LIMIT_MB, MAX_SOURCE_BYTES
from judge.model.validation import InvalidValue, require_size
from judge.sandbox.model import MAX_THREADS

MAX_BATCH = 100
MAX_EXTRA_TIME_S = 5
DATA_FIELDS = ("source_code", "stdin", "expected_output", "additional_files")

Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Options(BaseModel):
    """All of a submission but its data.

    The limits on the stack, threads and files cannot be set. Values from Judge0's defaults up to the room
    that every program has here ask for nothing, and pass.
    """

    model_config = ConfigDict(coerce_numbers_to_str=True)

    language_id: int
    cpu_time_limit: Seconds = 5
    wall_time_limit: Seconds = 10
    memory_limit: float = Field(DEFAULT_MEMORY_LIMIT_MB * 1024, ge=2048, allow_inf_nan=False)
    cpu_extra_time: float = Field(1, ge=0, le=MAX_EXTRA_TIME_S)  # it never changes a status
    stack_limit: Annotated[int, unsupported(lambda kb: 64_000 <= kb <= MAX_MEMORY_LIMIT_MB * 1024)] = 64_000
    max_processes_and_or_threads: Annotated[int, unsupported(lambda count: 30 <= count <= MAX_THREADS)] = 60
    max_file_size: Annotated[int, unsupported(lambda kb: 1024 <= kb <= OUTPUT_BYTES // 1024)] = 1024
    # A program is one process, so these two mean the same either way.
    enable_per_process_and_thread_time_limit: bool = False
    enable_per_process_and_thread_memory_limit: bool = False
    number_of_runs: Annotated[int, unsupported(lambda count: count == 1)] = 1
    redirect_stderr_to_stdout: bool = False
    enable_network: Annotated[bool, unsupported()] = False
    compiler_options: str | None = Field(None, max_length=MAX_CHARACTERS)
    command_line_arguments: str | None = Field(None, max_length=MAX_CHARACTERS)
    callback_url: Annotated[str | None, unsupported()] = None

    @property
    def language(self) -> str:
        return LANGUAGE_OF[self.language_id]

    @property
    def build(self) -> Build:
        return Build.JUDGE0_GCC14 if self.language_id == CPP_OF_GCC14 else Build.JUDGE0


def _data(limit_bytes: int) -> PlainValidator:
    def read(value: object, info: ValidationInfo) -> bytes:
        is_base64 = info.context and info.context["is_base64"]
        if type(value) in (int, float) and not is_base64:
            value = str(value)
        if not isinstance(value, str):
            raise InvalidValue(msg("not_a_string", "must be a string"))
        try:
            data = from_base64(value) if is_base64 else value.encode()
        except UnicodeEncodeError as error:
            raise InvalidValue(msg("not_unicode", "is not valid Unicode")) from error
        except ValueError as error:
            raise InvalidValue(
                msg("judge0_not_base64", "is not base64, though base64_encoded=true")
            ) from error
        require_size(len(data), limit_bytes)
        return data

    return PlainValidator(read)


class Submission(Options):
    """Validate it with a context: `is_base64`, and the `most` that its user may ask for."""

    source_code: Annotated[bytes, _data(MAX_SOURCE_BYTES)]
    stdin: Annotated[bytes | None, _data(MAX_STDIN_BYTES)] = None
    expected_output: Annotated[bytes | None, _data(OUTPUT_BYTES)] = None
    additional_files: Base64 | None = None
    _received_at: datetime = PrivateAttr(default_factory=now)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """Null stands for the default, and so does an empty option, which is what a form sends."""
        if not isinstance(given, dict):
            return given
        return {
            name: value
            for name, value in given.items()
            if value is not None and (value != "" or name in DATA_FIELDS)
        }

    @field_validator("source_code")
    @classmethod
    def _is_text(cls, source: bytes) -> bytes:
        if not source.strip():
            raise InvalidValue(msg("source_blank", "is empty"))
        try:
            source.decode()
        except UnicodeDecodeError as error:
            raise InvalidValue(msg("judge0_source_not_utf8", "must be text in UTF-8")) from error
        return source

    @field_validator("additional_files")
    @classmethod
    def _is_a_zip(cls, zipped: bytes) -> bytes:
        unpacked(zipped)
        return zipped

    @field_validator("command_line_arguments")
    @classmethod
    def _is_a_command_line(cls, line: str) -> str:
        words_of(line)
        return line

    @field_validator("compiler_options")
    @classmethod
    def _are_allowed(cls, line: str, info: ValidationInfo) -> str:
        if language := LANGUAGE_OF.get(info.data.get("language_id", 0)):
            client_options(language, words_of(line))
        return line

    @field_validator("language_id")
    @classmethod
    def _is_ours(cls, id: int) -> int:
        if id not in LANGUAGE_OF:
            raise InvalidValue(no_language(id))
        return id

    @field_validator("cpu_time_limit", "wall_time_limit", "memory_limit")
    @classmethod
    def _is_allowed(cls, asked: float, info: ValidationInfo) -> float:
        assert info.context
        most = info.context["most"][info.field_name]
        if asked > most:
            raise InvalidValue(too_high(most))
        return asked

    @property
    def received_at(self) -> datetime:
        return self._received_at

    @property
    def size(self) -> int:
        return sum(len(getattr(self, name) or b"") for name in DATA_FIELDS)

    def item(self) -> Item:
        """A wall time limit bounds computing and sleeping each, but never the wait for a processor."""
        return Item(
            source=self.source_code.decode(),
            language=self.language,
            time_limit_ms=math.ceil(min(self.cpu_time_limit, self.wall_time_limit) * 1000),
            sleep_limit_ms=math.ceil(self.wall_time_limit * 1000),
            memory_limit_mb=math.ceil(self.memory_limit / 1024),
            compiler_options=words_of(self.compiler_options),
            args=words_of(self.command_line_arguments),
            merge_stderr=self.redirect_stderr_to_stdout,
            files=unpacked(self.additional_files),
            cases=[ItemCase(input=self.stdin or b"", answer=None)],
        )


def most_for(user: User) -> dict[str, int]:
    """The highest value of each limit that the user may ask for."""
    highest = highest_limits(user)
    return {
        "cpu_time_limit": highest.time_limit_ms // 1000,
        "wall_time_limit": highest.sleep_limit_ms // 1000,
        "memory_limit": highest.memory_limit_mb * 1024,
    }
