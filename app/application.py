"""The ASGI application: every route, and what wraps them all."""

import time
from importlib.metadata import version

import structlog
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import failures, health
from app.accounts import routes as accounts
from app.dispatch import routes as dispatch
from app.problems import routes as problems
from app.runs import routes as runs
from app.schemas import Failure
from app.service import Service
from app.submissions import routes as submissions
from app.web import add_pages
from app.web.failures import answer_browser
from judge.sandbox.model import MIB

_DEFAULT_BODY_BYTES = 2 * MIB  # the largest source, even with every character escaped

log = structlog.get_logger()


def create_application(service: Service) -> ASGIApp:
    app = FastAPIOffline(
        title="emberjudge",
        version=version("emberjudge"),
        summary="Submit Python programs, and get a verdict for each case.",
        redoc_url=None,
        max_body_size=_DEFAULT_BODY_BYTES,
        exception_handlers=dict.fromkeys(failures.EXPECTED, _answer_failure),
    )
    app.state.service = service
    _add_routes(app)
    return _Envelope(app)


def _add_routes(app: FastAPI) -> None:
    refusals = {"model": Failure, "description": "Refused; `detail` names the cause"}
    api = APIRouter(prefix="/api/v1", responses={"4XX": refusals, 503: refusals})
    for router in (
        *(submissions.router, problems.router, runs.router, accounts.router, dispatch.router),
        *(problems.admin_router, submissions.admin_router, accounts.admin_router),
    ):
        api.include_router(router)
    app.include_router(api)
    app.include_router(health.router)
    add_pages(app)


async def _answer_failure(request: Request, error: Exception) -> Response:
    status, detail, headers = failures.explain(request, error)
    for_browser = await answer_browser(request, status, detail, headers)
    return for_browser or JSONResponse({"detail": detail}, status, headers)


class _Envelope:
    """Logs each request, and words the 413 that Starlette sends as plain text from outside all handlers."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = time.monotonic(), 0

        async def relay(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-content-type-options", b"nosniff")]
                if status == 413:
                    limit_mib = scope.get(MAX_BODY_SIZE_SCOPE_KEY, _DEFAULT_BODY_BYTES) // MIB
                    detail = f"The request body is too large: the limit here is {limit_mib} MiB."
                    await JSONResponse({"detail": detail}, 413)(scope, receive, send)
            if status != 413:
                await send(message)

        try:
            return await self._app(scope, receive, relay)
        finally:
            ms = round((time.monotonic() - began) * 1000, 1)
            log.info("request", method=scope["method"], path=scope["path"], status=status, ms=ms)
