"""Takes a problem from an admin: read it, stage its data, verify it on a worker, and make it live."""

import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO

import anyio
from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from app.core.errors import Conflict
from app.problems.catalog import Catalog, Current, Superseded, Version
from app.problems.editing import LIMITS, Part, apply_change, changed_parts, describe_parts
from app.problems.merging import Merged, merge
from app.problems.schemas import ProblemChange, Published, ReportView, Revised
from app.problems.tasks import Verified, VerifyTask
from app.problems.uploads import Upload
from app.queue.queue import Queue
from judge.model.blobs import BlobStore, FolderStore
from judge.model.messages import msg
from judge.model.problem import Problem, ProblemError, Visibility
from judge.packages import Imported, read_package, write_package
from judge.packages.package import Fallback, prefixed

MAX_UPLOAD_BYTES = 1100 << 20  # what may be unpacked, and the zip's own overhead

Reader = Callable[[BlobStore], Imported]
"""Reads a problem, and puts its data in the store that it is given."""


class UndoesEdits(Conflict):
    def __init__(self, parts: set[Part]) -> None:
        self.edits = describe_parts(parts)
        super().__init__(
            msg(
                "upload_undoes_edits",
                "This upload would undo edits made on the server: {edits}. To publish it all the same, "
                "add ?overwrite=true (--overwrite on the command line).",
                edits=self.edits,
            )
        )


class SlugTaken(Conflict):
    def __init__(self, slug: str) -> None:
        super().__init__(
            msg(
                "import_would_replace",
                "{slug} exists already, and differs from this. It stays as it is, unless you ask to replace.",
                slug=slug,
            )
        )


@dataclass(frozen=True)
class UploadOptions:
    dry_run: bool = False
    overwrite: bool = False  # even what was edited on the server
    visibility: Visibility | None = None  # in place of what the upload says
    only_new: bool = False  # refuse a slug that is taken


