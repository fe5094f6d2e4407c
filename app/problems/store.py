"""Case data in the database, so that a worker needs nothing else, with a bounded cache in front."""

import threading
from collections.abc import Iterable, Iterator

import sqlalchemy as sa
from cachetools import LRUCache

from app.core.database import Database
from app.problems.tables import blob_chunks
from judge.model.blobs import Blob, BlobStore

_ENTRY_BYTES = 200  # what the cache spends on an entry besides its data
_CHUNK = sa.select(blob_chunks.c.data).where(
    blob_chunks.c.digest == sa.bindparam("digest"), blob_chunks.c.position == sa.bindparam("position")
)


class DatabaseStore(BlobStore):
    def __init__(self, database: Database, cache_bytes: int) -> None:
        self.database = database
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
            with self.database.read() as connection:
                chunk: bytes = connection.execute(
                    _CHUNK, {"digest": blob.digest, "position": position}
                ).scalar_one()
            yield chunk
            position, size = position + 1, size + len(chunk)

    def put(self, chunks: Iterable[bytes]) -> Blob:
        raise NotImplementedError("Data enters through an Upload, which can take it back.")
