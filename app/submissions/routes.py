from collections.abc import AsyncIterable, Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import AwareDatetime, BeforeValidator

from app.accounts.auth import AS_ADMIN, AdminRoute, SignedIn, UserRoute
from app.accounts.logic import find_user
from app.accounts.schemas import User
from app.errors import Invalid
from app.language import Lang
from app.schemas import PAGE_SIZE, IdCursor, Page, PageSize
from app.service import Service, Services
from app.submissions import logic, reports
from app.submissions.schemas import (
    MistakeCount,
    NewBatch,
    NewSubmission,
    Rejudging,
    Submission,
    SubmissionSummary,
)
from app.submissions.tables import Status
from app.submissions.waiting import follow, until_done
from judge.results import Verdict
from judge.sandbox.model import MIB

router = APIRouter(prefix="/submissions", tags=["submissions"], route_class=UserRoute)
admin_router = APIRouter(prefix="/admin", tags=["admin"], route_class=AdminRoute, dependencies=[AS_ADMIN])

Wait = Annotated[float, Query(ge=0, le=60, description="Seconds to wait for the result.")]
ProblemFilter = Annotated[str | None, Query(pattern=r"^[\w-]*$")]
VerdictFilter = Annotated[Verdict | None, BeforeValidator(lambda given: given or None)]  # `?verdict=` is any


def _visible(id: int, user: SignedIn, service: Services, language: Lang) -> Submission:
    return logic.get_submission(service, user, id, language)


Visible = Annotated[Submission, Depends(_visible)]


async def _submit(
    service: Service, user: User, batch: Sequence[NewSubmission], wait: float, language: str
) -> list[Submission]:
    ids = await service.judging.run(logic.submit, service, user, batch)
    await until_done(service, ids, wait)
    return await service.judging.run(logic.get_submissions, service, user, ids, language)


@router.post("", status_code=201)
async def submit(
    given: NewSubmission, user: SignedIn, service: Services, language: Lang, wait: Wait = 0
) -> Submission:
    return (await _submit(service, user, [given], wait, language))[0]


@router.post("/batch", status_code=201, max_body_size=32 * MIB)
async def submit_batch(
    batch: NewBatch, user: SignedIn, service: Services, language: Lang, wait: Wait = 0
) -> Page[Submission]:
    """Stores all of them or none, and answers in the same order."""
    return Page[Submission](items=await _submit(service, user, batch.submissions, wait, language))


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
    return logic.list_submissions(service, user, problem, verdict, cursor, limit)


@router.get("/{id}")
async def get_submission(
    submission: Visible, user: SignedIn, service: Services, language: Lang, wait: Wait = 0
) -> Submission:
    if submission.status is Status.DONE or not wait:
        return submission
    await until_done(service, [submission.id], wait)
    return await service.judging.run(logic.get_submission, service, user, submission.id, language)


@router.get("/{id}/events", response_class=EventSourceResponse)
async def stream_events(
    submission: Visible, user: SignedIn, service: Services, language: Lang
) -> AsyncIterable[ServerSentEvent]:
    """A `case` event for each case as it finishes, then a `done` event with the whole submission."""
    async for news in follow(service, user, submission.id, language):
        event = "done" if isinstance(news, Submission) else "case"
        yield ServerSentEvent(event=event, raw_data=news.model_dump_json())


@admin_router.get("/submissions")
def list_all(
    service: Services,
    user: Annotated[str | None, Query(description="A username.")] = None,
    problem: ProblemFilter = None,
    verdict: VerdictFilter = None,
    cursor: IdCursor = None,
    limit: PageSize = PAGE_SIZE,
) -> Page[SubmissionSummary]:
    """Everyone's, newest first."""
    owner = find_user(service, user) if user else None
    return logic.list_submissions(service, owner, problem, verdict, cursor, limit)


@admin_router.post("/problems/{slug}/rejudge", status_code=202)
def rejudge(slug: str, service: Services) -> Rejudging:
    """Judges every submission to the problem again, on its live version, behind all fresh submissions."""
    return Rejudging(count=logic.rejudge(service, slug))


@admin_router.get("/problems/{slug}/mistakes")
def common_mistakes(slug: str, service: Services, language: Lang) -> Page[MistakeCount]:
    return Page[MistakeCount](items=reports.common_mistakes(service, slug, language))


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
        raise Invalid("before: must lie between the years 1970 and 9998")
    headers = {"Content-Disposition": 'attachment; filename="grades.csv"'}
    return Response(reports.grade_sheet(service, problem, before), media_type="text/csv", headers=headers)
