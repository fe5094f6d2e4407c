from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool

from app.accounts.auth import AS_ADMIN, AdminRoute, SignedIn, UserRoute
from app.accounts.parameters import LimitsDep
from app.core.bounds.long_requests import Wait
from app.core.database import now
from app.core.downloads import zip_download
from app.core.locale import Locale
from app.core.parts import DatabaseDep
from app.core.schemas import PAGE_SIZE, IdCursor, Page, PageSize
from app.exams import mocks, planning, reports, scoring, similarity, sitting
from app.exams.schemas import (
    Exam,
    ExamChange,
    ExamMistake,
    ExamNews,
    ExamPlan,
    ExamSummary,
    ExtraTime,
    NewMock,
    NewNotice,
    Notice,
    Participant,
    Review,
    SavedExam,
    Scoreboard,
)
from app.exams.sitting import THREADS
from app.problems.parameters import CatalogDep, NewSlug, Publishing
from app.queue.parameters import HubDep, QueueDep
from app.submissions.arrivals import until_all_stored
from app.submissions.parameters import ProblemFilter
from app.submissions.schemas import Count

router = APIRouter(tags=["exams"], route_class=UserRoute)
admin_router = APIRouter(
    prefix="/admin/exams", tags=["admin"], route_class=AdminRoute, dependencies=[AS_ADMIN]
)


@router.get("/exams")
def list_exams(
    user: SignedIn, database: DatabaseDep, cursor: IdCursor = None, limit: PageSize = PAGE_SIZE
) -> Page[ExamSummary]:
    """Your exams and mock papers, newest first."""
    return sitting.list_exams(database, user, cursor, limit, now())


@router.get("/exams/{slug}")
async def get_exam(slug: str, user: SignedIn, database: DatabaseDep, locale: Locale) -> Exam:
    """Your times and, once it has begun for you, its problems with your standing."""
    return await THREADS.run(lambda: sitting.get_exam(database, user, slug, locale, now()))


@router.post("/exams/{slug}/start")
async def start_exam(slug: str, user: SignedIn, database: DatabaseDep, locale: Locale) -> Exam:
    """Starts your `duration_min`. Starting again changes nothing."""

    def start() -> Exam:
        sitting.start(database, user, slug, now())
        return sitting.get_exam(database, user, slug, locale, now())

    return await THREADS.run(start)


@router.get("/exams/{slug}/news")
async def get_news(
    slug: str,
    user: SignedIn,
    database: DatabaseDep,
    hub: HubDep,
    wait: Wait,
    revision: Annotated[int | None, Query(description="With `wait`, the one that you have seen.")] = None,
) -> ExamNews:
    """Your times and the notices. With `wait`, it answers as soon as the teacher changes anything."""
    return await sitting.wait_for_news(database, hub, user, slug, revision, wait)


@router.get("/exams/{slug}/scoreboard")
async def get_scoreboard(slug: str, user: SignedIn, database: DatabaseDep) -> Scoreboard:
    """For participants once everyone's time is over, unless the exam has `open_scoreboard`."""
    return await THREADS.run(scoring.scoreboard, database, user, slug, now())


@router.get("/exams/{slug}/review")
def get_review(slug: str, user: SignedIn, catalog: CatalogDep, locale: Locale) -> Review:
    """Your best submission to each problem, with its hint, once everyone's time is over."""
    return sitting.review(catalog, user, slug, locale, now())


@router.post("/mocks", status_code=201)
def start_mock(
    given: NewMock, user: SignedIn, database: DatabaseDep, limits: LimitsDep, locale: Locale
) -> Exam:
    """Starts a timed paper of your own, from public problems. It is then an exam like any other."""
    limits.spend_submission(user)
    slug = mocks.start_mock(database, user, given, locale, now())
    return sitting.get_exam(database, user, slug, locale, now())


@router.post("/mocks/{slug}/finish")
def finish_mock(slug: str, user: SignedIn, catalog: CatalogDep, hub: HubDep, locale: Locale) -> Review:
    """Ends your paper now, and answers with its review."""
    mocks.finish_mock(catalog.database, hub, user, slug, now())
    return sitting.review(catalog, user, slug, locale, now())


