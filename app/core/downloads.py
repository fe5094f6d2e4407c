"""Answers that a browser saves as a file."""

import os
from collections.abc import Iterator
from typing import BinaryIO

from fastapi.responses import StreamingResponse

from judge.model.blobs import CHUNK_BYTES


def zip_download(file: BinaryIO, name: str) -> StreamingResponse:
    """Sends a zip in pieces, then closes it. The name must need no escaping, as a slug does not."""

    def chunks() -> Iterator[bytes]:
        with file:
            yield from iter(lambda: file.read(CHUNK_BYTES), b"")

    headers = {
        "Content-Disposition": f'attachment; filename="{name}.zip"',
        "Content-Length": str(os.fstat(file.fileno()).st_size),
    }
    return StreamingResponse(chunks(), media_type="application/zip", headers=headers)
