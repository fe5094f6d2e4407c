"""What the editor's script asks for: results as HTML, and the text of a file."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from pydantic import NonNegativeInt

from app.accounts.auth import SignedIn, UserRoute
from app.core.bounds.long_requests import CANCEL_WHEN_GONE
from app.core.encoding import StatedEncoding
from app.core.threads import Threads
from app.problems.catalog import Version
from app.problems.paths import next_problem
from app.problems.schemas import ProblemSummary
from app.runs import logic
from app.runs.schemas import MAX_STDIN_BYTES, NewRun
from app.submissions.parameters import Visible
from app.submissions.reading import access_to_submission
from app.submissions.schemas import Submission, SubmissionSummary
from app.web.arguments import as_json_list
from app.web.case_pages import CasePages
from app.web.view import View, Viewing
from judge.model.problem import MAX_SOURCE_BYTES, Problem
from judge.model.results import Verdict
from judge.packages import decode_text

_DECODING = Threads(1)  # anyone may ask, without a token

router = APIRouter(prefix="/fragments")
_signed_in = APIRouter(route_class=UserRoute)


def judged_against(view: View, submission: SubmissionSummary) -> Problem:
    """Returns the whole problem, of which templates take only the limits, and cases' names and groups."""
    return view.catalog.problem(Version(submission.problem, submission.problem_version))


def sees_hidden_cases(view: View, submission: SubmissionSummary) -> bool:
    user = view.user
    return (
        user is not None
        and user.is_staff
        and access_to_submission(view.database, user, submission.id).is_staff
    )


def offered_next(view: View, submission: Submission) -> ProblemSummary | None:
    """The problem that follows the reader's own accepted practice."""
    user = view.user
    if (
        user
        and user.username == submission.username
        and submission.verdict is Verdict.AC
        and not submission.exam
    ):
        return next_problem(view.database, view.queue, user, view.locale, submission.problem)
    return None


@router.post("/source", max_body_size=2 * MAX_SOURCE_BYTES)  # room for UTF-16
async def read_source_file(request: Request, encoding: StatedEncoding = None) -> Response:
    """A saved file as text. A header names the encoding that it was read in."""
    text, read_in = await _DECODING.run(decode_text, await request.body(), encoding)
    return PlainTextResponse(text, headers={"Source-Encoding": read_in.name})


@_signed_in.get("/submissions/{id}")
def submission_result(view: Viewing, submission: Visible, page: NonNegativeInt | None = None) -> Response:
    """Draws the result so far, with the page of cases that has the index `page`."""
    problem = judged_against(view, submission)
    case_pages = CasePages(problem.cases, submission, page)
    return view.fragment(
        "parts/judgement.html",
        next_problem=offered_next(view, submission),
        submission=submission,
        problem=problem,
        case_pages=case_pages,
        sees_hidden_cases=sees_hidden_cases(view, submission),
    )


@_signed_in.post("/submissions/{id}/counterexample", dependencies=[CANCEL_WHEN_GONE])
async def counterexample(view: Viewing, user: SignedIn, submission: Visible) -> Response:
    example = await logic.find_counterexample(
        view.catalog, view.queue, view.limits, user, submission, view.locale
    )
    problem = await run_in_threadpool(judged_against, view, submission)
    return await run_in_threadpool(
        view.fragment, "parts/counterexample.html", example=example, problem=problem
    )


@_signed_in.post("/problems/{slug}/runs", max_body_size=2 * MAX_STDIN_BYTES, dependencies=[CANCEL_WHEN_GONE])
async def run_program(slug: str, given: NewRun, view: Viewing, user: SignedIn) -> Response:
    """Runs it on `stdin` if that is given, and otherwise on each sample."""
    catalog, queue, limits = view.catalog, view.queue, view.limits
    problem = await run_in_threadpool(lambda: catalog.problem(catalog.open(user, slug)[0]))
    own_input = "stdin" in given.model_fields_set
    samples = await run_in_threadpool(logic.sample_inputs, catalog, problem)
    on_samples = bool(samples) and not own_input
    inputs = samples if on_samples else [given.stdin]
    if problem.function and not on_samples:
        inputs = [await run_in_threadpool(as_json_list, given.stdin, problem.function, samples)]
    wanted = [given.model_copy(update={"problem": slug, "stdin": stdin}) for stdin in inputs]
    runs = await logic.run_in_turn(catalog, queue, limits, user, wanted, view.locale)
    return await run_in_threadpool(
        view.fragment, "parts/runs.html", problem=problem, inputs=inputs, runs=runs, on_samples=on_samples
    )


router.include_router(_signed_in)
