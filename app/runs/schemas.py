from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError, model_validator

from app.core.failures import describe_invalid
from app.core.schemas import HintView, Source, Word
from app.core.translation import translate, translate_differences
from judge.executions.model import CaseRun, Execution, Item, MemoryLimit, TimeLimit
from judge.model.messages import msg
from judge.model.results import AnyDifference, Error, Verdict
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue, within
from judge.sandbox.model import MIB
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.tutor.runs import RunReport

MAX_STDIN_BYTES = 16 * MIB
MAX_ITEMS = 1000


class NewRun(StrictModel):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"source": "print(input()[::-1])", "stdin": "abc\n"}]}
    )

    source: Source
    stdin: Annotated[str, within(MAX_STDIN_BYTES)] = ""
    language: Word = DEFAULT_LANGUAGE
    problem: Word | None = Field(None, description="Use its limits, and compare with its reference's output.")
    time_limit_ms: TimeLimit | None = None
    memory_limit_mb: MemoryLimit | None = None

    @model_validator(mode="after")
    def _has_one_source_of_limits(self) -> Self:
        if self.problem is not None and (self.time_limit_ms or self.memory_limit_mb):
            raise InvalidValue(
                msg(
                    "run_limits_with_problem", "may have limits or a problem, which has its own, but not both"
                )
            )
        return self


class Run(RunReport):
    input_error: str | None = None  # type: ignore[assignment]
    hint: HintView | None = None  # type: ignore[assignment]

    @classmethod
    def of(cls, report: RunReport, locale: str) -> "Run":
        """The report, with its messages in that locale."""
        translate_differences([report], locale)
        input_error = report.input_error and translate(report.input_error, locale)
        return cls(**vars(report) | {"input_error": input_error, "hint": HintView.of(report.hint, locale)})


def _entry(given: object) -> Item | Execution:
    """An invalid item becomes its own result, so that the others still run."""
    try:
        return Item.model_validate(given)
    except ValidationError as error:
        findings = error.errors(include_url=False)
        return Execution.faulty(
            describe_invalid([{**each, "loc": each["loc"] or ["item"]} for each in findings])
        )


class NewExecutions(StrictModel):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"items": [{"source": "def f(x):\n    return 2 * x", "tests": "assert f(2) == 4"}]}]
        }
    )

    items: list[Annotated[Any, PlainValidator(_entry, json_schema_input_type=Item)]] = Field(
        max_length=MAX_ITEMS
    )


class CaseView(BaseModel):
    verdict: Verdict
    stdout: str
    stderr: str
    returned: str | None = Field(description="A function's value, as JSON text.")
    truncated: bool = Field(description="Whether any of the output was left out.")
    exit_code: int | None = Field(description="Negative for a signal.")
    time_ms: int | None
    wall_time_ms: int | None
    memory_kb: int | None
    error: Error | None
    difference: AnyDifference | None
    message: str | None


class ExecutionView(BaseModel):
    verdict: Verdict | None = Field(description="That of the first case to fail. Null if the item is faulty.")
    passed: int
    total: int
    cases: list[CaseView]
    compile_output: str | None
    error: str | None = Field(description="What is wrong with the item, or why the judge failed on it.")
    code: str | None = Field(description="The error's cause, for programs.")


class Executions(BaseModel):
    items: list[ExecutionView]


def execution_view(result: Execution, locale: str) -> dict[str, object]:
    """The fields of an `ExecutionView`, for `json_pieces`. Outputs stay bytes."""

    def case_view(case: CaseRun) -> dict[str, object]:
        return vars(case) | {"message": case.message and translate(case.message, locale)}

    translate_differences(result.cases, locale)
    return vars(result) | {
        "cases": list(map(case_view, result.cases)),
        "error": result.error and translate(result.error, locale),
        "code": result.error and result.error.code,
    }
