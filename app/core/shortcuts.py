"""Takes the commonest requests straight to their endpoints.

FastAPI's routing and dependencies cost a quarter as much as running a short program. A shortcut serves only a
small, valid JSON body with no query. Every other request goes on to the route, which explains its faults.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from fastapi import Request, Response
from pydantic import BaseModel, ValidationError
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.bounds.bodies import TINY_BYTES


class Shortcut(NamedTuple):
    admit: Callable[[Request], Awaitable[object]]  # the route's own check of the token
    body: type[BaseModel]
    endpoint: Callable[[Any, Request, Any], Awaitable[Response]]  # takes the body, and whom `admit` found


class Shortcuts:
    """Middleware with shortcuts to some POST routes, by their paths.

    It takes none unless it is the innermost, since it would skip the middleware inside it.
    """

    def __init__(self, app: ASGIApp, by_path: Mapping[str, Shortcut], handlers: Mapping[Any, Any]) -> None:
        self._app, self._by_path = app, by_path if isinstance(app, ExceptionMiddleware) else {}
        self._take_or_explain = ExceptionMiddleware(self._take, handlers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_short = scope["path"] in self._by_path and _is_plain(scope)
        await (self._take_or_explain if is_short else self._app)(scope, receive, send)

    async def _take(self, scope: Scope, receive: Receive, send: Send) -> None:
        shortcut, request = self._by_path[scope["path"]], Request(scope, receive)
        user = await shortcut.admit(request)
        try:
            given = shortcut.body.model_validate_json(await request.body())
        except ValidationError:
            return await self._app(scope, _replaying(await request.body(), receive), send)
        return await (await shortcut.endpoint(given, request, user))(scope, receive, send)


def _is_plain(scope: Scope) -> bool:
    headers = dict(scope["headers"])
    return (
        scope["method"] == "POST"
        and not scope["query_string"]
        and headers.get(b"content-type") == b"application/json"
        and 0 < int(headers.get(b"content-length", 0)) <= TINY_BYTES
    )


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
