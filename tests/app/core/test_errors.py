"""Every error has a code and the caller's locale, and no route ignores what it does not know."""

import errno
import re
import sqlite3
from typing import get_args

import pytest
import sqlalchemy as sa
from fastapi import Request
from fastapi.routing import iter_route_contexts
from pydantic import BaseModel

from app.core.failures import explain
from app.core.settings import Settings
from app.main.application import create_application
from judge.executions.model import Item
from judge.model.strict import StrictModel
from tests.support.installation import get, refusal
from tests.support.server import Server, sum_problem


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("idle"), slots=0) as server:
        yield server


def test_every_route_refuses_unknown_names(idle):
    paths = get(idle.admin, f"{idle.url}/openapi.json")["paths"]
    routes = [(path, *each) for path in paths if path.startswith("/api/v1") for each in paths[path].items()]
    assert len(routes) > 20
    for path, method, operation in routes:
        url = idle.url + re.sub(r"\{\w+\}", "1", path)
        detail = refusal(idle.admin.request(method, url, params={"lang": "en", "bogus": 1}), 422)
        assert detail.startswith("bogus: is unknown"), (method, path)
        assert "lang: " not in detail
        if "application/json" in operation.get("requestBody", {}).get("content", ["application/json"]):
            detail = refusal(idle.admin.request(method, url, json={"bogus": 1}), 422)
            assert "bogus: is unknown" in detail, (method, path)


def test_every_model_in_a_body_is_strict():
    """Pydantic's default ignores unknown fields, and its own `forbid` lists every one of a million."""
    application = create_application(Settings(), {})._app._app
    routes = [each for each in iter_route_contexts(application.routes) if each.path.startswith("/api/v1")]
    kinds = [route.body_field.field_info.annotation for route in routes if route.body_field] + [Item]
    models = set()
    for kind in kinds:
        kinds += get_args(kind)
        if isinstance(kind, type) and issubclass(kind, BaseModel) and kind not in models:
            models.add(kind)
            kinds += [field.annotation for field in kind.model_fields.values()]
    assert len(models) > 20
    assert [model for model in models if not issubclass(model, StrictModel)] == []


def test_unknown_name_is_placed_and_given_its_nearest(idle):
    item = {"problem": "a", "source": "1"}
    response = idle.admin.post("/submissions/batch", json={"submissions": [item, item | {"langauge": "c"}]})
    assert refusal(response, 422) == "submissions.1.langauge: is unknown; did you mean language?"
    problem = sum_problem() | {"cases": [{"input": "1", "anwser": "1"}]}
    assert "cases.0.anwser: is unknown; did you mean answer?" in refusal(
        idle.admin.put("/admin/problems/a", json=problem), 422
    )
    assert "before" in refusal(idle.admin.get("/admin/grades?deadline=2020-01-01T00:00:00Z"), 422)


def test_only_a_list_may_be_repeated_and_pages_ignore_the_unknown(idle):
    assert refusal(idle.admin.get("/problems?limit=1&limit=2"), 422) == "limit: may be given only once"
    slugs = ["causal-attention", "int8-matmul"]
    assert idle.admin.get("/admin/grades", params={"problem": slugs}).status_code == 200
    assert idle.client().get(f"{idle.url}/?utm_source=mail").status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "content", "status", "code"),
    [
        ("GET", "/nowhere", None, 404, "no_such_address"),
        ("DELETE", "/problems", None, 405, "method_not_allowed"),
        ("GET", "/users/me", None, 401, "token_required"),
        ("GET", "/problems?limit=0", None, 422, "invalid_request"),
        ("POST", "/tokens", "{}", 422, "invalid_request"),
        ("POST", "/tokens", "{", 422, "invalid_json"),
        ("POST", "/tokens", "[" * 10_000, 400, "invalid_json"),
        ("POST", "/tokens", "9" * 5000, 400, "invalid_json"),
        ("POST", "/tokens", " " * 20_000, 413, "body_too_large"),
    ],
    ids=range(9),
)
def test_error_has_one_code_in_every_locale(idle, method, path, content, status, code):
    for locale in ("en", "zh"):
        headers = {"Accept-Language": locale, "Content-Type": "application/json"}
        response = idle.client().request(method, path, content=content, headers=headers)
        assert bool(re.search("[一-龥]", refusal(response, status))) == (locale == "zh")
        assert response.json()["code"] == code


def test_full_disk_is_known_by_its_error_code():
    def code_of(error):
        return explain(Request({"type": "http", "path": "/", "headers": [], "query_string": b""}), error).code

    with sa.create_engine("sqlite://", creator=lambda: sqlite3.connect(":memory:")).connect() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
        with pytest.raises(sa.exc.OperationalError) as full:
            connection.exec_driver_sql("CREATE TABLE a (b)")
        with pytest.raises(sa.exc.OperationalError) as other:
            connection.exec_driver_sql("SELECT * FROM full_names")
    assert code_of(full.value) == code_of(OSError(errno.ENOSPC, "")) == "disk_full"
    assert code_of(other.value) == "storage_failed"
    assert code_of(KeyError("a bug")) == "server_error"
