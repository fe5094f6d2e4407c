"""What is to be executed, and what came of it."""

import re
from collections.abc import Callable
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationInfo,
    field_validator,
    model_validator,
)

from judge.executions.checkers import Checker, Code
from judge.executions.files import GivenFiles, WantedFiles
from judge.languages import language_named
from judge.languages.options import client_options
from judge.languages.python import Importable, python_for
from judge.model.function import Function
from judge.model.messages import Message, msg
from judge.model.problem import MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS
from judge.model.results import Verdict
from judge.model.runs import CaseRun, Data
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue, within
from judge.sandbox.model import MIB, SHORT_SOURCE, Limits
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

DEFAULT_TIME_LIMIT_MS = 3000
DEFAULT_MEMORY_LIMIT_MB = 256
OUTPUT_BYTES = 16 * MIB
STDERR_BYTES = MIB
MAX_CASES = 10_000
MAX_ARGS, MAX_ARG_BYTES = 256, 2048
_BEGINS_A_STATEMENT = re.compile(r"(async def|def|class|import|from)\b|[@#]")


def _has_code(tests: str) -> str:
    if not tests.strip():
        raise InvalidValue(msg("source_blank", "is empty"))
    return tests


def _has_no_null(argument: str) -> str:
    if "\0" in argument:
        raise InvalidValue(msg("argument_has_null", "may not hold a null character"))
    return argument


Argument = Annotated[str, within(MAX_ARG_BYTES), AfterValidator(_has_no_null)]
TestsText = Annotated[str, within(OUTPUT_BYTES), AfterValidator(_has_code)]
_TestsList = Annotated[list[TestsText], Field(min_length=1, max_length=MAX_CASES, fail_fast=True)]
_ONE_TEXT, _SEVERAL_TEXTS = TypeAdapter[str](TestsText), TypeAdapter[list[str]](_TestsList)
# A union would report each fault once for each of its members.
TestsTexts = Annotated[
    str | list[str],
    PlainValidator(
        lambda given: (_SEVERAL_TEXTS if isinstance(given, list) else _ONE_TEXT).validate_python(given),
        json_schema_input_type=TestsText | _TestsList,
    ),
]
TimeLimit = Annotated[
    Annotated[int, Field(ge=1, le=MAX_TIME_LIMIT_MS)] | None,
    Field(description=f"CPU time for each run. By default, {DEFAULT_TIME_LIMIT_MS}."),
]
MemoryLimit = Annotated[
    Annotated[int, Field(ge=1, le=MAX_MEMORY_LIMIT_MB)] | None,
    Field(description=f"By default, {DEFAULT_MEMORY_LIMIT_MB}."),
]


class ItemCase(StrictModel):
    input: Data = b""
    answer: Data | None = Field(description="With null, the case passes if the program ends normally.")