@dataclass(frozen=True)
class Publisher:
    catalog: Catalog
    queue: Queue
    owner: int  # the user whose turns verification uses
    scratch: Path
    progress_id: str | None = None  # under which verification records how far it has come

    async def publish(
        self, slug: str, read: Reader, options: UploadOptions, locale: str
    ) -> tuple[Published, bool]:
        """Verifies and publishes a problem, and says whether it is new. Only a new version leaves data."""
        with tempfile.TemporaryDirectory(prefix="upload-", dir=self.scratch) as folder:
            files = FolderStore(Path(folder))
            return await self.publish_from(slug, await run_in_threadpool(read, files), files, options, locale)

    async def publish_from(
        self, slug: str, imported: Imported, files: BlobStore, options: UploadOptions, locale: str
    ) -> tuple[Published, bool]:
        """The same for a problem that has been read, whose data is in `files`."""
        async with self.upload() as upload:
            await run_in_threadpool(upload.stage, imported.problem.blobs(), files)
            while True:
                with suppress(Superseded):  # then it is laid over the newer version
                    return await self._publish_over_live(slug, imported, upload, options, locale)

    async def publish_package(
        self,
        slug: str,
        package: Path,
        time_limit_ms: int | None,
        encoding: str | None,
        options: UploadOptions,
        locale: str,
    ) -> tuple[Published, bool]:
        """Publishes the one problem that a file holds."""
        current = await run_in_threadpool(self.catalog.current, slug)
        read = partial(
            read_package,
            package,
            time_limit_ms=time_limit_ms,
            fallback_time_limit_ms=current.problem.time_limit_ms if current else None,
            title=slug,
            encoding=encoding,
        )
        return await self.publish(slug, read, options, locale)

    async def revise(self, slug: str, change: ProblemChange) -> Revised:
        """Publishes the live version with a change. Only new limits need verifying."""
        while True:
            with suppress(Superseded):
                return await self._revise_live(slug, change)

    async def _publish_over_live(
        self, slug: str, imported: Imported, upload: Upload, options: UploadOptions, locale: str
    ) -> tuple[Published, bool]:
        current = await run_in_threadpool(self.catalog.current, slug)
        if current and options.only_new:
            raise SlugTaken(slug)
        merged = Merged(imported, undone=set(), edits=set())
        if current:
            merged = await run_in_threadpool(merge, imported, current.problem, current.edits)
        if merged.undone and not options.overwrite:
            raise UndoesEdits(merged.undone)
        given = merged.imported.problem
        verified = await self._verify_or_fall_back(given, imported.fallbacks, upload)
        publication = await run_in_threadpool(
            lambda: self.catalog.publish(
                slug,
                verified.problem,
                given.fingerprint(),
                upload=upload,
                dry_run=options.dry_run,
                based_on=current.version.version if current else 0,
                edits=merged.edits,
                # Mending an exam's problem that is unlisted must not show it to everyone.
                listed=None if self.catalog.is_in_unfinished_exam(slug) else True,
                visibility=options.visibility or imported.visibility,
            )
        )
        published = Published(
            slug=slug,
            version=publication.version,
            changed=publication.changed,
            published=not options.dry_run,
            report=ReportView.of(verified.report.with_import(merged.imported), locale),
        )
        return published, publication.is_new and not options.dry_run

    async def _revise_live(self, slug: str, change: ProblemChange) -> Revised:
        current = await run_in_threadpool(self.catalog.require_current, slug)
        if change.based_on and change.based_on != current.version.version:
            raise await run_in_threadpool(self._stale, current, change.based_on)
        revised = apply_change(current.problem, change.values())
        if not (edited := changed_parts(current.problem, revised)):
            await run_in_threadpool(
                self.catalog.set_availability, slug, listed=change.listed, visibility=change.visibility
            )
            return Revised(slug=slug, version=current.version.version)
        if any(part[0] in LIMITS for part in edited):
            async with self.upload() as upload:
                await self.verify(revised, upload)
        publication = await run_in_threadpool(
            lambda: self.catalog.publish(
                slug,
                revised,
                revised.fingerprint(),
                based_on=current.version.version,
                edits=current.edits | edited,
                listed=change.listed,
                visibility=change.visibility,
            )
        )
        return Revised(slug=slug, version=publication.version)

    def _stale(self, current: Current, based_on: int) -> Conflict:
        seen = self.catalog.problem(Version(current.version.slug, min(based_on, current.version.version)))
        changes = describe_parts(changed_parts(seen, current.problem))
        return Conflict(
            msg(
                "problem_edit_conflict",
                "Nothing was saved. You edited version {seen}, but version {live} has changed {changes}.",
                seen=based_on,
                live=current.version.version,
                changes=changes or msg("part_judging", "the cases or their judging"),
            )
        )

    async def _verify_or_fall_back(
        self, problem: Problem, fallbacks: Sequence[Fallback], upload: Upload
    ) -> Verified:
        try:
            return await self.verify(problem, upload)
        except ProblemError as error:
            failure, first_cause = error, error.message
        for fallback in fallbacks:
            try:
                verified = await self.verify(fallback.apply(problem), upload)
            except ProblemError as error:
                failure = error
            else:
                verified.report.warnings.append(prefixed(fallback.remark, first_cause))
                return verified
        raise failure

    async def verify(self, problem: Problem, upload: Upload) -> Verified:
        task = VerifyTask(owner=self.owner, problem=problem, upload=upload.id, progress_id=self.progress_id)
        return await self.queue.perform(task)

    @asynccontextmanager
    async def upload(self) -> AsyncIterator[Upload]:
        upload = await run_in_threadpool(Upload.begin, self.catalog.store)
        try:
            yield upload
        finally:
            with anyio.CancelScope(shield=True):
                await run_in_threadpool(upload.close)


async def spool(request: Request, scratch: Path) -> IO[bytes]:
    """A request's body as a named file, which is gone once closed."""
    with ExitStack() as on_failure:
        spooled = on_failure.enter_context(tempfile.NamedTemporaryFile(prefix="upload-", dir=scratch))
        file = anyio.wrap_file(spooled)
        async for chunk in request.stream():
            await file.write(chunk)
        await file.flush()
        on_failure.pop_all()
    return spooled


def export(catalog: Catalog, scratch: Path, slug: str, earlier: Problem | None = None) -> BinaryIO:
    """A nameless file with the package of the live version or an earlier one. It is gone once closed."""
    current = catalog.require_current(slug)
    file = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
    write_package(earlier or current.problem, catalog.store, file, slug, current.visibility)
    file.seek(0)
    return file
