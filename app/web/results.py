"""What the editor's script asks for: results as HTML, and the text of a file."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from pydantic import NonNegativeInt

from app.accounts.auth import SignedIn, UserRoute
from app.core.long_requests import CANCEL_WHEN_GONE
from app.problems.catalog import Version
from app.runs.routes import find_counterexample, run
from app.runs.schemas import MAX_STDIN_BYTES, NewRun, Run
from app.submissions.routes import Visible
from app.submissions.schemas import Submission
from app.web.case_pages import CasePages
from app.web.view import View, Viewing
from judge.counterexample import Counterexample
from judge.packages import decode_source
from judge.problem import MAX_SOURCE_BYTES, Problem
from judge.results import Verdict

router = APIRouter(prefix="/fragments")
_signed_in = APIRouter(route_class=UserRoute)


def judged_against(view: View, submission: Submission) -> Problem:
    """It has the hidden cases too. Templates take only its limits, and its cases' names and groups."""
    return view.service.catalog.problem(Version(submission.problem, submission.problem_version))


@router.post("/source", max_body_size=2 * MAX_SOURCE_BYTES)  # room for UTF-16
async def read_source_file(request: Request) -> Response:
    """A saved file as text, whatever its encoding."""
    return PlainTextResponse(await run_in_threadpool(decode_source, await request.body()))


@_signed_in.get("/submissions/{id}")
def submission_result(view: Viewing, submission: Visible, page: NonNegativeInt | None = None) -> Response:
    """`page` is the index of the page of cases to show."""
    problem = judged_against(view, submission)
    case_pages = CasePages(problem.cases, submission.cases, page)
    return view.fragment(
        "parts/judgement.html", submission=submission, problem=problem, case_pages=case_pages
    )


@_signed_in.post("/submissions/{id}/counterexample", dependencies=[CANCEL_WHEN_GONE])
def counterexample(
    view: Viewing, example: Annotated[Counterexample, Depends(find_counterexample)]
) -> Response:
    return view.fragment("parts/counterexample.html", example=example)


@_signed_in.post("/problems/{slug}/runs", max_body_size=2 * MAX_STDIN_BYTES, dependencies=[CANCEL_WHEN_GONE])
async def run_program(slug: str, given: NewRun, view: Viewing, user: SignedIn) -> Response:
    """On `stdin` if that is given, and otherwise on each sample."""
    problem, samples = await run_in_threadpool(_problem_with_samples, view, slug)
    on_samples = "stdin" not in given.model_fields_set and bool(samples)
    inputs = samples if on_samples else [given.stdin]
    runs: list[Run] = []
    for stdin in inputs:
        each = given.model_copy(update={"problem": slug, "stdin": stdin})
        runs.append(await run(each, user, view.service, view.locale))
        if runs[-1].verdict in (Verdict.CE, Verdict.TLE):  # the rest would only keep the learner waiting
            break
    return await run_in_threadpool(
        view.fragment, "parts/runs.html", problem=problem, inputs=inputs, runs=runs, on_samples=on_samples
    )


def _problem_with_samples(view: View, slug: str) -> tuple[Problem, list[str]]:
    catalog = view.service.catalog
    problem = catalog.problem(catalog.live(slug))
    inputs = (catalog.store.read(case.public_input) for case in problem.cases if case.sample)
    return problem, [data.decode(errors="replace") for data in inputs]


router.include_router(_signed_in)
