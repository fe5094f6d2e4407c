"""Adds, rewords and removes the hints that teachers write for pupils' wrong programs.

Each is a known mistake in a row of its own, outside the problem's versions. A result stores only its name.
"""

from dataclasses import replace
from itertools import count
from typing import Annotated

import sqlalchemy as sa
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.authoring.grouping import MAX_SUBMISSIONS, show_hints, sort_submissions
from app.authoring.jobs import Job, Jobs, Running
from app.core.database import MAX_ID, upsert
from app.core.errors import Conflict, Invalid, NotFound
from app.problems.catalog import Catalog
from app.problems.publishing import Publisher
from app.problems.schemas import Revised
from app.problems.tables import taught_mistakes
from app.submissions.scope import visible_to
from app.submissions.tables import submissions
from judge.model.messages import msg
from judge.model.problem import Mistake, in_locale
from judge.model.strict import StrictModel
from judge.packages.json_problem import Hint, MistakeJson, Name, read_mistake
from judge.packages.limits import MAX_LOCALES, MAX_MISTAKES
from judge.packages.locales import Locale, as_text


class NewMistake(MistakeJson):
    name: Name = Field("", description="By default `mistake-1`, and so on.")
    submissions: list[Annotated[int, Field(ge=1, le=MAX_ID)]] = Field(
        [], max_length=MAX_SUBMISSIONS, description="A group. Those that fail as `source` does get the hint."
    )


class HintChange(StrictModel):
    hint: Hint | Annotated[dict[Locale, Hint], Field(max_length=MAX_LOCALES)] = Field(
        description="A string replaces the text that you read, and an object those of all locales."
    )


class Taught(BaseModel):
    slug: str
    version: int = Field(description="The live one. A hint makes no version.")
    name: str
    named: int = Field(description="How many of the submissions now show the hint.")


async def start_teaching(jobs: Jobs, publisher: Publisher, slug: str, given: NewMistake, locale: str) -> Job:
    await run_in_threadpool(publisher.catalog.live, slug)
    await run_in_threadpool(publisher.queue.require_languages, [given.language])
    mistake = read_mistake(given)

    async def work(job: Running) -> Taught:
        return await _teach(replace(publisher, progress_id=job.id), slug, mistake, given.submissions, job)

    return await jobs.start("teaching", slug, locale, work)


def reword(catalog: Catalog, slug: str, name: str, change: HintChange, locale: str) -> Revised:
    mistake = _require_taught(catalog, slug, name)
    if not (hint := as_text(change.hint)):
        raise Invalid(msg("json_mistake_lacks_hint", "mistakes: {name} needs a hint", name=name))
    if isinstance(change.hint, str):
        read_in = in_locale({each: each for each in mistake.hint}, locale)
        hint = mistake.hint | {read_in: in_locale(hint, locale)}
    body = mistake.model_copy(update={"hint": hint}).model_dump_json()
    with catalog.database.write() as connection:
        connection.execute(taught_mistakes.update().filter_by(slug=slug, name=name).values(body=body))
    return Revised(**catalog.live(slug)._asdict())


def forget(catalog: Catalog, slug: str, name: str) -> Revised:
    """Removes a taught mistake, and its name from the submissions that made it."""
    _require_taught(catalog, slug, name)
    with catalog.database.write() as connection:
        connection.execute(taught_mistakes.delete().filter_by(slug=slug, name=name))
        ids = connection.scalars(sa.select(submissions.c.id).filter_by(problem=slug, mistake=name)).all()
    show_hints(catalog.database, dict.fromkeys(ids))
    return Revised(**catalog.live(slug)._asdict())


def names_in_use(catalog: Catalog, slug: str) -> set[str]:
    """The names that a new mistake must not take, or earlier submissions would be counted with it."""
    named = sa.select(submissions.c.mistake).distinct().filter_by(problem=slug)
    with catalog.database.read() as connection:
        made = set(connection.scalars(named.where(submissions.c.mistake.is_not(None))))
    return made | catalog.known_mistakes(slug).keys()


async def _teach(publisher: Publisher, slug: str, mistake: Mistake, ids: list[int], job: Running) -> Taught:
    catalog = publisher.catalog
    current = await run_in_threadpool(catalog.require_current, slug)
    if len(current.problem.mistakes) + len(current.taught) >= MAX_MISTAKES:
        raise Conflict(msg("mistakes_full", "A problem may have {most} known mistakes.", most=MAX_MISTAKES))
    name = await run_in_threadpool(_free_name, catalog, slug, mistake.name)
    trial = mistake.model_copy(update={"name": name, "hint": {}})
    async with publisher.upload() as upload:
        await publisher.verify(current.problem.model_copy(update={"mistakes": (trial,)}), upload)
    chosen = submissions.c.id.in_(ids) & visible_to(publisher.author)
    found = await sort_submissions(publisher, current.version, chosen, job, trial)
    named = [id for id, hint in found.named.items() if hint.mistake == name]
    if ids and not named:
        raise Invalid(
            msg(
                "mistake_names_none",
                "Nothing was saved: none of these submissions would get the hint. "
                "Check that the program still fails as they do, or group them again.",
            )
        )
    name = await run_in_threadpool(_insert, catalog, slug, mistake)
    hints = found.named | {id: found.named[id].model_copy(update={"mistake": name}) for id in named}
    await run_in_threadpool(show_hints, catalog.database, hints)
    return Taught(slug=slug, version=current.version.version, name=name, named=len(named))


def _insert(catalog: Catalog, slug: str, mistake: Mistake) -> str:
    """Stores the mistake, and returns its name. Another may have been taught while it was verified."""
    while True:
        name = _free_name(catalog, slug, mistake.name)
        body = mistake.model_copy(update={"name": name}).model_dump_json()
        with catalog.database.write() as connection:
            insert = upsert(connection, taught_mistakes).values(slug=slug, name=name, body=body)
            if connection.scalar(insert.on_conflict_do_nothing().returning(taught_mistakes.c.name)):
                return name


def _free_name(catalog: Catalog, slug: str, wanted: str) -> str:
    if wanted in (taken := names_in_use(catalog, slug)):
        raise Conflict(msg("mistake_name_taken", "There is already a mistake named {name!r}.", name=wanted))
    return wanted or next(f"mistake-{n}" for n in count(1) if f"mistake-{n}" not in taken)


def _require_taught(catalog: Catalog, slug: str, name: str) -> Mistake:
    if not (mistake := catalog.require_current(slug).taught.get(name)):
        raise NotFound(msg("taught_missing", "No mistake named {name!r} was added here.", name=name))
    return mistake
