from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import AwareDatetime

from app.accounts.auth import AS_ADMIN, AS_STAFF, SignedIn, StaffRoute, Teacher
from app.accounts.logic import find_user
from app.accounts.memberships import has_known
from app.accounts.parameters import LimitsDep
from app.accounts.schemas import Account, UserChange
from app.core.bounds.long_requests import AS_STREAM, Wait
from app.core.errors import Invalid
from app.core.locale import Locale
from app.core.parts import DatabaseDep
from app.core.schemas import PAGE_SIZE, IdCursor, Page, PageSize, TextFilter
from app.problems.parameters import AS_EDITOR, CatalogDep
from app.problems.paths import list_paths
from app.queue.parameters import HubDep, QueueDep
from app.submissions import grades, logic, reading, reports, users
from app.submissions.arrivals import ArrivalRoute, arrival_of, mark_stored, until_all_stored
from app.submissions.choices import ClassChoices, class_choices
from app.submissions.mistakes import OwnMistake, own_mistakes
from app.submissions.parameters import ProblemFilter, VerdictFilter
from app.submissions.schemas import (
    Count,
    MistakeCount,
    NewBatch,
    NewSubmission,
    RejudgeStatus,
    Submission,
    SubmissionSummary,
)
from app.submissions.sheets import CSV, Titles
from app.submissions.study import StudyProgress, study_progress
from app.submissions.waiting import THREADS, EventStream, page_in_pieces, until_done
from judge.model.messages import msg
from judge.sandbox.model import MIB

router = APIRouter(prefix="/submissions", tags=["submissions"], route_class=ArrivalRoute)
mistakes_router = APIRouter(tags=["submissions"])
admin_router = APIRouter(prefix="/admin", tags=["admin"], route_class=StaffRoute, dependencies=[AS_STAFF])


@router.post("", status_code=201)
async def submit(
    given: NewSubmission,
    request: Request,
    user: SignedIn,
    database: DatabaseDep,
    catalog: CatalogDep,
    queue: QueueDep,
    hub: HubDep,
    limits: LimitsDep,
    locale: Locale,
    wait: Wait,
) -> Submission:
    """Stores a program, or a quiz's answers, to be judged. `wait` may run out, so check `status`."""
    (id,) = await THREADS.run(logic.submit, catalog, queue, limits, user, [given], arrival_of(request))
    mark_stored(request)
    await until_done(database, hub, [id], wait)
    return await THREADS.run(reading.get_submission, catalog, user, id, locale)


@router.post("/batch", status_code=201, max_body_size=32 * MIB, response_model=Page[Submission])
async def submit_batch(
    batch: NewBatch,
    request: Request,
    user: SignedIn,
    database: DatabaseDep,
    catalog: CatalogDep,
    queue: QueueDep,
    hub: HubDep,
    limits: LimitsDep,
    locale: Locale,
    wait: Wait,
) -> Response:
    """Stores all of them or none, and answers in the same order."""
    ids = await THREADS.run(
        logic.submit, catalog, queue, limits, user, batch.submissions, arrival_of(request)
    )
    mark_stored(request)
    await until_done(database, hub, ids, wait)
    return StreamingResponse(page_in_pieces(catalog, user, ids, locale), 201, media_type="application/json")


@router.get("")
def list_own(
    user: SignedIn,
    database: DatabaseDep,
    problem: ProblemFilter = None,
    exam: ProblemFilter = None,
    verdict: VerdictFilter = None,
    cursor: IdCursor = None,
    limit: PageSize = PAGE_SIZE,
) -> Page[SubmissionSummary]:
    """Your own, newest first."""
    return reading.list_submissions(
        database, user, owner=user, problem=problem, exam=exam, verdict=verdict, cursor=cursor, limit=limit
    )


@router.get("/{id}")
async def get_submission(
    id: int,
    user: SignedIn,
    database: DatabaseDep,
    catalog: CatalogDep,
    hub: HubDep,
    locale: Locale,
    wait: Wait,
) -> Submission:
    """Your own or, for staff, a pupil's. Any other is a 404."""
    if wait and not await THREADS.run(reading.is_done, database, user, id):
        await until_done(database, hub, [id], wait)
    return await THREADS.run(reading.get_submission, catalog, user, id, locale)


async def _open_events(id: int, user: SignedIn, catalog: CatalogDep, locale: Locale) -> EventStream:
    """A dependency, since the route itself runs too late to refuse."""
    return await THREADS.run(EventStream, catalog, user, id, locale)


@router.get("/{id}/events", dependencies=[AS_STREAM], response_class=EventSourceResponse)
async def stream_events(
    stream: Annotated[EventStream, Depends(_open_events)], hub: HubDep
) -> AsyncIterator[ServerSentEvent]:
    """A `case` event for each case as it finishes, `first_failure` once that is known, then `done`."""
    async with aclosing(stream.follow(hub)) as events:
        async for event in events:
            yield event


@router.post("/{id}/cancel")
def cancel(id: int, user: SignedIn, catalog: CatalogDep, hub: HubDep, locale: Locale) -> Submission:
    """Skips the cases that have not finished. They get the verdict `SK`, and earn nothing."""
    logic.cancel(catalog, hub, user, id)
    return reading.get_submission(catalog, user, id, locale)


