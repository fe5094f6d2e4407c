"""Finds and stores versions of problems."""

import functools
import json
import re
import sys
import threading
from collections.abc import Callable, Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa
from cachetools import LRUCache, cached

from app.access import Access, ProblemFacts, accesses
from app.access.tables import editors
from app.accounts.schemas import User
from app.core.database import Database, now, upsert
from app.core.errors import Forbidden, Invalid, NotFound
from app.problems import SLUG_PATTERN
from app.problems.editing import Part
from app.problems.previews import Preview, store_preview
from app.problems.store import DatabaseStore
from app.problems.tables import (
    IS_A_QUIZ,
    LIVE_VERSIONS,
    previews,
    problems,
    solvers,
    taught_mistakes,
    versions,
)
from app.problems.uploads import Upload, sweep
from app.queue.queue import Queue
from app.seats import CLOSED_IN_LAB
from judge.grading import Grader
from judge.languages import missing_language
from judge.model.messages import msg
from judge.model.problem import Mistake, Problem, Visibility
from judge.model.results import Hint
from judge.model.stored_problem import dump_problem, load_problem

VERSION_CACHE_BYTES = 64 << 20
# What a loaded version takes at most, beside its texts. A test holds these to the real figures.
_BYTES_PER_VERSION, _BYTES_PER_CASE, _BYTES_PER_EXAMPLE = 16_000, 3000, 600
_FACTS = (
    sa.select(problems.c.version, problems.c.listed, problems.c.hidden, versions.c.built_in, IS_A_QUIZ)
    .select_from(LIVE_VERSIONS)
    .where(problems.c.slug == sa.bindparam("slug"))
)
_TAUGHT = (
    sa.select(taught_mistakes.c.name, taught_mistakes.c.body)
    .where(taught_mistakes.c.slug == sa.bindparam("slug"))
    .order_by(taught_mistakes.c.name)
)


class Version(NamedTuple):
    slug: str
    version: int


class Current(NamedTuple):
    version: Version
    problem: Problem
    listed: bool
    visibility: Visibility
    edits: set[Part]  # what was changed on the server since an upload last stated it
    taught: dict[str, Mistake]


class Superseded(Exception):
    """Another version went live while this one was being made."""


class _Loaded(NamedTuple):
    grader: Grader
    size: int  # estimated bytes in memory


def no_such_problem(slug: str) -> NotFound:
    return NotFound(msg("problem_missing", "There is no problem {slug!r}.", slug=slug))


def visibility_of(hidden: bool) -> Visibility:
    return Visibility.HIDDEN if hidden else Visibility.PUBLIC


def find_live(connection: sa.Connection, slug: str) -> tuple[Version, ProblemFacts]:
    """A problem's live version, listed or not, with what decides who may open it."""
    row = connection.execute(_FACTS, {"slug": slug}).first() if re.fullmatch(SLUG_PATTERN, slug) else None
    if row is None:
        raise no_such_problem(slug)
    return Version(slug, row.version), ProblemFacts(*row[1:])


def open_live(
    connection: sa.Connection, viewer: User | None, slug: str, now: datetime
) -> tuple[Version, Access]:
    """A problem's live version for someone who would read it, run on it or submit to it."""
    version, facts = find_live(connection, slug)
    access = accesses(connection, viewer, {slug: facts}, now)[slug]
    if not access.may_open:
        raise Forbidden(CLOSED_IN_LAB) if facts.is_public else no_such_problem(slug)
    return version, access


def live_version(connection: sa.Connection, slug: str) -> Version:
    """A problem's live version for its editors' work, listed or not."""
    return find_live(connection, slug)[0]


