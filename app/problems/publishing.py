"""Takes a problem from an admin: read it, stage its data, verify it on a worker, and make it live."""

import tempfile
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

import anyio
from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from app.core.long_requests import while_connected
from app.problems.catalog import Catalog
from app.problems.schemas import ProblemChange, Published, ReportView, Revised
from app.problems.tasks import VerifyTask
from app.problems.uploads import Upload
from app.queue.queue import Queue
from judge.model.blobs import BlobStore, FolderStore
from judge.packages import Imported, read_package, write_package
from judge.packages.locales import as_text

MAX_UPLOAD_BYTES = 1100 << 20  # what may be unpacked, and the zip's own overhead
_TEXTS = "title", "statement", "editorial"

Reader = Callable[[BlobStore], Imported]
"""Reads a problem, and puts its data in the store that it is given."""


@dataclass(frozen=True)
class Publisher:
    catalog: Catalog
    queue: Queue
    owner: int  # the user whose turns verification uses
    scratch: Path

    async def publish(self, slug: str, read: Reader, dry_run: bool, locale: str) -> tuple[Published, bool]:
        """Verifies and publishes a problem, and says whether it is new. Only a new version leaves data."""
        upload = await run_in_threadpool(Upload.begin, self.catalog.store)
        try:
            imported = await run_in_threadpool(self._stage, read, upload)
            given = imported.problem
            verified = await self.queue.perform(VerifyTask(owner=self.owner, problem=given, upload=upload.id))
            publication = await run_in_threadpool(
                lambda: self.catalog.publish(
                    slug, verified.problem, given.fingerprint(), upload=upload, dry_run=dry_run
                )
            )
        finally:
            with anyio.CancelScope(shield=True):
                await run_in_threadpool(upload.close)
        published = Published(
            slug=slug,
            version=publication.version,
            changed=publication.changed,
            published=not dry_run,
            report=ReportView.of(verified.report.with_import(imported), locale),
        )
        return published, publication.is_new and not dry_run

    async def publish_package(
        self,
        slug: str,
        request: Request,
        time_limit_ms: int | None,
        encoding: str | None,
        dry_run: bool,
        locale: str,
    ) -> tuple[Published, bool]:
        """Publishes the zip that a request's body holds, unless its client leaves first."""
        async with _spooled(request.stream(), self.scratch) as package:
            read = partial(read_package, package, time_limit_ms=time_limit_ms, title=slug, encoding=encoding)
            with while_connected(request):
                return await self.publish(slug, read, dry_run, locale)

    def _stage(self, read: Reader, upload: Upload) -> Imported:
        with tempfile.TemporaryDirectory(prefix="upload-", dir=self.scratch) as folder:
            files = FolderStore(Path(folder))
            imported = read(files)
            upload.stage(imported.problem.blobs(), files)
        return imported


@asynccontextmanager
async def _spooled(body: AsyncIterable[bytes], scratch: Path) -> AsyncIterator[Path]:
    """A request's body as a file, which is removed when the block ends."""
    with tempfile.NamedTemporaryFile(prefix="upload-", dir=scratch) as spool:
        file = anyio.wrap_file(spool)
        async for chunk in body:
            await file.write(chunk)
        await file.flush()
        yield Path(spool.name)


def revise(catalog: Catalog, slug: str, change: ProblemChange) -> Revised:
    """Publishes a new version with other texts. Judging is untouched, so there is nothing to verify."""
    base = catalog.live(slug)
    problem = catalog.problem(base)
    updates = {field: as_text(getattr(problem, field) | getattr(change, field)) for field in _TEXTS} | {
        "tags": problem.tags if change.tags is None else tuple(dict.fromkeys(change.tags)),
        "difficulty": change.difficulty if "difficulty" in change.model_fields_set else problem.difficulty,
        "reveal": change.reveal or problem.reveal,
    }
    revised = problem.model_copy(update=updates)
    publication = catalog.publish(slug, revised, revised.fingerprint(), based_on=base.version)
    return Revised(slug=slug, version=publication.version)


def export(catalog: Catalog, scratch: Path, slug: str) -> BinaryIO:
    """A nameless file that holds the package, and is gone once closed."""
    problem = catalog.problem(catalog.live(slug, even_unlisted=True))
    file = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
    write_package(problem, catalog.store, file, slug)
    file.seek(0)
    return file
