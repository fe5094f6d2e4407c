"""Imports a collection: each problem is read, verified and published by itself, and gets a row of results.

A problem is recognised when it comes again. With the same content it is left alone, whatever has since been
done to it here. With the same name and title but other content, it is replaced only if that is asked for.
Any other problem that has its name, such as another teacher's, is a stranger,
and the newcomer takes the next free name.
"""

import hashlib
import itertools
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import anyio
import sqlalchemy as sa
from anyio.abc import TaskStatus
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, computed_field

from app.access.rights import edits
from app.core.errors import Conflict, Forbidden
from app.core.schemas import Failure
from app.core.translation import translate
from app.problems.publishing import Publisher, PublishOptions, SlugTaken, scratch_store
from app.problems.tables import versions
from judge.authoring.progress import Progress, no_progress
from judge.model.blobs import BlobStore
from judge.model.messages import msg
from judge.model.problem import ProblemError, Visibility, in_locale
from judge.packages import Imported
from judge.packages.collection import Member, open_collection
from judge.packages.names import simplified
from judge.packages.reading import read_member

_AT_ONCE = 4  # so that reading, writing and verifying overlap
_SHOWN_WARNINGS = 20

ImportStatus = Literal["created", "replaced", "unchanged", "exists", "refused"]


class Row(BaseModel):
    source: str = Field(description="Its folder in the zip, or its number in the XML.")
    title: str
    status: ImportStatus = Field(
        "refused", description="`exists`: it differs from ours, which was not replaced."
    )
    slug: str | None = None
    verified: bool | None = Field(None, description="Whether a solution passed. Null if none was tried.")
    changes: list[str] = Field([], description="What differs, if it was replaced.")
    warnings: list[str] = []
    error: Failure | None = None


class ImportResults(BaseModel):
    items: list[Row] = []
    dry_run: bool

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> dict[ImportStatus, int]:
        return Counter(row.status for row in self.items)


@dataclass(frozen=True)
class ImportOptions:
    upload: PublishOptions
    replace: bool
    time_limit_ms: int | None
    encoding: str | None


