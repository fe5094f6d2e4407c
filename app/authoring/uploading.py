"""Jobs that begin with a file: one package to publish, or a collection to import."""

from dataclasses import replace
from pathlib import Path

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from app.authoring.importing import Importer, ImportResults
from app.authoring.jobs import Job, Jobs, Running
from app.problems.publishing import Publisher, PublishOptions, spool
from app.problems.schemas import Published
from judge.model.messages import msg


async def start_upload(
    jobs: Jobs,
    publisher: Publisher,
    slug: str,
    request: Request,
    time_limit_ms: int | None,
    encoding: str | None,
    options: PublishOptions,
    locale: str,
) -> Job:
    """Receives the request's body, and leaves the rest to a job."""
    file = await spool(request, publisher.scratch)

    async def work(job: Running) -> Published:
        with file:
            await run_in_threadpool(job.progress, msg("step_reading", "Reading the file"), 0)
            published, _ = await replace(publisher, progress_id=job.id).publish_package(
                slug, Path(file.name), time_limit_ms, encoding, options, locale
            )
        return published

    return await jobs.start("upload", slug, locale, work)


async def start_import(jobs: Jobs, importer: Importer, request: Request) -> Job:
    file = await spool(request, importer.publisher.scratch)

    async def work(job: Running) -> ImportResults:
        job.result = importer.results
        with file:
            return await importer.run(Path(file.name), job.progress)

    return await jobs.start("import", "", importer.locale, work)
