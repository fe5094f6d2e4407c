from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import AwareDatetime

from app.accounts.auth import AS_ADMIN, AdminRoute, SignedIn, UserRoute
from app.accounts.logic import find_user
from app.accounts.schemas import User, UserChange
from app.core.long_requests import AS_STREAM, Wait
from app.errors import Invalid
from app.language import Lang
from app.schemas import PAGE_SIZE, IdCursor, Page, PageSize
from app.service import Services
from app.submissions import logic, reading, reports, users
from app.submissions.parameters import ProblemFilter, VerdictFilter
from app.submissions.schemas import (
    Count,
    MistakeCount,
    NewBatch,
    NewSubmission,
    Submission,
    SubmissionSummary,
)
from app.submissions.waiting import THREADS, EventStream, page_in_pieces, until_done
from judge.messages import msg
from judge.sandbox.model import MIB

router = APIRouter(prefix="/submissions", tags=["submissions"], route_class=UserRoute)
admin_router = APIRouter(prefix="/admin", tags=["admin"], route_class=AdminRoute, dependencies=[AS_ADMIN])


@router.post("", status_code=201)
async def submit(
    given: NewSubmission, user: SignedIn, service: Services, locale: Lang, wait: Wait
) -> Submission:
    (id,) = await THREADS.run(logic.submit, service.database, service.queue, service.limits, user, [given])
    await until_done(service.database, service.hub, [id], wait)
    return await THREADS.run(reading.get_submission, service.catalog, user, id, locale)


@router.post("/batch", status_code=201, max_body_size=32 * MIB, response_model=Page[Submission])
async def submit_batch(
    batch: NewBatch, user: SignedIn, service: Services, locale: Lang, wait: Wait
) -> Response:
    """Stores all of them or none, and answers in the same order."""
    ids = await THREADS.run(
        logic.submit, service.database, service.queue, service.limits, user, batch.submissions
    )
    await until_done(service.database, service.hub, ids, wait)
    return StreamingResponse(
        page_in_pieces(service.catalog, user, ids, locale), 201, media_type="application/json"
    )


@router.get("")
def list_own(
    user: SignedIn,
    service: Services,
    problem: ProblemFilter = None,
    verdict: VerdictFilter = None,
    cursor: IdCursor = None,
    limit: PageSize = PAGE_SIZE,
) -> Page[SubmissionSummary]:
    """Your own, newest first."""
    return reading.list_submissions(
        service.database, user, owner=user, problem=problem, verdict=verdict, cursor=cursor, limit=limit
    )


@router.get("/{id}")
async def get_submission(id: int, user: SignedIn, service: Services, locale: Lang, wait: Wait) -> Submission:
    if wait and not await THREADS.run(reading.is_done, service.database, user, id):
        await until_done(service.database, service.hub, [id], wait)
    return await THREADS.run(reading.get_submission, service.catalog, user, id, locale)


@router.get(
    "/{id}/events",
    dependencies=[AS_STREAM],
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def stream_events(id: int, user: SignedIn, service: Services, locale: Lang) -> Response:
    """A `case` event for each case as it finishes, `first_failure` once that is known, then `done`."""
    stream = await THREADS.run(EventStream, service.catalog, user, id, locale)
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return StreamingResponse(stream.follow(service.hub), media_type="text/event-stream", headers=headers)


@router.post("/{id}/cancel")
def cancel(id: int, user: SignedIn, service: Services, locale: Lang) -> Submission:
    """Skips the cases that have not finished. They get the verdict `SK`, and earn nothing."""
    logic.cancel(service.catalog, service.hub, user, id)
    return reading.get_submission(service.catalog, user, id, locale)


@admin_router.patch("/users/{username}")
def change_user(username: str, change: UserChange, service: Services) -> User:
    """Changes a user's name or roles. Disabling also revokes their tokens and cancels their work."""
    return users.change_user(service.catalog, service.hub, username, change)


@admin_router.post("/users/{username}/cancel")
def cancel_work(username: str, service: Services) -> Count:
    """Cancels the user's runs and unfinished submissions, and counts the submissions."""
    return Count(count=users.cancel_work(service.catalog, service.hub, username))


@admin_router.delete("/users/{username}", status_code=204)
def delete_user(username: str, service: Services) -> None:
    """Deletes the user and all their submissions, for good."""
    users.delete_user(service.catalog, service.hub, username)


@admin_router.get("/submissions")
def list_all(
    admin: SignedIn,
    service: Services,
    user: Annotated[str | None, Query(description="A username.")] = None,
    problem: ProblemFilter = None,
    verdict: VerdictFilter = None,
    cursor: IdCursor = None,
    limit: PageSize = PAGE_SIZE,
) -> Page[SubmissionSummary]:
    """Everyone's, newest first."""
    owner = find_user(service.database, user) if user else None
    return reading.list_submissions(
        service.database, admin, owner=owner, problem=problem, verdict=verdict, cursor=cursor, limit=limit
    )


@admin_router.post("/problems/{slug}/rejudge", status_code=202)
def rejudge(slug: str, service: Services) -> Count:
    """Judges every submission to the problem again, on its live version, in the background."""
    return Count(count=logic.rejudge(service.database, service.queue, slug))


@admin_router.get("/problems/{slug}/mistakes")
def common_mistakes(slug: str, service: Services, locale: Lang) -> Page[MistakeCount]:
    return Page[MistakeCount](items=reports.common_mistakes(service.catalog, slug, locale))


@admin_router.get("/grades", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def export_grades(
    service: Services,
    before: Annotated[
        AwareDatetime | None,
        Query(
            description="Count only what was submitted before this.", examples=["2027-01-31T18:00:00+08:00"]
        ),
    ] = None,
    problem: Annotated[list[str], Query(description="Repeat for several. Default: all.")] = [],  # noqa: B006
) -> Response:
    """Each user's best score on each problem, as CSV for Excel."""
    if before and not 1970 <= before.year < 9999:
        raise Invalid(msg("deadline_out_of_range", "before: must lie between the years 1970 and 9998"))
    headers = {"Content-Disposition": 'attachment; filename="grades.csv"'}
    return Response(
        reports.grade_sheet(service.database, problem, before), media_type="text/csv", headers=headers
    )
