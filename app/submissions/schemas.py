from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from app.schemas import HintView, Source, Word
from app.submissions.tables import Status
from judge.results import CaseResult, SampleResult, Verdict
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

MAX_BATCH = 1000

_EXAMPLE: JsonValue = {"problem": "causal-attention", "source": "print('2.0000 3.0000')"}


class NewSubmission(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    problem: Word
    source: Source
    language: Word = DEFAULT_LANGUAGE


class NewBatch(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [{"submissions": [_EXAMPLE, _EXAMPLE]}]})

    submissions: list[NewSubmission] = Field(min_length=1, max_length=MAX_BATCH, fail_fast=True)


class SubmissionSummary(BaseModel):
    id: int
    username: str
    problem: str
    problem_version: int
    language: str
    status: Status
    verdict: Verdict | None = Field(description="Null until done, then that of the first case that failed.")
    score: float | None
    time_ms: int | None = Field(description="CPU time of the slowest case.")
    memory_kb: int | None
    mistake: str | None
    created_at: datetime
    judged_at: datetime | None


class Submission(SubmissionSummary):
    source: str
    message: str | None
    hint: HintView | None
    cases: list[CaseResult | SampleResult] = Field(description="While it is running, those finished so far.")


class Rejudging(BaseModel):
    count: int


class MistakeCount(BaseModel):
    mistake: str
    submissions: int
    users: int
    hint: str | None
