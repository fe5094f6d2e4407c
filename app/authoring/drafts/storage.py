"""Drafts in the database. Each change is one transaction, and raises the draft's revision by one."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.access.rights import edits
from app.accounts.schemas import User
from app.authoring.drafts.tree import DraftFile, Tree, changed_meanwhile
from app.core.database import now
from app.core.errors import NotFound, TooLarge
from app.problems.catalog import Catalog
from app.problems.tables import draft_files, drafts
from app.problems.uploads import Upload, sweep
from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.packages import limits
from judge.packages.icpc.manifest import CURRENT, MANIFEST
from judge.packages.icpc.writer import package_files, yaml_text
from judge.packages.quiz import QUESTIONS
from judge.packages.quiz.reader import is_quiz
from judge.packages.tree import check_entry_count

_OPENING_LOCK = 0x6472616674  # any number that every node agrees on, and that is no user's id
_EXACT = yaml_text({"output_validator_args": ["case_sensitive"]})
_BLANK = {
    MANIFEST: yaml_text(
        {
            "problem_format_version": CURRENT,
            "limits": {"time_limit": 1, "memory": limits.DEFAULT_MEMORY_LIMIT_MB},
        }
    ),
    "data/sample/test_group.yaml": _EXACT,
    "data/secret/test_group.yaml": _EXACT,
    "data/sample/01.in": "",
}
_BLANK_QUIZ = {MANIFEST: "", f"{QUESTIONS}.en.md": ""}


@dataclass
class Draft:
    id: str
    slug: str  # empty until a new problem is given one
    based_on: int  # the version that it was opened from or last published as; 0 for a new problem
    revision: int
    published_revision: int | None  # the revision that equals the version `based_on`
    updated_at: datetime
    owner_id: int | None
    tree: Tree

    @property
    def is_published(self) -> bool:
        return self.revision == self.published_revision

    @property
    def is_quiz(self) -> bool:
        return is_quiz(self.tree.entries)


@dataclass(frozen=True)
class Drafts:
    catalog: Catalog

    def create(self, author: User, *, quiz: bool = False) -> Draft:
        with self.catalog.database.write() as connection:
            draft = self._load(connection, _insert(connection, "", author.owner_id))
            for path, text in (_BLANK_QUIZ if quiz else _BLANK).items():
                draft.tree.write(path, text)
            _store(connection, draft)
        return draft

    def open(self, slug: str) -> Draft:
        """A problem's one draft. Unless that has unpublished changes, it holds the live version."""
        current = self.catalog.require_current(slug)
        database, version = self.catalog.database, current.version.version
        existing = self.of_problem(slug)
        if existing and (existing.based_on == version or not existing.is_published):
            return existing
        texts, blobs = package_files(current.problem, self.catalog.store, slug, current.visibility)
        with closing(Upload.begin(self.catalog.store)) as upload:
            long = {path: text for path, text in texts.items() if len(text) > limits.MAX_TEXT_BYTES}
            blobs |= {path: upload.put([texts.pop(path).encode()]) for path in long}
            with database.write() as connection:
                database.lock_until_commit(connection, _OPENING_LOCK)
                id = connection.scalar(_draft_of(slug)) or _insert(connection, slug)
                draft = self._load(connection, id, for_update=True)
                if draft.based_on and not draft.is_published:
                    return draft
                for path in draft.tree.entries.keys() - texts.keys() - blobs.keys():
                    draft.tree.remove(path)
                for path, text in texts.items():
                    draft.tree.write(path, text)
                for path, blob in blobs.items():
                    draft.tree.put(path, DraftFile(blob))
                draft.based_on, draft.published_revision = version, draft.revision + 1
                _store(connection, draft)
        return draft

    def get(self, id: str) -> Draft:
        with self.catalog.database.read() as connection:
            return self._load(connection, id)

    def require_own(self, viewer: User, id: str) -> None:
        with self.catalog.database.read() as connection:
            if not connection.scalar(sa.select(drafts.c.id).where(drafts.c.id == id, _is_open_to(viewer))):
                raise _no_such_draft()

    def of_problem(self, slug: str) -> Draft | None:
        with self.catalog.database.read() as connection:
            id = connection.scalar(_draft_of(slug))
            return self._load(connection, id) if id else None

    def unpublished(self, viewer: User) -> list[Draft]:
        """The viewer's drafts with changes, latest first. Of their files, only problem.yaml is loaded."""
        query = drafts.select().where(drafts.c.revision.is_distinct_from(drafts.c.published_revision))
        query = query.where(_is_open_to(viewer))
        with self.catalog.database.read() as connection:
            return [
                Draft(**row._asdict(), tree=self._tree(connection, row.id, draft_files.c.path == MANIFEST))
                for row in connection.execute(query.order_by(drafts.c.updated_at.desc())).all()
            ]

    @contextmanager
    def editing(self, id: str, seen: int | None = None) -> Iterator[Draft]:
        """Stores what the block changes. Refuses to touch a file that is newer than the revision `seen`."""
        with self.catalog.database.write() as connection:
            draft = self._load(connection, id, for_update=True)
            slug = draft.slug
            unseen = {
                path
                for path, entry in draft.tree.entries.items()
                if seen is not None and entry.revision > seen
            }
            yield draft
            if draft.tree.changed & unseen:
                raise changed_meanwhile()
            if draft.tree.changed or draft.slug != slug:
                _store(connection, draft)

    def put_files(self, id: str, files: Mapping[str, Blob | None], seen: int | None) -> Draft:
        """Adds files whose data an open upload has staged, and removes those given as None."""
        with self.editing(id, seen) as draft:
            for path, blob in files.items():
                if blob:
                    draft.tree.put(path, DraftFile(blob))
                else:
                    draft.tree.remove(path)
        return draft

    def mark_published(self, draft: Draft, version: int) -> None:
        """Changes that came after this state of the draft stay unpublished."""
        values = {"slug": draft.slug, "based_on": version, "published_revision": draft.revision}
        with self.catalog.database.write() as connection:
            connection.execute(drafts.update().where(drafts.c.id == draft.id).values(values))

    def discard(self, id: str, seen: int | None) -> None:
        with self.catalog.database.write() as connection:
            if seen not in (None, self._load(connection, id, for_update=True).revision):
                raise changed_meanwhile()
            connection.execute(drafts.delete().where(drafts.c.id == id))
        sweep(self.catalog.database)

    def _load(self, connection: sa.Connection, id: str, *, for_update: bool = False) -> Draft:
        query = drafts.select().where(drafts.c.id == id)
        if (row := connection.execute(query.with_for_update() if for_update else query).first()) is None:
            raise _no_such_draft()
        return Draft(**row._asdict(), tree=self._tree(connection, id))

    def _tree(self, connection: sa.Connection, id: str, *conditions: sa.ColumnElement[bool]) -> Tree:
        rows = connection.execute(draft_files.select().where(draft_files.c.draft == id, *conditions))
        entries = {
            path: DraftFile(Blob(digest=digest, size=size), content, revision)
            for _, path, digest, size, content, revision in rows
        }
        return Tree(self.catalog.store, entries)