class Catalog:
    def __init__(self, database: Database, cache_bytes: int) -> None:
        self.database = database
        self.after_new_version: list[Callable[[str], object]] = []  # each is given the problem's slug
        self.store = DatabaseStore(database, cache_bytes)
        # Versions never change, so none can go stale. One that is over the budget displaces all others.
        cache = LRUCache[object, _Loaded](
            VERSION_CACHE_BYTES, lambda each: min(each.size, VERSION_CACHE_BYTES)
        )
        self._loaded = cached(cache, condition=threading.Condition())(self._load)
        self._judging_fingerprint = functools.lru_cache(10_000)(
            lambda version: self.problem(version).judging_fingerprint()
        )

    def grader(self, version: Version) -> Grader:
        return self._loaded(version).grader

    def open(self, viewer: User | None, slug: str) -> tuple[Version, Access]:
        with self.database.read() as connection:
            return open_live(connection, viewer, slug, now())

    def live(self, slug: str) -> Version:
        with self.database.read() as connection:
            return live_version(connection, slug)

    def current(self, slug: str) -> Current | None:
        """What a change to this problem starts from, or None if there is no such problem."""
        if not re.fullmatch(SLUG_PATTERN, slug):
            return None
        with self.database.read() as connection:
            row = connection.execute(problems.select().where(problems.c.slug == slug)).first()
        if row is None:
            return None
        version = Version(slug, row.version)
        edits, visibility = set(map(tuple, json.loads(row.edits or "[]"))), visibility_of(row.hidden)
        return Current(version, self.problem(version), row.listed, visibility, edits, self.taught(slug))

    def require_current(self, slug: str) -> Current:
        if (current := self.current(slug)) is None:
            raise no_such_problem(slug)
        return current

    def taught(self, slug: str) -> dict[str, Mistake]:
        """The known mistakes that were added on the server, by name."""
        with self.database.read() as connection:
            rows = connection.execute(_TAUGHT, {"slug": slug})
            return {name: Mistake.model_validate_json(body) for name, body in rows}

    def known_mistakes(self, slug: str) -> dict[str, Mistake]:
        """Those of the live version and the taught ones, by name."""
        return {each.name: each for each in self.problem(self.live(slug)).mistakes} | self.taught(slug)

    def current_hint(self, slug: str, stored: Hint | None) -> Hint | None:
        """A result's hint in the words that its mistake has now. A taught one that is gone has none."""
        if stored and stored.mistake:
            known = self.known_mistakes(slug)
            if mistakes := [known[name] for name in stored.mistakes if name in known]:
                return Hint.naming(mistakes)
        return stored if stored and stored.text else None

    def taught_for_naming(self, slug: str) -> list[Mistake]:
        """The taught mistakes without their hints, so that no result stores a text that could go stale."""
        return [each.model_copy(update={"hint": {}}) for each in self.taught(slug).values()]

    def judge_alike(self, first: Version, second: Version) -> bool:
        """Whether a result on one version holds on the other, as when only texts differ."""
        return first == second or self._judging_fingerprint(first) == self._judging_fingerprint(second)

    def problem(self, version: Version) -> Problem:
        return self.grader(version).runner.problem

    def require_language(self, version: Version, language: str, queue: Queue) -> None:
        if refusal := self.grader(version).runner.language_refusal(language):
            missing = missing_language(self.problem(version).languages, queue.language_names())
            raise Invalid(missing or refusal)

    def store_version(
        self,
        slug: str,
        problem: Problem,
        given_fingerprint: str,
        upload: Upload,
        based_on: int,
        *,
        built_in: bool = False,
        dry_run: bool = False,
        edits: Collection[Part] = (),
        listed: bool | None = None,
        visibility: Visibility | None = None,
        author_id: int | None = None,
    ) -> int:
        """Makes `problem` live unless it is so already, and returns its number. `upload` staged its data.

        Raises Superseded unless `based_on` is the live version's number, or 0 for a new problem.
        """
        preview = Preview.of(problem, self.store)
        live = self.problem(Version(slug, based_on)) if based_on else None
        with self.database.write() as connection:
            blank = {"version": 0, "listed": True, "submissions": 0, "accepted": 0, "summary": ""}
            connection.execute(
                upsert(connection, problems).values(slug=slug, **blank).on_conflict_do_nothing()
            )
            this = problems.c.slug == slug
            number: int = connection.execute(
                sa.select(problems.c.version).where(this).with_for_update(key_share=True)
            ).scalar_one()
            if number != based_on:
                raise Superseded
            if author_id and not number:
                connection.execute(editors.insert().values(problem=slug, user_id=author_id, is_author=True))
            stored = sa.select(versions.c.given_fingerprint).filter_by(slug=slug, version=number)
            is_same_upload = connection.scalar(stored) == given_fingerprint
            if not (live and _is_live_already(live, problem, is_same_upload)):
                number += 1
                upload.keep(connection, problem.blobs())
                connection.execute(
                    versions.insert().values(
                        slug=slug,
                        version=number,
                        built_in=built_in,
                        fingerprint=given_fingerprint if built_in else problem.fingerprint(),
                        given_fingerprint=given_fingerprint,
                        created_at=now(),
                        body=dump_problem(problem),
                    )
                )
                store_preview(connection, slug, problem, preview)
                if live and not built_in:
                    taken_over = taught_mistakes.c.name.in_([each.name for each in problem.mistakes])
                    connection.execute(taught_mistakes.delete().filter_by(slug=slug).where(taken_over))
                    if _has_unearned_solution(problem, live):
                        # A rejudge brings back those who solve this version too.
                        connection.execute(solvers.delete().where(solvers.c.problem == slug))
            state = {"version": number, "edits": json.dumps(sorted(edits))}
            connection.execute(
                problems.update().where(this).values(state | _availability(listed, visibility))
            )
            if dry_run:
                connection.rollback()
        for call in self.after_new_version if live and not dry_run else ():
            call(slug)
        return number

    def set_availability(
        self, slugs: Collection[str], *, listed: bool | None = None, visibility: Visibility | None = None
    ) -> int:
        """Sets what is given for all of these problems, and returns how many that changed."""
        values = _availability(listed, visibility)
        differs = sa.or_(sa.false(), *(problems.c[column] != value for column, value in values.items()))
        with self.database.write() as connection:
            for slug in slugs:
                live_version(connection, slug)
            change = problems.update().where(problems.c.slug.in_(slugs), differs).values(values)
            return connection.execute(change).rowcount if values else 0

    def prepare(self) -> None:
        """Removes abandoned uploads, and makes the previews that a migration has asked for."""
        sweep(self.database)
        lacking = (
            sa.select(problems.c.slug, problems.c.version)
            .outerjoin(previews)
            .where(previews.c.slug.is_(None))
        )
        with self.database.read() as connection:
            missing = [Version(*row) for row in connection.execute(lacking)]
        for version in missing:
            problem = load_problem(self._body(version))
            preview = Preview.of(problem, self.store)
            with self.database.write() as connection:
                store_preview(connection, version.slug, problem, preview)

    def _load(self, version: Version) -> _Loaded:
        body = self._body(version)
        problem = load_problem(body)
        taught = functools.partial(self.taught_for_naming, version.slug)
        return _Loaded(Grader(problem, self.store, more_mistakes=taught), bytes_in_memory(problem, body))

    def _body(self, version: Version) -> str:
        query = sa.select(versions.c.body).filter_by(**version._asdict())
        with self.database.read() as connection:
            body: str = connection.execute(query).scalar_one()
        return body


