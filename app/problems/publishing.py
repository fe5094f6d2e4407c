"""Publishes changes to problems.

An upload, an edit, a draft and a restored version all come to `Publisher.publish`. It lays the change over
the live version, verifies the result on a worker, makes it live, and says what differs.
"""

import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple

import anyio
from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from app.accounts.schemas import User
from app.core.errors import Conflict, Forbidden
from app.problems.catalog import Catalog, Current, Superseded, Version, no_such_problem
from app.problems.differences import describe_differences
from app.problems.editing import (
    LIMITS,
    MISTAKE,
    Part,
    apply_change,
    describe_parts,
    differing_parts,
    without_mistakes,
)
from app.problems.merging import merge
from app.problems.schemas import ProblemChange, Published, ReportView
from app.problems.sharing import may_edit
from app.problems.tasks import Verified, VerifyTask
from app.problems.uploads import Upload
from app.queue.hub import Hub
from app.queue.queue import Queue
from app.seats import announce_problem
from judge.authoring.report import Report
from judge.model.blobs import BlobStore, FolderStore
from judge.model.messages import Message, msg
from judge.model.problem import Problem, ProblemError, Visibility
from judge.packages import Imported, read_package, write_package
from judge.packages.package import prefixed

MAX_UPLOAD_BYTES = 1100 << 20  # what may be unpacked, and the zip's own overhead

_NOW_HIDDEN = msg("now_hidden", "Hid the problem: only its editors and its exams can open it.")
_NOW_PUBLIC = msg("now_public", "Made the problem public.")
_NOW_LISTED = msg("now_listed", "Listed the problem again.")
_NOW_UNLISTED = msg("now_unlisted", "Unlisted the problem: only its editors can open it.")
_STILL_UNLISTED = msg("still_unlisted", "the problem is unlisted, and stays so until you list it again")

Reader = Callable[[BlobStore], Imported]
"""Reads a problem, and puts its data in the store that it is given."""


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
class PublishOptions:
    based_on: int | None = None  # the version that must be live; 0 for a new problem, and None for any
    dry_run: bool = False
    overwrite: bool = False  # an upload may undo what was edited on the server
    listed: bool | None = None  # None leaves it, like the next
    visibility: Visibility | None = None
    starts_hidden: bool = False  # if the problem is new


@dataclass(frozen=True)
class Change:
    """What a problem is to become."""

    problem: Problem
    needs_verifying: bool = True
    imported: Imported | None = None  # if it was uploaded, and not made on the server
    edits_left: set[Part] = field(default_factory=set)  # the server's, of which the upload says nothing


class Publication(NamedTuple):
    version: int
    is_new: bool
    changed: bool
    differences: list[Message]
    report: Report


