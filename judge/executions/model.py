"""What is to be executed, and what came of it."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from judge.executions.files import GivenFiles, WantedFiles
from judge.languages import language_named
from judge.languages.python import python_for
from judge.model.function import Function
from judge.model.messages import Message, msg
from judge.model.problem import MAX_MEMORY_LIMIT_MB, MAX_SOURCE_BYTES, MAX_TIME_LIMIT_MS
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


def _has_code(tests: str) -> str:
    if not tests.strip():
        raise InvalidValue(msg("source_blank", "is empty"))
    return tests


def _has_no_null(argument: str) -> str:
    if "\0" in argument:
        raise InvalidValue(msg("argument_has_null", "may not hold a null character"))
    return argument


Argument = Annotated[str, within(MAX_ARG_BYTES), AfterValidator(_has_no_null)]
TimeLimit = Annotated[int, Field(ge=1, le=MAX_TIME_LIMIT_MS, description="Of CPU time, for each run.")]
MemoryLimit = Annotated[int, Field(ge=1, le=MAX_MEMORY_LIMIT_MB)]


class ItemCase(StrictModel):
    input: Data = b""
    answer: Data | None = Field(description="With null, the case passes if the program ends normally.")


class Item(StrictModel):
    """One program, with either `cases` or `tests`."""

    source: Annotated[str, within(MAX_SOURCE_BYTES)]
    language: Annotated[str, within(1024)] = Field(
        DEFAULT_LANGUAGE, description="`python` stands for whichever Python has what the program imports."
    )
    time_limit_ms: TimeLimit | None = None
    sleep_limit_ms: int | None = Field(
        None, ge=1, le=MAX_TIME_LIMIT_MS, description="Of time spent asleep. By default, the time limit."
    )
    memory_limit_mb: MemoryLimit | None = None
    float_tolerance: float | None = Field(None, ge=0, allow_inf_nan=False)
    stop_at_first_failure: bool = False
    args: tuple[Argument, ...] = Field((), max_length=MAX_ARGS, description="Its command line, in each run.")
    merge_stderr: bool = Field(False, description="Whether its stderr goes to its stdout, as with `2>&1`.")
    files: GivenFiles = Field({})
    fetch_files: WantedFiles = ()
    function: Function | None = None
    cases: list[ItemCase] | None = Field(None, min_length=1, max_length=MAX_CASES, fail_fast=True)
    tests: Annotated[str, within(OUTPUT_BYTES), AfterValidator(_has_code)] | None = Field(
        None, description="Python that runs after the source, in its globals."
    )

    @model_validator(mode="after")
    def _has_one_kind_of_check(self) -> Self:
        if (self.cases is None) == (self.tests is None):
            raise InvalidValue(msg("item_cases_or_tests", "must have either cases or tests, and not both"))
        if self.function and self.tests:
            raise InvalidValue(msg("item_function_with_tests", "may have a function only with cases"))
        if (self.args or self.merge_stderr) and (self.function or not self.cases):
            raise InvalidValue(
                msg("item_not_a_command", "may have args or merge_stderr only with cases and no function")
            )
        return self

    @property
    def total(self) -> int:
        """How many runs it asks for. Its tests are one."""
        return len(self.cases) if self.cases else 1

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
        return len(self.source) <= SHORT_SOURCE and language_named(self.language).is_python

    def with_its_python(self, offers: Callable[[str], bool] = lambda name: True) -> "Item":
        """The item in the offered Python that has its imports, unless it names a particular language."""
        if self.language != DEFAULT_LANGUAGE:
            return self
        chosen = python_for((self.source, self.tests or ""), offers).name
        return self if chosen == self.language else self.model_copy(update={"language": chosen})


class Execution(BaseModel):
    """What came of an item. If the item is at fault it has no verdict, and if the judge is, JE."""

    verdict: Verdict | None
    passed: int = 0
    total: int = 0
    cases: list[CaseRun] = []  # empty unless the program ran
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