@dataclass
class Importer:
    """One import. `results` grows as it goes, so it is of use after a cancellation too."""

    publisher: Publisher
    options: ImportOptions
    locale: str
    results: ImportResults = field(init=False)
    _slugs: dict[str, str] = field(default_factory=dict)  # by the fingerprint of what was uploaded
    _claimed: set[str] = field(default_factory=set)  # by earlier problems of this file
    _failures: dict[str | None, Failure] = field(default_factory=dict)  # by the slug that was tried

    def __post_init__(self) -> None:
        self.results = ImportResults(dry_run=self.options.upload.dry_run)

    async def run(self, file: Path, progress: Progress = no_progress) -> ImportResults:
        """Raises ProblemError if the file as a whole cannot be read."""
        await run_in_threadpool(progress, msg("step_reading", "Reading the file"), 0)
        with ExitStack() as stack:
            members = await run_in_threadpool(
                stack.enter_context, open_collection(file, self.options.encoding)
            )
            await run_in_threadpool(self._load_fingerprints)
            advance = await run_in_threadpool(
                progress, msg("step_importing", "Importing problems"), len(members)
            )
            rows: dict[int, Row] = {}
            turns = anyio.Semaphore(_AT_ONCE)

            async def import_one(number: int, task_status: TaskStatus[None]) -> None:
                async with turns:
                    rows[number] = await self._import(members[number], task_status.started)
                await run_in_threadpool(advance)

            try:
                async with anyio.create_task_group() as group:
                    for number in range(len(members)):
                        await group.start(import_one, number)
            except ExceptionGroup as failures:
                # The storage or the workers have failed, so the other problems would fail too.
                raise failures.exceptions[0] from None
            finally:
                self.results.items = [self._with_shared_failure(rows[number]) for number in sorted(rows)]
        await run_in_threadpool(self._set_availability)
        return self.results

    async def _import(self, member: Member, let_next_begin: Callable[[], None]) -> Row:
        """Problems are read and named one at a time, so that their slugs follow from the file alone."""
        row = Row(source=member.source, title=member.title)
        with scratch_store(self.publisher.scratch) as files:
            try:
                try:
                    imported = await run_in_threadpool(self._read, member, files)
                    row.title = in_locale(imported.problem.title, self.locale)
                    row.slug, row.status = await run_in_threadpool(self._choose_slug, member, imported)
                finally:
                    let_next_begin()
                if row.status == "exists":
                    raise SlugTaken(row.slug)
                if row.status != "unchanged":
                    await self._publish(row, row.slug, imported, files)
            except (ProblemError, Conflict, Forbidden) as refusal:
                row.status = "exists" if isinstance(refusal, SlugTaken) else "refused"
                row.error = Failure(code=refusal.message.code, detail=translate(refusal.message, self.locale))
                self._failures[row.slug] = row.error
                row.slug = row.slug if isinstance(refusal, Conflict) else None
        return row

    def _set_availability(self) -> None:
        """What was asked for holds for the problems that were here already, too."""
        asked = self.options.upload
        slugs = [row.slug for row in self.results.items if row.slug and row.status == "unchanged"]
        if not asked.dry_run:
            self.publisher.catalog.set_availability(slugs, listed=asked.listed, visibility=asked.visibility)

    def _with_shared_failure(self, row: Row) -> Row:
        """A problem that the file holds twice is not here after all if its first copy was refused."""
        if row.status == "unchanged" and (error := self._failures.get(row.slug)):
            return Row(source=row.source, title=row.title, error=error)
        return row

    def _read(self, member: Member, files: BlobStore) -> Imported:
        limit_ms, encoding = self.options.time_limit_ms, self.options.encoding
        return read_member(member, files, time_limit_ms=limit_ms, title=member.source, encoding=encoding)

    def _choose_slug(self, member: Member, imported: Imported) -> tuple[str, ImportStatus]:
        """A problem's slug, and what is to happen there."""
        catalog, fingerprint = self.publisher.catalog, imported.problem.fingerprint()
        if slug := self._slugs.get(fingerprint):
            is_repeated = slug in self._claimed
            self._claimed.add(slug)
            return slug, "replaced" if self.options.replace and not is_repeated else "unchanged"
        name = _name_of(member, imported)
        for slug in itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2))):
            if slug not in self._claimed:
                current = catalog.current(slug)
                is_alike = current and current.problem.title == imported.problem.title
                if not current or (is_alike and self.publisher.may_replace(slug)):
                    break
        assert slug
        self._claimed.add(slug)
        if current and not self.options.replace:
            return slug, "exists"
        self._slugs[fingerprint] = slug
        return slug, "replaced" if current else "created"

    async def _publish(self, row: Row, slug: str, imported: Imported, files: BlobStore) -> None:
        options = self.options.upload
        if row.status == "created":
            options = replace(options, based_on=0, visibility=options.visibility or Visibility.HIDDEN)
        published, _ = await self.publisher.publish_imported(slug, imported, files, options, self.locale)
        row.status = row.status if published.changed else "unchanged"
        row.verified = published.report.verified if published.report.solutions else None
        row.changes = published.report.changes
        row.warnings = published.report.warnings[-_SHOWN_WARNINGS:]

    def _load_fingerprints(self) -> None:
        query = sa.select(versions.c.given_fingerprint, versions.c.slug)
        query = query.where(edits(self.publisher.author, versions.c.slug)).order_by(
            versions.c.created_at.desc()
        )
        with self.publisher.catalog.database.read() as connection:
            self._slugs = {row.given_fingerprint: row.slug for row in connection.execute(query)}


def _name_of(member: Member, imported: Imported) -> str:
    """Its id on the other judge, else its folder's name, else a name from its title."""
    folder = "" if member.item else member.source.rpartition("/")[2]
    if name := simplified(imported.name) or simplified(folder):
        return name[:56].lower()
    title = in_locale(imported.problem.title, "en")
    words = simplified(title)[:40].lower().rstrip("-")
    digest = hashlib.sha256(title.encode()).hexdigest()[:6]
    return words if words and title.isascii() else f"{words or 'p'}-{digest}"
