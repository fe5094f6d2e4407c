"""Groups a problem's unnamed wrong submissions by how they fail, for a teacher to write hints for."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.accounts.tables import IS_PUPIL, users
from app.authoring.jobs import Job, Jobs, Running
from app.core.database import Database
from app.problems.catalog import Catalog, Version
from app.problems.publishing import Publisher
from app.queue.progress import ProgressRecorder
from app.queue.tasks import Task
from app.submissions import state
from app.submissions.scope import visible_to
from app.submissions.tables import contents, submissions
from judge.checking.programs import languages_to_judge
from judge.model.messages import msg
from judge.model.problem import Mistake, Problem
from judge.model.results import Findings, Hint, Verdict
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner
from judge.tutor.anonymity import anonymous
from judge.tutor.grouping import Attempt, Sorter

KIND = "grouping"
MAX_SUBMISSIONS = 10_000
_MAX_GROUPS = 50
_NAMED_AT_ONCE = 100  # in one transaction

_WRONG = [each.value for each in (Verdict.WA, Verdict.RE, Verdict.TLE, Verdict.MLE, Verdict.OLE)]
_IS_UNNAMED = (
    submissions.c.verdict.in_(_WRONG) & submissions.c.mistake.is_(None) & ~submissions.c.has_judge_error
)
_ONE = sa.select(
    submissions, contents.c.source, contents.c.result, users.c.username, users.c.name
).select_from(submissions.join(contents).join(users))


class Group(BaseModel):
    submissions: list[int] = Field(description="Newest first. The fields below are those of the first.")
    users: int
    verdict: Verdict
    failed_cases: list[int] = Field(description="By number, counted from 1.")
    language: str
    source: str = Field(description="Without its comments and its author's name.")


class Grouping(BaseModel):
    groups: list[Group] = Field(description=f"The {_MAX_GROUPS} largest: by users, then by submissions.")
    named: int = Field(description="Submissions that turned out to make a known mistake, and now show it.")
    ungrouped: int = Field(description="Those that fail in a way that could be any slip.")
    left_out: int = Field(description="Those beyond the limits, cancelled, or in need of a rejudge.")


class Sorted(BaseModel):
    named: dict[int, Hint]
    groups: list[list[int]]
    ungrouped: list[int]


class SortTask(Task[Sorted]):
    answer_type = Sorted

    problem: Problem  # which need not be published, though its data must be
    ids: list[int]
    versions: list[int]  # those that judge as this problem does
    progress_id: str

    async def run(self, catalog: Catalog) -> Sorted:
        sorter = Sorter(CaseRunner(self.problem, catalog.store))
        step = msg("step_comparing", "Comparing submissions")
        progress = ProgressRecorder(catalog.database, self.progress_id)
        advance = await on_slot(lambda _: progress(step, len(self.ids)))
        for id in self.ids:
            if sorter.is_out_of_time:
                break
            if attempt := await on_slot(partial(self._attempt, database=catalog.database, id=id)):
                await sorter.add(attempt)
            advance()
        return Sorted(named=sorter.named, groups=sorter.groups, ungrouped=sorter.ungrouped)

    def _attempt(self, _: object, database: Database, id: int) -> Attempt | None:
        """None if the submission was cancelled, or has changed since it was chosen."""
        row = _load(database, id, submissions.c.problem_version.in_(self.versions))
        if row and (cases := Findings.model_validate_json(row.result).cases):
            return Attempt(id, row.source.decode(), row.language, cases)
        return None


async def start_grouping(jobs: Jobs, publisher: Publisher, slug: str, locale: str) -> Job:
    """Starts to group the newest submissions, or returns the job that is doing so."""
    catalog = publisher.catalog
    live = await run_in_threadpool(catalog.live, slug)
    if (last := await run_in_threadpool(jobs.latest, KIND, slug, locale)) and last.status == "running":
        return last
    whose = IS_PUPIL & visible_to(publisher.author)

    async def work(job: Running) -> Grouping:
        found = await sort_submissions(publisher, live, whose, job)
        await run_in_threadpool(show_hints, catalog.database, found.named)
        return await run_in_threadpool(_describe, catalog.database, slug, whose, found)

    return await jobs.start(KIND, slug, locale, work)


async def sort_submissions(
    publisher: Publisher, live: Version, which: sa.ColumnElement[bool], job: Running, *new: Mistake
) -> Sorted:
    """Sorts the unnamed ones among these. `new` are mistakes that are not yet stored."""

    def plan() -> SortTask:
        catalog, chosen = publisher.catalog, _unnamed(live.slug).where(which)
        problem = catalog.problem(live)
        mistakes = (*problem.mistakes, *catalog.taught_for_naming(live.slug), *new)
        with catalog.database.read() as connection:
            used = connection.scalars(
                chosen.with_only_columns(submissions.c.problem_version).distinct()
            ).all()
        alike = [each for each in used if catalog.judge_alike(Version(live.slug, each), live)]
        languages = publisher.queue.language_names()
        usable = chosen.where(submissions.c.problem_version.in_(alike), submissions.c.language.in_(languages))
        with catalog.database.read() as connection:
            rows = connection.execute(usable.order_by(submissions.c.id.desc()).limit(MAX_SUBMISSIONS)).all()
        return SortTask(
            owner=publisher.owner,
            needs=languages_to_judge(problem) | {row.language for row in rows},
            problem=problem.model_copy(update={"mistakes": mistakes}),
            ids=[row.id for row in rows],
            versions=alike,
            progress_id=job.id,
        )

    return await publisher.queue.perform(await run_in_threadpool(plan))


def show_hints(database: Database, hints: dict[int, Hint] | dict[int, None]) -> None:
    """Puts these hints in the submissions' results, a few at a time so that others can write."""
    pairs: Sequence[tuple[int, Hint | None]] = list(hints.items())
    for start in range(0, len(pairs), _NAMED_AT_ONCE):
        with database.write() as connection:
            state.replace_hints(connection, dict(pairs[start : start + _NAMED_AT_ONCE]))


