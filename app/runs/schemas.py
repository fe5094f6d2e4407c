from base64 import b64encode
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError, model_validator

from app.core.failures import describe_invalid
from app.core.schemas import HintView, Source, Word
from app.core.translation import translate, translate_differences
from judge.executions.files import Base64, GivenFiles, WantedFiles
from judge.executions.model import Execution, Item, ItemCase, MemoryLimit, TimeLimit
from judge.languages import language_named
from judge.model.messages import msg
from judge.model.problem import tidy_text
from judge.model.results import AnyDifference, Error, Returned, Verdict, shown
from judge.model.runs import CaseRun
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue, within
from judge.sandbox.model import MIB
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.tutor.runs import SHOWN_OUTPUT_BYTES

MAX_STDIN_BYTES = 16 * MIB
MAX_ITEMS = 1000

_FETCHED = "Those of `fetch_files` that exist, in base64."


class NewRun(StrictModel):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"source": "print(input()[::-1])", "stdin": "abc\n"}]}
    )

    source: Source
    stdin: Annotated[str, within(MAX_STDIN_BYTES)] = ""
    language: Word = DEFAULT_LANGUAGE
    problem: Word | None = Field(None, description="Use its limits, and compare with its reference's output.")
    time_limit_ms: TimeLimit = None
    memory_limit_mb: MemoryLimit = None
    files: GivenFiles = Field(default_factory=dict)
    fetch_files: WantedFiles = ()

    @model_validator(mode="after")
    def _has_one_source_of_limits(self) -> Self:
        if self.problem is not None and (self.time_limit_ms or self.memory_limit_mb):
            raise InvalidValue(
                msg(
                    "run_limits_with_problem", "may have limits or a problem, which has its own, but not both"
                )
            )
        if self.problem is not None and (self.files or self.fetch_files):
            raise InvalidValue(msg("run_files_with_problem", "may have files or a problem, but not both"))
        return self

    def item(self) -> Item:
        """The run, if it has no problem. Its input loses the carriage returns that a case's would."""
        return Item(
            source=self.source,
            language=self.language,
            time_limit_ms=self.time_limit_ms,
            memory_limit_mb=self.memory_limit_mb,
            files=self.files,
            fetch_files=self.fetch_files,
            cases=[ItemCase(input=tidy_text(self.stdin).encode(), answer=None)],
        )


class Run(BaseModel):
    verdict: Verdict
    stdout: str
    stderr: str
    returned: Returned
    files: dict[str, Base64] = Field(description=_FETCHED)
    truncated: bool = Field(description="Whether the output was too long to be given whole.")
    time_ms: int
    memory_kb: int
    exit_code: int | None = Field(description="Negative for a signal. Null if it did not compile.")
    error: Error | None
    message: str | None = Field(description="The compiler's, or the problem's checker's.")
    error_line: int | None = Field(description="The line that a compile error points to.")
    expected: str | None
    difference: AnyDifference | None
    input_error: str | None = Field(description="Why the problem does not allow this input.")
    hint: HintView | None

    @classmethod
    def of(cls, run: CaseRun, language: str, locale: str) -> "Run":
        translate_differences([run], locale)
        stderr, is_unbuilt = run.stderr.decode(errors="replace"), run.verdict is Verdict.CE
        return cls(
            verdict=run.verdict,
            stdout=shown(run.stdout, SHOWN_OUTPUT_BYTES),
            stderr=stderr,
            returned=shown(run.returned, SHOWN_OUTPUT_BYTES) if run.returned else None,
            files=run.files,
            truncated=max(len(run.stdout), len(run.returned or b"")) > SHOWN_OUTPUT_BYTES,
            time_ms=run.time_ms or 0,
            memory_kb=run.memory_kb or 0,
            exit_code=run.exit_code,
            error=run.error,
            message=stderr if is_unbuilt else run.message and translate(run.message, locale),
            error_line=language_named(language).line_named_in(stderr) if is_unbuilt else None,
            expected=run.expected,
            difference=run.difference,
            input_error=run.input_error and translate(run.input_error, locale),
            hint=HintView.of(run.hint, locale),
        )


def _item_or_fault(given: object) -> Item | Execution:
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

    items: list[Annotated[Any, PlainValidator(_item_or_fault, json_schema_input_type=Item)]] = Field(
        max_length=MAX_ITEMS
    )


class CaseView(BaseModel):
    name: str | None = Field(description="Of a test function or method.")
    verdict: Verdict
    stdout: str
    stderr: str
    returned: str | None = Field(description="A function's value, as JSON text.")
    files: dict[str, Base64] = Field(description=_FETCHED)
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
    sealed: bool | None = Field(description="Whether its tests ran apart from the source. Null if none ran.")
    compile_output: str | None
    error: str | None = Field(description="What is wrong with the item, or why the judge failed on it.")
    code: str | None = Field(description="The error's cause, for programs.")


class Executions(BaseModel):
    items: list[ExecutionView]


_CASE_FIELDS = tuple(CaseView.model_fields)


def in_base64(files: dict[str, bytes]) -> dict[str, bytes]:
    return {path: b64encode(content) for path, content in files.items()}


def execution_view(result: Execution, locale: str) -> dict[str, object]:
    """The fields of an `ExecutionView`, for `json_pieces`. Outputs stay bytes."""

    def case_view(case: CaseRun) -> dict[str, object]:
        message = case.message and translate(case.message, locale)
        fields = vars(case) | {"message": message, "files": in_base64(case.files)}
        return {name: fields[name] for name in _CASE_FIELDS}

    translate_differences(result.cases, locale)
    return vars(result) | {
        "cases": list(map(case_view, result.cases)),
        "error": result.error and translate(result.error, locale),
        "code": result.error and result.error.code,
    }