@mistakes_router.get("/mistakes")
def list_own_mistakes(
    user: SignedIn, catalog: CatalogDep, locale: Locale, cursor: IdCursor = None, limit: PageSize = 100
) -> Page[OwnMistake]:
    """Your named mistakes and wrong answers to quizzes, the latest first, and which are mended."""
    return own_mistakes(catalog, user, locale, cursor, limit)


@mistakes_router.get("/progress")
def get_progress(user: SignedIn, catalog: CatalogDep, queue: QueueDep, locale: Locale) -> StudyProgress:
    """What to do next, and your strength by topic. Results that an exam withholds do not count yet."""
    return study_progress(catalog, queue, user, locale, list_paths(catalog.database, queue, user, locale))


@admin_router.patch("/users/{username}")
def change_user(
    username: str, change: UserChange, viewer: Teacher, catalog: CatalogDep, hub: HubDep
) -> Account:
    """Changes a user's name or roles. Disabling also revokes their tokens and cancels their practice."""
    return users.change_user(catalog, hub, viewer, username, change)


@admin_router.post("/users/{username}/cancel", dependencies=[AS_ADMIN])
def cancel_work(username: str, catalog: CatalogDep, hub: HubDep) -> Count:
    """Cancels the user's runs and unfinished submissions, and counts the submissions."""
    return Count(count=users.cancel_work(catalog, hub, username))


@admin_router.delete("/users/{username}", status_code=204)
def delete_user(username: str, viewer: Teacher, database: DatabaseDep, hub: HubDep) -> None:
    """Deletes the user and all their submissions, for good."""
    users.delete_user(database, hub, viewer, username)


@admin_router.get("/submissions")
def list_all(
    viewer: SignedIn,
    database: DatabaseDep,
    user: Annotated[str | None, Query(description="A username.")] = None,
    name: TextFilter = "",
    class_name: TextFilter = "",
    mistake: TextFilter = "",
    pupils_only: bool = False,
    exam: ProblemFilter = None,
    problem: ProblemFilter = None,
    verdict: VerdictFilter = None,
    cursor: IdCursor = None,
    limit: PageSize = PAGE_SIZE,
) -> Page[SubmissionSummary]:
    """All that you may read, newest first. `name` finds a part of a real name or a username."""
    conditions = reading.teachers_filters(
        database, viewer, name=name, class_name=class_name, mistake=mistake, pupils_only=pupils_only
    )
    with database.read() as connection:
        owner = find_user(connection, user, has_known(viewer)) if user else None
    return reading.list_submissions(
        database,
        viewer,
        owner=owner,
        problem=problem,
        exam=exam,
        verdict=verdict,
        conditions=conditions,
        cursor=cursor,
        limit=limit,
    )


@admin_router.post("/problems/{slug}/rejudge", status_code=202, dependencies=[AS_EDITOR])
def rejudge(slug: str, catalog: CatalogDep, queue: QueueDep, hub: HubDep) -> Count:
    """Judges every submission to the problem again, on its live version, in the background."""
    return Count(count=logic.rejudge(catalog, queue, hub, slug))


@admin_router.get("/problems/{slug}/rejudge", dependencies=[AS_EDITOR])
def rejudge_status(slug: str, catalog: CatalogDep) -> RejudgeStatus:
    """Whether the problem needs a rejudge, and how far one has come."""
    return reports.rejudge_status(catalog, slug)


@admin_router.get("/problems/{slug}/mistakes")
def common_mistakes(
    slug: str, viewer: SignedIn, catalog: CatalogDep, locale: Locale, class_name: TextFilter = ""
) -> Page[MistakeCount]:
    return Page[MistakeCount](items=reports.common_mistakes(catalog, viewer, slug, locale, class_name))


@admin_router.get("/problems/{slug}/choices")
def choices(
    slug: str,
    viewer: SignedIn,
    catalog: CatalogDep,
    locale: Locale,
    exam: ProblemFilter = None,
    class_name: TextFilter = "",
) -> ClassChoices:
    """How your pupils chose on each question of a quiz: in one exam, or else in their first submissions."""
    return class_choices(catalog, viewer, slug, locale, exam, class_name)


@admin_router.get("/grades", response_class=Response, responses=CSV)
async def export_grades(
    viewer: SignedIn,
    locale: Locale,
    catalog: CatalogDep,
    hub: HubDep,
    before: Annotated[
        AwareDatetime | None,
        Query(
            description="Count only what was submitted before this.", examples=["2027-01-31T18:00:00+08:00"]
        ),
    ] = None,
    problem: Annotated[list[str], Query(description="Repeat for several. Default: all.")] = [],  # noqa: B006
    class_name: TextFilter = "",
    titles: Titles = False,
) -> Response:
    """Each pupil's best score on each problem, as CSV for Excel. 409 while a score could still change."""
    if before and not 1970 <= before.year < 9999:
        raise Invalid(msg("deadline_out_of_range", "before: must lie between the years 1970 and 9998"))
    await until_all_stored(catalog.database, hub)
    sheet = await run_in_threadpool(grades.grade_sheet, catalog, viewer, problem, before, class_name, locale)
    return await run_in_threadpool(sheet.download, titles, locale)
