from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import Query
from pydantic import BaseModel, Field

from app.core.translation import translate
from app.problems import SLUG_PATTERN
from app.problems.editing import LIMITS
from app.problems.previews import Style
from judge.authoring.report import Checked, Report
from judge.languages import OtherFamily
from judge.model.function import Function
from judge.model.messages import Message
from judge.model.problem import (
    MAX_MEMORY_LIMIT_MB,
    MAX_OUTPUT_LIMIT_MB,
    MAX_SOURCE_BYTES,
    MAX_TIME_LIMIT_MS,
    Comparison,
    Difficulty,
    Group,
    Question,
    Reveal,
    Visibility,
    in_locale,
)
from judge.model.strict import StrictModel
from judge.model.transcripts import Turn
from judge.packages.json_problem import Code, Markdown, Name, Title
from judge.packages.limits import MAX_LOCALES
from judge.packages.locales import Locale

Search = Annotated[str, Query(max_length=200, description="Parts of a slug, title, tag or short name.")]
SlugCursor = Annotated[str, Query(pattern=r"^[\w-]*$", description="The `next` of the page before.")]


class ProblemFilters(NamedTuple):
    """What narrows a list of problems. An empty value narrows nothing."""

    tag: str = ""
    difficulty: Difficulty | None = None
    style: Style | None = None
    solved: bool | None = None


class Stats(BaseModel):
    submissions: int = Field(description="Judged ones; a judge error does not count.")
    accepted: int
    pass_rate: float = Field(description="From 0 to 1.")


class ProblemSummary(BaseModel):
    slug: str
    version: int
    listed: bool = Field(description="An unlisted problem is open only to its editors.")
    visibility: Visibility = Field(description="A hidden one is open only to its editors, and in exams.")
    title: str
    tags: list[str]
    difficulty: Difficulty | None
    style: Style = Field(
        description="Whether a program reads standard input or defines a function, or it is a quiz."
    )
    time_limit_ms: int
    memory_limit_mb: int
    only_languages: list[str] = Field(description="Those to which it is confined, if any, installed or not.")
    stats: Stats
    solved: bool | None = Field(description="Null without a token, or while an exam withholds it.")


class SampleView(BaseModel):
    name: str
    input: str
    answer: str
    explanation: str
    interaction: list[Turn] | None = Field(
        description="In an interactive problem, what the two sides say. `input` then goes to the interactor."
    )


class ProblemView(ProblemSummary):
    statement: str = Field(description="Markdown with `$math$`, like the other long texts.")
    samples: list[SampleView]


class QuestionView(BaseModel):
    text: str
    choices: list[str] = Field(description="A blank has none.")
    multiple: bool = Field(description="Whether several may be chosen.")
    topic: str = Field(description="A tag, or empty.")

    @classmethod
    def asking(cls, question: Question, locale: str) -> "QuestionView":
        choices = [in_locale(choice, locale) for choice in question.choices]
        text = in_locale(question.text, locale)
        return cls(text=text, choices=choices, multiple=question.multiple, topic=question.topic)


class QuestionWithKey(QuestionView):
    answer: list[int] | list[str] = Field(description="The right choices, or the texts that a blank accepts.")
    tolerance: float | None
    explanation: str

    @classmethod
    def of(cls, question: Question, locale: str) -> "QuestionWithKey":
        return cls(
            **vars(QuestionView.asking(question, locale)),
            answer=list(question.right) or list(question.accepted),
            tolerance=question.tolerance,
            explanation=in_locale(question.explanation, locale),
        )