def _no_such_draft() -> NotFound:
    return NotFound(msg("draft_missing", "There is no such draft. It may have been discarded."))


def _is_open_to(viewer: User) -> sa.ColumnElement[bool]:
    """A new problem's draft is its author's, and any other is shared by the problem's editors."""
    is_own = sa.true() if viewer.is_admin else drafts.c.owner_id == viewer.id
    return ((drafts.c.based_on == 0) & is_own) | ((drafts.c.based_on > 0) & edits(viewer, drafts.c.slug))


def _draft_of(slug: str) -> sa.Select[str]:
    return sa.select(drafts.c.id).where(drafts.c.slug == slug, drafts.c.based_on > 0)


def _insert(connection: sa.Connection, slug: str, owner_id: int | None = None) -> str:
    id = secrets.token_hex(16)
    new = drafts.insert().values(id=id, slug=slug, owner_id=owner_id)
    connection.execute(new.values(based_on=0, revision=0, updated_at=now()))
    return id


def _store(connection: sa.Connection, draft: Draft) -> None:
    tree = draft.tree
    _check_size(tree)
    draft.revision, draft.updated_at = draft.revision + 1, now()
    values = {column.name: getattr(draft, column.name) for column in drafts.c if not column.primary_key}
    connection.execute(drafts.update().where(drafts.c.id == draft.id).values(values))
    if tree.changed:
        old = draft_files.delete().filter_by(draft=draft.id, path=sa.bindparam("old"))
        connection.execute(old, [{"old": path} for path in tree.changed])
    if rows := [
        {"path": path, "content": entry.content, **vars(entry.blob)}
        for path in tree.changed
        if (entry := tree.entries.get(path))
    ]:
        connection.execute(draft_files.insert().values(draft=draft.id, revision=draft.revision), rows)


def _check_size(tree: Tree) -> None:
    check_entry_count(len(tree.entries))
    typed = sum(len(entry.content or b"") for entry in tree.entries.values())
    stored = sum(blob.size for blob in {entry.blob for entry in tree.entries.values()})
    if typed > limits.MAX_TEXT_TOTAL_BYTES or stored > limits.MAX_LINKED_BYTES:
        raise TooLarge(
            msg(
                "draft_too_large",
                "A draft may hold {typed} of typed text, and {stored} in all.",
                typed=limits.in_units(limits.MAX_TEXT_TOTAL_BYTES),
                stored=limits.in_units(limits.MAX_LINKED_BYTES),
            )
        )
