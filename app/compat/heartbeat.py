"""Keeps a client of `/run_code` waiting for as long as its program has to.

verl scores a request as wrong once its socket has been silent for both timeouts and 10 s more. No queue can
promise an answer in that time, so a late answer begins with spaces, which JSON allows before a value.
"""

import asyncio
import json

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.bounds.bodies import SPOOLS_BODY
from app.core.bounds.callers import ARRIVED_AT

BEAT_S = 3
HAS_BEGUN = "has_begun"  # the key in a scope, once the status 200 has been sent ahead of the answer

_HEADERS = (
    (b"content-type", b"application/json"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold the spaces back
)


class Heartbeat:
    """Middleware for one path. It goes outside whatever makes a request wait."""

    def __init__(self, app: ASGIApp, path: str) -> None:
        self._app, self._path = app, path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] != self._path:
            return await self._app(scope, receive, send)
        scope[SPOOLS_BODY] = True
        answer = _Answer(scope, send)
        try:
            await self._app(scope, receive, answer.send)
        finally:
            answer.beating.cancel()


class _Answer:
    __slots__ = ("_is_refusal", "_scope", "_send", "beating")

    def __init__(self, scope: Scope, send: Send) -> None:
        self._scope, self._send, self._is_refusal = scope, send, False
        self.beating: asyncio.TimerHandle | asyncio.Task[None]
        self.beating = asyncio.get_running_loop().call_later(BEAT_S, self._start)  # cheaper than a task

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.beating.cancel()
            if HAS_BEGUN in self._scope:
                self._is_refusal = message["status"] != 200
                return
        elif self._is_refusal:  # too late for its status
            refusal = {"status": "SandboxError", "message": json.loads(message["body"])["detail"]}
            message = {**message, "body": json.dumps(refusal).encode()}
        await self._send(message)

    def _start(self) -> None:
        self.beating = asyncio.create_task(self._beat())

    async def _beat(self) -> None:
        while True:
            if ARRIVED_AT in self._scope:  # until then the client is sending, and does not listen
                if HAS_BEGUN not in self._scope:
                    await self._send({"type": "http.response.start", "status": 200, "headers": [*_HEADERS]})
                    self._scope[HAS_BEGUN] = True
                await self._send({"type": "http.response.body", "body": b" ", "more_body": True})
            await asyncio.sleep(BEAT_S)
