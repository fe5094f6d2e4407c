"""What every request gets: room for its body, a header for browsers, and a line in the log."""

import time

import structlog
from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.bounds.bodies import LARGE_BODY, TINY_BYTES, BodyMemory, LargeBody, body_too_large
from app.core.bounds.callers import current_request
from app.core.failures import explain

_LOGGED_CHARACTERS = 300
_PLAIN_TEXT = (b"content-type", b"text/plain; charset=utf-8")

log = structlog.get_logger()


class CommonMiddleware:
    """Goes around the whole application, so that it also sees the answer to a crash."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._memory = BodyMemory()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status, is_replaced = time.monotonic(), 0, False
        headers, body = dict(scope["headers"]), None
        if int(headers.get(b"content-length", 0)) > TINY_BYTES or b"transfer-encoding" in headers:
            body = scope[LARGE_BODY] = LargeBody(scope, receive, self._memory)

        async def receive_large() -> Message:
            # A streamed answer that listens for its client to go keeps nothing.
            return await (body.receive() if body and not status else receive())

        async def relay(message: Message) -> None:
            nonlocal status, is_replaced
            if message["type"] == "http.response.start":
                status = message["status"]
                # Starlette refuses a body over its route's limit in plain text, from outside all handlers.
                is_replaced = status == 413 and _PLAIN_TEXT in message["headers"]
                message["headers"] = [*message["headers"], (b"x-content-type-options", b"nosniff")]
                if is_replaced:
                    await explain(Request(scope), body_too_large(scope)).as_json()(scope, receive, send)
            if not is_replaced:
                await send(message)

        current_request.set(scope)
        try:
            await self._app(scope, receive_large if body else receive, relay)
        finally:
            if body:
                scope.pop(LARGE_BODY).release()
            ms = round((time.monotonic() - began) * 1000, 1)
            path = scope["path"][:_LOGGED_CHARACTERS]
            log.info("request", method=scope["method"], path=path, status=status, ms=ms)
