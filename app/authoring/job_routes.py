from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from app.accounts.auth import AS_TEACHER, TeacherRoute
from app.authoring.job_parameters import JobId, JobsDep
from app.authoring.jobs import Job
from app.core.locale import Locale

router = APIRouter(prefix="/admin/jobs", tags=["admin"], route_class=TeacherRoute, dependencies=[AS_TEACHER])

Background = Annotated[bool, Query(description="Answer 202 with a job, as soon as the body has arrived.")]
STARTED: dict[int | str, dict[str, Any]] = {202: {"model": Job, "description": "A job has started"}}


def started(job: Job) -> JSONResponse:
    return JSONResponse(job.model_dump(mode="json"), 202, {"Location": f"/api/v1/admin/jobs/{job.id}"})


@router.get("/{id}")
def get_job(id: JobId, jobs: JobsDep, locale: Locale) -> Job:
    """Ask again until `status` is no longer `running`."""
    return jobs.get(id, locale)


@router.post("/{id}/cancel")
def cancel_job(id: JobId, jobs: JobsDep, locale: Locale) -> Job:
    """Stops the job within a few seconds. What it has published by then stays."""
    return jobs.cancel(id, locale)
