"""Takes the commonest requests straight to their endpoints.

FastAPI's layers and dependencies cost a third as much as running a short program. A shortcut serves only a
small, valid JSON body with no query. Every other request goes on to the route, which explains its faults.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from fastapi import FastAPI, Request, Response
from pydantic import BaseModel, ValidationError
from starlette.types import Message, Receive, Scope, Send

from app.core.bounds.bodies import TINY_BYTES
from app.core.failures import EXPECTED


class Shortcut(NamedTuple):
    admit: Callable[[Request], Awaitable[object]]  # the route's own check of the token
    body: type[BaseModel]
    endpoint: Callable[[Any, Request, Any], Awaitable[Response]]  # takes the body, and whom `admit` found


class Shortcuts:
    """An application with shortcuts to some of its POST routes, by their paths."""

    def __init__(
        self,
        app: FastAPI,
        by_path: Mapping[str, Shortcut],
        answer_failure: Callable[[Request, Exception], Awaitable[Response]],
    ) -> None:
        self._app, self._by_path, self._answer_failure = app, by_path, answer_failure

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        shortcut = self._by_path.get(scope["path"])
        if not (shortcut and _is_plain(scope)):
            return await self._app(scope, receive, send)
        scope["app"] = self._app
        request, has_started = Request(scope, receive), False

        async def note_and_send(message: Message) -> None:
            nonlocal has_started
            has_started = True
            await send(message)

        try:
            user = await shortcut.admit(request)
            if given := _parsed(shortcut.body, await request.body()):
                response = await shortcut.endpoint(given, request, user)
                return await response(scope, receive, note_and_send)
        except Exception as error:
            if not has_started:
                await (await self._answer_failure(request, error))(scope, receive, send)
            if isinstance(error, EXPECTED):
                return None
            raise  # for the server to log
        return await self._app(scope, _replaying(await request.body(), receive), send)


def _is_plain(scope: Scope) -> bool:
    headers = dict(scope["headers"])
    return (
        scope["method"] == "POST"
        and not scope["query_string"]
        and headers.get(b"content-type") == b"application/json"
        and 0 < int(headers.get(b"content-length", 0)) <= TINY_BYTES
    )


def _parsed(model: type[BaseModel], body: bytes) -> BaseModel | None:
    try:
        return model.model_validate_json(body, extra="forbid")
    except ValidationError:
        return None


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
