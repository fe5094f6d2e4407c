from contextlib import suppress
from datetime import datetime
from typing import Annotated, Literal

from fastapi import Path, Query
from pydantic import BaseModel, Field

from app.authoring.drafts.fields import SETTINGS, read_field, titles_of
from app.authoring.drafts.programs import Role
from app.authoring.drafts.storage import Draft
from app.authoring.drafts.tasks import Offer
from app.core.schemas import HintView, Source, Word
from app.core.translation import translate, translate_differences
from app.problems import SLUG_PATTERN
from judge.languages import Family
from judge.model.messages import Message, MessageError
from judge.model.problem import Visibility, in_locale
from judge.model.results import CaseResult, Result, SampleResult, Verdict
from judge.model.strict import StrictModel
from judge.model.validation import within
from judge.packages import limits
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

_NO_NUL = r"^[^\x00]*$"
_FOLDER = r"^(sample|secret(/[^/\x00]{1,200})?)$"

DraftId = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]
Seen = Annotated[
    int | None, Query(ge=0, description="The revision that you saw. 409 if this would undo a later change.")
]
CaseFolder = Annotated[str, Query(pattern=_FOLDER, description="`sample`, `secret` or `secret/GROUP`.")]
Level = Literal["error", "warning", "note", "good", "change"]
_Typed = Annotated[str, Field(pattern=_NO_NUL), within(limits.MAX_TEXT_BYTES)]


class NewDraft(StrictModel):
    problem: str | None = Field(None, pattern=SLUG_PATTERN, description="The problem to edit, if any.")
    quiz: bool = Field(False, description="Whether a new problem is a quiz.")


class DraftSummary(BaseModel):
    id: str
    slug: str
    title: str
    based_on: int = Field(description="The version that it would follow; 0 for a new problem.")
    revision: int = Field(description="Goes up by one with each change.")
    updated_at: datetime

    @classmethod
    def of(cls, draft: Draft, locale: str) -> "DraftSummary":
        title = ""
        with suppress(MessageError):  # problem.yaml is being mended
            title = in_locale(titles_of(draft), locale)
        return cls(**vars(draft), title=title)


class DraftDetail(DraftSummary):
    settings: dict[str, str] = Field(description="The fields that are not files, titles or mistakes.")
    files: dict[str, int] = Field(description="Sizes in bytes, by path.")

    @classmethod
    def of(cls, draft: Draft, locale: str) -> "DraftDetail":
        settings = {}
        for name in SETTINGS:
            with suppress(MessageError):
                settings[name] = read_field(draft, name)
        files = {path: entry.blob.size for path, entry in sorted(draft.tree.entries.items())}
        return cls(**vars(DraftSummary.of(draft, locale)), settings=settings, files=files)


class FieldChange(StrictModel):
    name: Word = Field(
        description="A key of `settings`, `title.LOCALE`, `file:PATH`, or with the path of a mistake's "
        "program, `mistake.name:PATH` or `mistake.hint.LOCALE:PATH`."
    )
    was: _Typed = Field(description="What you last saw in it. 409 if it holds something else now.")
    value: _Typed


class FieldValue(BaseModel):
    revision: int
    value: str


class NewProgram(StrictModel):
    role: Role
    language: Family = DEFAULT_LANGUAGE


class Changed(BaseModel):
    revision: int
    name: str = Field("", description="Of the case, program or image that was added.")
    remarks: list[str] = []


class Trial(StrictModel):
    source: Source
    language: Word = DEFAULT_LANGUAGE


class PublishRequest(StrictModel):
    visibility: Visibility | None = Field(None, description="Null keeps it; a new problem is then hidden.")
    overwrite: bool = Field(False, description="Publish even over a version that came after the draft's.")


class DraftFinding(BaseModel):
    level: Level
    text: str
    places: list[str]
    message: Message  # from which a page makes the text in its own locale


class TrialResult(BaseModel):
    verdict: Verdict
    score: float
    message: str | None
    hint: HintView | None
    cases: list[SampleResult | CaseResult]

    @classmethod
    def of(cls, result: Result, locale: str) -> "TrialResult":
        translate_differences(result.cases, locale)
        message = result.message and translate(result.message, locale)
        return cls(**vars(result) | {"message": message, "hint": HintView.of(result.hint, locale)})


class DraftResult(BaseModel):
    """The result of a draft's job."""

    revision: int  # of the draft that it speaks of
    findings: list[DraftFinding] = []
    offers: list[Offer] = []  # cases that catch wrong programs which pass the draft's
    version: int | None = None  # if it was published
    trial: TrialResult | None = None
