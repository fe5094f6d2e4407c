"""The ASGI application: every route, and what wraps them all."""

from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from app import failures, health
from app.accounts import routes as accounts
from app.core.envelope import Envelope
from app.core.long_requests import LongRequests
from app.core.unknown_names import NO_UNKNOWN_NAMES
from app.dispatch import routes as dispatch
from app.problems import routes as problems
from app.runs import routes as runs
from app.schemas import Failure
from app.service import Service
from app.submissions import routes as submissions
from app.web import add_pages
from app.web.failures import answer_failure


def create_application(service: Service) -> ASGIApp:
    app = FastAPIOffline(
        title="emberjudge",
        version=version("emberjudge"),
        summary="Submit Python programs, and get a verdict for each case.",
        redoc_url=None,
        exception_handlers=dict.fromkeys([*failures.EXPECTED, Exception], answer_failure),
    )
    app.state.service = service
    app.state.long_requests = LongRequests(service.settings.max_waits, service.settings.max_streams)
    _add_routes(app)
    return Envelope(app)


def _add_routes(app: FastAPI) -> None:
    refusals = {"model": Failure, "description": "Refused; `detail` names the cause"}
    api = APIRouter(
        prefix="/api/v1", responses={"4XX": refusals, 503: refusals}, dependencies=[NO_UNKNOWN_NAMES]
    )
    for router in (
        submissions.router,
        problems.router,
        runs.router,
        accounts.router,
        accounts.user_router,
        dispatch.router,
        problems.admin_router,
        submissions.admin_router,
        accounts.admin_router,
    ):
        api.include_router(router)
    app.include_router(api)
    app.include_router(health.router)
    add_pages(app)
