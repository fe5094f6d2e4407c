"""Publishes the problems that ship with the release, as a server starts.

A problem's row holds a stamp of the files that it was read from, so a start reads only what has changed.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

import judge
from app.core.bundled import built_in_packages
from app.problems.catalog import Catalog, Superseded
from app.problems.tables import LIVE_VERSIONS, problems, versions
from app.problems.uploads import Upload
from judge.model.blobs import MemoryStore
from judge.model.messages import msg
from judge.model.problem import Problem, ProblemError
from judge.packages import read_package


class _Package(NamedTuple):
    slug: str
    folder: Path
    stamp: str
    live_version: int  # 0 if there is none


def load_built_ins(catalog: Catalog) -> list[str]:
    """Publishes each package that is new or has changed, and returns the slugs of those that it read."""
    if not (outdated := _outdated(catalog)):
        return []
    files = MemoryStore()
    read = {each: _read(each.folder, files) for each in outdated}
    with closing(Upload.begin(catalog.store)) as upload:
        upload.stage((blob for problem in read.values() for blob in problem.blobs()), files)
        for package, problem in read.items():
            with suppress(Superseded):  # an admin has just published there, through another server
                catalog.store_version(
                    package.slug, problem, problem.fingerprint(), upload, package.live_version, built_in=True
                )
    with catalog.database.write() as connection:
        connection.execute(
            problems.update().where(problems.c.slug == sa.bindparam("key")),
            [{"key": each.slug, "package_stamp": each.stamp} for each in outdated],
        )
    return [each.slug for each in outdated]


def _outdated(catalog: Catalog) -> list[_Package]:
    """The packages to read. A slug that an admin has made their own is left alone."""
    folders, outdated = built_in_packages(), []
    query = sa.select(problems, versions.c.built_in).select_from(LIVE_VERSIONS)
    with catalog.database.read() as connection:
        stored = {row.slug: row for row in connection.execute(query.where(problems.c.slug.in_(folders)))}
    reader = _stamp(Path(judge.__file__).parent)  # another release may read the same files differently
    for slug, folder in folders.items():
        row, stamp = stored.get(slug), _stamp(folder) + reader
        if row is None or (row.built_in and row.package_stamp != stamp):
            outdated.append(_Package(slug, folder, stamp, row.version if row else 0))
    return outdated


def _stamp(folder: Path) -> str:
    return hashlib.sha256(repr(sorted(_file_states(folder))).encode()).hexdigest()


def _file_states(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    """Each file's path, size and time of change, which unlike that of modification no installer can set."""
    for entry in list(os.scandir(folder)):
        if not entry.is_dir():
            yield entry.path, entry.stat().st_size, entry.stat().st_ctime_ns
        elif entry.name != "__pycache__":
            yield from _file_states(entry.path)


def _read(package: Path, files: MemoryStore) -> Problem:
    problem = read_package(package, files, encoding="utf-8").problem
    if not problem.is_complete:
        raise ProblemError(
            msg(
                "built_in_incomplete",
                "{package} lacks answers or a time limit; add it with `problem push`.",
                package=package,
            )
        )
    return problem
