"""A job on a page: its progress while it runs, and then its outcome."""

from fastapi import APIRouter, Response

from app.accounts.auth import AS_TEACHER, TeacherRoute
from app.authoring.job_parameters import JobId, JobsDep
from app.submissions.reports import rejudge_status
from app.web.view import Viewing

router = APIRouter(route_class=TeacherRoute, dependencies=[AS_TEACHER])


@router.get("/fragments/jobs/{id}")
def job_fragment(id: JobId, view: Viewing, jobs: JobsDep) -> Response:
    job = jobs.get(id, view.locale)
    is_published = job.kind == "upload" and job.result and job.result["published"]
    status = rejudge_status(view.catalog, job.subject) if is_published else None
    return view.fragment("admin/job.html", job=job, status=status)
