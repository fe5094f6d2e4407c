from fastapi import APIRouter, Response

from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute
from app.authoring import teaching
from app.authoring.grouping import start_grouping
from app.authoring.inspecting import Inspection, inspect
from app.authoring.job_parameters import JobsDep
from app.authoring.job_routes import started
from app.authoring.jobs import Job
from app.core.bounds.long_requests import CANCEL_WHEN_GONE
from app.core.locale import Locale
from app.problems.parameters import AS_EDITOR, CatalogDep, Publishing
from app.problems.schemas import Revised
from app.queue.parameters import QueueDep
from app.submissions.parameters import Visible
from judge.model.problem import MAX_SOURCE_BYTES

router = APIRouter(prefix="/admin", tags=["admin"], route_class=StaffRoute, dependencies=[AS_STAFF])


@router.post("/submissions/{id}/cases/{number}", dependencies=[CANCEL_WHEN_GONE])
async def inspect_case(
    submission: Visible, number: int, viewer: SignedIn, catalog: CatalogDep, queue: QueueDep, locale: Locale
) -> Inspection:
    """Runs one case again, hidden or not, and gives up to 64 KiB of each text. Cases count from 1."""
    return await inspect(catalog, queue, viewer, submission, number, locale)


@router.post("/problems/{slug}/groups", status_code=202, dependencies=[AS_EDITOR], response_model=Job)
async def group_submissions(slug: str, jobs: JobsDep, publisher: Publishing, locale: Locale) -> Response:
    """Starts a job that groups pupils' unnamed wrong submissions by how they fail."""
    return started(await start_grouping(jobs, publisher, slug, locale))


@router.post(
    "/problems/{slug}/mistakes",
    status_code=202,
    dependencies=[AS_EDITOR],
    response_model=Job,
    max_body_size=8 * MAX_SOURCE_BYTES,
)
async def add_mistake(
    slug: str, given: teaching.NewMistake, jobs: JobsDep, publisher: Publishing, locale: Locale
) -> Response:
    """Starts a job that verifies a wrong program with its hint, and adds it as a known mistake."""
    return started(await teaching.start_teaching(jobs, publisher, slug, given, locale))


@router.patch("/problems/{slug}/mistakes/{name:path}", dependencies=[AS_EDITOR])
def reword_hint(
    slug: str, name: str, change: teaching.HintChange, catalog: CatalogDep, locale: Locale
) -> Revised:
    """Replaces the hint of a mistake that was added here, for earlier submissions too."""
    return teaching.reword(catalog, slug, name, change, locale)


@router.delete("/problems/{slug}/mistakes/{name:path}", dependencies=[AS_EDITOR])
def remove_mistake(slug: str, name: str, catalog: CatalogDep) -> Revised:
    """Removes a mistake that was added here. No submission shows its hint any more."""
    return teaching.forget(catalog, slug, name)