def _availability(listed: bool | None, visibility: Visibility | None) -> dict[str, object]:
    values = {"listed": listed, "hidden": visibility and visibility is Visibility.HIDDEN}
    return {column: value for column, value in values.items() if value is not None}


def bytes_in_memory(problem: Problem, body: str) -> int:
    """An estimate of what a version takes once loaded. Its texts count twice, since programs get compiled."""
    objects = len(problem.cases) * _BYTES_PER_CASE + len(problem.pool) * _BYTES_PER_EXAMPLE
    return _BYTES_PER_VERSION + objects + 2 * sys.getsizeof(body)


def _has_unearned_solution(new: Problem, old: Problem) -> bool:
    """Whether solvers of the old version would see a new solution, to cases that they have not passed."""
    is_new = new.editorial not in ({}, old.editorial) or (
        new.reference is not None and (old.reference is None or new.reference.source != old.reference.source)
    )
    return is_new and new.judging_fingerprint() != old.judging_fingerprint()


def _is_live_already(live: Problem, problem: Problem, is_same_upload: bool) -> bool:
    """Whether the live version is this problem. Verifying one upload twice may give two time limits, say.

    It may also find leeway that it could not find the first time, and that is worth a version.
    """
    gains_leeway = any(case.leeway for case in problem.cases) and not any(case.leeway for case in live.cases)
    return live == problem or (is_same_upload and not gains_leeway)
