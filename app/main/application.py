"""The ASGI application: every route, and what wraps them all."""

from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from fastapi_offline import FastAPIOffline
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from app.access import class_routes
from app.access import routes as access
from app.accounts import routes as accounts
from app.authoring import job_routes, teaching_routes, upload_routes, version_routes
from app.authoring.drafts import routes as drafts
from app.compat import sandboxfusion
from app.compat.heartbeat import Heartbeat
from app.compat.judge0 import information as judge0_information
from app.compat.judge0 import routes as judge0
from app.core import failures
from app.core.bounds.bodies import TINY_BYTES
from app.core.bounds.long_requests import LongRequests
from app.core.middleware import CommonMiddleware
from app.core.parts import Parts
from app.core.schemas import Failure
from app.core.settings import Settings
from app.core.shortcuts import Shortcuts
from app.core.unknown_names import NO_UNKNOWN_NAMES
from app.exams import routes as exams
from app.exams import staff_routes
from app.main import health
from app.problems import routes as problems
from app.runs import routes as runs
from app.submissions import routes as submissions
from app.web import add_pages
from app.web.failures import answer_failure

_RUN_CODE = "/sandboxfusion/run_code"
_SHORTCUTS = {"/api/v1/runs": runs.SHORTCUT, _RUN_CODE: sandboxfusion.SHORTCUT}


def create_application(settings: Settings, parts: Parts) -> ASGIApp:
    refusals = dict.fromkeys(failures.EXPECTED, answer_failure)
    app = FastAPIOffline(
        title="emberjudge",
        version=version("emberjudge"),
        summary="Submit programs, and get a verdict for each case.",
        redoc_url=None,
        exception_handlers={**refusals, Exception: answer_failure},
        middleware=[Middleware(Shortcuts, _SHORTCUTS, refusals)],  # others go before it
        telemetry={"tracing": False, "metrics": False, "logs": False},  # or each request looks for a provider
    )
    # For routes that strangers may call. As the application's own limit, it would turn a 404 into a 413.
    app.router.max_body_size = TINY_BYTES
    app.state.parts = parts
    app.state.long_requests = LongRequests(settings.max_waits, settings.max_streams)
    _add_routes(app)
    return _open_to(settings.allowed_origins, Heartbeat(CommonMiddleware(app), _RUN_CODE))


def _open_to(origins: list[str], app: ASGIApp) -> ASGIApp:
    """Lets pages of these origins call with a token. They never get to use a visitor's cookie."""
    if not origins:
        return app
    return CORSMiddleware(
        app, origins, ["*"], ["*"], allow_private_network=True, expose_headers=["Retry-After", "Location"]
    )


def _add_routes(app: FastAPI) -> None:
    refusals = {"model": Failure, "description": "Refused; `detail` names the cause"}
    api = APIRouter(responses={"4XX": refusals, 503: refusals}, dependencies=[NO_UNKNOWN_NAMES])
    for router in (
        submissions.router,
        problems.router,
        problems.paths_router,
        submissions.mistakes_router,
        runs.router,
        exams.router,
        access.router,
        accounts.router,
        accounts.user_router,
        runs.public_router,
        problems.admin_router,
        upload_routes.router,
        version_routes.router,
        drafts.list_router,
        drafts.router,
        job_routes.router,
        teaching_routes.router,
        submissions.admin_router,
        staff_routes.router,
        staff_routes.term_router,
        class_routes.router,
        access.admin_router,
    ):
        api.include_router(router)
    app.include_router(api, prefix="/api/v1")  # with no prefix, FastAPI would build every route at once
    for router in (sandboxfusion.router, judge0.router, judge0_information.router, health.router):
        app.include_router(router)
    add_pages(app)
