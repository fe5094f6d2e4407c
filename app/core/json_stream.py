"""JSON answers that are written as they are made, and no faster than their client reads.

Bytes among the values become text a piece at a time. Whole, with its escapes, that text could take six
times their size.
"""

import codecs
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing

from anyio.lowlevel import checkpoint
from fastapi import Request, Response
from pydantic_core import to_json
from starlette.types import Receive, Scope, Send

from app.core.bounds.long_requests import while_connected

_PIECE_BYTES = 64 * 1024


class JSONStream(Response):
    """An answer from the pieces of a JSON text. A short one is sent whole, with its length.

    The generator is closed when the client goes. What it raises before much is made is answered as usual.
    """

    media_type = "application/json"

    def __init__(self, pieces: AsyncGenerator[bytes, None], status_code: int = 200) -> None:
        self._pieces, self.status_code, self.background = pieces, status_code, None
        self.init_headers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = {"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers}
        unsent, has_started = bytearray(), False
        with while_connected(Request(scope, receive)):
            async with aclosing(self._pieces):
                async for piece in self._pieces:
                    unsent += piece
                    while len(unsent) >= _PIECE_BYTES:
                        if not has_started:
                            await send(start)
                        body, has_started = bytes(unsent[:_PIECE_BYTES]), True
                        del unsent[:_PIECE_BYTES]
                        await send({"type": "http.response.body", "body": body, "more_body": True})
                        await checkpoint()  # a quick reader never makes `send` wait, and others need the loop
        if not has_started:
            self.raw_headers.append((b"content-length", b"%d" % len(unsent)))
            await send(start)
        await send({"type": "http.response.body", "body": bytes(unsent)})


def json_pieces(value: object) -> Iterator[bytes]:
    """The JSON of a value. Bytes, inside dicts and lists too, are read as UTF-8 with replacement."""
    if isinstance(value, bytes):
        yield from _text_pieces(value)
    elif not _holds_bytes(value):
        yield to_json(value)
    elif isinstance(value, dict):
        plain = {key: item for key, item in value.items() if not _holds_bytes(item)}
        separator = to_json(plain)[:-1] + b"," if plain else b"{"
        for key, item in value.items():
            if key not in plain:
                yield separator + to_json(key) + b":"
                yield from json_pieces(item)
                separator = b","
        yield b"}"
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield b"," if index else b"["
            yield from json_pieces(item)
        yield b"]"


def _holds_bytes(value: object) -> bool:
    if type(value) is dict:
        return any(map(_holds_bytes, value.values()))
    return any(map(_holds_bytes, value)) if type(value) is list else type(value) is bytes


def _text_pieces(data: bytes) -> Iterator[bytes]:
    if len(data) <= _PIECE_BYTES:
        yield to_json(data.decode(errors="replace"))
        return
    parts = (data[start : start + _PIECE_BYTES] for start in range(0, len(data), _PIECE_BYTES))
    yield b'"'
    for text in codecs.iterdecode(parts, "utf-8", errors="replace"):
        yield to_json(text)[1:-1]
    yield b'"'
