"""A shortcut must answer as its route does, and skip nothing that is added later."""

import json

import pytest
from fastapi import Response
from fastapi.routing import iter_route_contexts
from pydantic import BaseModel
from starlette.middleware import Middleware
from starlette.testclient import TestClient

from app.accounts.auth import SESSION_COOKIE
from app.core.settings import Settings
from app.core.shortcuts import Shortcut
from app.main import application
from tests.support.server import A_PLUS_B

RUNS, RUN_CODE = "/api/v1/runs", "/sandboxfusion/run_code"
MEASURED = ("time", "memory", "_ms", "_kb")


def unmeasured(fields):
    return {name: None if any(word in name for word in MEASURED) else value for name, value in fields}


def test_shortcuts_answer_as_their_routes_do(server, user, slug):
    def both_ways(client, path, body):
        data = body if isinstance(body, str) else json.dumps(body)
        answers = []
        for content in (data, iter([data.encode()])):  # a body of unknown length takes no shortcut
            headers = {"Content-Type": "application/json", "Accept-Language": "zh"}
            response = client.post(server.url + path, content=content, headers=headers)
            kept = {
                name: response.headers[name] for name in response.headers.keys() - {"date", "content-length"}
            }
            answers.append((response.status_code, kept, response.json(object_pairs_hook=unmeasured)))
        assert answers[0] == answers[1], (path, body)
        return answers[0][0]

    run, code = {"source": A_PLUS_B, "stdin": "1 2"}, {"code": "print('火')", "language": "python"}
    browser = server.client()
    browser.cookies.set(SESSION_COOKIE, user.headers["Authorization"].split()[1])
    for client, path, body, status in (
        (user, RUNS, run, 200),
        (user, RUNS, run | {"problem": slug}, 200),
        (user, RUNS, {"source": "1 / 0"}, 200),
        (user, RUNS, run | {"problem": "none"}, 404),
        (user, RUNS, run | {"sdtin": ""}, 422),
        (user, RUNS, {"source": "\ud800"}, 422),
        (user, RUNS, "{", 422),
        (server.client(), RUNS, run, 401),
        (browser, RUNS, run, 403),
        (user, RUN_CODE, code | {"unknown": 1}, 200),
        (user, RUN_CODE, code | {"run_timeout": "soon"}, 422),
        (server.client(), RUN_CODE, code, 401),
    ):
        assert both_ways(client, path, body) == status, (path, body)


@pytest.mark.parametrize(("place", "status"), [(None, 202), (0, 418), (99, 418)])
def test_no_middleware_is_skipped(monkeypatch, place, status):
    class Anything(BaseModel):
        pass

    async def accept(*_):
        return Response(status_code=202)

    monkeypatch.setitem(application._SHORTCUTS, RUNS, Shortcut(accept, Anything, accept))
    served = application.create_application(Settings(), {})
    if place is not None:
        served._app._app.user_middleware.insert(place, Middleware(lambda _: Response(status_code=418)))
    assert TestClient(served).post(RUNS, json={}).status_code == status


def test_routes_depend_on_nothing_that_their_shortcuts_leave_out():
    routes = iter_route_contexts(application.create_application(Settings(), {})._app._app.routes)
    assert {
        route.path: {each.call.__name__ for each in route.dependant.dependencies}
        for route in routes
        if route.path in application._SHORTCUTS
    } == {RUNS: {"_refuse_unknown_names", "_user", "_locale"}, RUN_CODE: set()}
