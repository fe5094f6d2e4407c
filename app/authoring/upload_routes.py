from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.accounts.auth import AS_TEACHER, TeacherRoute
from app.authoring.importing import Importer, ImportOptions, ImportResults
from app.authoring.job_parameters import JobsDep
from app.authoring.job_routes import STARTED, Background, started
from app.authoring.uploading import start_import, start_upload
from app.core.bounds.long_requests import while_connected
from app.core.encoding import StatedEncoding
from app.core.locale import Locale
from app.core.schemas import raw_body
from app.problems.parameters import NewSlug, Options, Publishing, TimeLimit
from app.problems.publishing import MAX_UPLOAD_BYTES, spool
from app.problems.routes import CREATED
from app.problems.schemas import Published

router = APIRouter(prefix="/admin", tags=["admin"], route_class=TeacherRoute, dependencies=[AS_TEACHER])


@router.put(
    "/problems/{slug}/package",
    response_model=Published,
    responses=CREATED | STARTED,
    max_body_size=MAX_UPLOAD_BYTES,
    openapi_extra=raw_body("application/zip"),
)
async def put_package(
    slug: NewSlug,
    request: Request,
    publisher: Publishing,
    jobs: JobsDep,
    response: Response,
    locale: Locale,
    options: Options,
    time_limit_ms: TimeLimit = None,
    encoding: StatedEncoding = None,
    background: Background = False,
) -> Published | Response:
    """Verifies and publishes one problem from a file: ICPC, plain cases, Hydro, QingdaoU or FPS."""
    await run_in_threadpool(publisher.require_own, slug)  # before a large body is received
    if background:
        return started(
            await start_upload(jobs, publisher, slug, request, time_limit_ms, encoding, options, locale)
        )
    with await spool(request, publisher.scratch) as file, while_connected(request):
        published, is_new = await publisher.publish_package(
            slug, Path(file.name), time_limit_ms, encoding, options, locale
        )
    response.status_code = 201 if is_new else 200
    return published


@router.post(
    "/imports",
    response_model=ImportResults,
    responses=STARTED,
    max_body_size=MAX_UPLOAD_BYTES,
    openapi_extra=raw_body("application/zip"),
)
async def import_collection(
    request: Request,
    publisher: Publishing,
    jobs: JobsDep,
    locale: Locale,
    options: Options,
    replace: Annotated[bool, Query(description="Replace problems of the same name and title.")] = False,
    time_limit_ms: TimeLimit = None,
    encoding: StatedEncoding = None,
    background: Background = False,
) -> ImportResults | Response:
    """Adds every problem of a zip or an FPS file, and answers with a row for each.

    New problems are hidden unless `visibility` says otherwise. One that is refused does not stop the rest.
    """
    importer = Importer(publisher, ImportOptions(options, replace, time_limit_ms, encoding), locale)
    if background:
        return started(await start_import(jobs, importer, request))
    with await spool(request, publisher.scratch) as file, while_connected(request):
        return await importer.run(Path(file.name))
