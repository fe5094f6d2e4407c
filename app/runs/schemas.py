from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from app.schemas import HintView, Source, Word, within
from judge.sandbox.model import MIB
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.trial import Trial

MAX_STDIN_BYTES = 16 * MIB


class NewRun(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"source": "print(input()[::-1])", "stdin": "abc\n"}]}
    )

    source: Source
    stdin: Annotated[str, within(MAX_STDIN_BYTES)] = ""
    language: Word = DEFAULT_LANGUAGE
    problem: Word | None = Field(None, description="Use its limits, and compare with its reference's output.")


class Run(Trial):
    hint: HintView | None = None  # type: ignore[assignment]
