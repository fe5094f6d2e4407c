"""Answers that a browser saves as a file."""

import mimetypes
import os
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO
from urllib.parse import quote

from fastapi.responses import Response, StreamingResponse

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


def csv_download(sheet: bytes, name: str) -> Response:
    quoted = quote(name := re.sub(r'[\\/:*?"<>|]', "-", f"{name}.csv"))
    filename = f'filename="{name}"' if quoted == name else f"filename*=utf-8''{quoted}"
    return Response(sheet, media_type="text/csv", headers={"Content-Disposition": f"attachment; {filename}"})


def file_download(chunks: Iterable[bytes], name: str) -> StreamingResponse:
    """Sends an author's file. A browser shows it if it is an image or a PDF, and runs nothing in it."""
    kind = mimetypes.guess_type(name)[0] or ""
    return StreamingResponse(
        chunks,
        media_type=kind if kind.startswith(("image/", "application/pdf")) else "application/octet-stream",
        headers={"Content-Security-Policy": "sandbox; default-src 'none'"},
    )
