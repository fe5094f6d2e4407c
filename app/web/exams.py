"""A learner's exams and mock papers."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from app.accounts.auth import SignedIn
from app.core.bounds.long_requests import Wait
from app.core.database import now
from app.core.schemas import PAGE_SIZE, IdCursor
from app.exams import mocks, sitting, standings, term
from app.exams.schemas import MAX_PROBLEMS, NewMock
from app.exams.sitting import THREADS
from app.problems.catalog import no_such_problem
from app.problems.paths import PAPER_POINTS, PASS_MARK, list_papers
from app.queue.parameters import HubDep
from app.seats import Phase
from app.web.problems import may_practise, problem_choices, running_mock, solving_page
from app.web.view import Viewing

router = APIRouter()


@router.get("/exams")
async def exam_list(view: Viewing, user: SignedIn, cursor: IdCursor = None) -> Response:
    def render() -> Response:
        page = sitting.list_exams(view.database, user, cursor, PAGE_SIZE, now())
        return view.page("exams/list.html", page=page)

    return await THREADS.run(render)


@router.get("/classes")
def own_grades(view: Viewing, user: SignedIn) -> Response:
    return view.page("exams/classes.html", terms=term.own_terms(view.database, user, now()))


@router.get("/mock")
def new_mock_page(view: Viewing, user: SignedIn) -> Response:
    papers = list_papers(view.database, view.locale)
    sat = mocks.last_sittings(view.database, user, papers)
    return view.page(
        "exams/mock.html",
        running_mock=running_mock(view, user),
        papers=papers,
        sat={
            key: sitting.get_exam(view.database, user, slug, view.locale, now()) for key, slug in sat.items()
        },
        titles=problem_choices(view),
        usual=NewMock(),
        points=PAPER_POINTS,
        pass_mark=PASS_MARK,
        most=MAX_PROBLEMS,
    )


@router.get("/exams/{slug}")
async def exam_page(slug: str, view: Viewing, user: SignedIn) -> Response:
    def render() -> Response:
        moment = now()
        exam = sitting.get_exam(view.database, user, slug, view.locale, moment)
        has_review = exam.phase is Phase.OVER and exam.is_participant
        review = sitting.review(view.catalog, user, slug, view.locale, moment) if has_review else None
        return view.page("exams/exam.html", exam=exam, review=review)

    return await THREADS.run(render)


@router.get("/exams/{slug}/problems/{problem}")
async def exam_problem_page(slug: str, problem: str, view: Viewing, user: SignedIn) -> Response:
    """Once the exam is over, it leads to practice, where there is any. A page that is open stays."""

    def render() -> Response:
        exam = sitting.get_exam(view.database, user, slug, view.locale, now())
        has_sat = exam.phase is Phase.OVER and exam.is_participant
        if has_sat and not view.is_for_script and may_practise(view, problem):
            return RedirectResponse(f"/problems/{problem}?{view.request.query_params}".rstrip("?"), 303)
        if exam.is_in_lab and exam.phase is Phase.READY and not (exam.problems or view.is_for_script):
            return RedirectResponse(f"/exams/{slug}", 303)
        if problem not in (each.problem for each in exam.problems):
            raise no_such_problem(problem)
        is_closed = exam.is_participant and exam.phase in (Phase.WAITING, Phase.OVER)
        return solving_page(view, problem, exam, is_closed=is_closed)

    return await THREADS.run(render)


@router.get("/exams/{slug}/scoreboard")
async def scoreboard_page(slug: str, view: Viewing, user: SignedIn) -> Response:
    def render() -> Response:
        board = standings.scoreboard(view.database, user, slug, now())
        exam = sitting.get_exam(view.database, user, slug, view.locale, now())
        return view.page("exams/scoreboard.html", exam=exam, board=board)

    return await THREADS.run(render)


@router.get("/fragments/exams/{slug}/news")
async def news(
    slug: str, view: Viewing, user: SignedIn, hub: HubDep, wait: Wait, revision: int | None = None
) -> Response:
    """The clock and the notices, once the exam's revision is another or the wait is over."""
    exam = await sitting.wait_for_news(view.database, hub, user, slug, revision, wait)
    return await THREADS.run(lambda: view.fragment("exams/news.html", exam=exam))