def still_unnamed(database: Database, groups: Sequence[Group]) -> list[Group]:
    """The groups for which nobody has written a hint since they were found."""
    firsts = submissions.c.id.in_([group.submissions[0] for group in groups])
    with database.read() as connection:
        unnamed = set(connection.scalars(sa.select(submissions.c.id).where(firsts, _IS_UNNAMED)))
    return [group for group in groups if group.submissions[0] in unnamed]


def _unnamed(slug: str) -> sa.Select[Any]:
    columns = submissions.c.id, submissions.c.user_id, submissions.c.language
    return (
        sa.select(*columns)
        .select_from(submissions.join(users))
        .where(submissions.c.problem == slug, _IS_UNNAMED)
    )


def _load(database: Database, id: int, *conditions: sa.ColumnElement[bool]) -> sa.Row[Any] | None:
    with database.read() as connection:
        return connection.execute(_ONE.where(submissions.c.id == id, _IS_UNNAMED, *conditions)).first()


def _describe(database: Database, slug: str, whose: sa.ColumnElement[bool], found: Sorted) -> Grouping:
    with database.read() as connection:
        authors = {row.id: row.user_id for row in connection.execute(_unnamed(slug).where(whose))}
    sized = [(len({authors[id] for id in ids if id in authors}), len(ids), ids) for ids in found.groups]
    groups = []
    for user_count, _, ids in sorted(sized, reverse=True)[:_MAX_GROUPS]:
        if row := _load(database, ids[0]):
            cases = Findings.model_validate_json(row.result).cases
            groups.append(
                Group(
                    submissions=ids,
                    users=user_count,
                    verdict=row.verdict,
                    failed_cases=[number for number, case in enumerate(cases, 1) if case.has_failed],
                    language=row.language,
                    source=anonymous(row.source.decode(), row.language, [row.username, row.name or ""]),
                )
            )
    left_out = authors.keys() - {id for group in groups for id in group.submissions} - set(found.ungrouped)
    return Grouping(
        groups=groups, named=len(found.named), ungrouped=len(found.ungrouped), left_out=len(left_out)
    )
