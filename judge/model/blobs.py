"""Case data and images, named by content so that each is stored once."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol

from pydantic import BaseModel

CHUNK_BYTES = 1 << 20


class Blob(BaseModel, frozen=True):
    digest: str  # SHA-256, in hex
    size: int

    @classmethod
    def of(cls, data: bytes) -> "Blob":
        return cls(digest=hashlib.sha256(data).hexdigest(), size=len(data))


class BlobStore(Protocol):
    def put(self, chunks: Iterable[bytes]) -> Blob: ...

    def chunks(self, blob: Blob) -> Iterator[bytes]: ...

    def read(self, blob: Blob) -> bytes:
        return b"".join(self.chunks(blob))


class FolderStore(BlobStore):
    """A file per blob, in a folder that the caller owns and removes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, chunks: Iterable[bytes]) -> Blob:
        digest, size = hashlib.sha256(), 0
        with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
            for chunk in chunks:
                digest.update(chunk)
                size += file.write(chunk)
        Path(file.name).replace(self._folder / digest.hexdigest())
        return Blob(digest=digest.hexdigest(), size=size)

    def chunks(self, blob: Blob) -> Iterator[bytes]:
        with (self._folder / blob.digest).open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk


class MemoryStore(BlobStore):
    """For data that is known to be small."""

    def __init__(self) -> None:
        self.contents: dict[Blob, bytes] = {}

    def put(self, chunks: Iterable[bytes]) -> Blob:
        data = b"".join(chunks)
        self.contents[blob := Blob.of(data)] = data
        return blob

    def chunks(self, blob: Blob) -> Iterator[bytes]:
        data = self.contents[blob]
        return (data[at : at + CHUNK_BYTES] for at in range(0, len(data), CHUNK_BYTES))
