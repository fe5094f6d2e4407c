"""Takes a problem from an admin: read it, stage its data, verify it on a worker, and make it live."""

import tempfile
from collections.abc import AsyncIterable, Callable
from pathlib import Path
from typing import BinaryIO

import anyio
from fastapi.concurrency import run_in_threadpool

from app.problems.schemas import ProblemChange, Published, ReportView, Revised
from app.problems.tasks import VerifyTask
from app.service import Service
from judge.blobs import BlobStore, FolderStore
from judge.packages import Imported, ProblemJson, read_json, read_package, write_package
from judge.packages.locales import as_text

MAX_UPLOAD_BYTES = 1100 << 20  # what may be unpacked, and the zip's own overhead
_TEXTS = "title", "statement", "editorial"


async def publish_json(
    service: Service, slug: str, spec: ProblemJson, dry_run: bool, locale: str
) -> tuple[Published, bool]:
    """Also says whether the problem is new."""
    return await _publish(service, slug, lambda files: read_json(spec, files), dry_run, locale)


async def publish_package(
    service: Service,
    slug: str,
    upload: AsyncIterable[bytes],
    time_limit_ms: int | None,
    encoding: str | None,
    dry_run: bool,
    locale: str,
) -> tuple[Published, bool]:
    with tempfile.NamedTemporaryFile(prefix="upload-", dir=service.scratch) as spool:
        file = anyio.wrap_file(spool)
        async for chunk in upload:
            await file.write(chunk)
        await file.flush()

        def read(files: BlobStore) -> Imported:
            return read_package(
                Path(spool.name), files, time_limit_ms=time_limit_ms, title=slug, encoding=encoding
            )

        return await _publish(service, slug, read, dry_run, locale)


def revise(service: Service, slug: str, change: ProblemChange) -> Revised:
    """A new version with other texts. Judging is untouched, so there is nothing to verify."""
    base = service.catalog.live(slug)
    problem = service.catalog.problem(base)
    updates = {field: as_text(getattr(problem, field) | getattr(change, field)) for field in _TEXTS} | {
        "tags": problem.tags if change.tags is None else tuple(dict.fromkeys(change.tags)),
        "difficulty": change.difficulty if "difficulty" in change.model_fields_set else problem.difficulty,
        "reveal": change.reveal or problem.reveal,
    }
    revised = problem.model_copy(update=updates)
    publication = service.catalog.publish(slug, revised, revised.fingerprint(), based_on=base.version)
    return Revised(slug=slug, version=publication.version)


def export(service: Service, slug: str) -> BinaryIO:
    """A nameless file that holds the package, and is gone once closed."""
    problem = service.catalog.problem(service.catalog.live(slug, even_unlisted=True))
    file = tempfile.TemporaryFile(dir=service.scratch)  # noqa: SIM115
    write_package(problem, service.catalog.store, file, slug)
    file.seek(0)
    return file


async def _publish(
    service: Service, slug: str, read: Callable[[BlobStore], Imported], dry_run: bool, locale: str
) -> tuple[Published, bool]:
    catalog = service.catalog

    def read_and_stage() -> Imported:
        with tempfile.TemporaryDirectory(prefix="upload-", dir=service.scratch) as folder:
            files = FolderStore(Path(folder))
            imported = read(files)
            catalog.store.sweep()
            catalog.store.stage(imported.problem.blobs(), files)
        return imported

    imported = await run_in_threadpool(read_and_stage)
    verified = await service.queue.perform(VerifyTask(owner=service.admin.id, problem=imported.problem))
    publication = await run_in_threadpool(
        lambda: catalog.publish(slug, verified.problem, imported.problem.fingerprint(), dry_run=dry_run)
    )
    report = ReportView.of(verified.report.with_import(imported), locale)
    published = Published(
        slug=slug,
        version=publication.version,
        changed=publication.changed,
        published=not dry_run,
        report=report,
    )
    return published, publication.is_new and not dry_run
