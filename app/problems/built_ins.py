"""Publishes the problems that ship with the release, as a server starts.

A problem's row holds a stamp of the files that it was read from, so a start reads only what has changed.
"""

from contextlib import closing, suppress

import sqlalchemy as sa

from app.problems import bank
from app.problems.catalog import Catalog, Superseded
from app.problems.tables import LIVE_VERSIONS, problems, versions
from app.problems.uploads import Upload


def load_built_ins(catalog: Catalog, read: bank.Reader = bank.read) -> list[str]:
    """Publishes each package that is new or has changed, and returns the slugs of those that it read."""
    if not (outdated := _outdated(catalog)):
        return []
    found, files = read(list(outdated))
    with closing(Upload.begin(catalog.store)) as upload:
        upload.stage((blob for problem, _ in found.values() for blob in problem.blobs()), files)
        for package, (problem, fingerprint) in found.items():
            with suppress(Superseded):  # an admin has just published there, through another server
                catalog.store_version(
                    package.slug, problem, fingerprint, upload, outdated[package], built_in=True
                )
    with catalog.database.write() as connection:
        connection.execute(
            problems.update().where(problems.c.slug == sa.bindparam("key")),
            [{"key": each.slug, "package_stamp": each.stamp} for each in outdated],
        )
    return [each.slug for each in outdated]


def _outdated(catalog: Catalog) -> dict[bank.Package, int]:
    """The packages to read, each with its live version or 0. One that an admin has replaced is left alone."""
    packages, outdated = bank.packages(), {}
    query = sa.select(problems, versions.c.built_in).select_from(LIVE_VERSIONS)
    query = query.where(problems.c.slug.in_([each.slug for each in packages]))
    with catalog.database.read() as connection:
        stored = {row.slug: row for row in connection.execute(query)}
    for package in packages:
        row = stored.get(package.slug)
        if row is None or (row.built_in and row.package_stamp != package.stamp):
            outdated[package] = row.version if row else 0
    return outdated
