"""What wraps every request: the limits on its body, a header for browsers, and its line in the log."""

import time

import structlog
from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.bounds.bodies import BodyReader, Budgets, body_too_large, release_body
from app.core.bounds.callers import current_request
from app.core.failures import explain

_LOGGED_CHARACTERS = 300

log = structlog.get_logger()


class Envelope:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._budgets = Budgets()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status, is_replaced = time.monotonic(), 0, False
        body: BodyReader | None = None

        async def receive_within_limits() -> Message:
            nonlocal body
            if status:  # a streamed answer is listening for its client to go, and keeps nothing
                return await receive()
            body = body or BodyReader(scope, receive, self._budgets)
            return await body.receive()

        async def relay(message: Message) -> None:
            nonlocal status, is_replaced
            if message["type"] == "http.response.start":
                status = message["status"]
                # Starlette refuses a body over a route's own limit in plain text, from outside all handlers.
                is_replaced = status == 413 and _PLAIN_TEXT in message["headers"]
                message["headers"] = [*message["headers"], (b"x-content-type-options", b"nosniff")]
                if is_replaced:
                    await explain(Request(scope), body_too_large(scope)).as_json()(scope, receive, send)
            if not is_replaced:
                await send(message)

        current_request.set(scope)
        try:
            await self._app(scope, receive_within_limits, relay)
        finally:
            release_body(scope)
            ms = round((time.monotonic() - began) * 1000, 1)
            path = scope["path"][:_LOGGED_CHARACTERS]
            log.info("request", method=scope["method"], path=path, status=status, ms=ms)


_PLAIN_TEXT = (b"content-type", b"text/plain; charset=utf-8")
