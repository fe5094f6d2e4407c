from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from app.core.translation import translate
from judge.authoring.report import Checked, Report
from judge.model.problem import Comparison, Difficulty, Group, Reveal
from judge.packages.json_problem import Markdown, Name, Title
from judge.packages.locales import Locale

Search = Annotated[str, Query(max_length=200, description="Words to find in slugs, titles and tags.")]
SlugCursor = Annotated[str, Query(pattern=r"^[\w-]*$", description="The `next` of the page before.")]


class Stats(BaseModel):
    submissions: int = Field(description="Judged ones; a judge error does not count.")
    accepted: int
    pass_rate: float = Field(description="From 0 to 1.")


class ProblemSummary(BaseModel):
    slug: str
    version: int
    title: str
    tags: list[str]
    difficulty: Difficulty | None
    time_limit_ms: int
    memory_limit_mb: int
    stats: Stats
    solved: bool | None = Field(description="Null without a token.")


class Sample(BaseModel):
    name: str
    input: str
    answer: str
    explanation: str


class ProblemView(ProblemSummary):
    statement: str = Field(description="Markdown with `$math$`, like the other long texts.")
    samples: list[Sample]


class ProblemDetail(ProblemView):
    credit: str
    output_limit_mb: int
    comparison: Comparison | None = Field(description="Null when the problem has a checker of its own.")
    groups: list[Group]
    case_count: int
    languages: list[str] = Field(description="Those of this judge that may be submitted.")
    starter: str = Field(description="The Python code that the editor starts with.")
    starters: dict[str, str] = Field(description="The same by language: `python`, `c`, `cpp` or `java`.")
    pitfalls: str
    reveal: Reveal
    revealed: bool = Field(description="Whether you may see the editorial and the reference.")
    editorial: str | None
    reference: str | None
    reference_language: str | None


class ProblemChange(BaseModel, extra="forbid"):
    """Texts are given by locale, and replace only those locales. An empty statement or editorial
    removes its locale."""

    title: Annotated[dict[Locale, Title], Field(max_length=20)] = {}
    statement: Annotated[dict[Locale, Markdown], Field(max_length=20)] = {}
    editorial: Annotated[dict[Locale, Markdown], Field(max_length=20)] = {}
    tags: Annotated[list[Name], Field(max_length=50)] | None = None
    difficulty: Difficulty | None = None
    reveal: Reveal | None = None


class ReportView(BaseModel):
    """What verification found, in the caller's locale."""

    verified: bool = Field(description="Whether a solution passed every case.")
    summary: str
    time_limit_ms: int
    cases: int
    notes: list[str]
    warnings: list[str]
    solutions: list[Checked]
    mistakes: list[Checked]

    @classmethod
    def of(cls, report: Report, locale: str) -> "ReportView":
        texts = {
            "summary": translate(report.summary, locale),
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