class ProblemDetail(ProblemView):
    questions: list[QuestionView] = Field(description="Those of a quiz, in the author's order.")
    credit: str
    output_limit_mb: int
    comparison: Comparison | None = Field(description="Null when the problem has a checker of its own.")
    function: Function | None = Field(
        description="What to define, or null for a program that reads and prints."
    )
    input_file: str | None = Field(description="Where programs find the input, if not on stdin.")
    output_file: str | None = Field(description="Where they must leave the output, if not on stdout.")
    interactive: bool = Field(description="Whether programs talk to the problem's interactor.")
    groups: list[Group]
    case_count: int
    languages: list[str] = Field(description="Those of this judge that may be submitted.")
    unavailable: str | None = Field(description="If this judge has none of `only_languages`, how to add one.")
    starter: str = Field(description="The Python code that the editor starts with.")
    starters: dict[str, str] = Field(description="The same by family, such as `python` or `cpp`.")
    pitfalls: str
    reveal: Reveal
    revealed: bool = Field(description="Whether you may see the editorial and the reference.")
    editorial: str | None
    reference: str | None
    reference_language: str | None


_LOCALES = Field(max_length=MAX_LOCALES)
_Titles = Annotated[dict[Locale, Title | Literal[""] | None], _LOCALES]
_Texts = Annotated[dict[Locale, Markdown | None], _LOCALES]
_Code = Annotated[dict[Locale, Code | None], _LOCALES]


class ProblemChange(StrictModel):
    """Texts are given by locale, and replace only those locales. An empty or null value removes."""

    title: _Titles = Field({})
    statement: _Texts | None = Field({})
    editorial: _Texts | None = Field({})
    pitfalls: _Texts | None = Field({})
    starter: _Code | None = Field({})
    starters: dict[OtherFamily, _Code | None] | None = Field({})
    credit: Name | Literal[""] | None = None
    tags: Annotated[list[Name], Field(max_length=50)] | None = None
    difficulty: Difficulty | None = None
    source_limit_kb: int | None = Field(None, ge=1, le=MAX_SOURCE_BYTES // 1024)
    # A problem always has these, so null leaves them as they are.
    reveal: Reveal | None = None
    time_limit_ms: int | None = Field(None, ge=1, le=MAX_TIME_LIMIT_MS)
    memory_limit_mb: int | None = Field(None, ge=1, le=MAX_MEMORY_LIMIT_MB)
    output_limit_mb: int | None = Field(None, ge=1, le=MAX_OUTPUT_LIMIT_MB)
    listed: bool | None = None
    visibility: Visibility | None = None
    based_on: int | None = Field(None, ge=1, description="The version that you saw. 409 if it is not live.")

    def values(self) -> dict[str, Any]:
        """What this sets or removes in the problem itself."""
        given = self.model_dump(exclude_unset=True, exclude={"listed", "visibility", "based_on"})
        always_set = ("reveal", *LIMITS)
        return {name: value for name, value in given.items() if value is not None or name not in always_set}


class ReportView(BaseModel):
    """What verification found, in the caller's locale."""

    verified: bool = Field(description="Whether a solution passed every case.")
    summary: str
    changes: list[str] = Field(description="What differs from the version before, in sentences.")
    time_limit_ms: int
    cases: int
    notes: list[str]
    warnings: list[str]
    solutions: list[Checked]
    mistakes: list[Checked]

    @classmethod
    def of(cls, report: Report, locale: str, changes: Sequence[Message] = ()) -> "ReportView":
        texts = {
            "summary": translate(report.summary, locale),
            "changes": [translate(change, locale) for change in changes],
            "notes": [translate(note, locale) for note in report.notes],
            "warnings": [translate(warning, locale) for warning in report.warnings],
        }
        return cls(**vars(report) | texts)


class Published(BaseModel):
    slug: str
    version: int = Field(description="In a dry run, the version that it would get.")
    changed: bool
    published: bool = Field(description="False in a dry run.")
    report: ReportView


class Revised(BaseModel):
    slug: str
    version: int
    changes: list[str] = Field([], description="What differs from the version before, in sentences.")

    @classmethod
    def of(cls, slug: str, version: int, changes: Sequence[Message], locale: str) -> "Revised":
        return cls(slug=slug, version=version, changes=[translate(change, locale) for change in changes])


class AvailabilityChange(StrictModel):
    slugs: list[Annotated[str, Field(pattern=SLUG_PATTERN)]] = Field([], max_length=5000)
    listed: bool | None = None
    visibility: Visibility | None = None


class AvailabilityChanged(BaseModel):
    changed: int = Field(description="How many of the problems were not so already.")
