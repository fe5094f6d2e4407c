"""The pages on which a teacher looks into wrong submissions, and writes hints for them."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute
from app.authoring import grouping
from app.authoring.inspecting import inspect
from app.authoring.job_parameters import JobsDep
from app.core.bounds.long_requests import CANCEL_WHEN_GONE
from app.problems.parameters import AS_EDITOR
from app.submissions.parameters import Visible
from app.web.results import judged_against
from app.web.view import Viewing
from judge.model.problem import in_locale

router = APIRouter(route_class=StaffRoute, dependencies=[AS_STAFF])


@router.get("/admin/problems/{slug}/hints", dependencies=[AS_EDITOR])
def hints_page(slug: str, view: Viewing, jobs: JobsDep) -> Response:
    current = view.catalog.require_current(slug)
    job = jobs.latest(grouping.KIND, slug, view.locale)
    found = grouping.Grouping(**job.result) if job and job.result else None
    return view.page(
        "admin/hints.html",
        slug=slug,
        title=in_locale(current.problem.title, view.locale),
        job=job,
        found=found,
        groups=grouping.still_unnamed(view.database, found.groups) if found else [],
        taught=current.taught,
    )


@router.post("/fragments/submissions/{id}/cases/{number}", dependencies=[CANCEL_WHEN_GONE])
async def inspected_case(submission: Visible, number: int, viewer: SignedIn, view: Viewing) -> Response:
    run = await inspect(view.catalog, view.queue, viewer, submission, number, view.locale)
    problem = await run_in_threadpool(judged_against, view, submission)
    return await run_in_threadpool(view.fragment, "admin/inspection.html", run=run, problem=problem)
