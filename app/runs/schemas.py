from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from app.core.schemas import HintView, Source, Word, within
from app.core.translation import translate, translate_differences
from judge.sandbox.model import MIB
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.tutor.runs import RunReport

MAX_STDIN_BYTES = 16 * MIB


class NewRun(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"source": "print(input()[::-1])", "stdin": "abc\n"}]}
    )

    source: Source
    stdin: Annotated[str, within(MAX_STDIN_BYTES)] = ""
    language: Word = DEFAULT_LANGUAGE
    problem: Word | None = Field(None, description="Use its limits, and compare with its reference's output.")


class Run(RunReport):
    input_error: str | None = None  # type: ignore[assignment]
    hint: HintView | None = None  # type: ignore[assignment]

    @classmethod
    def of(cls, report: RunReport, locale: str) -> "Run":
        """The report, with its messages in that locale."""
        translate_differences([report], locale)
        input_error = report.input_error and translate(report.input_error, locale)
        return cls(**vars(report) | {"input_error": input_error, "hint": HintView.of(report.hint, locale)})
