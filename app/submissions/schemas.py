from datetime import datetime
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StrictInt,
    ValidationError,
    computed_field,
    model_validator,
)
from pydantic_core import InitErrorDetails

from app.core.schemas import HintView, Source, Word
from app.problems.schemas import QuestionWithKey
from app.seats import Feedback
from app.submissions.tables import Status
from judge.languages import language_named
from judge.model.messages import msg
from judge.model.problem import Answer
from judge.model.results import CaseResult, FirstFailure, SampleResult, Verdict, to_hundredths
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue
from judge.packages.limits import MAX_BLANK_CHARS, MAX_CHOICES, MAX_QUESTIONS
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

MAX_BATCH = 1000

Points = Annotated[float, AfterValidator(to_hundredths)]
"""A score or points as they are shown. Add up the exact ones, never these."""

_PER_QUESTION = Field(max_length=MAX_QUESTIONS)
_Answer = (
    Annotated[list[StrictInt], Field(max_length=MAX_CHOICES)]
    | Annotated[str, Field(max_length=MAX_BLANK_CHARS)]
    | None
)

_EXAMPLE: JsonValue = {"problem": "causal-attention", "source": "print('2.0000 3.0000')"}


def _is_none(value: object) -> bool:
    return value is None


class NewSubmission(StrictModel):
    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    problem: Word
    source: Source = ""
    language: Word = DEFAULT_LANGUAGE
    exam: Word | None = Field(None, description="The slug of the exam that it is for.")
    answers: Annotated[list[_Answer], _PER_QUESTION] | Annotated[dict[int, _Answer], _PER_QUESTION] | None = (
        Field(
            None,
            description="In place of `source`: for each question a list of indices, a text, or null. "
            "An object, by the questions' indices, changes only those in your latest submission.",
        )
    )
    problem_version: int | None = Field(
        None, ge=1, description="The version of the quiz that `answers` follow. Default: the live one."
    )

    @model_validator(mode="after")
    def _has_source_or_answers(self) -> Self:
        if self.source and self.answers is not None:
            raise InvalidValue(msg("source_and_answers", "give either `source` or `answers`, not both"))
        if not self.source and self.answers is None:
            missing = InitErrorDetails(type="missing", loc=("source",), input=None)
            raise ValidationError.from_exception_data(type(self).__name__, [missing])
        return self


class NewBatch(StrictModel):
    model_config = ConfigDict(json_schema_extra={"examples": [{"submissions": [_EXAMPLE, _EXAMPLE]}]})

    submissions: list[NewSubmission] = Field(min_length=1, max_length=MAX_BATCH, fail_fast=True)


class SubmissionSummary(BaseModel):
    id: int
    username: str
    problem: str
    problem_version: int
    language: str
    exam: str | None
    late: bool = Field(description="It arrived after your deadline in its exam.")
    feedback: Feedback = Field(
        description="How much an exam lets you see now. Under `samples`, the only verdict shown is `CE`."
    )
    status: Status
    verdict: Verdict | None = Field(description="Null until done, then that of the first case that failed.")
    score: Points | None
    time_ms: int | None = Field(description="CPU time of the slowest case.")
    memory_kb: int | None
    rounded: bool = Field(description="Whether the time and memory are rounded up, in steps of about 40%.")
    mistake: str | None
    created_at: datetime
    judged_at: datetime | None


class FirstFailureView(BaseModel):
    case: str
    verdict: Verdict
    hint: HintView | None

    @classmethod
    def of(cls, failure: FirstFailure | None, locale: str) -> "FirstFailureView | None":
        if failure is None:
            return None
        return cls(case=failure.case, verdict=failure.verdict, hint=HintView.of(failure.hint, locale))


class Submission(SubmissionSummary):
    source: str
    message: str | None
    hint: HintView | None
    first_failure: FirstFailureView | None = Field(
        description="The first case in order that failed, once known."
    )
    cases: list[CaseResult | SampleResult] = Field(description="While it is running, those finished so far.")
    answers: list[Answer] | None = Field(None, exclude_if=_is_none, description="Those given to a quiz.")
    questions: list[QuestionWithKey] | None = Field(
        None, exclude_if=_is_none, description="A quiz's, with their key, unless an exam withholds that."
    )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def error_line(self) -> int | None:
        """The line of the source that a compile error points to."""
        if self.verdict is not Verdict.CE:
            return None
        return language_named(self.language).line_named_in(self.message or "")


class Count(BaseModel):
    count: int


class RejudgeStatus(BaseModel):
    total: int = Field(0, description="All submissions to the problem.")
    outdated: int = Field(0, description="Those judged with other cases, rules or limits than it has now.")
    judge_errors: int = Field(0, description="Those on which the judge failed, in any case.")
    waiting: int = Field(0, description="Those that a rejudge has yet to finish.")


class MistakeCount(BaseModel):
    mistake: str
    submissions: int
    users: int
    hint: str | None