class Item(StrictModel):
    """One program, with either `cases` or `tests`."""

    source: Code
    language: Annotated[str, within(1024)] = Field(
        DEFAULT_LANGUAGE, description="`python` stands for whichever Python has what the program imports."
    )
    time_limit_ms: TimeLimit = None
    sleep_limit_ms: int | None = Field(
        None, ge=1, le=MAX_TIME_LIMIT_MS, description="Of time spent asleep. By default, the time limit."
    )
    memory_limit_mb: MemoryLimit = None
    float_tolerance: float | None = Field(
        None, ge=0, allow_inf_nan=False, description="Absolute or relative. With `function`, 1e-6 by default."
    )
    stop_at_first_failure: bool = Field(False, description="The cases after it get `SK`.")
    compiler_options: tuple[Argument, ...] = Field((), max_length=MAX_ARGS, description="From an allowlist.")
    args: tuple[Argument, ...] = Field((), max_length=MAX_ARGS, description="Its command line, in each run.")
    merge_stderr: bool = Field(False, description="Whether its stderr goes to its stdout, as with `2>&1`.")
    files: GivenFiles = Field(default_factory=dict)
    fetch_files: WantedFiles = ()
    function: Function | None = None
    cases: list[ItemCase] | None = Field(None, min_length=1, max_length=MAX_CASES, fail_fast=True)
    checker: Checker | None = Field(
        None, description="Judges each output, as a problem's does. Only for admins and service accounts."
    )
    tests: TestsTexts | None = Field(
        None, description="Python that uses the source's names. Each text, or each test in it, is a case."
    )
    prompt: Code = Field("", description="Trusted Python before the source. Tests get its helpers from it.")
    sealed: bool | None = Field(
        None, description="Whether the tests have a process of their own. By default, if their text allows."
    )

    @field_validator("compiler_options")
    @classmethod
    def _are_allowed(cls, words: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        return client_options(info.data.get("language") or DEFAULT_LANGUAGE, words)

    @model_validator(mode="after")
    def _has_one_kind_of_check(self) -> Self:
        if (self.cases is None) == (self.tests is None):
            raise InvalidValue(msg("item_cases_or_tests", "must have either cases or tests, and not both"))
        if self.function and self.tests:
            raise InvalidValue(msg("item_function_with_tests", "may have a function only with cases"))
        if self.cases and (self.prompt or self.sealed is not None):
            raise InvalidValue(msg("item_needs_tests", "may have prompt or sealed only with tests"))
        if self.checker and (self.tests or self.float_tolerance is not None):
            raise InvalidValue(
                msg("item_checker_unused", "may have a checker only with cases and no float_tolerance")
            )
        if (self.args or self.merge_stderr) and (self.function or not self.cases):
            raise InvalidValue(
                msg("item_not_a_command", "may have args or merge_stderr only with cases and no function")
            )
        return self

    @property
    def total(self) -> int:
        """How many runs it asks for. Each text of tests is one."""
        return len(self.cases or self.texts)

    @property
    def texts(self) -> list[str]:
        """The texts of its tests."""
        return [self.tests] if isinstance(self.tests, str) else self.tests or []

    @property
    def program(self) -> str:
        """The source after its prompt, which it may continue in the middle of a line."""
        if not self.prompt:
            return self.source
        source = self.source.removeprefix("\ufeff")
        needs_a_line = not self.prompt.endswith("\n") and _BEGINS_A_STATEMENT.match(source)
        return f"{self.prompt}\n{source}" if needs_a_line else self.prompt + source

    @property
    def limits(self) -> Limits:
        return Limits(
            cpu_ms=self.time_limit_ms or DEFAULT_TIME_LIMIT_MS,
            memory_bytes=(self.memory_limit_mb or DEFAULT_MEMORY_LIMIT_MB) * MIB,
            output_bytes=OUTPUT_BYTES,
            stderr_bytes=STDERR_BYTES,
            sleep_ms=self.sleep_limit_ms,
            merges_stderr=self.merge_stderr,
        )

    @property
    def is_short_python(self) -> bool:
        """Whether it compiles in a moment."""
        return len(self.program) <= SHORT_SOURCE and language_named(self.language).is_python

    def with_its_python(
        self, offers: Callable[[str], bool] = lambda name: True, importable: Importable = dict
    ) -> "Item":
        """The item in the offered Python that has its imports, unless it names a particular language."""
        if self.language != DEFAULT_LANGUAGE:
            return self
        driver = self.function and self.function.driver
        chosen = python_for((self.program, *self.texts, driver or ""), offers, importable)
        return self if chosen == self.language else self.model_copy(update={"language": chosen})


class Execution(BaseModel):
    """What came of an item. If the item is at fault it has no verdict, and if the judge is, JE."""

    verdict: Verdict | None
    passed: int = 0
    total: int = 0
    cases: list[CaseRun] = []  # empty unless the program ran
    sealed: bool | None = None  # whether all its tests had a process of their own, if any ran
    compile_output: str | None = None
    error: Message | None = None

    @classmethod
    def faulty(cls, error: Message) -> "Execution":
        return cls(verdict=None, error=error)

    @classmethod
    def failed(cls, item: Item, error: Message) -> "Execution":
        return cls(verdict=Verdict.JE, total=item.total, error=error)

    @property
    def size(self) -> int:
        """The bytes of output that it holds."""
        return sum(case.size for case in self.cases) + len(self.compile_output or "")
