"""An upload's data, from its arrival until it is published or removed.

A worker verifies a problem from the database, so the data is staged there first, in short transactions. The
upload claims each blob that it uses. Publishing keeps its blobs for good. Closing it removes those that are
only staged, and that no other upload claims and no draft holds. One lock orders these steps across nodes.
"""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

import sqlalchemy as sa

from app.core.database import Database, now, upsert
from app.problems.store import DatabaseStore
from app.problems.tables import blob_chunks, blob_claims, blobs, draft_files, uploads
from judge.model.blobs import CHUNK_BYTES, Blob, BlobStore
from judge.model.messages import msg
from judge.model.problem import ProblemError

_STAGING_LOCK = 0x626C6F6273  # any number that every node agrees on, and that is no user's id
_TRANSACTION_BYTES = 8 * CHUNK_BYTES
_CHUNKS_PER_DELETE = 64
_ABANDONED_AFTER = timedelta(hours=6)  # only a node that died leaves an upload open

_IS_STAGED = blobs.c.staged_at.is_not(None)
_IS_UNCLAIMED = sa.and_(
    _IS_STAGED, *(~sa.exists().where(each.c.digest == blobs.c.digest) for each in (blob_claims, draft_files))
)


class Upload(BlobStore):
    """The store as one upload sees it. Any node can make one from the `id`."""

    def __init__(self, store: DatabaseStore, id: str) -> None:
        self._store, self._database, self.id = store, store.database, id

    @classmethod
    def begin(cls, store: DatabaseStore) -> "Upload":
        upload = cls(store, secrets.token_hex(16))
        with store.database.write() as connection:
            connection.execute(uploads.insert().values(id=upload.id, started_at=now()))
        return upload

    def read(self, blob: Blob) -> bytes:
        return self._store.read(blob)

    def chunks(self, blob: Blob) -> Iterator[bytes]:
        return self._store.chunks(blob)

    def put(self, chunks: Iterable[bytes]) -> Blob:
        return self.put_all([b"".join(chunks)])[0]

    def put_all(self, contents: Sequence[bytes]) -> list[Blob]:
        def pieces(data: bytes) -> Iterator[bytes]:
            return (data[at : at + CHUNK_BYTES] for at in range(0, len(data), CHUNK_BYTES))

        stored = list(map(Blob.of, contents))
        self._stage({blob.digest: pieces(data) for blob, data in zip(stored, contents, strict=True)})
        return stored

    def stage(self, wanted: Iterable[Blob], source: BlobStore) -> None:
        self._stage({blob.digest: source.chunks(blob) for blob in wanted})

    def keep(self, connection: sa.Connection, wanted: Iterable[Blob]) -> None:
        """Makes these blobs permanent, in the transaction that publishes their problem."""
        self._lock_while_open(connection)
        if rows := [{"kept": digest} for digest in {blob.digest for blob in wanted}]:
            keeping = blobs.update().where(blobs.c.digest == sa.bindparam("kept")).values(staged_at=None)
            connection.execute(keeping, rows)

    def close(self) -> None:
        """Removes what only this upload needed. Whoever still writes to it gets a ProblemError."""
        with _locked(self._database) as connection:
            connection.execute(uploads.delete().where(uploads.c.id == self.id))
        sweep(self._database)

    def _stage(self, contents: dict[str, Iterator[bytes]]) -> None:
        if not contents:
            return
        batch: list[dict[str, object]] = []
        size = 0
        # All of a staged blob is written again, since another upload may have left only a part of it.
        for digest in self._claim(contents):
            for position, chunk in enumerate(contents[digest]):
                batch.append({"digest": digest, "position": position, "data": chunk})
                size += len(chunk)
                if size >= _TRANSACTION_BYTES:
                    self._insert(batch)
                    batch, size = [], 0
        if batch:
            self._insert(batch)

    def _claim(self, digests: Iterable[str]) -> list[str]:
        """Claims these blobs, and returns those that no published problem has."""
        rows = [{"digest": digest} for digest in digests]
        with self._database.write() as connection:
            self._lock_while_open(connection)
            connection.execute(
                upsert(connection, blobs).values(staged_at=now()).on_conflict_do_nothing(), rows
            )
            connection.execute(
                upsert(connection, blob_claims).values(upload=self.id).on_conflict_do_nothing(), rows
            )
            staged = set(connection.scalars(sa.select(blobs.c.digest).where(_IS_STAGED)))
        return [row["digest"] for row in rows if row["digest"] in staged]

    def _insert(self, chunks: list[dict[str, object]]) -> None:
        with self._database.write() as connection:
            self._lock_while_open(connection)
            connection.execute(upsert(connection, blob_chunks).on_conflict_do_nothing(), chunks)

    def _lock_while_open(self, connection: sa.Connection) -> None:
        self._database.lock_until_commit(connection, _STAGING_LOCK)
        if not connection.scalar(sa.exists().where(uploads.c.id == self.id).select()):
            raise ProblemError(
                msg("upload_closed", "The upload was interrupted or took too long. Send it again.")
            )


def sweep(database: Database) -> None:
    """Removes abandoned uploads and unclaimed staged blobs, a little at a time so that others can write."""
    with _locked(database) as connection:
        connection.execute(uploads.delete().where(uploads.c.started_at < now() - _ABANDONED_AFTER))
    key = blob_chunks.c.digest, blob_chunks.c.position
    unclaimed = blob_chunks.c.digest.in_(sa.select(blobs.c.digest).where(_IS_UNCLAIMED))
    some = sa.select(*key).where(unclaimed).limit(_CHUNKS_PER_DELETE).correlate(None)
    while True:
        with _locked(database) as connection:
            deleted = connection.execute(blob_chunks.delete().where(sa.tuple_(*key).in_(some))).rowcount
            if deleted < _CHUNKS_PER_DELETE:
                connection.execute(blobs.delete().where(_IS_UNCLAIMED))
                return


@contextmanager
def _locked(database: Database) -> Iterator[sa.Connection]:
    with database.write() as connection:
        database.lock_until_commit(connection, _STAGING_LOCK)
        yield connection
