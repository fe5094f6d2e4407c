"""Case data in the database, so that a worker needs nothing else, with a bounded cache in front.

An upload stages its data first, in short transactions. Publishing keeps it; what is never published is swept.
"""

import threading
from collections.abc import Iterable, Iterator
from datetime import timedelta

import sqlalchemy as sa
from cachetools import LRUCache

from app.database import Database, now, upsert
from app.problems.tables import blob_chunks, blobs
from judge.blobs import CHUNK_BYTES, Blob, BlobStore

_TRANSACTION_BYTES = 8 * CHUNK_BYTES
_ENTRY_BYTES = 200  # what the cache spends on an entry besides its data
_STAGED_FOR = timedelta(hours=6)
_CHUNK = sa.select(blob_chunks.c.data).where(
    blob_chunks.c.digest == sa.bindparam("digest"), blob_chunks.c.position == sa.bindparam("position")
)


class DatabaseStore(BlobStore):
    def __init__(self, database: Database, cache_bytes: int) -> None:
        self._database = database
        self._cache: LRUCache[str, bytes] = LRUCache(cache_bytes, lambda data: len(data) + _ENTRY_BYTES)
        self._lock = threading.Lock()

    def read(self, blob: Blob) -> bytes:
        with self._lock:
            try:
                return self._cache[blob.digest]
            except KeyError:
                pass
        data = b"".join(self.chunks(blob))
        if len(data) + _ENTRY_BYTES <= self._cache.maxsize:
            with self._lock:
                self._cache[blob.digest] = data
        return data

    def chunks(self, blob: Blob) -> Iterator[bytes]:
        position = size = 0
        while size < blob.size:
            with self._database.read() as connection:
                chunk: bytes = connection.execute(
                    _CHUNK, {"digest": blob.digest, "position": position}
                ).scalar_one()
            yield chunk
            position, size = position + 1, size + len(chunk)

    def put(self, chunks: Iterable[bytes]) -> Blob:
        data = b"".join(chunks)
        blob = Blob.of(data)
        self._stage({blob.digest: (data[at : at + CHUNK_BYTES] for at in range(0, len(data), CHUNK_BYTES))})
        return blob

    def stage(self, wanted: Iterable[Blob], source: BlobStore) -> None:
        self._stage({blob.digest: source.chunks(blob) for blob in wanted})

    def keep(self, connection: sa.Connection, wanted: Iterable[Blob]) -> None:
        connection.execute(
            blobs.update().where(blobs.c.digest == sa.bindparam("kept")).values(staged_at=None),
            [{"kept": digest} for digest in sorted({blob.digest for blob in wanted})],
        )

    def sweep(self) -> None:
        with self._database.write() as connection:
            connection.execute(blobs.delete().where(blobs.c.staged_at < now() - _STAGED_FOR))

    def _stage(self, contents: dict[str, Iterator[bytes]]) -> None:
        with self._database.write() as connection:
            insert = upsert(connection, blobs)
            renew = insert.on_conflict_do_update(
                index_elements=["digest"],
                set_={"staged_at": insert.excluded.staged_at},
                where=blobs.c.staged_at.is_not(None),
            )
            rows = [{"digest": digest, "staged_at": now()} for digest in sorted(contents)]
            connection.execute(renew, rows)
            staged = set(connection.scalars(sa.select(blobs.c.digest).where(blobs.c.staged_at.is_not(None))))
        batch: list[dict[str, object]] = []
        size = 0
        for digest in sorted(staged.intersection(contents)):
            for position, chunk in enumerate(contents[digest]):
                batch.append({"digest": digest, "position": position, "data": chunk})
                size += len(chunk)
                if size >= _TRANSACTION_BYTES:
                    self._insert(batch)
                    batch, size = [], 0
        if batch:
            self._insert(batch)

    def _insert(self, chunks: list[dict[str, object]]) -> None:
        with self._database.write() as connection:
            connection.execute(upsert(connection, blob_chunks).on_conflict_do_nothing(), chunks)
