"""Makes a teacher's hint a known mistake of a problem, and takes one back.

Mistakes bear on no score, so the new version asks for no rejudge. Such a mistake counts as an edit made on
the server, which is how it outlives later uploads.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Annotated

import sqlalchemy as sa
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from app.authoring.grouping import MAX_SUBMISSIONS, show_hints, sort_submissions
from app.authoring.jobs import Job, Jobs, Running
from app.core.database import MAX_ID
from app.core.errors import Conflict, Invalid, NotFound
from app.problems.catalog import Catalog, Current, Superseded
from app.problems.editing import Part, mistake_part, taught_mistakes
from app.problems.publishing import Publisher
from app.problems.schemas import Revised
from app.submissions.tables import submissions
from judge.model.messages import msg
from judge.model.problem import Mistake, Problem
from judge.packages.json_problem import MistakeJson, Name, read_mistake
from judge.packages.limits import MAX_MISTAKES


class NewMistake(MistakeJson):
    name: Name = Field("", description="By default `mistake-1`, and so on.")
    submissions: list[Annotated[int, Field(ge=1, le=MAX_ID)]] = Field(
        [], max_length=MAX_SUBMISSIONS, description="A group. Those that fail as `source` does get the hint."
    )


class Taught(Revised):
    name: str
    named: int = Field(description="How many of the submissions now show the hint.")


async def start_teaching(jobs: Jobs, publisher: Publisher, slug: str, given: NewMistake, locale: str) -> Job:
    await run_in_threadpool(publisher.catalog.live, slug)
    await run_in_threadpool(publisher.queue.require_languages, [given.language])
    mistake = read_mistake(given)

    async def work(job: Running) -> Taught:
        while True:
            with suppress(Superseded):  # then it is added to the newer version
                return await _teach(
                    replace(publisher, progress_id=job.id), slug, mistake, given.submissions, job
                )

    return await jobs.start("teaching", slug, locale, work)


def forget(catalog: Catalog, slug: str, name: str) -> Revised:
    """Removes a mistake that was added on the server, and its hint from the submissions that show it."""
    while True:
        current = catalog.require_current(slug)
        if name not in taught_mistakes(current.problem, current.edits):
            raise NotFound(msg("taught_missing", "No mistake named {name!r} was added here.", name=name))
        others = (each for each in current.problem.mistakes if each.name != name)
        with suppress(Superseded):
            version = _publish(
                catalog, current, _with_mistakes(current, others), current.edits - {mistake_part(name)}
            )
            break
    with catalog.database.read() as connection:
        ids = connection.scalars(sa.select(submissions.c.id).filter_by(problem=slug, mistake=name)).all()
    show_hints(catalog.database, dict.fromkeys(ids))
    return Revised(slug=slug, version=version)


async def _teach(publisher: Publisher, slug: str, mistake: Mistake, ids: list[int], job: Running) -> Taught:
    catalog = publisher.catalog
    current = await run_in_threadpool(catalog.require_current, slug)
    taken = {each.name for each in current.problem.mistakes}
    name = mistake.name or next(f"mistake-{n}" for n in count(1) if f"mistake-{n}" not in taken)
    if name in taken:
        raise Conflict(msg("mistake_name_taken", "There is already a mistake named {name!r}.", name=name))
    if len(taken) >= MAX_MISTAKES:
        raise Conflict(msg("mistakes_full", "A problem may have {most} known mistakes.", most=MAX_MISTAKES))
    revised = _with_mistakes(current, [*current.problem.mistakes, mistake.model_copy(update={"name": name})])
    async with publisher.upload() as upload:
        await publisher.verify(revised, upload)
    found = await sort_submissions(publisher, current.version, revised, submissions.c.id.in_(ids), job)
    named = sum(hint.mistake == name for hint in found.named.values())
    if ids and not named:
        raise Invalid(
            msg(
                "mistake_names_none",
                "Nothing was saved: none of these submissions would get the hint. "
                "Check that the program still fails as they do, or group them again.",
            )
        )
    version = await run_in_threadpool(
        _publish, catalog, current, revised, current.edits | {mistake_part(name)}
    )
    await run_in_threadpool(show_hints, catalog.database, found.named)
    return Taught(slug=slug, version=version, name=name, named=named)


def _with_mistakes(current: Current, mistakes: Iterable[Mistake]) -> Problem:
    return current.problem.model_copy(update={"mistakes": tuple(mistakes)})


def _publish(catalog: Catalog, current: Current, revised: Problem, edits: set[Part]) -> int:
    slug, number = current.version
    return catalog.publish(
        slug, revised, revised.fingerprint(), based_on=number, edits=edits, listed=None
    ).version