@dataclass(frozen=True)
class Publisher:
    catalog: Catalog
    queue: Queue
    hub: Hub
    author: User
    scratch: Path
    progress_id: str | None = None  # under which verification records how far it has come

    @property
    def owner(self) -> int:
        """The user whose turns verification uses."""
        return self.author.id

    def may_replace(self, slug: str) -> bool:
        return may_edit(self.catalog.database, self.author, slug)

    def require_own(self, slug: str) -> None:
        """Refuses the slug of a problem that the author may not change."""
        if not self.may_replace(slug) and self.catalog.current(slug):
            raise Forbidden(
                msg(
                    "slug_is_anothers",
                    "Someone else's problem has the short name {slug}. Choose another.",
                    slug=slug,
                )
            )

    async def publish(
        self, slug: str, lay_over: Callable[[Current | None], Change], options: PublishOptions, upload: Upload
    ) -> Publication:
        """Publishes what `lay_over` makes of the live version. `upload` has staged any new data."""
        while True:
            current = await run_in_threadpool(self.catalog.current, slug)
            await run_in_threadpool(self._require_base, current, options.based_on)
            change = await run_in_threadpool(lambda live: _fitted_to(live, lay_over(live)), current)
            warnings = await run_in_threadpool(_check_undone_edits, change, current, options.overwrite)
            verified = await self._verify_change(change, upload)
            verified.report.warnings += warnings
            with suppress(Superseded):  # then it is laid over the newer version
                return await run_in_threadpool(self._store, slug, current, change, verified, options, upload)

    async def publish_upload(
        self, slug: str, read: Reader, options: PublishOptions, locale: str
    ) -> tuple[Published, bool]:
        """Reads and publishes an upload, and says whether the problem is new."""
        with scratch_store(self.scratch) as files:
            imported = await run_in_threadpool(read, files)
            return await self.publish_imported(slug, imported, files, options, locale)

    async def publish_imported(
        self, slug: str, imported: Imported, files: BlobStore, options: PublishOptions, locale: str
    ) -> tuple[Published, bool]:
        """Publishes an upload whose data has been read into `files`, and says whether the problem is new."""

        def lay_over(current: Current | None) -> Change:
            merged, left = merge(imported, current.problem, current.edits) if current else (imported, set())
            return Change(merged.problem, imported=merged, edits_left=left)

        hidden = options.starts_hidden or imported.starts_hidden
        options = replace(options, visibility=options.visibility or imported.visibility, starts_hidden=hidden)
        async with self.upload() as upload:
            await run_in_threadpool(upload.stage, imported.problem.blobs(), files)
            done = await self.publish(slug, lay_over, options, upload)
        published = Published(
            slug=slug,
            version=done.version,
            changed=done.changed,
            published=not options.dry_run,
            report=ReportView.of(done.report, locale, done.differences),
        )
        return published, done.is_new and not options.dry_run

    async def publish_package(
        self,
        slug: str,
        package: Path,
        time_limit_ms: int | None,
        encoding: str | None,
        options: PublishOptions,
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
        return await self.publish_upload(slug, read, options, locale)

    async def revise(self, slug: str, given: ProblemChange) -> Publication:
        """Publishes the live version with other texts or settings. Only new limits need verifying."""

        def lay_over(current: Current | None) -> Change:
            if current is None:
                raise no_such_problem(slug)
            revised = apply_change(current.problem, given.values())
            fields = {part[0] for part in differing_parts(current.problem, revised)}
            return Change(revised if fields else current.problem, not fields.isdisjoint(LIMITS))

        options = PublishOptions(given.based_on, listed=given.listed, visibility=given.visibility)
        async with self.upload() as upload:
            return await self.publish(slug, lay_over, options, upload)

    def changes_since(self, based_on: int, current: Current) -> list[Message] | Message:
        """The parts that have changed since someone saw that version."""
        seen = self.catalog.problem(Version(current.version.slug, min(based_on, current.version.version)))
        parts = describe_parts(differing_parts(seen, current.problem))
        return parts or msg("part_judging", "the cases or their judging")

    def _require_base(self, current: Current | None, based_on: int | None) -> None:
        if current:
            self.require_own(current.version.slug)
        if not current or based_on in (None, current.version.version):
            return
        if not based_on:
            raise SlugTaken(current.version.slug)
        raise Conflict(
            msg(
                "problem_edit_conflict",
                "Nothing was saved. You edited version {seen}, but version {live} has changed {changes}.",
                seen=based_on,
                live=current.version.version,
                changes=self.changes_since(based_on, current),
            )
        )

    def _store(
        self,
        slug: str,
        current: Current | None,
        change: Change,
        verified: Verified,
        options: PublishOptions,
        upload: Upload,
    ) -> Publication:
        live, number = (current.problem, current.version.version) if current else (None, 0)
        problem, report, edits = verified.problem, verified.report, change.edits_left
        if change.imported:
            report = report.with_import(change.imported)
        else:
            edits = differing_parts(live, problem).union(current.edits if current else ())
        starts_hidden = not live and (options.starts_hidden or not self.author.is_admin)
        version = self.catalog.store_version(
            slug,
            problem,
            change.problem.fingerprint(),
            upload,
            number,
            dry_run=options.dry_run,
            edits=edits,
            listed=options.listed,
            visibility=options.visibility or (Visibility.HIDDEN if starts_hidden else None),
            author_id=self.author.owner_id,
        )
        if live and version > number and not options.dry_run:
            with self.catalog.database.write() as connection:
                announce_problem(connection, self.hub, slug)
        differences = describe_differences(live, problem) if live and version > number else []
        if current and options.visibility not in (None, current.visibility):
            differences.append(_NOW_HIDDEN if options.visibility is Visibility.HIDDEN else _NOW_PUBLIC)
        if current and options.listed not in (None, current.listed):
            differences.append(_NOW_LISTED if options.listed else _NOW_UNLISTED)
        elif current and not current.listed:
            report.warnings.append(_STILL_UNLISTED)
        return Publication(version, not current, version > number, differences, report)

    async def _verify_change(self, change: Change, upload: Upload) -> Verified:
        """An upload that fails as it is may pass without a part that its reader doubts."""
        if not change.needs_verifying:
            return Verified(problem=change.problem, report=Report())
        try:
            return await self.verify(change.problem, upload)
        except ProblemError as error:
            failure, first_cause = error, error.message
        for fallback in change.imported.fallbacks if change.imported else ():
            try:
                verified = await self.verify(fallback.apply(change.problem), upload)
            except ProblemError as error:
                failure = error
            else:
                verified.report.warnings.append(prefixed(fallback.remark, first_cause))
                return verified
        raise failure

    async def verify(self, problem: Problem, upload: Upload, *, is_whole: bool = True) -> Verified:
        task = VerifyTask(
            owner=self.owner,
            problem=problem,
            upload=upload.id,
            progress_id=self.progress_id,
            is_whole=is_whole,
        )
        return await self.queue.perform(task)

    @asynccontextmanager
    async def upload(self) -> AsyncIterator[Upload]:
        upload = await run_in_threadpool(Upload.begin, self.catalog.store)
        try:
            yield upload
        finally:
            with anyio.CancelScope(shield=True):
                await run_in_threadpool(upload.close)


def _require_same_kind(problem: Problem, live: Problem) -> None:
    if bool(problem.questions) != bool(live.questions) or (problem.questions and problem.cases):
        raise Conflict(
            msg(
                "kind_of_problem_fixed",
                "A quiz and a programming problem cannot replace each other. Choose another short name.",
            )
        )


def _fitted_to(current: Current | None, change: Change) -> Change:
    """Keeps a derived time limit derived, and taught hints taught. An export states both as the problem's."""
    if not current:
        return change
    problem, live = change.problem, current.problem
    _require_same_kind(problem, live)
    if problem.time_limit_ms is not None:
        rule = live.limit_rule if problem.time_limit_ms == live.time_limit_ms else None
        problem = problem.model_copy(update={"limit_rule": rule})
    exported = [each.name for each in problem.mistakes if current.taught.get(each.name) == each]
    return replace(change, problem=without_mistakes(problem, exported))


def _check_undone_edits(change: Change, current: Current | None, overwrite: bool) -> list[Message]:
    """Refuses an upload that would undo edits made on the server or, if it may, warns of them."""
    if not (current and change.imported):
        return []
    undone = current.edits & differing_parts(current.problem, change.problem)
    undone |= {(MISTAKE, each.name) for each in change.problem.mistakes if each.name in current.taught}
    if (edits := describe_parts(undone)) and not overwrite:
        raise Conflict(
            msg(
                "upload_undoes_edits",
                "This upload would undo edits made on the server: {edits}. "
                "To publish it all the same, choose to overwrite them.",
                edits=edits,
            )
        )
    return [msg("upload_overwrites", "this undoes edits of: {parts}", parts=edits)] if edits else []


@contextmanager
def scratch_store(scratch: Path) -> Iterator[BlobStore]:
    with tempfile.TemporaryDirectory(prefix="upload-", dir=scratch) as folder:
        yield FolderStore(Path(folder))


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
    """A nameless file with the package of an earlier version, or of the live one with its taught hints."""
    current = catalog.require_current(slug)
    mistakes = tuple(catalog.known_mistakes(slug).values())
    problem = earlier or current.problem.model_copy(update={"mistakes": mistakes})
    file = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
    write_package(problem, catalog.store, file, slug, current.visibility)
    file.seek(0)
    return file
