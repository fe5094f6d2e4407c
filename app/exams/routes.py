from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.accounts.auth import SEAT_COOKIE, SignedIn, UserRoute, credential, set_cookie
from app.accounts.parameters import LimitsDep
from app.core.bounds.long_requests import Wait
from app.core.database import now
from app.core.locale import Locale
from app.core.parts import DatabaseDep
from app.core.schemas import PAGE_SIZE, IdCursor, Page, PageSize
from app.exams import mocks, sitting, standings, term
from app.exams.schemas import Exam, ExamNews, ExamSummary, NewMock, Review, Scoreboard, Start
from app.exams.sitting import THREADS
from app.problems.parameters import CatalogDep
from app.queue.parameters import HubDep, QueueDep
from app.seats.gate import Computer

_SEAT_KEPT_S = 24 * 3600  # beyond the end, for extra time

router = APIRouter(tags=["exams"], route_class=UserRoute)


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
async def start_exam(
    slug: str,
    request: Request,
    response: Response,
    user: SignedIn,
    database: DatabaseDep,
    limits: LimitsDep,
    locale: Locale,
    given: Start | None = None,
) -> Exam:
    """Starts your `duration_min` and, in a lab, ties you to this session. Starting again changes nothing."""
    computer, code = Computer.of(request), given.access_code if given else None

    def start() -> Exam:
        holds_seat = sitting.start(database, limits, user, slug, computer, code, now())
        exam = sitting.get_exam(database, user, slug, locale, now())
        if holds_seat and credential(request)[1]:
            left_s = int((exam.over_at - exam.now).total_seconds())
            set_cookie(request, response, SEAT_COOKIE, computer.key, left_s + _SEAT_KEPT_S)
        return exam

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
    return await THREADS.run(standings.scoreboard, database, user, slug, now())


@router.get("/exams/{slug}/review")
def get_review(slug: str, user: SignedIn, catalog: CatalogDep, locale: Locale) -> Review:
    """The submission that counts for each problem, with its hint, once everyone's time is over."""
    return sitting.review(catalog, user, slug, locale, now())


@router.post("/mocks", status_code=201)
def start_mock(
    given: NewMock, user: SignedIn, database: DatabaseDep, queue: QueueDep, limits: LimitsDep, locale: Locale
) -> Exam:
    """Starts a timed paper of your own, from public problems. It is then an exam like any other."""
    limits.spend_submission(user)
    slug = mocks.start_mock(database, queue, user, given, locale, now())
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


@router.get("/classes")
def list_own_grades(user: SignedIn, database: DatabaseDep) -> Page[term.Term]:
    """Each of your classes, with your own row of its sheet."""
    return Page(items=term.own_terms(database, user, now()))
