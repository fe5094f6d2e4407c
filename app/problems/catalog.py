"""Finds and publishes versions of problems."""

import functools
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel

from app.access import ProblemFacts
from app.bundled import built_in_packages
from app.database import Database, now, upsert
from app.errors import Conflict, NotFound
from app.problems import SLUG_PATTERN
from app.problems.store import DatabaseStore
from app.problems.tables import problems, versions
from judge.blobs import FolderStore
from judge.grading import Grader
from judge.packages import read_package
from judge.problem import Difficulty, Problem, ProblemError, Text
from judge.stored_problem import dump_problem, load_problem

_VERSIONS_IN_MEMORY = 256
_LIVE = sa.select(problems.c.version).where(problems.c.slug == sa.bindparam("slug"))
_FACTS = _LIVE.add_columns(problems.c.listed, versions.c.built_in).join(
    versions, sa.and_(versions.c.slug == problems.c.slug, versions.c.version == problems.c.version)
)


class Version(NamedTuple):
    slug: str
    version: int


class Publication(NamedTuple):
    version: int
    is_new: bool  # no problem was listed under this slug
    changed: bool


class Summary(BaseModel):
    title: Text
    tags: tuple[str, ...]
    difficulty: Difficulty | None
    time_limit_ms: int
    memory_limit_mb: int


def no_such_problem(slug: str) -> NotFound:
    return NotFound(f"There is no problem {slug!r}.")


def find_live(connection: sa.Connection, slug: str) -> tuple[Version, ProblemFacts]:
    """A problem's live version, listed or not, with what decides who may open it."""
    row = connection.execute(_FACTS, {"slug": slug}).first() if re.fullmatch(SLUG_PATTERN, slug) else None
    if row is None:
        raise no_such_problem(slug)
    return Version(slug, row.version), ProblemFacts(listed=row.listed, built_in=row.built_in)


def live_version(connection: sa.Connection, slug: str, *, even_unlisted: bool = False) -> Version:
    version, facts = find_live(connection, slug)
    if not (facts.listed or even_unlisted):
        raise no_such_problem(slug)
    return version


class Catalog:
    def __init__(self, database: Database, cache_bytes: int) -> None:
        self.database = database
        self.store = DatabaseStore(database, cache_bytes)
        # Versions never change, so nothing cached here can go stale.
        self.grader = functools.lru_cache(_VERSIONS_IN_MEMORY)(self._load)

    def live(self, slug: str, *, even_unlisted: bool = False) -> Version:
        with self.database.read() as connection:
            return live_version(connection, slug, even_unlisted=even_unlisted)

    def problem(self, version: Version) -> Problem:
        return self.grader(version).examiner.problem

    def publish(
        self,
        slug: str,
        problem: Problem,
        given_fingerprint: str,
        *,
        built_in: bool = False,
        dry_run: bool = False,
        based_on: int | None = None,
    ) -> Publication:
        """Makes `problem`, whose data has been staged, the live version. An unlisted built-in stays so."""
        summary = Summary.model_validate(problem, from_attributes=True).model_dump_json()
        with self.database.write() as connection:
            blank = {"version": 0, "listed": built_in, "submissions": 0, "accepted": 0, "summary": summary}
            connection.execute(
                upsert(connection, problems).values(slug=slug, **blank).on_conflict_do_nothing()
            )
            this = problems.c.slug == slug
            number, listed = connection.execute(
                sa.select(problems.c.version, problems.c.listed).where(this).with_for_update(key_share=True)
            ).one()
            if based_on is not None and (based_on != number or not listed):
                raise Conflict(
                    f"Someone else has just changed {slug}. Look at it again, and repeat your edit."
                )
            live = _version_row(connection, Version(slug, number))
            changed = not _holds(live, problem, given_fingerprint)
            if changed:
                number += 1
                self.store.keep(connection, problem.blobs())
                connection.execute(
                    versions.insert().values(
                        slug=slug,
                        version=number,
                        built_in=built_in,
                        fingerprint=problem.fingerprint(),
                        given_fingerprint=given_fingerprint,
                        created_at=now(),
                        body=dump_problem(problem),
                    )
                )
                connection.execute(problems.update().where(this).values(version=number, summary=summary))
            if not built_in:
                connection.execute(problems.update().where(this).values(listed=True))
            if dry_run:
                connection.rollback()
        return Publication(number, is_new=not listed, changed=changed)

    def unlist(self, slug: str) -> None:
        with self.database.write() as connection:
            live_version(connection, slug)
            connection.execute(problems.update().where(problems.c.slug == slug).values(listed=False))

    def load_built_ins(self) -> None:
        """Publishes each package that is new or has changed, unless an admin has made it their own."""
        for slug, package in built_in_packages().items():
            with self.database.read() as connection:
                live = _version_row(connection, Version(slug, connection.scalar(_LIVE, {"slug": slug}) or 0))
            if live and not live.built_in:
                continue
            with tempfile.TemporaryDirectory(prefix="emberjudge-") as folder:
                files = FolderStore(Path(folder))
                problem = read_package(package, files).problem
                if not problem.is_complete:
                    raise ProblemError(
                        f"{package} lacks answers or a time limit; add it with `problem push`."
                    )
                if not _holds(live, problem, problem.fingerprint()):
                    self.store.stage(problem.blobs(), files)
                    self.publish(slug, problem, problem.fingerprint(), built_in=True)

    def _load(self, version: Version) -> Grader:
        with self.database.read() as connection:
            body = connection.execute(sa.select(versions.c.body).filter_by(**version._asdict())).scalar_one()
        return Grader(load_problem(body), self.store)


def _holds(row: sa.Row[bool, str, str] | None, problem: Problem, given_fingerprint: str) -> bool:
    """Whether a stored version is this problem, or was completed from the same upload.

    Its fingerprints may be those of an older format, so the upgraded body has the last word.
    """
    return row is not None and (
        row.given_fingerprint == given_fingerprint or load_problem(row.body) == problem
    )


def _version_row(connection: sa.Connection, version: Version) -> sa.Row[bool, str, str] | None:
    columns = versions.c.built_in, versions.c.given_fingerprint, versions.c.body
    return connection.execute(sa.select(*columns).filter_by(**version._asdict())).first()
