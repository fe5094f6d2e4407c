"""Study paths and mock papers, which problems/paths.yaml makes of the built-in problems.

They show only public problems, even to an admin, and never a teacher's own that has a built-in one's slug.
"""

import functools
from collections.abc import Iterable

import yaml
from pydantic import BaseModel, Field

from app.accounts.schemas import User
from app.core.bundled import bundled
from app.core.database import Database
from app.core.errors import NotFound
from app.problems import reading
from app.problems.schemas import ProblemSummary
from app.queue.queue import Queue
from judge.languages import has_one_of
from judge.model.messages import msg
from judge.model.problem import Model, Text, in_locale

PAPER_POINTS = (150, 150, 300)  # of the real exam's quiz, its easier program and its harder one
PASS_MARK = 200


def pass_mark_of(points: Iterable[float]) -> int | None:
    """Only a paper with the real exam's points has one."""
    return PASS_MARK if tuple(points) == PAPER_POINTS else None


class PaperProblem(Model):
    problem: str
    points: float


class _PathYaml(Model):
    slug: str
    title: Text
    description: Text
    problems: list[str]


class _PaperYaml(Model):
    slug: str
    title: Text
    duration_min: int
    problems: list[PaperProblem]


class _PathsYaml(Model):
    paths: list[_PathYaml]
    papers: list[_PaperYaml]


class StudyPath(BaseModel):
    slug: str
    title: str
    description: str
    problems: list[str] = Field(description="Slugs, from easy to hard.")
    solved: list[str] | None = Field(description="Those of them that you have solved; null without a token.")
    unavailable: list[str] = Field(description="Those that need a language which this judge does not have.")
    summaries: list[ProblemSummary] = Field(exclude=True)  # for pages

    def yet_to_solve(self, after: str | None = None) -> list[ProblemSummary]:
        """The unsolved problems that this judge can run, from one onwards and round to the start."""
        at = self.problems.index(after) if after in self.problems else 0
        onwards = self.summaries[at:] + self.summaries[:at]
        return [each for each in onwards if not each.solved and each.slug not in (after, *self.unavailable)]

    def next_after(self, slug: str | None = None) -> ProblemSummary | None:
        return next(iter(self.yet_to_solve(slug)), None)


class Paper(BaseModel):
    slug: str
    title: str
    duration_min: int
    problems: list[PaperProblem]
    pass_mark: int | None


def list_paths(database: Database, queue: Queue, user: User | None, locale: str) -> list[StudyPath]:
    """The paths that have a problem to show."""
    slugs = [slug for path in _bundled().paths for slug in path.problems]
    shown, offered = reading.built_in_summaries(database, user, locale, slugs), queue.language_names()
    return [
        StudyPath(
            slug=path.slug,
            title=in_locale(path.title, locale),
            description=in_locale(path.description, locale),
            problems=[each.slug for each in summaries],
            solved=[each.slug for each in summaries if each.solved] if user else None,
            unavailable=[each.slug for each in summaries if not has_one_of(each.only_languages, offered)],
            summaries=summaries,
        )
        for path in _bundled().paths
        if (summaries := [shown[slug] for slug in path.problems if slug in shown])
    ]


def get_path(database: Database, queue: Queue, user: User | None, locale: str, slug: str) -> StudyPath:
    for path in list_paths(database, queue, user, locale):
        if path.slug == slug:
            return path
    raise NotFound(msg("path_missing", "There is no study path {slug!r}.", slug=slug))


def next_problem(
    database: Database, queue: Queue, user: User, locale: str, slug: str
) -> ProblemSummary | None:
    """What to try after solving a problem: the next unsolved one on its path, or else in the list."""
    for path in list_paths(database, queue, user, locale):
        if slug in path.problems and (following := path.next_after(slug)):
            return following
    return reading.next_unsolved(database, queue, user, locale, slug)


def list_papers(database: Database, locale: str) -> list[Paper]:
    """The papers whose problems are all public."""
    slugs = [each.problem for paper in _bundled().papers for each in paper.problems]
    shown = reading.built_in_summaries(database, None, locale, slugs)
    return [
        Paper(
            **vars(paper) | {"title": in_locale(paper.title, locale)},
            pass_mark=pass_mark_of(each.points for each in paper.problems),
        )
        for paper in _bundled().papers
        if all(each.problem in shown for each in paper.problems)
    ]


def get_paper(database: Database, locale: str, slug: str) -> Paper:
    for paper in list_papers(database, locale):
        if paper.slug == slug:
            return paper
    raise NotFound(msg("paper_missing", "There is no mock paper {slug!r}.", slug=slug))


@functools.cache
def _bundled() -> _PathsYaml:
    return _PathsYaml.model_validate(yaml.safe_load((bundled("problems") / "paths.yaml").read_bytes()))