@router.delete("/mocks/{slug}", status_code=204)
def delete_mock(slug: str, user: SignedIn, database: DatabaseDep, hub: HubDep) -> None:
    """Its submissions stay, as practice."""
    mocks.delete_mock(database, hub, user, slug)


@admin_router.put("/{slug}", responses={201: {"model": SavedExam, "description": "A new exam"}})
def put_exam(
    slug: NewSlug, plan: ExamPlan, database: DatabaseDep, hub: HubDep, response: Response, locale: Locale
) -> SavedExam:
    """Creates or replaces an exam. Participants keep their starts, extra time and submissions."""
    saved, is_new = planning.put_exam(database, hub, slug, plan, locale, now())
    response.status_code = 201 if is_new else 200
    return saved


@admin_router.get("/{slug}")
def get_plan(slug: str, database: DatabaseDep, locale: Locale) -> SavedExam:
    return planning.get_plan(database, slug, locale)


@admin_router.patch("/{slug}")
def change_exam(
    slug: str, change: ExamChange, database: DatabaseDep, hub: HubDep, locale: Locale
) -> SavedExam:
    """Changes a part, such as `closes_at`. Work that was already taken still counts."""
    return planning.change_exam(database, hub, slug, change, locale, now())


@admin_router.delete("/{slug}", status_code=204)
def delete_exam(slug: str, database: DatabaseDep, hub: HubDep) -> None:
    """Its submissions stay, as practice, and its hidden problems stay hidden."""
    planning.delete_exam(database, hub, slug)


@admin_router.get("/{slug}/participants")
def list_participants(slug: str, database: DatabaseDep) -> Page[Participant]:
    return Page[Participant](items=reports.participants(database, slug, now()))


@admin_router.patch("/{slug}/participants/{username}", status_code=204)
def give_extra_time(slug: str, username: str, given: ExtraTime, database: DatabaseDep, hub: HubDep) -> None:
    """Moves one participant's deadline, past the close if need be."""
    planning.give_extra_time(database, hub, slug, username, given.extra_min)


@admin_router.post("/{slug}/notices", status_code=201)
def post_notice(slug: str, given: NewNotice, database: DatabaseDep, hub: HubDep) -> Notice:
    return planning.post_notice(database, hub, slug, given.text, now())


@admin_router.get("/{slug}/mistakes")
def common_mistakes(slug: str, catalog: CatalogDep, locale: Locale) -> Page[ExamMistake]:
    return Page[ExamMistake](items=reports.common_mistakes(catalog, slug, locale))


@admin_router.post("/{slug}/rejudge", status_code=202)
def rejudge(slug: str, catalog: CatalogDep, queue: QueueDep, problem: ProblemFilter = None) -> Count:
    """Judges the exam's submissions again on the live versions, in the background."""
    return Count(count=planning.rejudge(catalog, queue, slug, problem))


@admin_router.post("/{slug}/release")
def release(slug: str, database: DatabaseDep) -> Count:
    """Makes its problems public. 409 until every exam that has them is over."""
    return Count(count=planning.release(database, slug, now()))


@admin_router.get("/{slug}/grades", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def export_grades(slug: str, catalog: CatalogDep, hub: HubDep) -> Response:
    """Each pupil's points, as CSV for Excel. 409 while a result that could change them is missing."""
    await until_all_stored(catalog.database, hub)
    sheet = await run_in_threadpool(reports.grade_sheet, catalog, slug)
    headers = {"Content-Disposition": f'attachment; filename="{slug}-grades.csv"'}
    return Response(sheet, media_type="text/csv", headers=headers)


@admin_router.get(
    "/{slug}/sources", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
def export_sources(slug: str, database: DatabaseDep, publisher: Publishing) -> Response:
    """The source that counts for each problem, in a folder for each pupil."""
    return zip_download(reports.zip_of_sources(database, publisher.scratch, slug), f"{slug}-sources")


@admin_router.get("/{slug}/similarity")
async def similar_pairs(
    slug: str,
    catalog: CatalogDep,
    problem: ProblemFilter = None,
    cursor: IdCursor = None,
    limit: PageSize = 1000,
) -> Page[similarity.SimilarPair]:
    """The counted sources that are most alike. It is evidence for a person to weigh, not proof of copying."""
    return await similarity.similar_pairs(catalog, slug, problem, cursor or 0, limit)
