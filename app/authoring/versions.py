"""A problem's history: its versions, what each changed, and going back to one."""

import difflib
from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.core.errors import NotFound
from app.core.schemas import Page
from app.core.translation import translate
from app.problems.catalog import Catalog, Current, Version, live_version
from app.problems.differences import describe_differences
from app.problems.editing import without_mistakes
from app.problems.publishing import Change, Publication, Publisher, PublishOptions
from app.problems.tables import versions
from judge.model.blobs import Blob, BlobStore
from judge.model.messages import msg
from judge.model.problem import Problem, Reveal
from judge.packages.icpc.writer import package_files

_MOST_COMPARED_BYTES = 64 * 1024  # of one file
_MOST_COMPARED_LINES = 2000  # since comparing can take quadratic time
_COMPARED_FILES = 60
_FROM_OPEN_TO_CLOSED = [Reveal.ALWAYS, Reveal.SOLVED, Reveal.NEVER]


class VersionSummary(BaseModel):
    version: int
    created_at: datetime
    built_in: bool


class FileChange(BaseModel):
    path: str
    change: Literal["added", "removed", "changed"]
    lines: list[str] | None = Field(description="A unified diff; null for a large file, or after many files.")


class VersionDetail(VersionSummary):
    changes_judging: bool = Field(description="Whether a program may score otherwise than on the one before.")
    summary: list[str] = Field(description="What differs from the one before, in sentences.")
    changes: list[FileChange] = Field(description="How its package differs from that of the one before.")


_SUMMARIES = sa.select(versions.c.version, versions.c.created_at, versions.c.built_in)


def list_versions(catalog: Catalog, slug: str, before: int | None, limit: int) -> Page[VersionSummary]:
    """The latest first."""
    with catalog.database.read() as connection:
        live = live_version(connection, slug).version
        query = _SUMMARIES.where(
            versions.c.slug == slug, versions.c.version < min(before or live + 1, live + 1)
        )
        rows = connection.execute(query.order_by(versions.c.version.desc()).limit(limit + 1))
        return Page.of([VersionSummary(**row._asdict()) for row in rows], limit, lambda each: each.version)


def problem_at(catalog: Catalog, version: Version) -> Problem:
    if not 1 <= version.version <= catalog.live(version.slug).version:
        raise NotFound(
            msg(
                "version_missing",
                "{slug} has no version {number}.",
                slug=version.slug,
                number=version.version,
            )
        )
    return catalog.problem(version)


def get_version(catalog: Catalog, version: Version, locale: str) -> VersionDetail:
    slug, number = version
    new, earlier = _files(catalog, version), Version(slug, number - 1)
    old = _files(catalog, earlier) if earlier.version else {}
    paths = [path for path in old.keys() | new.keys() if old.get(path) != new.get(path)]
    paths.sort(key=lambda path: (path.startswith("data/"), path))
    changes = [
        FileChange(
            path=path,
            change="added" if path not in old else "changed" if path in new else "removed",
            lines=_diff(catalog.store, old.get(path, ""), new.get(path, ""))
            if index < _COMPARED_FILES
            else None,
        )
        for index, path in enumerate(paths)
    ]
    (listed,) = list_versions(catalog, slug, number + 1, 1).items
    differences = describe_differences(catalog.problem(earlier), catalog.problem(version)) if old else []
    return VersionDetail(
        **vars(listed),
        changes_judging=bool(old) and not catalog.judge_alike(earlier, version),
        summary=[translate(each, locale) for each in differences],
        changes=changes,
    )


async def restore(publisher: Publisher, version: Version, based_on: int | None) -> Publication:
    """Publishes an earlier version as the next one. It was verified in its time."""
    earlier = await run_in_threadpool(problem_at, publisher.catalog, version)

    def lay_over(current: Current | None) -> Change:
        assert current
        problem = without_mistakes(_no_more_public(earlier, current.problem), current.taught)
        return Change(problem, needs_verifying=False)

    async with publisher.upload() as upload:
        return await publisher.publish(version.slug, lay_over, PublishOptions(based_on), upload)


def _no_more_public(old: Problem, live: Problem) -> Problem:
    """The old version, showing none of the live hidden cases, and its solution no sooner than now."""
    secret = {case.input for case in live.cases} - {case.input for case in live.cases if case.sample}
    exposed = {case.name: case for case in old.cases if case.sample and case.input in secret}
    cases = [case for case in old.cases if case.name not in exposed]
    if not old.groups:  # where there are groups, a sample earned nothing, and belongs to none
        inputs, names = {case.input for case in cases}, {case.name for case in cases}
        hidden: dict[str, object] = {
            "sample": False,
            "shown_input": None,
            "shown_answer": None,
            "explanation": {},
        }
        for case in exposed.values():
            name = f"secret/{case.name}"
            while name in names:
                name += "-again"
            if case.input not in inputs:
                cases.append(case.model_copy(update={"name": name, **hidden}))
    return old.model_copy(
        update={
            "reveal": max(old.reveal, live.reveal, key=_FROM_OPEN_TO_CLOSED.index),
            "cases": tuple(cases),
            "pool": tuple(each for each in old.pool if each.as_case().input not in secret),
            "transcripts": tuple(each for each in old.transcripts if each.name not in exposed),
            "deliberate_ties": tuple(name for name in old.deliberate_ties if name not in exposed),
        }
    )


def _files(catalog: Catalog, version: Version) -> dict[str, str | Blob]:
    texts, blobs = package_files(problem_at(catalog, version), catalog.store, version.slug)
    return {**texts, **blobs}


def _diff(store: BlobStore, *sides: str | Blob) -> list[str] | None:
    if any((each.size if isinstance(each, Blob) else len(each)) > _MOST_COMPARED_BYTES for each in sides):
        return None
    texts = [store.read(each).decode(errors="replace") if isinstance(each, Blob) else each for each in sides]
    if any("\0" in text or text.count("\n") > _MOST_COMPARED_LINES for text in texts):
        return None
    old, new = (text.removesuffix("\n").split("\n") if text else [] for text in texts)
    return list(difflib.unified_diff(old, new, lineterm=""))[2:]
